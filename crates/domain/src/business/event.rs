use chrono::NaiveDate;
use chrono_tz::Tz;
use lealtad_ids::{AccountId, ApiKeyId, BranchId, PromotionId, TillId, WebhookId};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use super::{Brand, Card};
use crate::{
    program::Program,
    promotion::PromotionTerms,
    values::{KeyAccess, Plan, Role, Slug},
    versions::Versioned,
};

/// The names of people, tills, keys and branches, and webhooks' addresses, are kept beside the log.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames, ToSchema,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum BusinessEvent {
    BusinessRegistered {
        slug: Slug,
        plan: Plan,
        customer_limit: Option<u32>,
        #[schema(value_type = String)]
        time_zone: Tz,
        card: Card,
    },
    CardDesigned(Card),
    BrandChanged(Brand),
    /// The whole programme after a change.
    ProgramChanged(Program),
    PlanChanged {
        plan: Plan,
        customer_limit: Option<u32>,
    },
    /// The last day that a paid plan is paid for. Nothing stops when it passes.
    PaidUntilChanged {
        #[schema(required)]
        paid_until: Option<NaiveDate>,
    },
    TimeZoneChanged {
        #[schema(value_type = String)]
        time_zone: Tz,
    },
    /// The address and the contact can be a person's, so they stay out of the log.
    PrivacyDetailsChanged {},
    MemberJoined {
        member_id: AccountId,
        role: Role,
    },
    MemberRemoved {
        member_id: AccountId,
    },
    /// These two are types of their own because released programs know three roles.
    PartnerJoined {
        member_id: AccountId,
    },
    StaffAdded {
        member_id: AccountId,
    },
    MemberRoleChanged {
        member_id: AccountId,
        role: Role,
    },
    MemberRenamed {
        member_id: AccountId,
    },
    PinChanged {
        member_id: AccountId,
    },
    BranchOpened {
        branch_id: BranchId,
    },
    /// Its name or its address.
    BranchChanged {
        branch_id: BranchId,
    },
    BranchClosed {
        branch_id: BranchId,
    },
    BranchReopened {
        branch_id: BranchId,
    },
    TillAdded {
        till_id: TillId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch_id: Option<BranchId>,
    },
    /// Its name or its branch. It gives the branch that the till has afterwards.
    TillChanged {
        till_id: TillId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch_id: Option<BranchId>,
    },
    TillCodeIssued {
        till_id: TillId,
    },
    TillPaired {
        till_id: TillId,
    },
    TillRevoked {
        till_id: TillId,
    },
    TransferOffered {
        member_id: AccountId,
    },
    /// By the owner, or by whoever it was offered to.
    TransferCancelled {},
    /// The former owner becomes a partner.
    OwnershipTransferred {
        from: AccountId,
        to: AccountId,
    },
    BusinessClosed {},
    BusinessReopened {},
    PromotionStarted(PromotionTerms),
    /// An owner stopped it, or put another win-back in its place.
    PromotionEnded {
        promotion_id: PromotionId,
    },
    ApiKeyCreated {
        key_id: ApiKeyId,
        access: KeyAccess,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch_id: Option<BranchId>,
    },
    ApiKeyRevoked {
        key_id: ApiKeyId,
    },
    WebhookAdded {
        webhook_id: WebhookId,
    },
    /// Its address, its types or its secret, or whether it is on.
    WebhookChanged {
        webhook_id: WebhookId,
    },
    WebhookRemoved {
        webhook_id: WebhookId,
    },
}

impl Versioned for BusinessEvent {}

impl BusinessEvent {
    pub fn joining(member_id: AccountId, role: Role) -> Self {
        match role {
            Role::Partner => Self::PartnerJoined { member_id },
            Role::Staff => Self::StaffAdded { member_id },
            Role::Owner | Role::Cashier | Role::Auditor => Self::MemberJoined { member_id, role },
        }
    }

    /// The member whom it is about.
    pub fn member_id(&self) -> Option<AccountId> {
        match *self {
            Self::MemberJoined { member_id, .. }
            | Self::MemberRemoved { member_id }
            | Self::PartnerJoined { member_id }
            | Self::StaffAdded { member_id }
            | Self::MemberRoleChanged { member_id, .. }
            | Self::MemberRenamed { member_id }
            | Self::PinChanged { member_id }
            | Self::TransferOffered { member_id }
            | Self::OwnershipTransferred { to: member_id, .. } => Some(member_id),
            _ => None,
        }
    }

    pub fn branch_id(&self) -> Option<BranchId> {
        match *self {
            Self::BranchOpened { branch_id }
            | Self::BranchChanged { branch_id }
            | Self::BranchClosed { branch_id }
            | Self::BranchReopened { branch_id } => Some(branch_id),
            Self::ApiKeyCreated { branch_id, .. }
            | Self::TillAdded { branch_id, .. }
            | Self::TillChanged { branch_id, .. } => branch_id,
            Self::PromotionStarted(ref terms) => terms.branch_id,
            _ => None,
        }
    }

    pub fn key_id(&self) -> Option<ApiKeyId> {
        match *self {
            Self::ApiKeyCreated { key_id, .. } | Self::ApiKeyRevoked { key_id } => Some(key_id),
            _ => None,
        }
    }

    pub fn till_id(&self) -> Option<TillId> {
        match *self {
            Self::TillAdded { till_id, .. }
            | Self::TillChanged { till_id, .. }
            | Self::TillCodeIssued { till_id }
            | Self::TillPaired { till_id }
            | Self::TillRevoked { till_id } => Some(till_id),
            _ => None,
        }
    }
}
