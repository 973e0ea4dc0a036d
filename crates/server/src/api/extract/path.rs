//! The parts of a path. One that is malformed names nothing, so it is a 404.

use std::str::FromStr;

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
};
use lealtad_domain::{
    AccountId, ApiKeyId, BranchId, BusinessId, CustomerId, PictureId, PromotionId, SubscriptionId,
    TillId, WebhookId,
};
use lealtad_service::{Error, Refusal, sales::OrderId};
use uuid::Uuid;

use crate::http::{Problem, Result};

macro_rules! path_part {
    ($name:ident($value:ty), $parameter:literal, $parse:expr, $otherwise:expr) => {
        pub struct $name(pub $value);

        impl<S: Sync> FromRequestParts<S> for $name {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
                find(parts, $parameter, $parse).await.map(Self).ok_or_else(|| $otherwise.into())
            }
        }
    };
}
path_part!(BusinessInPath(BusinessId), "businessId", id, Error::BusinessNotFound);
path_part!(CustomerInPath(CustomerId), "customerId", id, Refusal::CUSTOMER_NOT_FOUND);
path_part!(MemberInPath(AccountId), "memberId", id, Error::NotFound);
path_part!(InvitationInPath(Uuid), "invitationId", id, Error::NotFound);
path_part!(AdminInPath(AccountId), "adminId", id, Error::NotFound);
path_part!(SignInInPath(Uuid), "signInId", id, Error::NotFound);
path_part!(PictureInPath(PictureId), "pictureId", id, Error::NotFound);
path_part!(BranchInPath(BranchId), "branchId", id, Error::NotFound);
path_part!(TillInPath(TillId), "tillId", id, Error::NotFound);
path_part!(PromotionInPath(PromotionId), "promotionId", id, Error::NotFound);
path_part!(SubscriptionInPath(SubscriptionId), "subscriptionId", id, Error::NotFound);
path_part!(KeyInPath(ApiKeyId), "keyId", id, Error::NotFound);
path_part!(WebhookInPath(WebhookId), "webhookId", id, Error::NotFound);
path_part!(DeliveryInPath(Uuid), "deliveryId", id, Error::NotFound);
path_part!(OrderInPath(OrderId), "orderId", |text| OrderId::parse(text).ok(), Error::NotFound);
path_part!(HoldInPath(i64), "id", id, Error::NotFound);
path_part!(SlugInPath(String), "slug", slug, Error::BusinessNotFound);

async fn find<T>(parts: &mut Parts, name: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
    let parameters: RawPathParams = parts.extract().await.ok()?;
    parameters.iter().find(|&(key, _)| key == name).and_then(|(_, value)| parse(value))
}

fn id<Id: FromStr>(text: &str) -> Option<Id> {
    text.parse().ok()
}

/// Phones capitalise what is typed from a poster.
fn slug(text: &str) -> Option<String> {
    let slug = text.trim().to_ascii_lowercase();
    slug.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then_some(slug)
}
