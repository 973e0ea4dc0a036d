//! The business itself: its settings and its card.

use std::sync::Arc;

use axum::{Json, extract::State};
use chrono::{DateTime, TimeDelta, Utc};
use lealtad_domain::{
    BusinessId,
    business::{self, utc_offsets},
    limits::{NAME_MAX_CHARS, SENTENCE_MAX_CHARS},
    values::{
        Color, LogoUrl, Plan, StampIcon, StampsPerReward, Text, TextColorScheme, parse_time_zone,
    },
};
use lealtad_pool::Pool;
use lealtad_projections::{
    Read, Reads,
    business_profile::{self, BusinessProfile, Profile},
    customer_card,
};
use lealtad_service::{
    Error,
    access::Caller,
    branches,
    business::{ChangeSettings, DesignCard, PrivacyDetails, Settings, TheSettings},
    commands::{Applied, Command, Commands, Edition},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    branches::Branch,
    card_settings::CardSettings,
    extract::{Body, IfMatch, Manage, Query, View, null_as_empty},
    program_rules::Program,
    responses::{Projected, Tagged, found},
};
use crate::http::{Result, parse_fields};

const YEAR: TimeDelta = TimeDelta::days(366);
pub const NAME_REQUIRED: &str = "El nombre del negocio es requerido.";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Business {
    id: Uuid,
    name: String,
    slug: String,
    plan: Plan,
    time_zone: &'static str,
    /// How far that zone is from UTC, oldest first. The first also stands for all earlier time.
    utc_offsets: Vec<UtcOffset>,
    /// For its privacy notice. Empty when not set.
    address: String,
    privacy_contact: String,
    created_at: DateTime<Utc>,
    customer_count: u32,
    /// Null is unlimited.
    #[schema(required)]
    customer_limit: Option<u32>,
    card_settings: CardSettings,
    program: Program,
    /// Open and closed, oldest first.
    branches: Vec<Branch>,
    /// An offer of the business that waits for its answer.
    #[schema(required)]
    transfer: Option<Transfer>,
    #[schema(required)]
    closure: Option<Closure>,
    /// After a write, where it left the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Transfer {
    member_id: Uuid,
    expires_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Closure {
    closed_at: DateTime<Utc>,
    deletes_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
struct UtcOffset {
    from: DateTime<Utc>,
    minutes: i32,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BusinessChanges {
    /// An IANA name, such as `America/Tijuana`.
    time_zone: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    address: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    privacy_contact: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CardChanges {
    #[serde(default, deserialize_with = "null_as_empty")]
    name: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    reward: Option<String>,
    color: Option<String>,
    #[schema(value_type = Option<TextColorScheme>)]
    text_color_scheme: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    logo_url: Option<String>,
    stamps_per_reward: Option<i64>,
    #[schema(value_type = Option<super::vocabulary::StampIconChoice>)]
    stamp_icon: Option<String>,
    /// True needs a paid plan.
    hides_lealtad: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct ProposedGoal {
    #[param(required, value_type = u32)]
    stamps_per_reward: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct GoalImpact {
    customers_losing_reward: i64,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_business, change_business))
        .routes(routes!(design_card))
        .routes(routes!(get_goal_impact))
}

/// The business, with its card and its plan's usage
#[utoipa::path(get, path = "/businesses/{businessId}", responses((status = 200, body = Business)))]
async fn get_business(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    View(caller): View,
) -> Result<Tagged<Projected<Business>>> {
    let (edition, business) = Business::read(&pool, &reads, caller.business_id).await?;
    Ok(Tagged(edition, business.into()))
}

/// Change the business's settings
#[utoipa::path(
    patch, path = "/businesses/{businessId}",
    params(IfMatch), request_body = BusinessChanges, responses((status = 200, body = Business))
)]
async fn change_business(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
    Body(body): Body<BusinessChanges>,
) -> Result<Tagged<Json<Business>>> {
    let sentence = |typed: Option<String>| {
        typed.map(|typed| Text::parse(&typed, SENTENCE_MAX_CHARS)).transpose()
    };
    parse_fields! {
        time_zone = body.time_zone.as_deref().map(parse_time_zone).transpose(),
        address = sentence(body.address),
        privacy_contact = sentence(body.privacy_contact),
    }
    Business::after(
        &commands,
        &caller,
        ChangeSettings { time_zone, address, privacy_contact, if_match },
    )
    .await
}

/// Change the card, whose name is also the business's
#[utoipa::path(
    patch, path = "/businesses/{businessId}/card",
    params(IfMatch), request_body = CardChanges, responses((status = 200, body = Business))
)]
async fn design_card(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
    Body(body): Body<CardChanges>,
) -> Result<Tagged<Json<Business>>> {
    parse_fields! {
        name = body.name.map(|name| Text::parse_name(&name, NAME_REQUIRED)).transpose(),
        reward = body.reward.map(|reward| Text::parse(&reward, NAME_MAX_CHARS)).transpose(),
        color = body.color.as_deref().map(Color::parse).transpose(),
        text_color_scheme = body.text_color_scheme.as_deref().map(TextColorScheme::parse).transpose(),
        logo_url = body.logo_url.as_deref().map(LogoUrl::parse).transpose(),
        stamps_per_reward = body.stamps_per_reward.map(StampsPerReward::parse).transpose(),
        stamp_icon = body.stamp_icon.as_deref().map(StampIcon::parse).transpose(),
    }
    let design = DesignCard {
        name,
        reward,
        color,
        text_color_scheme,
        logo_url,
        stamps_per_reward,
        stamp_icon,
        hides_lealtad: body.hides_lealtad,
        if_match,
    };
    Business::after(&commands, &caller, design).await
}

