//! What the programme allows and what it owes, worked out from the log alone. Like the other checks,
//! these share no decision with the commands.

use std::collections::{HashMap, VecDeque};

use chrono::{DateTime, Datelike, Days, Months, NaiveDate, TimeDelta, Timelike, Utc};

use super::checks::{Violation, require};
use crate::{
    CustomerRef, Event, Ledger, Moment,
    business::Business,
    customer::{Customer, CustomerEvent, Gift, GiftKind, HeldVisit, StampSource},
    program::{AFTER_SETTING_A_BIRTHDAY, BETWEEN_BIRTHDAY_GIFTS, WAITING_GIFTS_MAX, visit_time},
};

const MINUTES_A_DAY: u32 = 24 * 60;
/// No visit earns more, so a forged quantity cannot make the count below take long.
const STAMPS_COUNTED_MAX: u32 = 1000;

#[derive(Debug, Default)]
pub(super) struct GiftRecords {
    /// The events that must come next.
    owed: VecDeque<Event>,
    /// The ids of the gifts that each entry granted and that were not withdrawn, by its position.
    granted_by: HashMap<i64, Vec<i64>>,
    /// The position of the standing redemption of each gift, its card, and the gift, by the gift's id.
    redeemed: HashMap<i64, (i64, CustomerRef, Gift)>,
}

impl GiftRecords {
    /// `holder_of` leads a card to the one that it has been merged into.
    pub fn check(
        &self,
        ledger: &Ledger,
        event: &Event,
        moment: Moment,
        holder_of: impl Fn(CustomerRef) -> CustomerRef,
    ) -> Result<(), Violation> {
        use CustomerEvent::*;

        if let Some(owed) = self.owed.front() {
            return require(event == owed, Violation::GiftOwed);
        }
        let Event::Customer(customer, event) = event else { return Ok(()) };
        let (Some(card), business) = (ledger.customers.get(customer), &ledger.business) else {
            return Ok(());
        };
        let today = business.local_date(moment.at);
        check_expiry(business, card, event, moment.at)?;
        match *event {
            // It was judged when it was held.
            StampsAdded { held: Some(_), .. } => Ok(()),
            StampsAdded { source: StampSource::Vote, multiplier, amount_centavos, .. } => {
                require(multiplier.is_none() && amount_centavos.is_none(), Violation::Bonus)
            }
            StampsAdded { quantity, given_at, multiplier, amount_centavos, .. }
            | StampsHeld(HeldVisit { quantity, given_at, multiplier, amount_centavos, .. }) => {
                check_earning(
                    business,
                    visit_time(given_at, moment.at),
                    quantity,
                    multiplier,
                    amount_centavos,
                )
            }
            StampsReversed { position, .. } => {
                let mut granted = self.granted_by.get(&position).into_iter().flatten();
                require(granted.all(|id| !self.redeemed.contains_key(id)), Violation::GiftSpent)
            }
            GiftGranted { ref gift, entry: None, progress: None } => require(
                Some(gift) == birthday_gift(business, card, moment).as_ref(),
                Violation::UnearnedGift,
            ),
            GiftGranted { .. } => Err(Violation::UnearnedGift),
            GiftWithdrawn { .. } => Err(Violation::Withdrawal),
            GiftRedeemed { ref gift, .. } => require(
                card.gifts.waiting(today).any(|waiting| waiting == gift),
                Violation::GiftNotWaiting,
            ),
            GiftRedemptionReversed { position, ref gift } => {
                let is_own = self.redeemed.get(&gift.id).is_some_and(|(at, card, redeemed)| {
                    (*at, holder_of(*card), redeemed) == (position, *customer, gift)
                });
                require(is_own, Violation::Reversal)
            }
            _ => Ok(()),
        }
    }

    /// A gift that something other than the programme calls for next.
    pub fn owe(&mut self, grant: Option<Event>) {
        self.owed.extend(grant);
    }

    pub fn check_end(&self) -> Result<(), Violation> {
        require(self.owed.is_empty(), Violation::GiftOwed)
    }

