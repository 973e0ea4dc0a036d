//! A profile as the columns of `business_profiles`.

use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, PictureId,
    business::{Brand, Card, Ownership, Transfer},
    program::{CashierLimits, Program},
    survey::{Round, Survey},
    values::TextColorScheme,
};
use lealtad_eventlog::{StoredOption, StoredTime, column};
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::PgExecutor;
use uuid::Uuid;

use super::profile::{BusinessProfile, Profile};
use crate::stored::decode;

/// Holds whatever the table does, so that verification can show a value that no profile could have.
#[derive(PartialEq, Serialize)]
pub(super) struct Row {
    #[serde(skip)]
    pub business_id: BusinessId,
    registered_at: DateTime<Utc>,
    slug: String,
    plan: String,
    customer_limit: Option<i64>,
    customer_count: i64,
    time_zone: String,
    name: String,
    reward: String,
    color: String,
    text_color_scheme: String,
    logo_url: String,
    stamps_per_reward: i64,
    logo_id: Option<Uuid>,
    stamp_icon: String,
    stamp_picture_id: Option<Uuid>,
    hides_lealtad: bool,
    milestones: Value,
    bonuses: Value,
    centavos_per_stamp: Option<i64>,
    welcome_gift: Option<String>,
    birthday_gift: Option<String>,
    expiry_months: Option<i64>,
    expiry_tightened_at: Option<DateTime<Utc>>,
    minutes_between_visits: Option<i64>,
    stamps_per_day: Option<i64>,
    transfer_to: Option<Uuid>,
    transfer_offered_at: Option<DateTime<Utc>>,
    closed_at: Option<DateTime<Utc>>,
    survey_is_enabled: bool,
    banner_message: String,
    survey_id: Option<String>,
    question: Option<String>,
    option1: Option<String>,
    option2: Option<String>,
}

impl Row {
    pub fn new(business_id: BusinessId, Profile { business, survey }: Profile) -> Self {
        let (card, round) = (business.card, survey.round.as_ref());
        let text_color_scheme = match card.text_color_scheme {
            TextColorScheme::Dark => "dark",
            TextColorScheme::Light => "light",
        };
        Self {
            business_id,
            registered_at: business.registered_at,
            slug: business.slug,
            plan: business.plan.as_str().to_owned(),
            customer_limit: business.customer_limit.map(i64::from),
            customer_count: business.customer_count.into(),
            time_zone: business.time_zone.name().to_owned(),
            name: card.name.into(),
            reward: card.reward.into(),
            color: card.color.into(),
            text_color_scheme: text_color_scheme.to_owned(),
            logo_url: card.logo_url.into(),
            stamps_per_reward: card.stamps_per_reward.get().into(),
            logo_id: business.brand.logo_id.map(|id| id.0),
            stamp_icon: business.brand.stamp_icon.into(),
            stamp_picture_id: business.brand.stamp_picture_id.map(|id| id.0),
            hides_lealtad: business.brand.hides_lealtad,
            milestones: json!(business.program.milestones),
            bonuses: json!(business.program.bonuses),
            centavos_per_stamp: business.program.centavos_per_stamp.map(i64::from),
            welcome_gift: business.program.welcome_gift.map(String::from),
            birthday_gift: business.program.birthday_gift.map(String::from),
            expiry_months: business.program.expiry_months.map(i64::from),
            expiry_tightened_at: business.expiry_tightened_at,
            minutes_between_visits: business
                .program
                .cashier_limits
                .minutes_between_visits
                .map(i64::from),
            stamps_per_day: business.program.cashier_limits.stamps_per_day.map(i64::from),
            transfer_to: business.ownership.transfer.map(|it| it.member_id.0),
            transfer_offered_at: business.ownership.transfer.map(|it| it.offered_at),
            closed_at: business.ownership.closed_at,
            survey_is_enabled: survey.is_enabled,
            banner_message: survey.banner_message.into(),
            survey_id: round.map(|round| round.survey_id.into()),
            question: round.map(|round| round.question.clone().into()),
            option1: round.map(|round| round.option1.clone().into()),
            option2: round.map(|round| round.option2.clone().into()),
        }
    }

