//! The card that a visitor sees. It is the busiest read, so lookups that arrive together share a statement.

use std::sync::Arc;

use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{
    BusinessId, CustomerId,
    business::DEFAULT_TIME_ZONE,
    program::{Balance, Expiry},
    values::StampsPerReward,
};
use lealtad_eventlog::{Freshness, StoredOption, column};
use lealtad_pool::Gathering;
use uuid::Uuid;

use super::CARD_PROJECTIONS;
use crate::{Read, Reads, business_profile, stored::decode};

#[derive(Clone)]
pub struct CardQuery {
    pub slug: Arc<str>,
    pub by: FoundBy,
}

#[derive(Clone)]
pub enum FoundBy {
    Phone(String),
    CustomerId(CustomerId),
}

pub enum CardSearch {
    Found(PublicCard),
    /// The customer exists, but the projection has not reached them.
    NotProjected,
    NoSuchCustomer,
    NoSuchBusiness,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PublicCard {
    pub business_id: BusinessId,
    pub customer_id: CustomerId,
    pub full_name: String,
    pub stamps: i64,
    pub rewards_ready: i64,
    pub gifts_waiting: i64,
    /// The last day on which the stamps are good, if that is near.
    pub stamps_expire_on: Option<NaiveDate>,
    pub has_voted: bool,
    pub accepts_promotions: bool,
}

#[derive(Clone)]
pub struct PublicCards {
    reads: Arc<Reads>,
    lookups: Arc<Gathering<CardQuery, Finding>>,
}

struct Finding {
    search: CardSearch,
    /// The business, when its projections were behind.
    behind: Option<BusinessId>,
}

impl PublicCards {
    /// Its task ends when the last clone is dropped.
    pub fn start(reads: Arc<Reads>) -> Self {
        let shared = reads.clone();
        let lookups = Gathering::start(move |queries: Vec<CardQuery>| {
            let reads = shared.clone();
            async move { find_each(&reads, &queries.iter().collect::<Vec<_>>()).await }
        });
        Self { reads, lookups: lookups.into() }
    }

    pub async fn find(&self, query: &CardQuery) -> sqlx::Result<Read<CardSearch>> {
        let finding = self.lookups.ask(query.clone()).await?;
        let Some(business_id) = finding.behind else {
            return Ok(Read { value: finding.search, freshness: Freshness::Fresh });
        };
        let read = self
            .reads
            .after(CARD_PROJECTIONS, business_id, self.lookups.ask(query.clone()))
            .await?;
        Ok(read.map(|finding| finding.search))
    }

