//! What a visitor can do. No answer here holds a phone, an e-mail or a whole name.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};

use lealtad_domain::{
    survey::{Choice, Survey},
    values::{OpeningBalance, Phone},
};
use lealtad_eventlog::Freshness;
use lealtad_pool::Pool;
use lealtad_projections::{
    Read, Reads, business_profile,
    customer_card::{CardQuery, CardSearch, FoundBy, PublicCard, PublicCards},
};
use lealtad_service::{
    Details, Error, Refusal,
    access::{Caller, Principal, Right},
    business::{PrivacyDetails, at_slug},
    card_keys::{INVALID_CARD_KEY, KeyedCard, Proof},
    commands::Commands,
    consent::DeclinePromotions,
    customers::EnrollCustomer,
    links::Links,
    survey::{CastVote, SURVEY_NOT_ACTIVE},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    card_settings::CardSettings,
    customers::NewCustomer,
    extract::{Body, CARD_KEY, Client, CustomerInPath, SlugInPath, Visitor},
    fields::required,
    program_rules::Terms,
    public_card::Card,
    responses::{Projected, found},
};
use crate::http::{Limit, Limits, Problem, Result, parse_fields};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PublicBusiness {
    name: String,
    slug: String,
    /// For its privacy notice. Empty when not set.
    address: String,
    privacy_contact: String,
    card_settings: CardSettings,
    program: Terms,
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
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    client: Client,
    SlugInPath(slug): SlugInPath,
) -> Result<Projected<PublicBusiness>> {
    client.admit(Limit::Public)?;
    let business_id = at_slug(&pool, &slug).await?;
    let profile = match business_profile::find(&reads, business_id).await {
        Ok(Read { value: Some(value), freshness }) => Read { value, freshness },
        Ok(_) | Err(sqlx::Error::ColumnDecode { .. }) => return Err(Problem::profile_unavailable()),
        Err(other) => return Err(other.into()),
    };
    if profile.value.business.ownership.closed_at.is_some() {
        return Err(Error::BusinessNotFound.into());
    }
    let PrivacyDetails { address, privacy_contact } =
        PrivacyDetails::of(&pool, business_id).await?;
    let page = profile.map(|profile| PublicBusiness {
        card_settings: CardSettings::from(&profile.business),
        program: Terms::new(profile.business.card.stamps_per_reward, &profile.business.program),
        name: profile.business.card.name.clone().into(),
        slug,
        address,
        privacy_contact,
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
    State(public_cards): State<PublicCards>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    Body(body): Body<Lookup>,
) -> Result<Projected<Card>> {
    client.admit(Limit::Lookup)?;
    parse_fields! { phone = Phone::parse(&body.phone) }
    let query = CardQuery { slug: slug.into(), by: FoundBy::Phone(phone.into()) };
    Ok(find(&public_cards, &query).await?.map(Card::from).into())
}

/// Get a card
#[utoipa::path(
    post, path = "/public/{slug}/customers", security(()),
    request_body = NewCustomer, responses((status = 201, body = Card))
)]
async fn enroll_oneself(
    State(commands): State<Arc<Commands>>,
    State(limits): State<Arc<Limits>>,
    State(links): State<Arc<Links>>,
    State(pool): State<Pool>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    visitor: Visitor,
    Body(body): Body<NewCustomer>,
) -> Result<(StatusCode, Json<Card>)> {
    client.admit(Limit::Lookup)?;
    let details = Details {
        opening_balance: OpeningBalance::default(),
        ..body.parse("Tu nombre es requerido.")?
    };
    let caller = visitor.at(at_slug(&pool, &slug).await?);
    let enrolment = EnrollCustomer::new(caller.business_id, details);
    let answer = Card::reads(enrolment.customer_id());
    let applied =
        limits.enrolment(caller.business_id, commands.execute(&caller, enrolment, answer)).await?;
    Ok((StatusCode::CREATED, Card::enrolled(applied, &links)))
}

/// A card by its customer's id. Its key opens more of it, and a wrong one is ignored
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}", security((), ("cardKey" = [])),
    responses((status = 200, body = Card))
)]
async fn get_card(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    State(pool): State<Pool>,
    State(public_cards): State<PublicCards>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    CustomerInPath(id): CustomerInPath,
    headers: HeaderMap,
) -> Result<Projected<Card>> {
    client.admit(Limit::Public)?;
    if let Some(key) = headers.get(CARD_KEY).and_then(|key| key.to_str().ok()) {
        let caller = Caller::new(Principal::Visitor, at_slug(&pool, &slug).await?);
        let card = KeyedCard { links, customer_id: id, proof: Proof::Key(key.to_owned()) };
        match commands.look(&caller, Right::Visit, Card::reads_with(&card)).await {
            Err(Error::Refused(refusal)) if refusal == INVALID_CARD_KEY => {}
            seen => return Ok(Projected(Freshness::Fresh, Card::keyed(seen?).0)),
        }
    }
    let query = CardQuery { slug: slug.into(), by: FoundBy::CustomerId(id) };
    Ok(find(&public_cards, &query).await?.map(Card::from).into())
}

/// Withdraw consent to promotions
#[utoipa::path(
    delete, path = "/public/{slug}/cards/{customerId}/consent", security(()),
    responses((status = 200, body = Card))
)]
async fn withdraw_consent(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    CustomerInPath(id): CustomerInPath,
    visitor: Visitor,
) -> Result<Json<Card>> {
    client.admit(Limit::Public)?;
    let caller = visitor.at(at_slug(&pool, &slug).await?);
    Ok(Card::written(
        commands.execute(&caller, DeclinePromotions { customer_id: id }, Card::reads(id)).await?,
    ))
}

/// Vote in the open survey, which earns a stamp
#[utoipa::path(
    post, path = "/public/{slug}/votes", security(()),
    request_body = Vote, responses((status = 200, body = Card))
)]
async fn cast_vote(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    visitor: Visitor,
    Body(body): Body<Vote>,
) -> Result<Json<Card>> {
    client.admit(Limit::Public)?;
    parse_fields! {
        customer_id = required(&body.customer_id),
        survey_id = required(&body.survey_id),
        option = Choice::try_from(body.option),
    }
    let caller = visitor.at(at_slug(&pool, &slug).await?);
    let customer_id = customer_id.parse().map_err(|_| Refusal::CUSTOMER_NOT_FOUND)?;
    let survey_id = survey_id.parse().map_err(|_| SURVEY_NOT_ACTIVE)?;
    let vote = CastVote { customer_id, survey_id, option };
    Ok(Card::written(commands.execute(&caller, vote, Card::reads(customer_id)).await?))
}

pub async fn find(public_cards: &PublicCards, query: &CardQuery) -> Result<Read<PublicCard>> {
    let search = public_cards.find(query).await?;
    if matches!(search.value, CardSearch::NoSuchBusiness) {
        return Err(Error::BusinessNotFound.into());
    }
    let card = search.map(|search| match search {
        CardSearch::Found(card) => Some(card),
        _ => None,
    });
    found(card, Refusal::CUSTOMER_NOT_FOUND)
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
