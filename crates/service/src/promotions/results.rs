//! What the recipients of a promotion did next, counted from their events. It says nothing of why.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use lealtad_domain::{
    BusinessId, CustomerRef, Event, Moment, PromotionId, Stream,
    customer::{CustomerEvent, StampSource},
};
use lealtad_eventlog::{EventLog, read};
use lealtad_pool::Pool;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    Result,
    access::{Caller, Right},
    contacts, stored,
};

const WINDOW: TimeDelta = TimeDelta::days(14);
/// For a stamp that waited on a device, and for a gift's last day in any time zone.
const SLACK: TimeDelta = TimeDelta::days(7);
const RECIPIENTS_AT_ONCE: usize = 500;

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PromotionResults)]
pub struct Results {
    reached: usize,
    /// With a visit or a redemption, within 14 days of being reached.
    came_back: usize,
    /// Reached less than 14 days ago, and not back yet.
    still_counting: usize,
    gifts_given: usize,
    gifts_used: usize,
}

struct Sending {
    card: CustomerRef,
    position: i64,
    reached_at: Option<DateTime<Utc>>,
    gift_expires_on: Option<NaiveDate>,
}

/// Merges make one person of several cards.
struct People {
    survivors: HashMap<CustomerRef, CustomerRef>,
    merged_into: HashMap<CustomerRef, Vec<CustomerRef>>,
}

pub async fn results(log: &EventLog, caller: &Caller, id: PromotionId) -> Result<Results> {
    caller.require(Right::Manage)?;
    let (pool, business_id, now) = (log.pool(), caller.business_id, log.now());
    let sendings = sqlx::query_as!(
        Sending,
        r#"select ref as card, position as "position!", reached_at, gift_expires_on from promotion_recipients
           where (business_id, promotion_id) = ($1, $2) and position is not null"#,
        business_id.0,
        id.0
    );
    let (sendings, people) =
        (sendings.fetch_all(pool).await?, People::of(pool, business_id).await?);
    let undone = sqlx::query_scalar!(
        "select reversed_position from reversals where business_id = $1",
        business_id.0
    );
    let (mut undone, mut results) =
        (HashSet::<i64>::from_iter(undone.fetch_all(pool).await?), Results::default());
    for some in sendings.chunks(RECIPIENTS_AT_ONCE) {
        let stretches = some.iter().flat_map(|sending| {
            people.cards_of(sending.card).map(|card| {
                (Stream::Customer(card).to_string(), sending.position, sending.matters_until())
            })
        });
        let mut deeds: HashMap<CustomerRef, Vec<(CustomerEvent, Moment)>> = HashMap::new();
        for recorded in read::stretches(pool, business_id, &stretches.collect::<Vec<_>>()).await? {
            if let (Event::Customer(card, event), moment) = stored::decode_or_fail(&recorded)? {
                // The table forgets the reversals of a deleted customer.
                undone.extend(event.reverses());
                deeds.entry(people.holder_of(card)).or_default().push((event, moment));
            }
        }
        for sending in some {
            let own = deeds.get(&people.holder_of(sending.card)).into_iter().flatten();
            results.add(
                sending,
                own.filter(|(_, moment)| {
                    moment.position > sending.position && !undone.contains(&moment.position)
                }),
                now,
            );
        }
    }
    Ok(results)
}

impl Results {
    fn add<'d>(
        &mut self,
        sending: &Sending,
        mut deeds: impl Iterator<Item = &'d (CustomerEvent, Moment)> + Clone,
        now: DateTime<Utc>,
    ) {
        if let Some(reached_at) = sending.reached_at {
            let window = reached_at..reached_at + WINDOW;
            let is_back = deeds.clone().any(|(event, moment)| {
                is_in_person(event)
                    && event.activity_at(moment.at).is_some_and(|at| window.contains(&at))
            });
            self.reached += 1;
            self.came_back += usize::from(is_back);
            self.still_counting += usize::from(!is_back && now < window.end);
        }
        if sending.gift_expires_on.is_some() {
            self.gifts_given += 1;
            let gift_id = sending.position + 1;
            let is_used = deeds.any(|(event, _)| { matches!(event, CustomerEvent::GiftRedeemed { gift, .. } if gift.id == gift_id) });
            self.gifts_used += usize::from(is_used);
        }
    }
}

impl Sending {
    fn matters_until(&self) -> DateTime<Utc> {
        let gift_ends = self.gift_expires_on.map(|day| day.and_time(NaiveTime::MIN).and_utc());
        gift_ends.max(self.reached_at.map(|at| at + WINDOW)).unwrap_or_default() + SLACK
    }
}

impl People {
    async fn of(pool: &Pool, business_id: BusinessId) -> sqlx::Result<Self> {
        let (survivors, mut merged_into) =
            (contacts::survivors(pool, business_id).await?, HashMap::<_, Vec<_>>::new());
        for (card, survivor) in &survivors {
            merged_into.entry(*survivor).or_default().push(*card);
        }
        Ok(Self { survivors, merged_into })
    }

    fn holder_of(&self, card: CustomerRef) -> CustomerRef {
        self.survivors.get(&card).copied().unwrap_or(card)
    }

    fn cards_of(&self, card: CustomerRef) -> impl Iterator<Item = CustomerRef> {
        let holder = self.holder_of(card);
        self.merged_into.get(&holder).into_iter().flatten().copied().chain([holder])
    }
}

fn is_in_person(event: &CustomerEvent) -> bool {
    use CustomerEvent::*;
    matches!(
        event,
        StampsAdded { source: StampSource::Visit, .. }
            | RewardRedeemed { .. }
            | GiftRedeemed { .. }
    )
}
