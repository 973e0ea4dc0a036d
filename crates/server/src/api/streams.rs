//! The server-sent events by which open screens follow the log.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    extract::State,
    response::{
        IntoResponse,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures_util::{Stream, StreamExt, future::ready, stream};
use lealtad_domain::values::Invalid;
use lealtad_projections::customer_card::{CardKey, CardQuery};
use lealtad_service::{Error, Pulse, accounts::Right};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::{sync::watch, time::timeout};
use tokio_stream::wrappers::WatchStream;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    public::{Card, find},
};
use crate::http::{
    App, AppState, Limit, Result,
    extract::{Account, Client, CustomerId, Query, Slug, View},
    parse_fields,
};

/// How long a stream can outlive the sign-in that opened it, when nothing else happens.
const RIGHT_CHECK_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct CardStreamQuery {
    /// `business` adds an event of that name, now and whenever the public page may have changed.
    follow: Option<String>,
}

/// One staff tab.
struct Follower {
    app: Arc<App>,
    token: String,
    business_id: Uuid,
    pulse: watch::Receiver<Option<Pulse>>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(stream_changes)).routes(routes!(stream_card))
}

/// The event `change` with the log's position, now and whenever the business changes. `beat` fills
/// a silence, and `gone` ends them when the caller may no longer see it
#[utoipa::path(
    get, path = "/businesses/{businessId}/changes",
    responses((status = 200, content_type = "text/event-stream"))
)]
async fn stream_changes(
    State(app): AppState,
    View(grant, _): View,
    Account { token, .. }: Account,
) -> Result<impl IntoResponse> {
    let business_id = grant.business_id;
    let place = app.live.staff_streams.take(Some(business_id))?;
    let mut pulse = app.live.pulses.watch(&app.service, business_id).await?;
    pulse.mark_changed();
    let follower = Follower { app, token, business_id, pulse };
    let events = stream::unfold(Some(follower), async |follower| {
        let mut follower = follower?;
        Some(match follower.next_position().await.ok()? {
            Some(position) => (named("change", json!({ "position": position })), Some(follower)),
            None => (gone(), None),
        })
    });
    Ok(answer(events, place, KeepAlive::new().event(named("beat", json!({})))))
}

/// The card as server-sent events, now and at each change. The event `gone` ends them
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}/stream", security(()),
    params(CardStreamQuery), responses((status = 200, content_type = "text/event-stream"))
)]
async fn stream_card(
    State(app): AppState,
    client: Client,
    Slug(slug): Slug,
    CustomerId(id): CustomerId,
    Query(options): Query<CardStreamQuery>,
) -> Result<impl IntoResponse> {
    let network = client.admit(&app, Limit::Public)?;
    parse_fields! { follow = follows_business(options.follow.as_deref()) }
    let place = app.live.card_streams.take(network)?;
    let query = CardQuery { slug: slug.into(), key: CardKey::CustomerId(id) };
    let card = find(&app, &query).await?.value;
    let pulse = match follow {
        true => Some(app.live.pulses.watch(&app.service, card.business_id).await?),
        false => None,
    };
    let cards = WatchStream::new(app.live.cards.watch(query, card)?)
        .map(|card| card.map_or_else(gone, |card| data(Event::default(), Card::from(card))));
    // The end of the cards is the end of both.
    let cards = cards.map(Some).chain(stream::once(ready(None)));
    let pages = stream::iter(pulse).flat_map(page_changes).map(Some);
    let events = stream::select(cards, pages).scan((), |(), event| ready(event));
    Ok(answer(events, place, KeepAlive::default()))
}

impl Follower {
    /// `None` once the business or the right to see it is gone. It fails when the server stops.
    async fn next_position(&mut self) -> Result<Option<i64>, watch::error::RecvError> {
        loop {
            let change =
                timeout(RIGHT_CHECK_INTERVAL, self.pulse.changed()).await.ok().transpose()?;
            let signed_in = self.app.service.authenticate(&self.token).await;
            match signed_in.and_then(|account| account.grant(self.business_id, Right::View)) {
                Err(Error::NotSignedIn | Error::BusinessNotFound | Error::Forbidden) => {
                    return Ok(None);
                }
                _ if change.is_some() => {
                    return Ok(self.pulse.borrow().as_ref().map(|it| it.position));
                }
                _ => {}
            }
        }
    }
}

fn page_changes(pulse: watch::Receiver<Option<Pulse>>) -> impl Stream<Item = Event> {
    let mut told = None;
    WatchStream::new(pulse).filter_map(move |pulse| {
        let position = pulse.map(|pulse| pulse.page_position);
        let news = position.filter(|&position| told.replace(position) != Some(position));
        ready(news.map(|position| named("business", json!({ "position": position }))))
    })
}

fn follows_business(typed: Option<&str>) -> Result<bool, Invalid> {
    match typed {
        None => Ok(false),
        Some("business") => Ok(true),
        Some(_) => Err(Invalid::NotOneOf("business")),
    }
}

/// Holds `place` for as long as the stream is open.
fn answer(
    events: impl Stream<Item = Event> + Send + 'static,
    place: impl Send + 'static,
    keep_alive: KeepAlive,
) -> impl IntoResponse {
    let events = events.map(move |event| {
        let _held = &place;
        Ok::<_, Infallible>(event)
    });
    // The header keeps nginx from holding the events back.
    ([("X-Accel-Buffering", "no")], Sse::new(events).keep_alive(keep_alive))
}

fn gone() -> Event {
    named("gone", json!({}))
}

fn named(name: &str, contents: impl Serialize) -> Event {
    data(Event::default().event(name), contents)
}

fn data(event: Event, contents: impl Serialize) -> Event {
    event.json_data(contents).expect("answers are plain data")
}
