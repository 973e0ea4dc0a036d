//! The counter: finding, enrolling, stamping and redeeming.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::values::{Birthday, Email, Invalid, OpeningBalance, Phone, Quantity, Text};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, customer_card};
use lealtad_service::{
    DetailChanges, Details, Refusal,
    commands::{CardOf, Commands, TheBusiness},
    customers::{
        AddStamps, DeleteCustomer, EditCustomer, EnrollCustomer, GIFT_NOT_AVAILABLE, RedeemGift,
        RedeemReward, merges_into,
    },
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Routes,
    business::profile,
    customer::Customer,
    extract::{Body, CustomerInPath, Find, IfMatch, Manage, Query, Serve, null_as_empty},
    fields::{BAD_AMOUNT, BAD_CURSOR, BAD_MEMBER, BAD_TIME, parse_branch, parse_optional},
    responses::{List, Projected, Tagged, describe_list, found},
};
use crate::http::{Result, parse_fields};

const BAD_ACCOUNT: Invalid = Invalid::Format("Escribe el id de la cuenta que dio los sellos.");
const NAME_REQUIRED: &str = "El nombre del cliente es requerido.";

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
    /// `MM-DD`.
    birthday: Option<String>,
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
    /// `MM-DD`.
    #[serde(default, deserialize_with = "null_as_empty")]
    birthday: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewStamps {
    /// Missing or below 1 means 1.
    quantity: Option<i64>,
    /// What was paid. While stamps are given by amount, it decides the quantity.
    amount_centavos: Option<i64>,
    /// When they were given, if that was earlier than now.
    #[schema(format = DateTime)]
    given_at: Option<String>,
    /// The member or the till that gave them, when an owner hands in a stamp that they could not
    /// send. The idempotency key is then theirs.
    #[schema(value_type = Option<Uuid>)]
    on_behalf_of: Option<String>,
    /// Where it happened. A till has its own, and needs none.
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
    /// The member of staff whose name was picked on a till, with no PIN.
    #[schema(value_type = Option<Uuid>)]
    picked_member_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Redemption {
    /// Without it, the card's own reward is redeemed.
    gift_id: Option<String>,
    /// Where it happened. A till has its own, and needs none.
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    q: Option<String>,
    cursor: Option<String>,
}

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
    Find(caller): Find,
    Query(search): Query<Search>,
) -> Result<Projected<List<Customer>>> {
    parse_fields! { cursor = parse_optional(search.cursor.as_deref(), BAD_CURSOR) }
    let business = profile(&reads, caller.business_id).await?.value.business;
    let page =
        customer_card::search(&reads, caller.business_id, &search.q.unwrap_or_default(), cursor)
            .await?;
    let customers =
        Customer::listed(&reads, caller.business_id, &business, page.value.items).await?;
    Ok(Projected(page.freshness, List::new(customers, page.value.next)))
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
    Find(caller): Find,
    CustomerInPath(id): CustomerInPath,
) -> Result<Tagged<Projected<Customer>>> {
    let merges = merges_into(&pool, &caller, id).await?;
    let business = profile(&reads, caller.business_id).await?.value.business;
    let row = found(
        customer_card::find(&reads, caller.business_id, id).await?,
        Refusal::CUSTOMER_NOT_FOUND,
    )?;
    let customer = Customer::read(&reads, caller.business_id, &business, row.value).await?;
    Ok(Tagged(customer.edition(merges), Projected(row.freshness, customer)))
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
        birthday = body.birthday.as_deref().map(Birthday::parse_optional).transpose(),
    }
    let merges = merges_into(&pool, &caller, id).await?;
    let edit = EditCustomer {
        customer_id: id,
        changes: DetailChanges { name, phone, email, birthday },
        if_match,
    };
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

/// Give stamps. A cashier's past a limit are held for an owner, and the answer is 202
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/stamps",
    request_body = NewStamps,
    responses((status = 200, body = Customer), (status = 202, body = Customer))
)]
async fn add_stamps(
    State(pool): State<Pool>,
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    CustomerInPath(id): CustomerInPath,
    Body(body): Body<NewStamps>,
) -> Result<(StatusCode, Json<Customer>)> {
    parse_fields! {
        quantity = body.quantity.map(|asked| Quantity::parse(Some(asked))).transpose(),
        amount_centavos = body.amount_centavos.map(u64::try_from).transpose().map_err(|_| BAD_AMOUNT),
        given_at = parse_optional(body.given_at.as_deref(), BAD_TIME),
        on_behalf_of = parse_optional(body.on_behalf_of.as_deref(), BAD_ACCOUNT),
        branch_id = parse_branch(body.branch_id.as_deref()),
        picked_member_id = parse_optional(body.picked_member_id.as_deref(), BAD_MEMBER),
    }
    let given_by = on_behalf_of.filter(|&giver| Some(giver) != caller.principal.account_id());
    let visit = AddStamps {
        customer_id: id,
        quantity,
        amount_centavos,
        given_at,
        given_by,
        branch_id,
        picked_member_id,
    };
    let applied = commands.execute(&caller, visit, (TheBusiness, CardOf(id))).await?;
    Customer::visited(&pool, &caller, applied).await
}

/// Redeem one reward, or a gift
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/redemptions",
    request_body = Redemption, responses((status = 200, body = Customer))
)]
async fn redeem_reward(
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    CustomerInPath(id): CustomerInPath,
    Body(body): Body<Redemption>,
) -> Result<Json<Customer>> {
    parse_fields! { branch_id = parse_branch(body.branch_id.as_deref()) }
    let Some(gift_id) = body.gift_id else {
        return Customer::after(
            &commands,
            &caller,
            id,
            RedeemReward { customer_id: id, branch_id },
        )
        .await;
    };
    let gift_id = gift_id.trim().parse().map_err(|_| GIFT_NOT_AVAILABLE)?;
    Customer::after(&commands, &caller, id, RedeemGift { customer_id: id, gift_id, branch_id })
        .await
}

impl NewCustomer {
    pub fn parse(&self, name_required: &'static str) -> Result<Details> {
        parse_fields! {
            name = Text::parse_name(&self.name, name_required),
            phone = Phone::parse(&self.phone),
            email = Email::parse_optional(self.email.as_deref().unwrap_or_default()),
            stamps = OpeningBalance::parse(self.stamps.unwrap_or(0)),
            birthday = Birthday::parse_optional(self.birthday.as_deref().unwrap_or_default()),
        }
        let accepts_promotions = self.accepts_promotions == Some(true);
        Ok(Details {
            email,
            opening_balance: stamps,
            accepts_promotions,
            birthday,
            ..Details::new(name, phone)
        })
    }
}
