//! The shapes that many answers share.

use axum::{
    Json,
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use lealtad_eventlog::Freshness;
use lealtad_projections::Read;
use lealtad_service::commands::Edition;
use serde::Serialize;

use crate::{
    http::{Problem, Result},
    read_side::behind,
};

/// An answer from the read tables, marked when they could not catch up in time.
pub struct Projected<T>(pub Freshness, pub T);

/// An answer with the `ETag` of what can be edited in it.
pub struct Tagged<T>(pub Edition, pub T);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct List<T> {
    items: Vec<T>,
    next_cursor: Option<String>,
}

/// Describes a [`List`] under a name. A generic schema would copy its item instead of naming it.
macro_rules! describe_list {
    ($name:ident of $item:ident) => {
        #[derive(ToSchema)]
        #[schema(rename_all = "camelCase")]
        #[expect(dead_code, reason = "it is only described, never made")]
        pub struct $name {
            items: Vec<$item>,
            #[schema(required)]
            next_cursor: Option<String>,
        }
    };
}
pub(crate) use describe_list;

impl<T> List<T> {
    pub fn new(items: impl IntoIterator<Item = T>, next: Option<impl ToString>) -> Self {
        Self { items: items.into_iter().collect(), next_cursor: next.map(|next| next.to_string()) }
    }

    pub fn whole(items: impl IntoIterator<Item = T>) -> Self {
        Self::new(items, None::<String>)
    }
}

impl<T> From<Read<T>> for Projected<T> {
    fn from(read: Read<T>) -> Self {
        Self(read.freshness, read.value)
    }
}

impl<T: Serialize> IntoResponse for Projected<T> {
    fn into_response(self) -> Response {
        let stale = (self.0 == Freshness::Stale).then_some([("Lealtad-Stale", "true")]);
        (stale, Json(self.1)).into_response()
    }
}

impl<T: IntoResponse> IntoResponse for Tagged<T> {
    fn into_response(self) -> Response {
        ([(header::ETAG, format!("\"{}\"", self.0.0))], self.1).into_response()
    }
}

/// What a stale read did not find may well exist, so that is no 404.
pub fn found<T>(read: Read<Option<T>>, missing: impl Into<Problem>) -> Result<Read<T>> {
    match read {
        Read { value: Some(value), freshness } => Ok(Read { value, freshness }),
        Read { freshness: Freshness::Fresh, .. } => Err(missing.into()),
        _ => Err(behind().into()),
    }
}

/// `file_name` is ours, never a user's.
pub fn attachment(content_type: &str, file_name: &str) -> [(HeaderName, String); 2] {
    let disposition = format!("attachment; filename=\"{file_name}\"");
    [(header::CONTENT_TYPE, content_type.to_owned()), (header::CONTENT_DISPOSITION, disposition)]
}
