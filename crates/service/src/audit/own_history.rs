//! What a customer is told of their own card: each change to its stamps and gifts, and nothing of the staff.

use chrono::{DateTime, Utc};
use lealtad_domain::{
    customer::{CustomerEvent, StampSource},
    values::Text,
};
use lealtad_pool::Pool;
use serde::Serialize;
use utoipa::ToSchema;

use super::history::{PAGE_ENTRIES, latest_entries, reversals};
use crate::{
    Result,
    access::{Caller, Right},
    card_keys::KeyedCard,
    commands::Commands,
};

#[derive(Serialize, ToSchema)]
pub struct OwnEntry {
    position: i64,
    at: DateTime<Utc>,
    kind: OwnEntryKind,
    /// The stamps that it put on the card, or took off it.
    change: i64,
    /// The stamps on the card afterwards.
    balance: i64,
    #[schema(required)]
    reward: Option<Text>,
    /// It was undone later.
    reversed: bool,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OwnEntryKind {
    Visit,
    Vote,
    OpeningBalance,
    Reward,
    GiftGranted,
    GiftRedeemed,
    GiftWithdrawn,
    Correction,
    Refund,
    Merge,
    Lapse,
}

/// A page, newest first, and the cursor of the next.
pub async fn own_history(
    pool: &Pool,
    commands: &Commands,
    caller: &Caller,
    card: KeyedCard,
    mut cursor: Option<i64>,
) -> Result<(Vec<OwnEntry>, Option<i64>)> {
    let contact = commands.settle_and_look(caller, Right::Visit, card).await?.state.contact;
    let (undone, mut shown) = (reversals(pool, &contact).await?, Vec::new());
    while shown.len() <= PAGE_ENTRIES {
        let entries = latest_entries(pool, &contact, contact.stream().to_string(), cursor).await?;
        let Some(oldest) = entries.first() else { break };
        cursor = Some(oldest.recorded.position);
        shown.extend(entries.iter().rev().filter_map(|entry| {
            let ((kind, reward), position) = (describe(&entry.event)?, entry.recorded.position);
            let at = match entry.event {
                CustomerEvent::StampsAdded { .. } => entry.event.activity_at(entry.recorded.at),
                _ => None,
            };
            Some(OwnEntry {
                position,
                at: at.unwrap_or(entry.recorded.at),
                kind,
                change: entry.event.movement().stamps,
                balance: entry.balance,
                reward: reward.cloned(),
                reversed: undone.contains_key(&position),
            })
        }));
    }
    let next = (shown.len() > PAGE_ENTRIES).then(|| shown[PAGE_ENTRIES - 1].position);
    shown.truncate(PAGE_ENTRIES);
    Ok((shown, next))
}

fn describe(event: &CustomerEvent) -> Option<(OwnEntryKind, Option<&Text>)> {
    use CustomerEvent as Event;
    use OwnEntryKind as Kind;
    Some(match event {
        Event::StampsAdded { source: StampSource::Visit, .. } => (Kind::Visit, None),
        Event::StampsAdded { source: StampSource::Vote, .. } => (Kind::Vote, None),
        Event::OpeningBalanceGiven { .. } => (Kind::OpeningBalance, None),
        Event::RewardRedeemed { reward, .. } => (Kind::Reward, Some(reward)),
        Event::GiftGranted { gift, .. } => (Kind::GiftGranted, Some(&gift.reward)),
        Event::GiftRedeemed { gift, .. } => (Kind::GiftRedeemed, Some(&gift.reward)),
        Event::GiftWithdrawn { gift } => (Kind::GiftWithdrawn, Some(&gift.reward)),
        Event::GiftRedemptionReversed { gift, .. } => (Kind::Correction, Some(&gift.reward)),
        Event::SaleRefunded { .. } => (Kind::Refund, None),
        Event::CardMergedIn { .. } => (Kind::Merge, None),
        Event::StampsLapsed { .. } => (Kind::Lapse, None),
        other => other.reverses().map(|_| (Kind::Correction, None))?,
    })
}
