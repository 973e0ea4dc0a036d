use lealtad_domain::{
    program::parse_gift,
    promotion::{Audience, parse_after_days, parse_gift_days, parse_message},
    selection::Group,
    values::Invalid,
};
use lealtad_service::promotions::Offer;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    api::fields::{BAD_CURSOR, parse_branch, parse_optional},
    http::{Result, parse_fields},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewPromotion {
    /// One line of up to 200 characters, in which `{nombre}` becomes the customer's first name.
    #[serde(default)]
    #[schema(required)]
    message: String,
    #[serde(default)]
    #[schema(required, value_type = Audience)]
    audience: String,
    /// For `notSeen` and `absent`, from 7 to 365.
    after_days: Option<i64>,
    /// Keeps it to those whose last visit was there.
    branch_id: Option<String>,
    gift: Option<String>,
    /// From 1 to 90 after the day of sending. The default is 14.
    gift_days: Option<i64>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct GroupQuery {
    /// The default is `all`.
    #[param(value_type = Option<Audience>)]
    audience: Option<String>,
    #[param(value_type = Option<u32>)]
    after_days: Option<String>,
    branch_id: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PromotionQuery {
    /// `oneOff` or `winBack`.
    kind: Option<String>,
    cursor: Option<String>,
}

impl NewPromotion {
    pub fn parse(self) -> Result<Offer> {
        let audience = Audience::parse(&self.audience);
        parse_fields! {
            message = parse_message(&self.message),
            audience = audience,
            after_days = parse_after_days(audience.ok(), self.after_days),
            branch_id = parse_branch(self.branch_id.as_deref()),
            gift = parse_gift(&self.gift.unwrap_or_default()),
            gift_days = parse_gift_days(self.gift_days),
        }
        Ok(Offer {
            message,
            group: Group { audience, after_days, branch_id },
            gift: gift.map(|gift| (gift, gift_days)),
        })
    }
}

impl GroupQuery {
    pub fn parse(self) -> Result<Group> {
        let audience = self.audience.as_deref().map_or(Ok(Audience::All), Audience::parse);
        parse_fields! {
            audience = audience,
            after_days = parse_after_days(audience.ok(), self.after_days.and_then(|days| days.parse().ok())),
            branch_id = parse_branch(self.branch_id.as_deref()),
        }
        Ok(Group { audience, after_days, branch_id })
    }
}

impl PromotionQuery {
    /// Whether they must be win-backs, and the cursor.
    pub fn parse(self) -> Result<(Option<bool>, Option<i64>)> {
        let is_win_back = |kind| match kind {
            "winBack" => Ok(true),
            "oneOff" => Ok(false),
            _ => Err(Invalid::NotOneOf("oneOff, winBack")),
        };
        parse_fields! {
            kind = self.kind.as_deref().map(is_win_back).transpose(),
            cursor = parse_optional(self.cursor.as_deref(), BAD_CURSOR),
        }
        Ok((kind, cursor))
    }
}
