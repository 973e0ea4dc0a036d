//! A promotion's WhatsApp list.

use std::sync::Arc;

use axum::{Json, extract::State};
use lealtad_pool::Pool;
use lealtad_service::{
    commands::Commands,
    promotions::{WhatsAppContact, mark_contacted, whatsapp_list},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    api::{
        Routes,
        extract::{CustomerInPath, Manage, PromotionInPath, Query},
        fields::{BAD_CURSOR, NOT_A_SWITCH, parse_optional},
        responses::{List, describe_list},
    },
    http::{Result, parse_fields},
};

describe_list!(WhatsAppContactList of WhatsAppContact);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ContactQuery {
    /// The default is false.
    #[param(value_type = Option<bool>)]
    contacted: Option<String>,
    cursor: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_whatsapp_contacts))
        .routes(routes!(mark_contact, unmark_contact))
}

/// Those who consent and could not be pushed to, each with their message
#[utoipa::path(
    get, path = "/businesses/{businessId}/promotions/{promotionId}/contacts", params(ContactQuery),
    responses((status = 200, body = WhatsAppContactList))
)]
async fn list_whatsapp_contacts(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    Manage(caller): Manage,
    PromotionInPath(id): PromotionInPath,
    Query(query): Query<ContactQuery>,
) -> Result<Json<List<WhatsAppContact>>> {
    parse_fields! {
        contacted = parse_optional(query.contacted.as_deref(), NOT_A_SWITCH),
        cursor = parse_optional(query.cursor.as_deref(), BAD_CURSOR),
    }
    let (page, next) =
        whatsapp_list(&pool, &commands, &caller, id, contacted == Some(true), cursor).await?;
    Ok(Json(List::new(page, next)))
}

/// Mark someone as written to, which starts their week of rest and grants the gift
#[utoipa::path(
    put, path = "/businesses/{businessId}/promotions/{promotionId}/contacts/{customerId}",
    responses((status = 200, body = WhatsAppContact))
)]
async fn mark_contact(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    Manage(caller): Manage,
    PromotionInPath(id): PromotionInPath,
    CustomerInPath(customer_id): CustomerInPath,
) -> Result<Json<WhatsAppContact>> {
    Ok(Json(mark_contacted(&pool, &commands, &caller, id, customer_id, true).await?))
}

/// Put someone back in the list. Their gift and their week of rest stay
#[utoipa::path(
    delete, path = "/businesses/{businessId}/promotions/{promotionId}/contacts/{customerId}",
    responses((status = 200, body = WhatsAppContact))
)]
async fn unmark_contact(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    Manage(caller): Manage,
    PromotionInPath(id): PromotionInPath,
    CustomerInPath(customer_id): CustomerInPath,
) -> Result<Json<WhatsAppContact>> {
    Ok(Json(mark_contacted(&pool, &commands, &caller, id, customer_id, false).await?))
}