/// How many customers would lose a reward that is ready if the card took this many stamps
#[utoipa::path(
    get, path = "/businesses/{businessId}/card/goal-impact",
    params(ProposedGoal), responses((status = 200, body = GoalImpact))
)]
async fn get_goal_impact(
    State(reads): State<Reads>,
    Manage(caller): Manage,
    Query(query): Query<ProposedGoal>,
) -> Result<Projected<GoalImpact>> {
    let asked = query.stamps_per_reward.and_then(|typed| typed.parse().ok());
    parse_fields! { stamps_per_reward = StampsPerReward::parse(asked.unwrap_or(0)) }
    let business = profile(&reads, caller.business_id).await?.value.business;
    let count =
        customer_card::losing_a_reward(&reads, caller.business_id, &business, stamps_per_reward)
            .await?;
    Ok(count.map(|customers_losing_reward| GoalImpact { customers_losing_reward }).into())
}

pub async fn profile(reads: &Reads, business_id: BusinessId) -> Result<Read<Profile>> {
    found(business_profile::find(reads, business_id).await?, Error::BusinessNotFound)
}

impl Business {
    pub async fn read(pool: &Pool, reads: &Reads, id: BusinessId) -> Result<(Edition, Read<Self>)> {
        let profile = profile(reads, id).await?;
        let (privacy, branches) =
            (PrivacyDetails::of(pool, id).await?, branches::Branch::all(pool, id).await?);
        let BusinessProfile { ref card, ref brand, time_zone, .. } = profile.value.business;
        let edition = Edition::of_business(card, brand, time_zone, &privacy);
        Ok((
            edition,
            profile.map(|profile| Self::new(id, profile.business, privacy, branches, reads.now())),
        ))
    }

    /// Executes a command, and answers with the business as that left it.
    pub async fn after(
        commands: &Commands,
        caller: &Caller,
        command: impl Command,
    ) -> Result<Tagged<Json<Self>>> {
        Ok(Self::written(caller, commands.execute(caller, command, TheSettings).await?))
    }

    pub fn written(caller: &Caller, applied: Applied<Settings>) -> Tagged<Json<Self>> {
        let Applied { position, at, state: Settings { business, privacy, branches }, .. } = applied;
        let edition =
            Edition::of_business(&business.card, &business.brand, business.time_zone, &privacy);
        let business = Self::new(caller.business_id, (&business).into(), privacy, branches, at);
        Tagged(edition, Json(Self { position: Some(position), ..business }))
    }

    fn new(
        id: BusinessId,
        business: BusinessProfile,
        privacy: PrivacyDetails,
        branches: Vec<branches::Branch>,
        now: DateTime<Utc>,
    ) -> Self {
        let (created_at, ownership) = (business.registered_at, business.ownership);
        let offsets = utc_offsets(business.time_zone, created_at.min(now) - YEAR, now + YEAR * 2);
        let offset = |business::UtcOffset { from, minutes }| UtcOffset { from, minutes };
        Self {
            id: id.0,
            name: business.card.name.clone().into(),
            card_settings: CardSettings::from(&business),
            program: Program::new(business.card.stamps_per_reward, &business.program),
            slug: business.slug,
            plan: business.plan,
            time_zone: business.time_zone.name(),
            address: privacy.address,
            privacy_contact: privacy.privacy_contact,
            created_at,
            utc_offsets: offsets.into_iter().map(offset).collect(),
            customer_count: business.customer_count,
            customer_limit: business.customer_limit,
            branches: branches.into_iter().map(Into::into).collect(),
            transfer: ownership.waiting_transfer(now).map(|offer| Transfer {
                member_id: offer.member_id.0,
                expires_at: offer.expires_at(),
            }),
            closure: ownership
                .closed_at
                .zip(ownership.deletes_at())
                .map(|(closed_at, deletes_at)| Closure { closed_at, deletes_at }),
            position: None,
        }
    }
}
