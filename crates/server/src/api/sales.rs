//! A point of sale's orders. A field that these routes do not know is refused, since a misspelt amount
//! would otherwise be stamped as something else, for good.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::{
    limits::NAME_MAX_CHARS,
    values::{Invalid, Phone, Text},
};
use lealtad_service::{
    commands::{Applied, Commands},
    links::Links,
    sales::{self, Buyer, OrderId, Receipt},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Routes,
    customer::Customer,
    extract::{Body, Follow, OrderInPath, Query, Sell},
    fields::{BAD_AMOUNT, parse_branch, parse_optional},
};
use crate::http::{Problem, Result, parse_fields};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct NewSale {
    /// Your own id for the order, unique within its branch. A whole number counts as its digits. It is stored only as a keyed hash.
    #[schema(required, value_type = String, min_length = 1, max_length = 200)]
    order_id: Option<TextOrNumber>,
    /// In any usual form. Give this or `customerId`.
    #[schema(value_type = Option<String>)]
    phone: Option<TextOrNumber>,
    /// Enrols them if nobody has that phone. It never renames anyone.
    name: Option<String>,
    #[schema(value_type = Option<Uuid>)]
    customer_id: Option<String>,
    /// Before any bonus, and at most 100 when it decides. With no amount either, it is 1.
    #[schema(minimum = 0)]
    quantity: Option<i64>,
    /// While the business gives stamps by amount, this decides and `quantity` is ignored.
    #[schema(minimum = 0)]
    amount_centavos: Option<i64>,
    /// A key that is bound to a branch needs none.
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
}

/// Programs send order numbers and phones both ways.
#[derive(Deserialize)]
#[serde(untagged)]
enum TextOrNumber {
    Text(String),
    Number(u64),
}

#[derive(Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrderBranch {
    /// The one that the sale named, if it named one.
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Sale {
    order_id: String,
    /// With any bonus. It stays the same after a refund.
    stamps_given: i32,
    /// What its refund took. Null until it has one.
    #[schema(required)]
    stamps_taken: Option<i32>,
    /// Of its stamps, as the feed and webhooks give it. Null if it earned none.
    #[schema(required)]
    position: Option<i64>,
    /// As they are now.
    customer: Customer,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(record_sale))
        .routes(routes!(get_sale))
        .routes(routes!(refund_sale))
}

/// Record a sale: find or enrol its customer, and stamp
///
/// The same order again is a 200 that changes nothing, and a 409 `order_differs` if its customer, quantity or
/// amount is another. A sale that earns no stamp is a success.
#[utoipa::path(
    post, path = "/businesses/{businessId}/sales", request_body = NewSale,
    responses((status = 201, body = Sale), (status = 200, body = Sale))
)]
async fn record_sale(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    Sell(caller): Sell,
    Body(body): Body<NewSale>,
) -> Result<(StatusCode, Json<Sale>)> {
    let sale = body.parse()?;
    let order_id = sale.order_id.clone();
    let (applied, is_new) = sales::record_sale(&commands, &links, &caller, sale).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Sale::of(order_id, applied)))
}

/// A sale, by its order's id
#[utoipa::path(
    get, path = "/businesses/{businessId}/sales/{orderId}", params(OrderBranch),
    responses((status = 200, body = Sale))
)]
async fn get_sale(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    Follow(caller): Follow,
    OrderInPath(order_id): OrderInPath,
    Query(query): Query<OrderBranch>,
) -> Result<Json<Sale>> {
    parse_fields! { branch_id = parse_branch(query.branch_id.as_deref()) }
    let found = sales::find_sale(&commands, &links, &caller, &order_id, branch_id).await?;
    Ok(Sale::of(order_id, found))
}

/// Refund a sale, once however often it is asked
///
/// It takes back the sale's stamps, or as many as the card still has, and the gifts that they earned and
/// that still wait. It takes nothing of a sale that was undone or has lapsed.
#[utoipa::path(
    post, path = "/businesses/{businessId}/sales/{orderId}/refund", request_body = OrderBranch,
    responses((status = 200, body = Sale))
)]
async fn refund_sale(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    Sell(caller): Sell,
    OrderInPath(order_id): OrderInPath,
    Body(body): Body<OrderBranch>,
) -> Result<Json<Sale>> {
    parse_fields! { branch_id = parse_branch(filled(body.branch_id).as_deref()) }
    let refunded = sales::refund_sale(&commands, &links, &caller, &order_id, branch_id).await?;
    Ok(Sale::of(order_id, refunded))
}

impl NewSale {
    fn parse(self) -> Result<sales::Sale> {
        parse_fields! {
            order_id = OrderId::parse(&self.order_id.map(String::from).unwrap_or_default()),
            phone = filled(self.phone.map(String::from)).as_deref().map(Phone::parse).transpose(),
            name = Text::parse(&self.name.unwrap_or_default(), NAME_MAX_CHARS),
            customer_id = parse_optional(filled(self.customer_id).as_deref(), Invalid::Format("Escribe el id del cliente.")),
            quantity = self.quantity.map(parse_quantity).transpose(),
            amount_centavos = self.amount_centavos.map(u64::try_from).transpose().map_err(|_| BAD_AMOUNT),
            branch_id = parse_branch(filled(self.branch_id).as_deref()),
        }
        let buyer = match (phone, customer_id) {
            (Some(phone), None) => Buyer::Phone(phone, Some(name).filter(|name| !name.is_empty())),
            (None, Some(id)) => Buyer::Id(id),
            _ => {
                return Err(Problem::of_field(
                    "phone",
                    "Indica al cliente con phone o con customerId, y solo con uno.",
                ));
            }
        };
        Ok(sales::Sale { order_id, buyer, quantity, amount_centavos, branch_id })
    }
}

/// Many programs send a field that they have nothing for as empty text.
fn filled(typed: Option<String>) -> Option<String> {
    typed.filter(|text| !text.trim().is_empty())
}

fn parse_quantity(asked: i64) -> Result<u32, Invalid> {
    match u32::try_from(asked) {
        Ok(quantity) => Ok(quantity),
        _ if asked < 0 => Err(Invalid::Format(
            "La cantidad no puede ser negativa. Para una devolución, reembolsa la venta.",
        )),
        _ => Err(Invalid::Quantity),
    }
}

impl From<TextOrNumber> for String {
    fn from(value: TextOrNumber) -> Self {
        match value {
            TextOrNumber::Text(text) => text,
            TextOrNumber::Number(number) => number.to_string(),
        }
    }
}

impl Sale {
    fn of(OrderId(order_id): OrderId, applied: Applied<Receipt>) -> Json<Self> {
        let Receipt { order, business, holder } = applied.state;
        Json(Self {
            order_id,
            stamps_given: order.stamps_given,
            stamps_taken: order.stamps_taken,
            position: order.position,
            customer: Customer::of(&business, holder, applied.at),
        })
    }
}