    pub fn into_profile(self) -> sqlx::Result<Profile> {
        let business = BusinessProfile {
            registered_at: self.registered_at,
            slug: self.slug,
            plan: decode("plan", self.plan)?,
            customer_limit: decode("customer_limit", self.customer_limit)?,
            customer_count: decode("customer_count", self.customer_count)?,
            time_zone: decode("time_zone", self.time_zone)?,
            card: Card {
                name: decode("name", self.name)?,
                reward: decode("reward", self.reward)?,
                color: decode("color", self.color)?,
                text_color_scheme: decode("text_color_scheme", self.text_color_scheme)?,
                logo_url: decode("logo_url", self.logo_url)?,
                stamps_per_reward: decode("stamps_per_reward", self.stamps_per_reward)?,
            },
            brand: Brand {
                logo_id: self.logo_id.map(PictureId),
                stamp_icon: decode("stamp_icon", self.stamp_icon)?,
                stamp_picture_id: self.stamp_picture_id.map(PictureId),
                hides_lealtad: self.hides_lealtad,
            },
            program: Program {
                milestones: decode("milestones", self.milestones)?,
                bonuses: decode("bonuses", self.bonuses)?,
                centavos_per_stamp: decode("centavos_per_stamp", self.centavos_per_stamp)?,
                welcome_gift: decode("welcome_gift", self.welcome_gift)?,
                birthday_gift: decode("birthday_gift", self.birthday_gift)?,
                expiry_months: decode("expiry_months", self.expiry_months)?,
                cashier_limits: CashierLimits {
                    minutes_between_visits: decode(
                        "minutes_between_visits",
                        self.minutes_between_visits,
                    )?,
                    stamps_per_day: decode("stamps_per_day", self.stamps_per_day)?,
                },
            },
            ownership: Ownership {
                transfer: self
                    .transfer_to
                    .zip(self.transfer_offered_at)
                    .map(|(id, offered_at)| Transfer { member_id: id.into(), offered_at }),
                closed_at: self.closed_at,
            },
            expiry_tightened_at: self.expiry_tightened_at,
        };
        let round = match self.survey_id {
            Some(survey_id) => Some(Round {
                survey_id: decode("survey_id", survey_id)?,
                question: decode("question", self.question)?,
                option1: decode("option1", self.option1)?,
                option2: decode("option2", self.option2)?,
            }),
            None => None,
        };
        let survey = Survey {
            is_enabled: self.survey_is_enabled,
            banner_message: decode("banner_message", self.banner_message)?,
            round,
        };
        Ok(Profile { business, survey })
    }
}

pub(super) async fn load(
    database: impl PgExecutor<'_>,
    business_ids: &[BusinessId],
) -> sqlx::Result<Vec<Row>> {
    sqlx::query_as!(
        Row,
        r#"select business_id, registered_at as "registered_at: StoredTime", slug, plan, customer_limit,
                  customer_count, time_zone, name, reward, color, text_color_scheme, logo_url, stamps_per_reward,
                  logo_id, stamp_icon, stamp_picture_id, hides_lealtad,
                  milestones, bonuses, centavos_per_stamp, welcome_gift, birthday_gift, expiry_months,
                  expiry_tightened_at as "expiry_tightened_at!: StoredOption<DateTime<Utc>>",
                  survey_is_enabled, banner_message, survey_id, question, option1, option2,
                  minutes_between_visits, stamps_per_day, transfer_to,
                  transfer_offered_at as "transfer_offered_at!: StoredOption<DateTime<Utc>>",
                  closed_at as "closed_at!: StoredOption<DateTime<Utc>>"
           from business_profiles where business_id = any($1)"#,
        &column(business_ids, |id| id.0),
    )
    .fetch_all(database)
    .await
}

