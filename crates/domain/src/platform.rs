use lealtad_ids::{AccountId, BusinessId};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use crate::versions::Versioned;

/// What belongs to no business. It holds ids only.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames, ToSchema,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum PlatformEvent {
    AdminRegistered {
        account_id: AccountId,
    },
    /// The tombstone of a deleted log, with that log's last position and hash.
    BusinessDeleted {
        business_id: BusinessId,
        position: i64,
        hash: String,
    },
}

impl Versioned for PlatformEvent {}
