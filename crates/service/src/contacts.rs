//! Who the customers are. These rows are written with the events but outside them, so that they can
//! be erased. The business's head is always locked first, so no two writers meet here.

use std::collections::HashMap;

use lealtad_domain::{
    CustomerRef, Stream,
    customer::ContactField,
    values::{Email, OpeningBalance, Phone, Text, searchable},
};
use lealtad_eventlog::column;
use lealtad_pool::Connection;
use serde::Serialize;
use sqlx::{FromRow, PgExecutor};
use uuid::Uuid;

#[derive(Clone, FromRow)]
pub struct Contact {
    pub business_id: Uuid,
    #[sqlx(rename = "ref")]
    pub customer_ref: Uuid,
    pub customer_id: Uuid,
    pub name: String,
    pub phone: String,
    pub email: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Details {
    pub name: Text,
    pub phone: Phone,
    pub email: Option<Email>,
    pub opening_balance: OpeningBalance,
    pub accepts_promotions: bool,
}

/// `None` keeps a detail as it is.
#[derive(Clone, Default, Serialize)]
pub struct DetailChanges {
    pub name: Option<Text>,
    pub phone: Option<Phone>,
    /// Skipped when kept, so that a request's digest tells keeping it from clearing it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<Option<Email>>,
}

impl Contact {
    pub(crate) fn new(business_id: Uuid, details: Details) -> Self {
        Self {
            business_id,
            customer_ref: Uuid::new_v4(),
            customer_id: Uuid::new_v4(),
            name: details.name.into(),
            phone: details.phone.into(),
            email: details.email.map(String::from),
        }
    }

    pub(crate) fn customer(&self) -> CustomerRef {
        CustomerRef(self.customer_ref)
    }

    /// The streams of this card and of those merged into it.
    pub(crate) async fn streams(&self, database: impl PgExecutor<'_>) -> sqlx::Result<Vec<String>> {
        let merged = sqlx::query_scalar(
            "select ref from merged_cards where business_id = $1 and survivor_id = $2",
        );
        let merged =
            merged.bind(self.business_id).bind(self.customer_id).fetch_all(database).await?;
        let refs = [self.customer_ref].into_iter().chain(merged);
        Ok(refs.map(|customer| Stream::Customer(CustomerRef(customer)).to_string()).collect())
    }

    pub(crate) fn stream(&self) -> Stream {
        Stream::Customer(self.customer())
    }

    pub(crate) fn with(&self, changes: DetailChanges) -> Self {
        let kept = self.clone();
        Self {
            name: changes.name.map_or(kept.name, String::from),
            phone: changes.phone.map_or(kept.phone, String::from),
            email: changes.email.map_or(kept.email, |email| email.map(String::from)),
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
        sqlx::query("delete from contacts where business_id = $1 and ref = $2")
            .bind(self.business_id)
            .bind(self.customer_ref)
            .execute(connection)
            .await?;
        Ok(())
    }

    pub(crate) async fn shares_phone(&self, connection: &mut Connection) -> sqlx::Result<bool> {
        sqlx::query_scalar(
            "select exists (select from contacts where business_id = $1 and phone = $2 and ref <> $3)",
        )
        .bind(self.business_id)
        .bind(&self.phone)
        .bind(self.customer_ref)
        .fetch_one(connection)
        .await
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
            name.split(' ').skip(1).map(|word| (contact.customer_ref, word))
        })
        .unzip();
    let written: i64 = sqlx::query_scalar(
        "with contact as (
             insert into contacts
             select * from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::text[], $5::text[], $6::text[], $7::text[])
             on conflict (business_id, phone) do nothing returning business_id, ref
         ), words as (
             insert into contact_words
             select distinct business_id, ref, word
             from contact join unnest($8::uuid[], $9::text[]) as words (ref, word) using (ref)
         )
         select count(*) from contact",
    )
    .bind(column(contacts, |contact| contact.business_id))
    .bind(column(contacts, |contact| contact.customer_ref))
    .bind(column(contacts, |contact| contact.customer_id))
    .bind(column(contacts, |contact| contact.name.as_str()))
    .bind(&names)
    .bind(column(contacts, |contact| contact.phone.as_str()))
    .bind(column(contacts, |contact| contact.email.as_deref()))
    .bind(word_refs)
    .bind(words)
    .fetch_one(connection)
    .await?;
    Ok(written as usize)
}

/// A contact, and the id that it was asked for by, which may be that of a card merged into it.
#[derive(FromRow)]
pub(crate) struct Resolved {
    pub asked_id: Uuid,
    #[sqlx(flatten)]
    pub contact: Contact,
}

/// Those that exist of these pairs of business and customer id.
pub(crate) async fn by_ids(
    database: impl PgExecutor<'_>,
    ids: Vec<(Uuid, Uuid)>,
) -> sqlx::Result<Vec<Resolved>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let (business_ids, customer_ids): (Vec<Uuid>, Vec<Uuid>) = ids.into_iter().unzip();
    sqlx::query_as(
        "select asked_id, contact.* from unnest($1::uuid[], $2::uuid[]) as wanted (business_id, asked_id)
         cross join lateral (
             select business_id, ref, customer_id, name, phone, email from contacts
             where business_id = wanted.business_id and customer_id = coalesce(
                 (select survivor_id from merged_cards where (business_id, customer_id) = (wanted.business_id, asked_id)),
                 asked_id)
             limit 1) contact",
    )
    .bind(business_ids)
    .bind(customer_ids)
    .fetch_all(database)
    .await
}

pub(crate) async fn by_phones(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    phones: Vec<&str>,
) -> sqlx::Result<HashMap<String, Contact>> {
    let contacts: Vec<Contact> = sqlx::query_as(
        "select contact.* from unnest($2::text[]) as wanted (phone)
         cross join lateral (select * from contacts where business_id = $1 and phone = wanted.phone limit 1) contact",
    )
    .bind(business_id)
    .bind(phones)
    .fetch_all(database)
    .await?;
    Ok(contacts.into_iter().map(|contact| (contact.phone.clone(), contact)).collect())
}

pub(crate) async fn by_refs(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    refs: &[Uuid],
) -> sqlx::Result<HashMap<Uuid, Contact>> {
    let contacts: Vec<Contact> = sqlx::query_as(
        "select contact.* from unnest($2::uuid[]) as wanted (ref)
         cross join lateral (select * from contacts where (business_id, ref) = ($1, wanted.ref) limit 1) contact",
    )
    .bind(business_id)
    .bind(refs)
    .fetch_all(database)
    .await?;
    Ok(contacts.into_iter().map(|contact| (contact.customer_ref, contact)).collect())
}