    /// `ledger` is as it was before the event.
    pub fn evolve(&mut self, ledger: &Ledger, event: &Event, moment: Moment) {
        use CustomerEvent::*;

        let was_owed = self.owed.pop_front().is_some();
        let Event::Customer(customer, ref event) = *event else { return };
        let Some(card) = ledger.customers.get(&customer) else { return };
        let withdrawal = |gift: &Gift| GiftWithdrawn { gift: gift.clone() };
        let mut owed = Vec::new();
        match *event {
            StampsAdded { quantity, source, .. } => {
                owed = earned_gifts(&ledger.business, card, quantity, source, moment)
            }
            StampsReversed { position, .. } | SaleRefunded { position, .. } => {
                let granted = self.granted_by.remove(&position).unwrap_or_default();
                owed = card
                    .gifts
                    .unredeemed
                    .iter()
                    .filter(|gift| granted.contains(&gift.id))
                    .map(withdrawal)
                    .collect();
            }
            CardMergedIn { from, .. } => {
                owed = spare_welcomes(card, &ledger.customer(from)).iter().map(withdrawal).collect()
            }
            GiftGranted { ref gift, entry: Some(entry), .. } => {
                self.granted_by.entry(entry).or_default().push(gift.id)
            }
            GiftRedeemed { ref gift, .. } => {
                drop(self.redeemed.insert(gift.id, (moment.position, customer, gift.clone())))
            }
            GiftRedemptionReversed { ref gift, .. } => drop(self.redeemed.remove(&gift.id)),
            _ => {}
        }
        if !was_owed {
            self.owed.extend(owed.into_iter().map(|event| Event::Customer(customer, event)));
        }
    }
}

fn check_earning(
    business: &Business,
    time: DateTime<Utc>,
    quantity: u32,
    multiplier: Option<u32>,
    amount_centavos: Option<u64>,
) -> Result<(), Violation> {
    let local = time.with_timezone(&business.time_zone);
    let minute_of_week =
        local.weekday().num_days_from_monday() * MINUTES_A_DAY + local.hour() * 60 + local.minute();
    let in_force = business.program.bonuses.iter().filter(|bonus| {
        let length =
            (bonus.to.minutes() + MINUTES_A_DAY - 1 - bonus.from.minutes()) % MINUTES_A_DAY + 1;
        bonus.weekdays.iter().any(|&weekday| {
            let start = (i64::from(weekday) - 1) * i64::from(MINUTES_A_DAY)
                + i64::from(bonus.from.minutes());
            (i64::from(minute_of_week) - start).rem_euclid(i64::from(7 * MINUTES_A_DAY))
                < i64::from(length)
        })
    });
    let times = multiplier.unwrap_or(1);
    require(
        multiplier == in_force.map(|bonus| bonus.multiplier).max()
            && quantity.is_multiple_of(times),
        Violation::Bonus,
    )?;

    let Some(amount) = amount_centavos else { return Ok(()) };
    let earned =
        business.program.centavos_per_stamp.and_then(|price| amount.checked_div(price.into()));
    require(
        earned.and_then(|stamps| stamps.checked_mul(times.into())) == Some(quantity.into()),
        Violation::Amount,
    )
}

fn check_expiry(
    business: &Business,
    card: &Customer,
    event: &CustomerEvent,
    at: DateTime<Utc>,
) -> Result<(), Violation> {
    use CustomerEvent::*;

    let overdue =
        last_day(business, card).filter(|&day| card.stamps > 0 && day < business.local_date(at));
    if let StampsLapsed { quantity, last_day, .. } = *event {
        return require(
            overdue == Some(last_day) && quantity == card.stamps,
            Violation::EarlyLapse,
        );
    }
    require(overdue.is_none(), Violation::MissingLapse)?;

    let latest = card.lapses.last();
    if let Some(position) = event.reverses().filter(|_| !matches!(event, SaleRefunded { .. })) {
        require(latest.is_none_or(|lapse| lapse.position <= position), Violation::UndoBehindLapse)?;
    }
    match *event {
        LapseReversed { position, quantity, .. } => require(
            latest.is_some_and(|it| (it.position, it.quantity) == (position, quantity)),
            Violation::Reversal,
        ),
        StampsAdded { source: StampSource::Visit, given_at: given_at @ Some(_), .. } => {
            let given_on = business.local_date(visit_time(given_at, at));
            require(latest.is_none_or(|lapse| lapse.last_day < given_on), Violation::LapseKept)
        }
        _ => Ok(()),
    }
}

