//! Who the customers are. These rows are written with the events but outside them, so that they can
//! be erased. The business's head is always locked first, so no two writers meet here.

use std::collections::HashMap;

use chrono::NaiveDate;
use lealtad_domain::{
    BusinessId, CustomerId, CustomerRef, Stream,
    customer::ContactField,
    values::{Birthday, Email, OpeningBalance, Phone, Text, searchable},
};
use lealtad_eventlog::column;
use lealtad_pool::Connection;
use sqlx::PgExecutor;
use uuid::Uuid;

#[derive(Clone)]
pub struct Contact {
    pub business_id: BusinessId,
    pub customer_ref: CustomerRef,
    pub customer_id: CustomerId,
    pub name: String,
    pub phone: String,
    pub email: Option<String>,
    /// `MM-DD`.
    pub birthday: Option<String>,
    /// How often the card's key has been replaced.
    pub key_serial: i32,
}

#[derive(Clone)]
pub struct Details {
    pub name: Text,
    pub phone: Phone,
    pub email: Option<Email>,
    pub opening_balance: OpeningBalance,
    pub accepts_promotions: bool,
    pub birthday: Option<Birthday>,
    /// These two are what an import brings from another system.
    pub rewards_redeemed: u32,
    pub enrolled_on: Option<NaiveDate>,
}

/// `None` keeps a detail as it is.
#[derive(Clone, Default)]
pub struct DetailChanges {
    pub name: Option<Text>,
    pub phone: Option<Phone>,

    pub email: Option<Option<Email>>,
    pub birthday: Option<Option<Birthday>>,
}

impl Details {
    /// With nothing else known.
    pub fn new(name: Text, phone: Phone) -> Self {
        Self {
            name,
            phone,
            email: None,
            opening_balance: OpeningBalance::default(),
            accepts_promotions: false,
            birthday: None,
            rewards_redeemed: 0,
            enrolled_on: None,
        }
    }
}

impl Contact {
    pub(crate) fn new(business_id: BusinessId, details: Details) -> Self {
        Self {
            business_id,
            customer_ref: Uuid::new_v4().into(),
            customer_id: Uuid::new_v4().into(),
            name: details.name.into(),
            phone: details.phone.into(),
            email: details.email.map(String::from),
            birthday: details.birthday.map(String::from),
            key_serial: 0,
        }
    }

    /// The streams of this card and of those merged into it.
    pub(crate) async fn streams(&self, database: impl PgExecutor<'_>) -> sqlx::Result<Vec<String>> {
        let merged = sqlx::query_scalar!(
            "select ref from merged_cards where business_id = $1 and survivor_id = $2",
            self.business_id.0,
            self.customer_id.0
        );
        let merged = merged.fetch_all(database).await?.into_iter().map(CustomerRef);
        let refs = [self.customer_ref].into_iter().chain(merged);
        Ok(refs.map(|customer| Stream::Customer(customer).to_string()).collect())
    }

    pub(crate) fn stream(&self) -> Stream {
        Stream::Customer(self.customer_ref)
    }

    pub(crate) fn with(&self, changes: DetailChanges) -> Self {
        let kept = self.clone();
        let has_moved = changes.phone.as_ref().is_some_and(|phone| phone.as_str() != kept.phone);
        Self {
            // The key went to the old phone.
            key_serial: kept.key_serial + i32::from(has_moved),
            name: changes.name.map_or(kept.name, String::from),
            phone: changes.phone.map_or(kept.phone, String::from),
            email: changes.email.map_or(kept.email, |email| email.map(String::from)),
            birthday: changes.birthday.map_or(kept.birthday, |birthday| birthday.map(String::from)),
            ..kept
        }
    }

    pub(crate) fn fields_unlike(&self, other: &Self) -> Vec<ContactField> {
        [
            (ContactField::Name, self.name != other.name),
            (ContactField::Phone, self.phone != other.phone),
            (ContactField::Email, self.email != other.email),
        ]
        .into_iter()
        .filter_map(|(field, differs)| differs.then_some(field))
        .collect()
    }

