//! The business itself: its settings and its card.

use axum::{Json, extract::State};
use chrono::{DateTime, TimeDelta, Utc};
use lealtad_domain::{
    business::{self, BusinessCommand, Card, utc_offsets},
    limits::{NAME_MAX_CHARS, SENTENCE_MAX_CHARS},
    values::{Color, LogoUrl, Plan, StampsPerReward, Text, TextColorScheme, parse_time_zone},
};
use lealtad_projections::{Read, business_profile::Profile};
use lealtad_service::{
    Caller, Error,
    commands::{Applied, Edition, Expected, Intent, PrivacyDetails, SettingChanges},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    answer::{Projected, Tagged, found},
    vocabulary,
};
use crate::http::{
    App, AppState, Result,
    extract::{Body, IfMatch, Manage, Query, View, null_as_empty},
    parse_fields,
};

const YEAR: TimeDelta = TimeDelta::days(366);
pub const NAME_REQUIRED: &str = "El nombre del negocio es requerido.";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Business {
    id: Uuid,
    name: String,
    slug: String,
    #[schema(value_type = vocabulary::Plan)]
    plan: Plan,
    time_zone: &'static str,
    /// How far that zone is from UTC, oldest first. The first also stands for all earlier time.
    utc_offsets: Vec<UtcOffset>,
    /// For its privacy notice. Empty when not set.
    address: String,
    privacy_contact: String,
    created_at: DateTime<Utc>,
    customer_count: u32,
    /// Null is unlimited.
    #[schema(required)]
    customer_limit: Option<u32>,
    card_settings: CardSettings,
    /// After a write, where it left the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct UtcOffset {
    from: DateTime<Utc>,
    minutes: i32,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CardSettings {
    name: String,
    reward: String,
    color: String,
    #[schema(value_type = vocabulary::TextColorScheme)]
    text_color_scheme: TextColorScheme,
    logo_url: String,
    stamps_per_reward: u32,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BusinessChanges {
    /// An IANA name, such as `America/Tijuana`.
    time_zone: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    address: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    privacy_contact: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CardChanges {
    #[serde(default, deserialize_with = "null_as_empty")]
    name: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    reward: Option<String>,
    color: Option<String>,
    #[schema(value_type = Option<vocabulary::TextColorScheme>)]
    text_color_scheme: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    logo_url: Option<String>,
    stamps_per_reward: Option<i64>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct ProposedGoal {
    #[param(required, value_type = u32)]
    stamps_per_reward: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct GoalImpact {
    customers_losing_reward: i64,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_business, change_business))
        .routes(routes!(design_card))
        .routes(routes!(get_goal_impact))
}

/// The business, with its card and its plan's usage
#[utoipa::path(get, path = "/businesses/{businessId}", responses((status = 200, body = Business)))]
async fn get_business(
    State(app): AppState,
    View(grant, _): View,
) -> Result<Tagged<Projected<Business>>> {
    let profile = profile(&app, grant.business_id).await?;
    let privacy = app.service.privacy_details(grant.business_id).await?;
    let edition = Edition::of_business(&profile.value.business, &privacy);
    Ok(Tagged(
        edition,
        profile.map(|profile| Business::new(grant.business_id, profile.business, privacy)).into(),
    ))
}

/// Change the business's settings
#[utoipa::path(
    patch, path = "/businesses/{businessId}",
    params(IfMatch), request_body = BusinessChanges, responses((status = 200, body = Business))
)]
async fn change_business(
    State(app): AppState,
    Manage(grant, caller): Manage,
    IfMatch(expected): IfMatch,
    Body(body): Body<BusinessChanges>,
) -> Result<Tagged<Json<Business>>> {
    let sentence = |typed: Option<String>| {
        typed.map(|typed| Text::parse(&typed, SENTENCE_MAX_CHARS)).transpose()
    };
    parse_fields! {
        time_zone = body.time_zone.as_deref().map(parse_time_zone).transpose(),
        address = sentence(body.address),
        privacy_contact = sentence(body.privacy_contact),
    }
    let changes = SettingChanges { time_zone, address, privacy_contact };
    execute(&app, grant.business_id, caller, Intent::Settings(changes), expected).await
}

/// Change the card, whose name is also the business's
#[utoipa::path(
    patch, path = "/businesses/{businessId}/card",
    params(IfMatch), request_body = CardChanges, responses((status = 200, body = Business))
)]
async fn design_card(
    State(app): AppState,
    Manage(grant, caller): Manage,
    IfMatch(expected): IfMatch,
    Body(body): Body<CardChanges>,
) -> Result<Tagged<Json<Business>>> {
    parse_fields! {
        name = body.name.map(|name| Text::parse_name(&name, NAME_REQUIRED)).transpose(),
        reward = body.reward.map(|reward| Text::parse(&reward, NAME_MAX_CHARS)).transpose(),
        color = body.color.as_deref().map(Color::parse).transpose(),
        text_color_scheme = body.text_color_scheme.as_deref().map(TextColorScheme::parse).transpose(),
        logo_url = body.logo_url.as_deref().map(LogoUrl::parse).transpose(),
        stamps_per_reward = body.stamps_per_reward.map(StampsPerReward::parse).transpose(),
    }
    let changes = business::CardChanges {
        name,
        reward,
        color,
        text_color_scheme,
        logo_url,
        stamps_per_reward,
    };
    let intent = Intent::Business(BusinessCommand::DesignCard(changes));
    execute(&app, grant.business_id, caller, intent, expected).await
}

