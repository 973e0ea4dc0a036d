use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header::IF_MATCH, request::Parts},
};
use lealtad_service::commands::{self, Edition};
use utoipa::{
    IntoParams,
    openapi::{
        ObjectBuilder, Type,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

/// The `ETag`s on which a write was made.
pub struct IfMatch(pub commands::IfMatch);

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let headers = parts.headers.get_all(IF_MATCH).into_iter();
        let lists: Vec<_> = headers.map(|list| String::from_utf8_lossy(list.as_bytes())).collect();
        Ok(Self(editions(&lists.join(","))))
    }
}

impl IntoParams for IfMatch {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let header = ParameterBuilder::new()
            .name("If-Match")
            .parameter_in(ParameterIn::Header)
            .description(Some(
                "An `ETag` read earlier. If it has changed since, the answer is 412.",
            ))
            .schema(Some(ObjectBuilder::new().schema_type(Type::String)));
        vec![header.build()]
    }
}

/// A weak tag counts, since a proxy that compresses makes ours so.
pub fn editions(tags: &str) -> commands::IfMatch {
    let edition =
        |tag: &str| Edition(tag.trim().trim_start_matches("W/").trim_matches('"').to_owned());
    let takes_any = ["", "*"].contains(&tags.trim());
    commands::IfMatch((!takes_any).then(|| tags.split(',').map(edition).collect()))
}
