//! The counter: finding, enrolling, stamping and redeeming.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::NaiveDate;
use lealtad_domain::{
    CustomerId,
    values::{Email, Invalid, OpeningBalance, Phone, Quantity, Text, given_name},
};
use lealtad_pool::Pool;
use lealtad_projections::{
    Reads,
    business_profile::BusinessProfile,
    customer_card::{self, CustomerRow},
};
use lealtad_service::{
    DetailChanges, Details, Refusal,
    access::Caller,
    commands::{Applied, CardOf, Cardholder, Command, Commands, Edition, TheBusiness},
    customers::{
        AddStamps, DeleteCustomer, EditCustomer, EnrollCustomer, RedeemReward, merges_into,
    },
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    business::profile,
    extract::{Body, CustomerInPath, IfMatch, Manage, Query, Serve, null_as_empty},
    responses::{
        BAD_CURSOR, List, Projected, Search, Tagged, describe_list, found, parse_optional,
    },
};
use crate::http::{Result, parse_fields};

pub const BAD_TIME: Invalid =
    Invalid::Format("Escribe la fecha y la hora con su zona, como 2026-03-01T18:00:00-06:00.");
const BAD_ACCOUNT: Invalid = Invalid::Format("Escribe el id de la cuenta que dio los sellos.");
const NAME_REQUIRED: &str = "El nombre del cliente es requerido.";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Customer {
    id: Uuid,
    /// How the log names this customer.
    #[serde(rename = "ref")]
    customer_ref: Uuid,
    name: String,
    /// For a greeting: without a title, an initial or a surname.
    given_name: String,
    phone: String,
    #[schema(required)]
    email: Option<String>,
    stamps: i64,
    /// How many rewards those stamps can redeem now.
    rewards_ready: i64,
    rewards_redeemed: i64,
    accepts_promotions: bool,
    /// In the business's time zone.
    enrollment_date: NaiveDate,
    /// After a write, where it left the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<i64>,
}
describe_list!(CustomerList of Customer);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewCustomer {
    #[serde(default)]
    #[schema(required)]
    name: String,
    #[serde(default)]
    #[schema(required)]
    phone: String,
    email: Option<String>,
    accepts_promotions: Option<bool>,
    /// The stamps that they already have on paper. Only the owner may give any.
    stamps: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
struct CustomerChanges {
    #[serde(default, deserialize_with = "null_as_empty")]
    name: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    phone: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    email: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewStamps {
    /// Missing or below 1 means 1.
    quantity: Option<i64>,
    /// When they were given, if that was earlier than now.
    #[schema(format = DateTime)]
    given_at: Option<String>,
    /// The member who gave them, when an owner hands in a stamp that they could not send. The
    /// idempotency key is then theirs.
    #[schema(value_type = Option<Uuid>)]
    on_behalf_of: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct Nothing {}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_customers, enroll_customer))
        .routes(routes!(get_customer, edit_customer, delete_customer))
        .routes(routes!(add_stamps))
        .routes(routes!(redeem_reward))
}

/// The matches of `q`, or the latest to enrol when it has under three characters
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers",
    params(Search), responses((status = 200, body = CustomerList))
)]
async fn list_customers(
    State(reads): State<Reads>,
    Serve(caller): Serve,
    Query(search): Query<Search>,
) -> Result<Projected<List<Customer>>> {
    parse_fields! { cursor = parse_optional(search.cursor.as_deref(), BAD_CURSOR) }
    let business = profile(&reads, caller.business_id).await?.value.business;
    let page =
        customer_card::search(&reads, caller.business_id, &search.q.unwrap_or_default(), cursor)
            .await?;
    let customer = |row| Customer::read(row, &business);
    Ok(page.map(|page| List::new(page.items.into_iter().map(customer), page.next)).into())
}

/// Enrol a customer
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers",
    request_body = NewCustomer, responses((status = 201, body = Customer))
)]
async fn enroll_customer(
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    Body(body): Body<NewCustomer>,
) -> Result<(StatusCode, Json<Customer>)> {
    let enrolment = EnrollCustomer::new(caller.business_id, body.parse(NAME_REQUIRED)?);
    Ok((
        StatusCode::CREATED,
        Customer::after(&commands, &caller, enrolment.customer_id(), enrolment).await?,
    ))
}

/// One customer
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers/{customerId}",
    responses((status = 200, body = Customer))
)]
async fn get_customer(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    Serve(caller): Serve,
    CustomerInPath(id): CustomerInPath,
) -> Result<Tagged<Projected<Customer>>> {
    let merges = merges_into(&pool, &caller, id).await?;
    let business = profile(&reads, caller.business_id).await?.value.business;
    let row = found(
        customer_card::find(&reads, caller.business_id, id).await?,
        Refusal::CUSTOMER_NOT_FOUND,
    )?;
    let customer = row.map(|row| Customer::read(row, &business));
    Ok(Tagged(customer.value.edition(merges), customer.into()))
}

