//! What a customer can do with their card's key.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::values::Birthday;
use lealtad_pool::Pool;
use lealtad_service::{
    audit::{OwnEntry, own_history},
    card_keys::SetBirthday,
    commands::Commands,
    consent::AcceptPromotions,
    notices::Subscribe,
    push::{self, Keys, Push},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    extract::{Body, CardHolder, CardVisitor, Query, SubscriptionInPath, null_as_empty},
    fields::{BAD_CURSOR, Paging, REQUIRED, parse_optional},
    public_card::Card,
    responses::{List, describe_list},
};
use crate::http::{Result, parse_fields};

describe_list!(OwnEntryList of OwnEntry);

#[derive(Deserialize, ToSchema)]
struct OwnBirthday {
    /// `MM-DD`. Null removes it.
    #[serde(default, deserialize_with = "null_as_empty")]
    #[schema(required)]
    birthday: Option<String>,
}

/// What `PushSubscription.toJSON()` gives.
#[derive(Deserialize, ToSchema)]
struct NewSubscription {
    #[serde(default)]
    #[schema(required)]
    endpoint: String,
    #[serde(default)]
    #[schema(required)]
    keys: SubscriptionKeys,
}

#[derive(Default, Deserialize, ToSchema)]
struct SubscriptionKeys {
    #[serde(default)]
    #[schema(required)]
    p256dh: String,
    #[serde(default)]
    #[schema(required)]
    auth: String,
}

#[derive(Serialize, ToSchema)]
struct Subscription {
    id: Uuid,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_own_history))
        .routes(routes!(set_own_birthday))
        .routes(routes!(give_consent))
        .routes(routes!(subscribe))
        .routes(routes!(unsubscribe))
}

/// What happened to the card's stamps and gifts, newest first
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}/history", security(("cardKey" = [])), params(Paging),
    responses((status = 200, body = OwnEntryList))
)]
async fn get_own_history(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    CardHolder(caller, card): CardHolder,
    Query(paging): Query<Paging>,
) -> Result<Json<List<OwnEntry>>> {
    parse_fields! { cursor = parse_optional(paging.cursor.as_deref(), BAD_CURSOR) }
    let (entries, next) = own_history(&pool, &commands, &caller, card, cursor).await?;
    Ok(Json(List::new(entries, next)))
}

/// Set or remove one's birthday
#[utoipa::path(
    put, path = "/public/{slug}/cards/{customerId}/birthday", security(("cardKey" = [])),
    request_body = OwnBirthday, responses((status = 200, body = Card))
)]
async fn set_own_birthday(
    State(commands): State<Arc<Commands>>,
    CardHolder(caller, card): CardHolder,
    Body(body): Body<OwnBirthday>,
) -> Result<Json<Card>> {
    parse_fields! { birthday = body.birthday.as_deref().ok_or(REQUIRED).and_then(Birthday::parse_optional) }
    let answer = Card::reads_with(&card);
    Ok(Card::keyed(commands.execute(&caller, SetBirthday { card, birthday }, answer).await?))
}

/// Consent to promotions
#[utoipa::path(
    put, path = "/public/{slug}/cards/{customerId}/consent", security(("cardKey" = [])),
    responses((status = 200, body = Card))
)]
async fn give_consent(
    State(commands): State<Arc<Commands>>,
    CardHolder(caller, card): CardHolder,
) -> Result<Json<Card>> {
    let answer = Card::reads_with(&card);
    Ok(Card::keyed(commands.execute(&caller, AcceptPromotions(card), answer).await?))
}

/// Have a browser told about the card. The same endpoint always gets the same id
#[utoipa::path(
    post, path = "/public/{slug}/cards/{customerId}/subscriptions", security(("cardKey" = [])),
    request_body = NewSubscription, responses((status = 201, body = Subscription))
)]
async fn subscribe(
    State(commands): State<Arc<Commands>>,
    State(push): State<Arc<Push>>,
    CardHolder(caller, card): CardHolder,
    Body(body): Body<NewSubscription>,
) -> Result<(StatusCode, Json<Subscription>)> {
    parse_fields! {
        endpoint = push.targets.parse(&body.endpoint),
        keys = Keys::parse(&body.keys.p256dh, &body.keys.auth),
    }
    let subscription = Subscribe { card: card.clone(), endpoint, keys };
    let id = subscription.id().0;
    commands.execute(&caller, subscription, card).await?;
    Ok((StatusCode::CREATED, Json(Subscription { id })))
}

/// End a subscription, which needs no key
#[utoipa::path(
    delete, path = "/public/{slug}/cards/{customerId}/subscriptions/{subscriptionId}", security(()),
    responses((status = 204))
)]
async fn unsubscribe(
    State(pool): State<Pool>,
    visitor: CardVisitor,
    SubscriptionInPath(id): SubscriptionInPath,
) -> Result<StatusCode> {
    push::unsubscribe(&pool, &visitor.caller, visitor.customer_id, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
