//! Seeing what a webhook was sent, and sending it something now.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_service::{
    commands::Commands,
    webhooks::{self, Delivery},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    api::{
        Routes,
        extract::{DeliveryInPath, Manage, Query, WebhookInPath},
        fields::{BAD_CURSOR, Paging, parse_optional},
        responses::{List, describe_list},
    },
    http::{Result, parse_fields},
};

describe_list!(DeliveryList of Delivery);

#[derive(Serialize, ToSchema)]
struct QueuedDelivery {
    /// The list of deliveries says how it went.
    id: Uuid,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_deliveries))
        .routes(routes!(send_test_event))
        .routes(routes!(resend_delivery))
}

/// A webhook's last 500 deliveries and all that wait, the latest first
#[utoipa::path(
    get, path = "/businesses/{businessId}/webhooks/{webhookId}/deliveries", params(Paging),
    responses((status = 200, body = DeliveryList))
)]
async fn list_deliveries(
    State(pool): State<Pool>,
    Manage(caller): Manage,
    WebhookInPath(id): WebhookInPath,
    Query(paging): Query<Paging>,
) -> Result<Json<List<Delivery>>> {
    parse_fields! { cursor = parse_optional(paging.cursor.as_deref(), BAD_CURSOR) }
    let (page, next) = webhooks::deliveries(&pool, &caller, id, cursor).await?;
    Ok(Json(List::new(page, next)))
}

/// Send a `webhook.test`, which is tried once
#[utoipa::path(
    post, path = "/businesses/{businessId}/webhooks/{webhookId}/tests",
    responses((status = 202, body = QueuedDelivery))
)]
async fn send_test_event(
    State(commands): State<Arc<Commands>>,
    State(jobs): State<Arc<Queue>>,
    Manage(caller): Manage,
    WebhookInPath(webhook_id): WebhookInPath,
) -> Result<(StatusCode, Json<QueuedDelivery>)> {
    let id = webhooks::send_test(&commands, &caller, webhook_id).await?;
    jobs.wake();
    Ok((StatusCode::ACCEPTED, Json(QueuedDelivery { id })))
}

/// Try a delivery again now, under the same `webhook-id`
#[utoipa::path(
    post, path = "/businesses/{businessId}/webhooks/{webhookId}/deliveries/{deliveryId}/resend",
    responses((status = 202, body = QueuedDelivery))
)]
async fn resend_delivery(
    State(commands): State<Arc<Commands>>,
    State(jobs): State<Arc<Queue>>,
    Manage(caller): Manage,
    WebhookInPath(webhook_id): WebhookInPath,
    DeliveryInPath(id): DeliveryInPath,
) -> Result<(StatusCode, Json<QueuedDelivery>)> {
    webhooks::resend(&commands, &caller, webhook_id, id).await?;
    jobs.wake();
    Ok((StatusCode::ACCEPTED, Json(QueuedDelivery { id })))
}
