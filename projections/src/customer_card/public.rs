//! The card that a visitor sees. It is the busiest read, and starting its statement costs more than
//! finding a card, so lookups that arrive together share one, as commands share a commit.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use lealtad_eventlog::{Freshness, column};
use lealtad_pool::Pool;
use sqlx::{FromRow, Row, postgres::PgRow};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use crate::{Read, Reads, business_profile};

const QUEUED_MAX: usize = 1024;
const BATCH_MAX: usize = 256;

/// It also tells whether the projections are behind, which spares most lookups a second statement.
const FIND: &str = "
    select log.business_id, contact.customer_id, contact.name as full_name, card.stamps, card.accepts_promotions,
           card.last_voted_survey_id is not null and card.last_voted_survey_id = (
               select profile #>> '{survey,round,surveyId}' from business_profiles
               where business_id = log.business_id) as has_voted,
           log.business_id is null or 2 = (
               select count(*) from checkpoints c
               where c.business_id = log.business_id and c.position = log.position
                 and (c.projection, c.version) in (($4, $5), ($6, $7))) as is_fresh
    from unnest($1::text[], $2::text[], $3::uuid[]) with ordinality as wanted (slug, phone, customer_id, rank)
    left join lateral (select business_id, position from logs
                       where business_id = (select business_id from slugs where slug = wanted.slug) limit 1) log on true
    left join lateral (select ref, customer_id, name from contacts
                       where business_id = log.business_id and phone = wanted.phone
                       union all
                       select ref, customer_id, name from contacts
                       where business_id = log.business_id and customer_id = coalesce(
                           (select survivor_id from merged_cards
                            where business_id = log.business_id and customer_id = wanted.customer_id),
                           wanted.customer_id)
                       limit 1) contact on true
    left join lateral (select stamps, accepts_promotions, last_voted_survey_id from customer_cards
                       where business_id = log.business_id and ref = contact.ref limit 1) card on true
    order by rank";

#[derive(Clone)]
pub struct CardQuery {
    pub slug: Arc<str>,
    pub key: CardKey,
}

#[derive(Clone)]
pub enum CardKey {
    Phone(String),
    CustomerId(Uuid),
}

pub enum CardSearch {
    Found(PublicCard),
    /// The customer exists, but the projection has not reached them.
    NotProjected,
    NoSuchCustomer,
    NoSuchBusiness,
}

#[derive(Clone, Debug, PartialEq, FromRow)]
pub struct PublicCard {
    pub business_id: Uuid,
    pub customer_id: Uuid,
    pub full_name: String,
    pub stamps: i64,
    pub has_voted: bool,
    pub accepts_promotions: bool,
}

#[derive(Clone)]
pub(crate) struct CardFinder(mpsc::Sender<(CardQuery, oneshot::Sender<Finding>)>);

struct Finding {
    search: CardSearch,
    /// The business, when its projections were behind.
    behind: Option<Uuid>,
}

impl Reads {
    pub async fn public_card(&self, query: &CardQuery) -> sqlx::Result<Read<CardSearch>> {
        let alone = || async { Ok(find(&self.pool, &[query]).await?.remove(0)) };
        // When a shared statement fails, each of its lookups gets to meet the error by itself.
        let finding = match self.card_finder.find(query.clone()).await {
            Some(finding) => finding,
            None => alone().await?,
        };
        match finding.behind {
            None => Ok(Read { value: finding.search, freshness: Freshness::Fresh }),
            Some(id) => {
                Ok(Read::after(&self.cards, id, alone()).await?.map(|finding| finding.search))
            }
        }
    }

    /// For live cards: one round of projection for these businesses, waiting for none of them, and
    /// then the cards in the order asked. Also returns the businesses that need another round.
    pub async fn public_cards(
        &self,
        business_ids: &[Uuid],
        queries: &[&CardQuery],
    ) -> sqlx::Result<(Vec<Read<CardSearch>>, Vec<Uuid>)> {
        let behind = self.cards.nudge(business_ids).await?;
        let read = |Finding { search, behind }| Read {
            value: search,
            freshness: behind.map_or(Freshness::Fresh, |_| Freshness::Stale),
        };
        Ok((find(&self.pool, queries).await?.into_iter().map(read).collect(), behind))
    }
}

impl CardFinder {
    /// Its task ends when the last clone is dropped.
    pub fn start(pool: Pool) -> Self {
        let (sender, mut queue) =
            mpsc::channel::<(CardQuery, oneshot::Sender<Finding>)>(QUEUED_MAX);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH_MAX).await > 0 {
                let queries = column(&batch, |(query, _)| query);
                // After an error or a panic, each lookup tries by itself and this task goes on.
                let outcome = AssertUnwindSafe(find(&pool, &queries)).catch_unwind().await;
                let findings = outcome.ok().and_then(Result::ok).unwrap_or_default();
                for ((_, reply), finding) in batch.drain(..).zip(findings) {
                    reply.send(finding).ok();
                }
            }
        });
        Self(sender)
    }

    async fn find(&self, query: CardQuery) -> Option<Finding> {
        let (reply, finding) = oneshot::channel();
        self.0.try_send((query, reply)).ok()?;
        finding.await.ok()
    }
}

/// One finding for each query.
async fn find(pool: &Pool, queries: &[&CardQuery]) -> sqlx::Result<Vec<Finding>> {
    let (phones, ids): (Vec<Option<&str>>, Vec<Option<Uuid>>) = (queries.iter())
        .map(|query| match &query.key {
            CardKey::Phone(phone) => (Some(phone.as_str()), None),
            CardKey::CustomerId(id) => (None, Some(*id)),
        })
        .unzip();
    sqlx::query_as(FIND)
        .bind(column(queries, |query| &*query.slug))
        .bind(phones)
        .bind(ids)
        .bind(super::NAME)
        .bind(super::VERSION)
        .bind(business_profile::NAME)
        .bind(business_profile::VERSION)
        .fetch_all(pool)
        .await
}

impl FromRow<'_, PgRow> for Finding {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        let business: Option<Uuid> = row.try_get("business_id")?;
        let (customer, stamps): (Option<Uuid>, Option<i64>) =
            (row.try_get("customer_id")?, row.try_get("stamps")?);
        let search = match (business, customer, stamps) {
            (None, ..) => CardSearch::NoSuchBusiness,
            (_, None, _) => CardSearch::NoSuchCustomer,
            (.., None) => CardSearch::NotProjected,
            _ => CardSearch::Found(PublicCard::from_row(row)?),
        };
        Ok(Self { search, behind: if row.try_get("is_fresh")? { None } else { business } })
    }
}
