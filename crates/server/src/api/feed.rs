use std::sync::Arc;

use axum::{Json, extract::State};
use lealtad_pool::Pool;
use lealtad_service::feed::{self, FeedCursor, FeedPage, Topic};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Follow, Query},
    fields::{BAD_CURSOR, parse_optional},
};
use crate::{
    fairness::Workloads,
    http::{Result, parse_fields},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FeedQuery {
    /// The last `nextCursor`, a `position` to go on after, or `now`. Without it, the feed starts at the beginning.
    cursor: Option<String>,
    /// Of `FeedType`, with commas between them. Without it, all.
    types: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_feed))
}

/// The events that webhooks are sent, in order, from a cursor that also works at the end
#[utoipa::path(
    get, path = "/businesses/{businessId}/feed", params(FeedQuery), responses((status = 200, body = FeedPage))
)]
async fn get_feed(
    State(pool): State<Pool>,
    State(workloads): State<Arc<Workloads>>,
    Follow(caller): Follow,
    Query(query): Query<FeedQuery>,
) -> Result<Json<FeedPage>> {
    parse_fields! {
        cursor = parse_optional(query.cursor.as_deref(), BAD_CURSOR),
        types = query.types.map(|names| Topic::parse_list(names.split(','))).transpose(),
    }
    let _turn = workloads.log_pages.take(caller.business_id).await?;
    Ok(Json(
        feed::page(&pool, &caller, cursor.unwrap_or(FeedCursor::After(0)), types.as_deref())
            .await?,
    ))
}