    /// For live cards: one round of projection for these businesses, waiting for none of them, and
    /// then the cards in the order asked. Also returns the businesses that need another round.
    pub async fn refresh(
        &self,
        business_ids: &[BusinessId],
        queries: &[&CardQuery],
    ) -> sqlx::Result<(Vec<Read<CardSearch>>, Vec<BusinessId>)> {
        let behind = self.reads.projector_of(CARD_PROJECTIONS).nudge(business_ids).await?;
        let read = |Finding { search, behind }| Read {
            value: search,
            freshness: behind.map_or(Freshness::Fresh, |_| Freshness::Stale),
        };
        let findings = find_each(&self.reads, queries).await?;
        Ok((findings.into_iter().map(read).collect(), behind))
    }
}

/// The statement also tells whether the projections are behind, which spares most lookups a second.
async fn find_each(reads: &Reads, queries: &[&CardQuery]) -> sqlx::Result<Vec<Finding>> {
    let (phones, ids): (Vec<_>, Vec<_>) = (queries.iter())
        .map(|query| match &query.by {
            FoundBy::Phone(phone) => (Some(phone.as_str()), None),
            FoundBy::CustomerId(id) => (None, Some(id.0)),
        })
        .unzip();
    let now = reads.now();
    sqlx::query_as!(
        Row,
        r#"select log.business_id as "business_id?", contact.customer_id as "customer_id?",
                  contact.name as "full_name?", card.stamps as "stamps?",
                  profile.stamps_per_reward as "stamps_per_reward?", profile.time_zone as "time_zone?",
                      profile.expiry_months as "expiry_months?",
                  profile.expiry_tightened_at as "expiry_tightened_at!: StoredOption<DateTime<Utc>>",
                  card.active_at as "active_at!: StoredOption<DateTime<Utc>>",
                  array(select least(expires_on, '9999-12-31') from unredeemed_gifts gift
                        where (gift.business_id, gift.ref) = (log.business_id, contact.ref)) as "gifts_last_days!",
                  profile.closed_at is not null as "is_closed!",
                  card.accepts_promotions is true as "accepts_promotions!",
                  (card.last_voted_survey_id = profile.survey_id) is true as "has_voted!",
                  log.business_id is null or 2 = (
                      select count(*) from checkpoints c
                      where c.business_id = log.business_id and c.position = log.position
                        and (c.projection, c.version) in (($4, $5), ($6, $7))) as "is_fresh!"
           from unnest($1::text[], $2::text[], $3::uuid[]) with ordinality as wanted (slug, phone, card_id, rank)
           left join lateral (select business_id, position from logs
                              where business_id = (select business_id from slugs where slug = wanted.slug)
                              limit 1) log on true
           left join lateral (select ref, customer_id, name from contacts
                              where business_id = log.business_id and phone = wanted.phone
                              union all
                              select ref, customer_id, name from cardholders
                              where business_id = log.business_id and card_id = wanted.card_id
                              limit 1) contact on true
           left join lateral (select stamps, accepts_promotions, last_voted_survey_id, active_at from customer_cards
                              where business_id = log.business_id and ref = contact.ref limit 1) card on true
           left join lateral (select stamps_per_reward, survey_id, time_zone, expiry_months, expiry_tightened_at,
               closed_at
                              from business_profiles
                              where business_id = log.business_id limit 1) profile on true
           order by rank"#,
        column(queries, |query| &*query.slug) as Vec<&str>,
        phones as Vec<Option<&str>>,
        ids as Vec<Option<Uuid>>,
        super::NAME,
        super::VERSION,
        business_profile::NAME,
        business_profile::VERSION,
    )
    .map(|row| row.into_finding(now)).fetch_all(reads.pool())
    .await
}

struct Row {
    business_id: Option<Uuid>,
    customer_id: Option<Uuid>,
    full_name: Option<String>,
    stamps: Option<i64>,
    stamps_per_reward: Option<i64>,
    time_zone: Option<String>,
    expiry_months: Option<i64>,
    expiry_tightened_at: Option<DateTime<Utc>>,
    active_at: Option<DateTime<Utc>>,
    gifts_last_days: Vec<NaiveDate>,
    accepts_promotions: bool,
    has_voted: bool,
    is_closed: bool,
    is_fresh: bool,
}

impl Row {
    fn into_finding(self, now: DateTime<Utc>) -> Finding {
        let business_id = self.business_id.map(BusinessId);
        // A card still opens when its business's profile is missing or damaged.
        let goal: Option<StampsPerReward> =
            decode("stamps_per_reward", self.stamps_per_reward).ok();
        let zone = self.time_zone.and_then(|name| name.parse().ok()).unwrap_or(DEFAULT_TIME_ZONE);
        let expiry = Expiry::new(
            self.expiry_months.and_then(|months| months.try_into().ok()),
            self.expiry_tightened_at,
            zone,
        );
        let today = now.with_timezone(&zone).date_naive();
        let search = match (
            business_id.filter(|_| !self.is_closed),
            self.customer_id.zip(self.full_name),
            self.stamps,
        ) {
            (None, _, _) => CardSearch::NoSuchBusiness,
            (_, None, _) => CardSearch::NoSuchCustomer,
            (_, _, None) => CardSearch::NotProjected,
            (Some(business_id), Some((customer_id, full_name)), Some(stamps)) => {
                let balance = Balance::new(stamps, self.active_at, expiry, now);
                CardSearch::Found(PublicCard {
                    business_id,
                    customer_id: customer_id.into(),
                    full_name,
                    stamps: balance.stamps,
                    rewards_ready: goal.map_or(0, |goal| goal.rewards_in(balance.stamps)),
                    gifts_waiting: self
                        .gifts_last_days
                        .iter()
                        .filter(|&&last_day| today <= last_day)
                        .count() as i64,
                    stamps_expire_on: balance.last_day_if_near(today),
                    has_voted: self.has_voted,
                    accepts_promotions: self.accepts_promotions,
                })
            }
        };
        Finding { search, behind: business_id.filter(|_| !self.is_fresh) }
    }
}
