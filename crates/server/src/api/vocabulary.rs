//! The closed sets of words in the API, for its description.

#![expect(dead_code, reason = "these types are only described, never made")]

use serde::Serialize;
use utoipa::ToSchema;

#[derive(ToSchema)]
pub enum Plan {
    Gratis,
    Entrepreneur,
    Pro,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Owner,
    Cashier,
    Auditor,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum InvitedRole {
    Cashier,
    Auditor,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ActorKind {
    Owner,
    Cashier,
    Auditor,
    Admin,
    Visitor,
    Operator,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextColorScheme {
    Dark,
    Light,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ProblemKind {
    Chain,
    Rule,
    Receipt,
    ReadModel,
    Snapshot,
    Contact,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ImportField {
    Name,
    FirstName,
    MiddleName,
    LastName,
    Phone,
    Email,
    Stamps,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FlagKind {
    ManyVisits,
    LargeQuantity,
    LateEntry,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NoticeList {
    CloseToReward,
    RewardWaiting,
    NotSeen,
}