/// Change a customer's details
#[utoipa::path(
    patch, path = "/businesses/{businessId}/customers/{customerId}",
    params(IfMatch), request_body = CustomerChanges, responses((status = 200, body = Customer))
)]
async fn edit_customer(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    Manage(caller): Manage,
    CustomerInPath(id): CustomerInPath,
    IfMatch(if_match): IfMatch,
    Body(body): Body<CustomerChanges>,
) -> Result<Tagged<Json<Customer>>> {
    parse_fields! {
        name = body.name.map(|name| Text::parse_name(&name, NAME_REQUIRED)).transpose(),
        phone = body.phone.as_deref().map(Phone::parse).transpose(),
        email = body.email.as_deref().map(Email::parse_optional).transpose(),
    }
    let merges = merges_into(&pool, &caller, id).await?;
    let edit =
        EditCustomer { customer_id: id, changes: DetailChanges { name, phone, email }, if_match };
    let customer = Customer::after(&commands, &caller, id, edit).await?;
    Ok(Tagged(customer.edition(merges), customer))
}

/// Erase a customer, leaving only their anonymous events
#[utoipa::path(
    delete, path = "/businesses/{businessId}/customers/{customerId}",
    params(IfMatch), responses((status = 204))
)]
async fn delete_customer(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    CustomerInPath(id): CustomerInPath,
    IfMatch(if_match): IfMatch,
) -> Result<StatusCode> {
    commands.execute(&caller, DeleteCustomer { customer_id: id, if_match }, ()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give stamps
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/stamps",
    request_body = NewStamps, responses((status = 200, body = Customer))
)]
async fn add_stamps(
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    CustomerInPath(id): CustomerInPath,
    Body(body): Body<NewStamps>,
) -> Result<Json<Customer>> {
    parse_fields! {
        quantity = Quantity::parse(body.quantity),
        given_at = parse_optional(body.given_at.as_deref(), BAD_TIME),
        on_behalf_of = parse_optional(body.on_behalf_of.as_deref(), BAD_ACCOUNT),
    }
    let given_by = on_behalf_of.filter(|&giver| Some(giver) != caller.principal.account_id());
    Customer::after(
        &commands,
        &caller,
        id,
        AddStamps { customer_id: id, quantity, given_at, given_by },
    )
    .await
}

/// Redeem one reward
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/redemptions",
    request_body = Nothing, responses((status = 200, body = Customer))
)]
async fn redeem_reward(
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    CustomerInPath(id): CustomerInPath,
    _: Body<Nothing>,
) -> Result<Json<Customer>> {
    Customer::after(&commands, &caller, id, RedeemReward { customer_id: id }).await
}

impl Customer {
    /// Executes a command, and answers with this customer as that left them.
    pub async fn after(
        commands: &Commands,
        caller: &Caller,
        id: CustomerId,
        command: impl Command,
    ) -> Result<Json<Self>> {
        let Applied { position, state: (business, Cardholder { contact, card }), .. } =
            commands.execute(caller, command, (TheBusiness, CardOf(id))).await?;
        Ok(Json(Self {
            id: contact.customer_id.0,
            customer_ref: contact.customer_ref.0,
            given_name: given_name(&contact.name),
            name: contact.name,
            phone: contact.phone,
            email: contact.email,
            stamps: card.stamps,
            rewards_ready: business.card.stamps_per_reward.rewards_in(card.stamps),
            rewards_redeemed: card.rewards_redeemed,
            accepts_promotions: card.accepts_promotions,
            enrollment_date: business.local_date(card.enrolled.at),
            position: Some(position),
        }))
    }

    fn edition(&self, merges: i64) -> Edition {
        Edition::of_customer(self.id.into(), &self.name, &self.phone, self.email.as_deref(), merges)
    }

    pub fn read(row: CustomerRow, business: &BusinessProfile) -> Self {
        Self {
            id: row.customer_id.0,
            customer_ref: row.customer_ref.0,
            given_name: given_name(&row.name),
            name: row.name,
            phone: row.phone,
            email: row.email,
            stamps: row.stamps,
            rewards_ready: business.card.stamps_per_reward.rewards_in(row.stamps),
            rewards_redeemed: row.rewards_redeemed,
            accepts_promotions: row.accepts_promotions,
            enrollment_date: business.local_date(row.enrolled_at),
            position: None,
        }
    }
}

impl NewCustomer {
    pub fn parse(&self, name_required: &'static str) -> Result<Details> {
        parse_fields! {
            name = Text::parse_name(&self.name, name_required),
            phone = Phone::parse(&self.phone),
            email = Email::parse_optional(self.email.as_deref().unwrap_or_default()),
            stamps = OpeningBalance::parse(self.stamps.unwrap_or(0)),
        }
        let accepts_promotions = self.accepts_promotions == Some(true);
        Ok(Details { name, phone, email, opening_balance: stamps, accepts_promotions })
    }
}