/// How many customers would lose a reward that is ready if the card took this many stamps
#[utoipa::path(
    get, path = "/businesses/{businessId}/card/goal-impact",
    params(ProposedGoal), responses((status = 200, body = GoalImpact))
)]
async fn get_goal_impact(
    State(app): AppState,
    Manage(grant, _): Manage,
    Query(query): Query<ProposedGoal>,
) -> Result<Projected<GoalImpact>> {
    let asked = query.stamps_per_reward.and_then(|typed| typed.parse().ok());
    parse_fields! { stamps_per_reward = StampsPerReward::parse(asked.unwrap_or(0)) }
    let current = profile(&app, grant.business_id).await?.value.business.card.stamps_per_reward;
    let count = app
        .reads
        .losing_a_reward(grant.business_id, current.get(), stamps_per_reward.get())
        .await?;
    Ok(count.map(|customers_losing_reward| GoalImpact { customers_losing_reward }).into())
}

pub async fn profile(app: &App, business_id: Uuid) -> Result<Read<Profile>> {
    found(app.reads.profile(business_id).await?, Error::BusinessNotFound)
}

async fn execute(
    app: &App,
    id: Uuid,
    caller: Caller,
    intent: Intent,
    expected: Expected,
) -> Result<Tagged<Json<Business>>> {
    Business::written(app, id, app.service.execute_if(id, caller, intent, expected).await?).await
}

impl Business {
    pub async fn written(app: &App, id: Uuid, applied: Applied) -> Result<Tagged<Json<Self>>> {
        let privacy = app.service.privacy_details(id).await?;
        let edition = Edition::of_business(&applied.business, &privacy);
        let business = Self::new(id, applied.business, privacy);
        Ok(Tagged(edition, Json(Self { position: Some(applied.position), ..business })))
    }

    fn new(id: Uuid, business: business::Business, privacy: PrivacyDetails) -> Self {
        let (created_at, now) = (business.registered.unwrap_or_default().at, Utc::now());
        let offsets = utc_offsets(business.time_zone, created_at.min(now) - YEAR, now + YEAR * 2);
        let offset = |business::UtcOffset { from, minutes }| UtcOffset { from, minutes };
        Self {
            id,
            name: business.card.name.clone().into(),
            slug: business.slug.into(),
            plan: business.plan,
            time_zone: business.time_zone.name(),
            address: privacy.address,
            privacy_contact: privacy.privacy_contact,
            created_at,
            utc_offsets: offsets.into_iter().map(offset).collect(),
            customer_count: business.customer_count,
            customer_limit: business.customer_limit,
            card_settings: business.card.into(),
            position: None,
        }
    }
}

impl From<Card> for CardSettings {
    fn from(card: Card) -> Self {
        Self {
            name: card.name.into(),
            reward: card.reward.into(),
            color: card.color.into(),
            text_color_scheme: card.text_color_scheme,
            logo_url: card.logo_url.into(),
            stamps_per_reward: card.stamps_per_reward.get(),
        }
    }
}