    /// Removes the row alone. The customer's merged cards and reversals stay.
    pub(crate) async fn remove(&self, connection: &mut Connection) -> sqlx::Result<()> {
        sqlx::query!(
            "delete from contacts where business_id = $1 and ref = $2",
            self.business_id.0,
            self.customer_ref.0
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}

/// Skips each contact whose phone another customer has, and returns how many it wrote.
pub(crate) async fn insert(
    connection: &mut Connection,
    contacts: &[&Contact],
) -> sqlx::Result<usize> {
    let names: Vec<String> = contacts.iter().map(|contact| searchable(&contact.name)).collect();
    let (word_refs, words): (Vec<Uuid>, Vec<&str>) = (contacts.iter().zip(&names))
        .flat_map(|(contact, name)| {
            name.split(' ').skip(1).map(|word| (contact.customer_ref.0, word))
        })
        .unzip();
    let written = sqlx::query_scalar!(
        r#"with contact as (
             insert into contacts (business_id, ref, customer_id, name, searchable_name, phone, email, birthday,
                 key_serial)
             select * from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::text[], $5::text[], $6::text[], $7::text[],
                 $10::text[], $11::integer[])
             on conflict (business_id, phone) do nothing returning business_id, ref
         ), words as (
             insert into contact_words (business_id, ref, word)
             select distinct business_id, ref, word
             from contact join unnest($8::uuid[], $9::text[]) as words (ref, word) using (ref)
         )
         select count(*) as "written!" from contact"#,
        &column(contacts, |contact| contact.business_id.0),
        &column(contacts, |contact| contact.customer_ref.0),
        &column(contacts, |contact| contact.customer_id.0),
        column(contacts, |contact| contact.name.as_str()) as Vec<&str>,
        &names,
        column(contacts, |contact| contact.phone.as_str()) as Vec<&str>,
        column(contacts, |contact| contact.email.as_deref()) as Vec<Option<&str>>,
        &word_refs,
        words as Vec<&str>,
        column(contacts, |contact| contact.birthday.as_deref()) as Vec<Option<&str>>,
        &column(contacts, |contact| contact.key_serial),
    )
    .fetch_one(connection)
    .await?;
    Ok(written as usize)
}

/// Who holds each of these cards now, which for one that was merged away is its survivor.
pub(crate) async fn by_ids(
    database: impl PgExecutor<'_>,
    cards: &[(BusinessId, CustomerId)],
) -> sqlx::Result<HashMap<(BusinessId, CustomerId), Contact>> {
    if cards.is_empty() {
        return Ok(HashMap::new());
    }
    let rows = sqlx::query!(
        r#"select wanted.business_id as "business_id!", wanted.card_id as "card_id!", ref as "customer_ref!",
               customer_id as "customer_id!", name as "name!", phone as "phone!", email, birthday,
                   key_serial as "key_serial!"
           from unnest($1::uuid[], $2::uuid[]) as wanted (business_id, card_id)
           cross join lateral (select ref, customer_id, name, phone, email, birthday, key_serial from cardholders
                               where business_id = wanted.business_id and card_id = wanted.card_id limit 1) holder"#,
        &column(cards, |(business_id, _)| business_id.0),
        &column(cards, |(_, customer_id)| customer_id.0),
    );
    let holders = rows.fetch_all(database).await?.into_iter().map(|row| {
        let contact = Contact {
            business_id: row.business_id.into(),
            customer_ref: row.customer_ref.into(),
            customer_id: row.customer_id.into(),
            name: row.name,
            phone: row.phone,
            email: row.email,
            birthday: row.birthday,
            key_serial: row.key_serial,
        };
        ((contact.business_id, row.card_id.into()), contact)
    });
    Ok(holders.collect())
}

pub(crate) async fn by_id(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    customer_id: CustomerId,
) -> sqlx::Result<Option<Contact>> {
    Ok(by_ids(database, &[(business_id, customer_id)]).await?.into_values().next())
}

