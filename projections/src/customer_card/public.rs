//! The card that a visitor looks up. It is the busiest read, so one statement finds the card and
//! tells whether the projections are behind.

use lealtad_domain::values::Phone;
use lealtad_eventlog::Freshness;
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Read, Reads, business_profile};

macro_rules! find_card_where {
    ($condition:literal) => {
        concat!(
            "select log.business_id, card.customer_id, card.name, card.stamps,
                    (select count(*) from checkpoints c
                     where c.business_id = log.business_id and c.position = log.position
                       and (c.projection, c.version) in (($3, $4), ($5, $6))) = 2 as is_fresh,
                    card.last_voted_survey_id is not null and card.last_voted_survey_id = (
                        select profile #>> '{survey,round,surveyId}' from business_profiles
                        where business_id = log.business_id) as has_voted
             from slugs join logs log using (business_id)
             left join lateral (select * from contacts join customer_cards using (business_id, ref)
                                where business_id = log.business_id and ",
            $condition,
            " limit 1) card on true
             where slug = $1"
        )
    };
}

#[derive(Clone, Copy)]
pub enum CardKey<'a> {
    Phone(&'a Phone),
    CustomerId(Uuid),
}

#[derive(Debug)]
pub enum CardSearch {
    Found(PublicCard),
    NoSuchCustomer,
    NoSuchBusiness,
}

#[derive(Debug)]
pub struct PublicCard {
    pub customer_id: Uuid,
    pub full_name: String,
    pub stamps: i64,
    pub has_voted: bool,
}

#[derive(FromRow)]
struct Row {
    business_id: Uuid,
    is_fresh: bool,
    customer_id: Option<Uuid>,
    name: Option<String>,
    stamps: Option<i64>,
    has_voted: Option<bool>,
}

impl Reads {
    pub async fn public_card(
        &self,
        slug: &str,
        key: CardKey<'_>,
    ) -> sqlx::Result<Read<CardSearch>> {
        let read = match self.find_card(slug, key).await? {
            Some(row) if !row.is_fresh => {
                Read::after(&self.cards, row.business_id, self.find_card(slug, key)).await?
            }
            row => Read { value: row, freshness: Freshness::Fresh },
        };
        Ok(read.map(|row| match row {
            Some(Row {
                customer_id: Some(customer_id),
                name: Some(full_name),
                stamps: Some(stamps),
                has_voted,
                ..
            }) => CardSearch::Found(PublicCard {
                customer_id,
                full_name,
                stamps,
                has_voted: has_voted == Some(true),
            }),
            Some(_) => CardSearch::NoSuchCustomer,
            None => CardSearch::NoSuchBusiness,
        }))
    }

    async fn find_card(&self, slug: &str, key: CardKey<'_>) -> sqlx::Result<Option<Row>> {
        match key {
            CardKey::Phone(phone) => {
                sqlx::query_as(find_card_where!("phone = $2")).bind(slug).bind(phone.as_str())
            }
            CardKey::CustomerId(id) => {
                sqlx::query_as(find_card_where!("customer_id = $2")).bind(slug).bind(id)
            }
        }
        .bind(super::NAME)
        .bind(super::VERSION)
        .bind(business_profile::NAME)
        .bind(business_profile::VERSION)
        .fetch_optional(&self.pool)
        .await
    }
}
