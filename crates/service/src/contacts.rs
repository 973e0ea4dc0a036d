//! Who the customers are. These rows are written with the events but outside them, so that they can
//! be erased. The business's head is always locked first, so no two writers meet here.

use std::collections::HashMap;

use lealtad_domain::{
    CustomerRef,
    customer::ContactField,
    values::{Email, Phone, Text, fold, name_words},
};
use serde::Serialize;
use sqlx::{FromRow, PgConnection, PgExecutor};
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

    /// False, with nothing written, when another customer has the phone.
    pub(crate) async fn insert(&self, connection: &mut PgConnection) -> sqlx::Result<bool> {
        let searchable_name = fold(&self.name);
        sqlx::query_scalar(
            "with contact as (
                 insert into contacts values ($1, $2, $3, $4, $5, $6, $7)
                 on conflict (business_id, phone) do nothing returning business_id, ref
             ), words as (
                 insert into contact_words select distinct contact.*, word from contact, unnest($8::text[]) as word
             )
             select exists (select from contact)",
        )
        .bind(self.business_id)
        .bind(self.customer_ref)
        .bind(self.customer_id)
        .bind(&self.name)
        .bind(&searchable_name)
        .bind(&self.phone)
        .bind(&self.email)
        .bind(name_words(&searchable_name).skip(1).collect::<Vec<_>>())
        .fetch_one(connection)
        .await
    }

    pub(crate) async fn erase(&self, connection: &mut PgConnection) -> sqlx::Result<()> {
        sqlx::query("delete from contacts where business_id = $1 and ref = $2")
            .bind(self.business_id)
            .bind(self.customer_ref)
            .execute(connection)
            .await?;
        Ok(())
    }

    pub(crate) async fn shares_phone(&self, connection: &mut PgConnection) -> sqlx::Result<bool> {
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

/// Those that exist of these pairs of business and customer id.
pub(crate) async fn by_ids(
    database: impl PgExecutor<'_>,
    ids: Vec<(Uuid, Uuid)>,
) -> sqlx::Result<Vec<Contact>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let (business_ids, customer_ids): (Vec<Uuid>, Vec<Uuid>) = ids.into_iter().unzip();
    sqlx::query_as(
        "select contact.* from unnest($1::uuid[], $2::uuid[]) as wanted (business_id, customer_id)
         cross join lateral (select business_id, ref, customer_id, name, phone, email from contacts
                             where (business_id, customer_id) = (wanted.business_id, wanted.customer_id) limit 1) contact",
    )
    .bind(business_ids)
    .bind(customer_ids)
    .fetch_all(database)
    .await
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