pub(crate) async fn by_phones(
    database: impl PgExecutor<'_>,
    phones: &[(BusinessId, String)],
) -> sqlx::Result<Vec<Contact>> {
    if phones.is_empty() {
        return Ok(Vec::new());
    }
    let contacts = sqlx::query_as!(
        Contact,
        r#"select wanted.business_id as "business_id!", ref as "customer_ref!", customer_id as "customer_id!",
                  name as "name!", wanted.phone as "phone!", email, birthday, key_serial as "key_serial!"
           from unnest($1::uuid[], $2::text[]) as wanted (business_id, phone)
           cross join lateral (select ref, customer_id, name, email, birthday, key_serial from contacts
             where business_id = wanted.business_id and phone = wanted.phone limit 1) contact"#,
        &column(phones, |(business_id, _)| business_id.0),
        column(phones, |(_, phone)| phone.as_str()) as Vec<&str>,
    );
    contacts.fetch_all(database).await
}

pub(crate) async fn by_refs(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    refs: &[CustomerRef],
) -> sqlx::Result<HashMap<CustomerRef, Contact>> {
    let contacts = sqlx::query_as!(
        Contact,
        r#"select business_id as "business_id!", wanted.ref as "customer_ref!", customer_id as "customer_id!",
               name as "name!", phone as "phone!", email, birthday, key_serial as "key_serial!"
           from unnest($2::uuid[]) as wanted (ref)
           cross join lateral (select business_id, customer_id, name, phone, email, birthday, key_serial from contacts
                               where (business_id, ref) = ($1, wanted.ref) limit 1) contact"#,
        business_id.0,
        &column(refs, |customer| customer.0),
    );
    let contacts = contacts.fetch_all(database).await?;
    Ok(contacts.into_iter().map(|contact| (contact.customer_ref, contact)).collect())
}

/// The streams of these cards and of those merged into them, each with the card that it is part of.
pub(crate) async fn streams_of(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    cards: &[Contact],
) -> sqlx::Result<HashMap<String, CustomerRef>> {
    let merged = sqlx::query!(
        r#"select merged.ref as card, holder.ref as "holder!" from unnest($2::uuid[], $3::uuid[]) as holder (id, ref)
           cross join lateral (select ref from merged_cards
                               where business_id = $1 and survivor_id = holder.id offset 0) merged"#,
        business_id.0,
        &column(cards, |card| card.customer_id.0),
        &column(cards, |card| card.customer_ref.0),
    );
    let merged = merged.map(|row| (row.card.into(), row.holder.into())).fetch_all(database).await?;
    let own = cards.iter().map(|card| (card.customer_ref, card.customer_ref));
    Ok(own
        .chain(merged)
        .map(|(card, holder)| (Stream::Customer(card).to_string(), holder))
        .collect())
}

/// How many cards have been merged into the one that this id opens.
pub(crate) async fn merges_into(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    customer_id: CustomerId,
) -> sqlx::Result<i64> {
    sqlx::query_scalar!(
        r#"select count(*) as "merges!" from merged_cards where business_id = $1
           and survivor_id = (select customer_id from cardholders where business_id = $1 and card_id = $2 limit 1)"#,
        business_id.0,
        customer_id.0,
    )
    .fetch_one(database)
    .await
}

/// The card that each card which was merged away is now part of.
pub(crate) async fn survivors(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
) -> sqlx::Result<HashMap<CustomerRef, CustomerRef>> {
    let merges = sqlx::query!(
        "select merged.ref as card, holder.ref as survivor from merged_cards merged
         join contacts holder on (holder.business_id, holder.customer_id) = ($1, merged.survivor_id)
         where merged.business_id = $1",
        business_id.0
    );
    Ok(merges
        .fetch_all(database)
        .await?
        .into_iter()
        .map(|row| (row.card.into(), row.survivor.into()))
        .collect())
}

/// The id that opens each of these cards now, which for one that was merged away is its survivor's.
pub(crate) async fn ids_of(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    cards: &[CustomerRef],
) -> sqlx::Result<HashMap<CustomerRef, CustomerId>> {
    let found = sqlx::query!(
        r#"select wanted.ref as "card!", customer_id as "customer_id!" from unnest($2::uuid[]) as wanted (ref)
           cross join lateral (select customer_id from cardholders
           where business_id = $1 and card_ref = wanted.ref limit 1) holder"#,
        business_id.0,
        &column(cards, |card| card.0)
    );
    Ok(found
        .fetch_all(database)
        .await?
        .into_iter()
        .map(|row| (row.card.into(), row.customer_id.into()))
        .collect())
}
