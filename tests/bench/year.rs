//! A year at businesses with three branches and six cashiers, made through the API on a moving clock.

use std::{thread, time::Duration};

use chrono::{DateTime, TimeDelta, Utc};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    fleet::{Fleet, Owner, shuffled},
    load::send,
    support::*,
};

pub const OPENING: &str = "2090-01-01 08:00";
pub const EVENTS_A_CUSTOMER: usize = 10;
const DAYS: usize = 365;
const GOAL: u32 = 10;
const EVENTS_A_MISTAKE: usize = 200;
const CONNECTIONS: usize = 64;
/// The shop's thirteen hours pass in about the time that a day's requests take.
const TICK: (Duration, TimeDelta) = (Duration::from_millis(2), TimeDelta::seconds(283));
const OPEN_HOURS: TimeDelta = TimeDelta::hours(13);

pub struct Chain {
    pub shop: Shop,
    pub branches: Vec<String>,
    /// Each one's path, and the stamps that they had last night less today's rewards.
    pub customers: Vec<(String, u32)>,
    /// Two for each branch, in the order of the branches.
    cashiers: Vec<Owner>,
    size: usize,
    chance: StdRng,
}

impl Chain {
    /// It will have `size` customers by the end of the year.
    pub async fn open(server: &Server, size: usize) -> Self {
        let mut shop = server.shop().await;
        shop.owner = shop.owner.keeping_connections();
        let (mut branches, mut cashiers) = (Vec::new(), Vec::new());
        for place in ["Centro", "Norte", "Sur"] {
            let branch = shop.open_branch(place).await;
            for name in [format!("{place} 1"), format!("{place} 2")] {
                let till = shop.pair_till(&name, Some(&branch)).await;
                cashiers.push(Owner::of(
                    &shop,
                    &till.shift(&shop.add_staff(&name).await).await.session,
                ));
            }
            branches.push(branch);
        }
        Self {
            shop,
            branches,
            customers: Vec::new(),
            cashiers,
            size,
            chance: StdRng::seed_from_u64(1),
        }
    }

    /// Returns how many.
    async fn enrol(&mut self, server: &Server, day: usize) -> usize {
        let numbers = self.customers.len()..self.size * (day + 1) / DAYS;
        let requests: Vec<String> =
            numbers.clone().map(|n| self.cashiers[n % 6].enrolment(n)).collect();
        if !requests.is_empty() {
            send(server, &requests, requests.len(), requests.len().min(CONNECTIONS));
            let query = format!(
                "select '/customers/' || customer_id from contacts where business_id = '{}' and phone >= '{}'",
                self.shop.id,
                nth_phone(numbers.start)
            );
            self.customers
                .extend(server.database.texts(&query).await.into_iter().map(|path| (path, 0)));
        }
        requests.len()
    }

    /// Most customers keep to one branch, and most full cards are redeemed at a later visit.
    fn visits(&mut self, count: usize) -> Vec<String> {
        let (mut requests, mut stamped) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let number = self.chance.random_range(0..self.customers.len());
            let branch = if self.chance.random_bool(0.8) {
                number % 3
            } else {
                self.chance.random_range(0..3)
            };
            let cashier = &self.cashiers[branch * 2 + self.chance.random_range(0..2)];
            let (path, stamps) = &mut self.customers[number];
            let action = if *stamps >= GOAL && self.chance.random_bool(0.5) {
                *stamps -= GOAL;
                "redemptions"
            } else {
                stamped.push(number);
                "stamps"
            };
            requests.push(cashier.request("POST", &format!("{path}/{action}"), "{}"));
        }
        for number in stamped {
            self.customers[number].1 += 1;
        }
        requests
    }

    /// Each is two events: a stamp, and its undo.
    async fn make_mistakes(&mut self, count: usize) {
        let numbers: Vec<usize> =
            (0..count).map(|_| self.chance.random_range(0..self.customers.len())).collect();
        let mistake = async |number: usize| {
            let path = &self.customers[number].0;
            self.shop.reverse(path, &self.shop.stamp(path, 1).await).await.expect_ok();
        };
        join_all(numbers.into_iter().map(mistake)).await;
    }
}

/// Leaves the clock in the evening of the last day.
pub async fn live_through(fleet: &Fleet, clock: &Clock, chains: &mut [Chain]) {
    for day in 0..DAYS {
        let opening = shop_time(OPENING) + TimeDelta::days(day as i64);
        clock.set_instant(opening);
        let mut requests = Vec::new();
        for chain in chains.iter_mut() {
            let todays_part = |total: usize| total * (day + 1) / DAYS - total * day / DAYS;
            let events = chain.size * EVENTS_A_CUSTOMER;
            let (enrolments, mistakes) =
                (chain.enrol(&fleet.server, day).await, todays_part(events / EVENTS_A_MISTAKE));
            chain.make_mistakes(mistakes).await;
            requests.extend(chain.visits(todays_part(events) - enrolments - 2 * mistakes));
        }
        serve(&fleet.server, clock, opening, &shuffled(requests));
    }
    fleet.catch_up().await;
}

fn serve(server: &Server, clock: &Clock, opening: DateTime<Utc>, requests: &[String]) {
    thread::scope(|scope| {
        let load =
            scope.spawn(|| send(server, requests, requests.len(), requests.len().min(CONNECTIONS)));
        let mut now = opening;
        while !load.is_finished() && now < opening + OPEN_HOURS {
            thread::sleep(TICK.0);
            now += TICK.1;
            clock.set_instant(now);
        }
    });
    clock.set_instant(opening + OPEN_HOURS + TICK.1);
}
