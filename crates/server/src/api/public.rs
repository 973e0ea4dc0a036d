//! What a visitor can do. No answer here holds a phone, an e-mail or a whole name.

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::{
    Refusal,
    customer::CustomerCommand,
    survey::{Choice, Survey},
    values::{OpeningBalance, Phone, short_name},
};
use lealtad_projections::{
    Read,
    customer_card::{CardKey, CardQuery, CardSearch, PublicCard},
};
use lealtad_service::{
    Caller, Details, Error,
    commands::{Applied, Intent, PrivacyDetails},
};
use serde::{Deserialize, Serialize};

use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    answer::{Projected, found, required},
    business::CardSettings,
    customers::NewCustomer,
};
use crate::http::{
    App, AppState, Limit, Problem, Result,
    extract::{Body, Client, CustomerId, Slug, Visitor},
    parse_fields,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PublicBusiness {
    name: String,
    slug: String,
    /// For its privacy notice. Empty when not set.
    address: String,
    privacy_contact: String,
    card_settings: CardSettings,
    /// Null unless it is taking votes.
    #[schema(required)]
    survey: Option<OpenSurvey>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OpenSurvey {
    survey_id: String,
    banner_message: String,
    question: String,
    option1: String,
    option2: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    customer_id: Uuid,
    /// The first name and an initial.
    name: String,
    stamps: i64,
    /// In the latest round.
    has_voted: bool,
    accepts_promotions: bool,
}

#[derive(Deserialize, ToSchema)]
struct Lookup {
    #[serde(default)]
    #[schema(required)]
    phone: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Vote {
    #[serde(default)]
    #[schema(required)]
    customer_id: String,
    #[serde(default)]
    #[schema(required)]
    survey_id: String,
    /// 1 or 2.
    #[serde(default)]
    #[schema(required)]
    option: i64,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_public_business))
        .routes(routes!(look_up_card))
        .routes(routes!(enroll_oneself))
        .routes(routes!(get_card))
        .routes(routes!(withdraw_consent))
        .routes(routes!(cast_vote))
}

/// A business's card design and open survey
#[utoipa::path(
    get, path = "/public/{slug}", security(()),
    responses((status = 200, body = PublicBusiness))
)]
async fn get_public_business(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
) -> Result<Projected<PublicBusiness>> {
    client.admit(&app, Limit::Public)?;
    let business_id = app.service.business_at(&slug).await?;
    let profile = match app.reads.profile(business_id).await {
        Ok(Read { value: Some(value), freshness }) => Read { value, freshness },
        Ok(_) | Err(sqlx::Error::ColumnDecode { .. }) => return Err(Problem::profile_unavailable()),
        Err(other) => return Err(other.into()),
    };
    let PrivacyDetails { address, privacy_contact } =
        app.service.privacy_details(business_id).await?;
    let page = profile.map(|profile| PublicBusiness {
        name: profile.business.card.name.clone().into(),
        slug,
        address,
        privacy_contact,
        card_settings: profile.business.card.into(),
        survey: OpenSurvey::of(profile.survey),
    });
    Ok(page.into())
}

/// Find a card by phone number
#[utoipa::path(
    post, path = "/public/{slug}/lookup", security(()),
    request_body = Lookup, responses((status = 200, body = Card))
)]
async fn look_up_card(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    Body(body): Body<Lookup>,
) -> Result<Projected<Card>> {
    client.admit(&app, Limit::Lookup)?;
    parse_fields! { phone = Phone::parse(&body.phone) }
    let query = CardQuery { slug: slug.into(), key: CardKey::Phone(phone.into()) };
    Ok(find(&app, &query).await?.map(Card::from).into())
}

/// Get a card
#[utoipa::path(
    post, path = "/public/{slug}/customers", security(()),
    request_body = NewCustomer, responses((status = 201, body = Card))
)]
async fn enroll_oneself(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    Visitor(caller): Visitor,
    Body(body): Body<NewCustomer>,
) -> Result<(StatusCode, Json<Card>)> {
    client.admit(&app, Limit::Lookup)?;
    let details = Details {
        opening_balance: OpeningBalance::default(),
        ..body.parse("Tu nombre es requerido.")?
    };
    let business_id = app.service.business_at(&slug).await?;
    let enrol = app.service.execute(business_id, caller, Intent::Enroll(details));
    Ok((StatusCode::CREATED, written(app.limits.enrolment(business_id, enrol).await?)?))
}