fn last_day(business: &Business, card: &Customer) -> Option<NaiveDate> {
    let months = Months::new(business.program.expiry_months?);
    let notice =
        business.local_date(business.expiry_tightened_at?).checked_add_days(Days::new(30))?;
    Some(business.local_date(card.active_at?).checked_add_months(months)?.max(notice))
}

/// Counts the stamps one by one.
fn earned_gifts(
    business: &Business,
    card: &Customer,
    quantity: u32,
    source: StampSource,
    moment: Moment,
) -> Vec<CustomerEvent> {
    let (program, mut earned) = (&business.program, Vec::new());
    let is_new =
        card.stamps_given == 0 && card.rewards_redeemed == 0 && card.gifts.welcomes.is_empty();
    if let Some(reward) =
        program.welcome_gift.as_ref().filter(|_| is_new && source == StampSource::Visit)
    {
        earned.push((GiftKind::Welcome, reward, None));
    }
    let (start, goal) =
        (card.progress.point(business, card.stamps), business.card.stamps_per_reward.get());
    let counted = if program.milestones.is_empty() { 0 } else { quantity.min(STAMPS_COUNTED_MAX) };
    for point in (1..=counted).map(|stamp| start + i64::from(stamp)) {
        let slot = point.checked_rem_euclid(goal.into());
        let reached = program.milestones.iter().find(|it| Some(i64::from(it.stamps)) == slot);
        if let Some(milestone) = reached.filter(|_| !card.progress.has_gift_for(business, point)) {
            earned.push((GiftKind::Milestone, &milestone.reward, Some(point)));
        }
    }
    if !earned.is_empty() {
        earned.truncate(room_for_gifts(business, card, moment.at));
    }
    let grants =
        earned.into_iter().zip(moment.position + 1..).map(|((kind, reward, progress), id)| {
            CustomerEvent::GiftGranted {
                gift: Gift { id, kind, reward: reward.clone(), expires_on: None },
                entry: Some(moment.position),
                progress,
            }
        });
    grants.collect()
}

/// The only one that the card could be given now. The log does not say whose month it is.
fn birthday_gift(business: &Business, card: &Customer, moment: Moment) -> Option<Gift> {
    let today = business.local_date(moment.at);
    let has_waited =
        |since: DateTime<Utc>, wait: TimeDelta| today - business.local_date(since) >= wait;
    let qualifies = card.has_visited
        && has_waited(card.gifts.birthday_set_at?, AFTER_SETTING_A_BIRTHDAY)
        && card
            .gifts
            .last_birthday_gift_at
            .is_none_or(|last| has_waited(last, BETWEEN_BIRTHDAY_GIFTS))
        && room_for_gifts(business, card, moment.at) > 0;
    let expires_on = today.iter_days().take_while(|day| day.month() == today.month()).last();
    let reward = business.program.birthday_gift.clone().filter(|_| qualifies)?;
    Some(Gift { id: moment.position, kind: GiftKind::Birthday, reward, expires_on })
}

fn spare_welcomes(survivor: &Customer, merged: &Customer) -> Vec<Gift> {
    let unredeemed = [survivor, merged].into_iter().flat_map(|card| &card.gifts.unredeemed);
    let mut welcomes: Vec<Gift> =
        unredeemed.filter(|gift| gift.kind == GiftKind::Welcome).cloned().collect();
    let standing = survivor.gifts.welcomes.len() + merged.gifts.welcomes.len();
    if standing > 0 && standing == welcomes.len() {
        welcomes.remove(0);
    }
    welcomes
}

pub(super) fn room_for_gifts(business: &Business, card: &Customer, at: DateTime<Utc>) -> usize {
    WAITING_GIFTS_MAX.saturating_sub(card.gifts.waiting(business.local_date(at)).count())
}