pub(super) async fn save(database: impl PgExecutor<'_>, rows: &[Row]) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into business_profiles (
             business_id, registered_at, slug, plan, customer_limit, customer_count, time_zone,
             name, reward, color, text_color_scheme, logo_url, stamps_per_reward,
             survey_is_enabled, banner_message, survey_id, question, option1, option2,
             logo_id, stamp_icon, stamp_picture_id, hides_lealtad,
             milestones, bonuses, centavos_per_stamp, welcome_gift, birthday_gift, expiry_months, expiry_tightened_at,
             minutes_between_visits, stamps_per_day, transfer_to, transfer_offered_at, closed_at)
         select * from unnest(
             $1::uuid[], $2::timestamptz[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::text[],
             $8::text[], $9::text[], $10::text[], $11::text[], $12::text[], $13::bigint[],
             $14::bool[], $15::text[], $16::text[], $17::text[], $18::text[], $19::text[],
             $20::uuid[], $21::text[], $22::uuid[], $23::bool[],
             $24::jsonb[], $25::jsonb[], $26::bigint[], $27::text[], $28::text[], $29::bigint[], $30::timestamptz[],
             $31::bigint[], $32::bigint[], $33::uuid[], $34::timestamptz[], $35::timestamptz[])
         on conflict (business_id) do update set
             registered_at = excluded.registered_at, slug = excluded.slug, plan = excluded.plan,
             customer_limit = excluded.customer_limit, customer_count = excluded.customer_count,
             time_zone = excluded.time_zone, name = excluded.name, reward = excluded.reward,
             color = excluded.color, text_color_scheme = excluded.text_color_scheme,
             logo_url = excluded.logo_url, stamps_per_reward = excluded.stamps_per_reward,
             survey_is_enabled = excluded.survey_is_enabled, banner_message = excluded.banner_message,
             survey_id = excluded.survey_id, question = excluded.question,
             option1 = excluded.option1, option2 = excluded.option2,
             logo_id = excluded.logo_id, stamp_icon = excluded.stamp_icon,
             stamp_picture_id = excluded.stamp_picture_id, hides_lealtad = excluded.hides_lealtad,
             milestones = excluded.milestones,
             bonuses = excluded.bonuses,
             centavos_per_stamp = excluded.centavos_per_stamp,
             welcome_gift = excluded.welcome_gift,
             birthday_gift = excluded.birthday_gift,
             expiry_months = excluded.expiry_months,
             expiry_tightened_at = excluded.expiry_tightened_at,
             minutes_between_visits = excluded.minutes_between_visits, stamps_per_day = excluded.stamps_per_day,
             transfer_to = excluded.transfer_to, transfer_offered_at = excluded.transfer_offered_at,
             closed_at = excluded.closed_at",
        &column(rows, |row| row.business_id.0),
        &column(rows, |row| row.registered_at),
        column(rows, |row| row.slug.as_str()) as Vec<&str>,
        column(rows, |row| row.plan.as_str()) as Vec<&str>,
        column(rows, |row| row.customer_limit) as Vec<Option<i64>>,
        &column(rows, |row| row.customer_count),
        column(rows, |row| row.time_zone.as_str()) as Vec<&str>,
        column(rows, |row| row.name.as_str()) as Vec<&str>,
        column(rows, |row| row.reward.as_str()) as Vec<&str>,
        column(rows, |row| row.color.as_str()) as Vec<&str>,
        column(rows, |row| row.text_color_scheme.as_str()) as Vec<&str>,
        column(rows, |row| row.logo_url.as_str()) as Vec<&str>,
        &column(rows, |row| row.stamps_per_reward),
        &column(rows, |row| row.survey_is_enabled),
        column(rows, |row| row.banner_message.as_str()) as Vec<&str>,
        column(rows, |row| row.survey_id.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.question.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.option1.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.option2.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.logo_id) as Vec<Option<Uuid>>,
        column(rows, |row| row.stamp_icon.as_str()) as Vec<&str>,
        column(rows, |row| row.stamp_picture_id) as Vec<Option<Uuid>>,
        &column(rows, |row| row.hides_lealtad),
        &column(rows, |row| row.milestones.clone()),
        &column(rows, |row| row.bonuses.clone()),
        column(rows, |row| row.centavos_per_stamp) as Vec<Option<i64>>,
        column(rows, |row| row.welcome_gift.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.birthday_gift.as_deref()) as Vec<Option<&str>>,
        column(rows, |row| row.expiry_months) as Vec<Option<i64>>,
        column(rows, |row| row.expiry_tightened_at) as Vec<Option<DateTime<Utc>>>,
        column(rows, |row| row.minutes_between_visits) as Vec<Option<i64>>,
        column(rows, |row| row.stamps_per_day) as Vec<Option<i64>>,
        column(rows, |row| row.transfer_to) as Vec<Option<Uuid>>,
        column(rows, |row| row.transfer_offered_at) as Vec<Option<DateTime<Utc>>>,
        column(rows, |row| row.closed_at) as Vec<Option<DateTime<Utc>>>,
    )
    .execute(database)
    .await?;
    Ok(())
}