/// A card by its customer's id
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}", security(()),
    responses((status = 200, body = Card))
)]
async fn get_card(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    CustomerId(id): CustomerId,
) -> Result<Projected<Card>> {
    client.admit(&app, Limit::Public)?;
    let query = CardQuery { slug: slug.into(), key: CardKey::CustomerId(id) };
    Ok(find(&app, &query).await?.map(Card::from).into())
}

/// Withdraw consent to promotions
#[utoipa::path(
    delete, path = "/public/{slug}/cards/{customerId}/consent", security(()),
    responses((status = 200, body = Card))
)]
async fn withdraw_consent(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    CustomerId(id): CustomerId,
    Visitor(caller): Visitor,
) -> Result<Json<Card>> {
    client.admit(&app, Limit::Public)?;
    let business_id = app.service.business_at(&slug).await?;
    execute(&app, business_id, caller, Intent::Card(id, CustomerCommand::ChoosePromotions(false)))
        .await
}

/// Vote in the open survey, which earns a stamp
#[utoipa::path(
    post, path = "/public/{slug}/votes", security(()),
    request_body = Vote, responses((status = 200, body = Card))
)]
async fn cast_vote(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    Visitor(caller): Visitor,
    Body(body): Body<Vote>,
) -> Result<Json<Card>> {
    client.admit(&app, Limit::Public)?;
    parse_fields! {
        customer_id = required(&body.customer_id),
        survey_id = required(&body.survey_id),
        option = Choice::try_from(body.option),
    }
    let business_id = app.service.business_at(&slug).await?;
    let customer_id = customer_id.parse().map_err(|_| Refusal::CustomerNotFound)?;
    let survey_id = survey_id.parse().map_err(|_| Refusal::SurveyNotActive)?;
    let vote = Intent::Card(customer_id, CustomerCommand::CastVote { survey_id, option });
    execute(&app, business_id, caller, vote).await
}

pub async fn find(app: &App, query: &CardQuery) -> Result<Read<PublicCard>> {
    let search = app.reads.public_card(query).await?;
    if matches!(search.value, CardSearch::NoSuchBusiness) {
        return Err(Error::BusinessNotFound.into());
    }
    let card = search.map(|search| match search {
        CardSearch::Found(card) => Some(card),
        _ => None,
    });
    found(card, Refusal::CustomerNotFound)
}

async fn execute(
    app: &App,
    business_id: Uuid,
    caller: Caller,
    intent: Intent,
) -> Result<Json<Card>> {
    written(app.service.execute(business_id, caller, intent).await?)
}

fn written(mut applied: Applied) -> Result<Json<Card>> {
    let (contact, card) = applied.take_customer()?;
    Ok(Json(Card {
        customer_id: contact.customer_id,
        name: short_name(&contact.name),
        stamps: card.stamps,
        accepts_promotions: card.accepts_promotions,
        has_voted: applied
            .survey
            .round
            .is_some_and(|round| card.last_voted == Some(round.survey_id)),
    }))
}

impl From<PublicCard> for Card {
    fn from(card: PublicCard) -> Self {
        let PublicCard { customer_id, stamps, has_voted, accepts_promotions, .. } = card;
        Self {
            customer_id,
            name: short_name(&card.full_name),
            stamps,
            has_voted,
            accepts_promotions,
        }
    }
}

impl OpenSurvey {
    fn of(survey: Survey) -> Option<Self> {
        let round = survey.open_round()?.clone();
        Some(Self {
            survey_id: round.survey_id.into(),
            banner_message: survey.banner_message.into(),
            question: round.question.into(),
            option1: round.option1.into(),
            option2: round.option2.into(),
        })
    }
}
