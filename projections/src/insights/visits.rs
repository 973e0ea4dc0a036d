//! The activity since some day, as it stands now: without what was undone, with merged cards as one
//! customer, and on the shop's clock. It is read backward, so each correction is known before the
//! entries that it corrects, and nothing older than that day is read at all.

use chrono::{NaiveDate, TimeDelta};
use foldhash::{HashMap, HashSet};
use lealtad_domain::{
    AccountId, BranchId, BusinessId, CustomerRef, business::utc_offsets, start_of_day,
};

use super::{
    activity::{self, Kind},
    blocks::{self, Entry, Packed, place_in},
    span::DayNumber,
};
use crate::{BranchFilter, Reads, business_profile::BusinessProfile};

const SECONDS_A_DAY: u32 = 86_400;
const LATE_DAYS: i64 = 2;

#[derive(Default)]
pub(super) struct Visits {
    pub customers: Vec<Customer>,
    /// In order of customer and then of time, once [`sort`](Self::sort) has been called.
    visits: Vec<Visit>,
    /// Each with the day that it arrived and how many days late.
    pub late: Vec<(Visit, DayNumber, i64)>,
    /// Each is a day and a place in `branches`.
    pub rewards: Vec<(DayNumber, u16)>,
    pub actors: Vec<AccountId>,
    pub branches: Vec<Option<BranchId>>,
}

pub(super) struct Customer {
    /// The one that the others were merged into.
    pub card: CustomerRef,
    /// Those whose enrolment has not been read.
    older_cards: u32,
    earliest_enrolment: DayNumber,
    is_deleted: bool,
}

/// It is small, since a year can have a million.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// Places in the lists of [`Visits`].
    pub customer: u32,
    pub actor: u32,
    pub branch: u16,
    pub stamps: u16,
    pub position: u32,
    /// Since 1970, on the shop's clock.
    second: u32,
}

#[derive(Default)]
struct Reader {
    read: Visits,
    /// From which millisecond the shop's clock is how many seconds ahead of UTC.
    offsets: Vec<(i64, i64)>,
    customer_of: HashMap<CustomerRef, u32>,
    actor_of: HashMap<Option<AccountId>, u32>,
    undone: HashSet<i64>,
    /// The customer of the latest half of a merge.
    survivor: Option<u32>,
}

impl Visits {
    pub async fn since(
        reads: &Reads,
        business_id: BusinessId,
        business: &BusinessProfile,
        first_day: NaiveDate,
    ) -> sqlx::Result<Self> {
        let since = start_of_day(first_day, business.time_zone).unwrap_or_default();
        let offsets = utc_offsets(business.time_zone, since - TimeDelta::days(1), reads.now());
        let offsets =
            offsets.iter().map(|it| (it.from.timestamp_millis(), i64::from(it.minutes) * 60));
        let mut reader = Reader { offsets: offsets.collect(), ..Reader::default() };

        let reached = super::reached(reads.pool(), business_id).await?;
        let sealed = blocks::sealed_by(reached);
        let unsealed = activity::in_log(reads.pool(), business_id, sealed, reached).await?;
        // Growing by doubling would leave as much again with the allocator.
        reader.read.visits.reserve(
            unsealed.len() + blocks::entries_since(reads.pool(), business_id, since).await?,
        );
        reader.add_block(&Packed::of(&unsealed));

        // A task of its own, so that the database fetches a page while the one before is read.
        let fetch = |before| {
            let pool = reads.pool().clone();
            tokio::spawn(
                async move { blocks::page_before(&pool, business_id, before, since).await },
            )
        };
        // Those entries may have been sealed meanwhile, and must not be read again.
        let mut next = Some(fetch(sealed + 1));
        while let Some(fetching) = next {
            let page = fetching.await.map_err(sqlx::Error::decode)??;
            next = page.last().map(|oldest| fetch(oldest.last_position));
            // Or that task could wait for this very thread.
            tokio::task::yield_now().await;
            for block in &page {
                reader.add_block(&block.unpack()?);
            }
        }
        Ok(reader.read)
    }

    pub fn sort(&mut self) {
        self.visits.sort_unstable_by_key(|visit| visit.customer);
        for own in self.visits.chunk_by_mut(|one, next| one.customer == next.customer) {
            own.sort_unstable_by_key(|visit| (visit.second, visit.position));
        }
    }

