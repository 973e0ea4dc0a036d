use lealtad_ids::{AccountId, BusinessId};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;
use uuid::Uuid;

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
    AdminRemoved {
        account_id: AccountId,
    },
    AdminInvited {
        invitation_id: Uuid,
    },
    AdminInvitationRevoked {
        invitation_id: Uuid,
    },
    /// By the operator, for someone who lost both their phone and their recovery codes.
    SecondFactorCleared {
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