    /// Each present customer, with their visits in order of time.
    pub fn by_customer(&self) -> impl Iterator<Item = (&Customer, &[Visit])> {
        let mut groups = self.visits.chunk_by(|one, next| one.customer == next.customer).peekable();
        let all = self.customers.iter().zip(0..).map(move |(customer, place)| {
            (customer, groups.next_if(|group| group[0].customer == place).unwrap_or_default())
        });
        all.filter(|(customer, _)| !customer.is_deleted)
    }

    pub fn admits(&self, filter: BranchFilter, branch: u16) -> bool {
        filter.admits(self.branches[usize::from(branch)])
    }

    /// Whether a customer with these visits is new to that branch: the one of their first.
    pub fn admits_newcomer(&self, filter: BranchFilter, visits: &[Visit]) -> bool {
        filter.admits(visits.first().and_then(|first| self.branches[usize::from(first.branch)]))
    }
}

impl Customer {
    /// Before any day that was read, if one of their cards is older.
    pub fn enrolled_on(&self) -> DayNumber {
        if self.older_cards > 0 { DayNumber::MIN } else { self.earliest_enrolment }
    }
}

impl Visit {
    pub fn day(&self) -> DayNumber {
        day_of(self.second)
    }

    pub fn hour(&self) -> usize {
        (self.second % SECONDS_A_DAY / 3600) as usize
    }
}

impl Reader {
    fn add_block(&mut self, block: &Packed) {
        let actors: Vec<u32> = block.actors.iter().map(|&id| self.actor(id)).collect();
        let branches: Vec<u16> =
            block.branches.iter().map(|&id| place_in(&mut self.read.branches, id) as u16).collect();
        for entry in block.entries.iter().rev() {
            self.add(entry, actors[entry.actor], branches[entry.branch]);
        }
    }

    fn add(&mut self, entry: &Entry, actor: u32, branch: u16) {
        if entry.kind == Kind::Departure {
            if let Some(survivor) = self.survivor.take() {
                self.customer_of.insert(entry.card(), survivor);
                self.read.customers[survivor as usize].older_cards += 1;
            }
            return;
        }
        let (place, second) =
            (self.customer(entry.card()), self.local_second(entry.happened_millisecond));
        let (customer, day) = (&mut self.read.customers[place as usize], day_of(second));
        match entry.kind {
            Kind::Deletion => customer.is_deleted = true,
            Kind::Arrival => self.survivor = Some(place),
            Kind::Reversal => self.undone.extend([entry.amount]),
            Kind::Enrolment => {
                customer.older_cards = customer.older_cards.saturating_sub(1);
                customer.earliest_enrolment = customer.earliest_enrolment.min(day);
            }
            _ if customer.is_deleted || self.undone.contains(&entry.position) => {}
            Kind::Reward => self.read.rewards.push((day, branch)),
            Kind::Visit => {
                let (stamps, position) = (entry.amount as u16, entry.position as u32);
                self.add_visit(
                    entry,
                    Visit { customer: place, actor, branch, stamps, position, second },
                );
            }
            Kind::Departure => {}
        }
    }

    fn add_visit(&mut self, entry: &Entry, visit: Visit) {
        self.read.visits.push(visit);
        let days_late = entry.milliseconds_late / 1000 / i64::from(SECONDS_A_DAY);
        if days_late >= LATE_DAYS {
            let arrival = day_of(self.local_second(entry.recorded_millisecond()));
            self.read.late.push((visit, arrival, days_late));
        }
    }

    fn actor(&mut self, id: Option<AccountId>) -> u32 {
        *self.actor_of.entry(id).or_insert_with(|| {
            self.read.actors.push(id.unwrap_or(AccountId(uuid::Uuid::nil())));
            self.read.actors.len() as u32 - 1
        })
    }

    fn customer(&mut self, card: CustomerRef) -> u32 {
        *self.customer_of.entry(card).or_insert_with(|| {
            self.read.customers.push(Customer {
                card,
                older_cards: 1,
                earliest_enrolment: DayNumber::MAX,
                is_deleted: false,
            });
            self.read.customers.len() as u32 - 1
        })
    }

    fn local_second(&self, millisecond: i64) -> u32 {
        let in_force =
            self.offsets.partition_point(|&(from, _)| from <= millisecond).saturating_sub(1);
        (millisecond / 1000 + self.offsets[in_force].1).clamp(0, u32::MAX.into()) as u32
    }
}

fn day_of(second: u32) -> DayNumber {
    (second / SECONDS_A_DAY) as DayNumber
}
