//! Rate limits on the routes that need no sign-in. They are per server, and never touch a till.

use std::{hash::Hash, net::IpAddr, num::NonZeroU32, time::Duration};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use lealtad_service::Error;
use uuid::Uuid;

const PUBLIC_ENROLMENTS_PER_HOUR: u32 = 120;
const FORGET_INTERVAL: Duration = Duration::from_secs(60);

/// Each is counted apart, per address, with a burst that lets a full café share one Wi-Fi.
#[derive(Clone, Copy)]
pub enum Limit {
    /// Sign-in, registration, reset and invitations.
    Credentials,
    /// Whatever takes a phone number, and so could be used to try many.
    Lookup,
    /// A business's page, a card by its id, a vote.
    Public,
    PageView,
}

pub struct Limits {
    pub are_on: bool,
    per_address: [DefaultKeyedRateLimiter<IpAddr>; 4],
    enrolments: DefaultKeyedRateLimiter<Uuid>,
}

impl Limit {
    const ALL: [Self; 4] = [Self::Credentials, Self::Lookup, Self::Public, Self::PageView];

    fn quota(self) -> Quota {
        let (at_once, per_minute) = match self {
            Self::Credentials => (30, 10),
            Self::Lookup => (100, 60),
            Self::Public | Self::PageView => (300, 240),
        };
        Quota::per_minute(positive(per_minute)).allow_burst(positive(at_once))
    }
}

impl Limits {
    pub fn new(are_on: bool) -> Self {
        Self {
            are_on,
            per_address: Limit::ALL.map(|limit| RateLimiter::keyed(limit.quota())),
            enrolments: RateLimiter::keyed(Quota::per_hour(positive(PUBLIC_ENROLMENTS_PER_HOUR))),
        }
    }

    pub fn admit(&self, limit: Limit, network: IpAddr) -> Result<(), Error> {
        self.check(&self.per_address[limit as usize], network)
    }

    /// Slows a stranger who would fill a business's plan with invented customers.
    pub fn admit_enrolment(&self, business_id: Uuid) -> Result<(), Error> {
        self.check(&self.enrolments, business_id)
    }

    /// Runs until it is dropped.
    pub async fn forget_idle(&self) {
        loop {
            tokio::time::sleep(FORGET_INTERVAL).await;
            self.per_address.iter().for_each(RateLimiter::retain_recent);
            self.enrolments.retain_recent();
        }
    }

    fn check<Key: Clone + Eq + Hash>(
        &self,
        limiter: &DefaultKeyedRateLimiter<Key>,
        key: Key,
    ) -> Result<(), Error> {
        if !self.are_on {
            return Ok(());
        }
        let outcome = limiter.check_key(&key);
        outcome.map_err(|refusal| Error::RateLimited(refusal.wait_time_from(limiter.clock().now())))
    }
}

fn positive(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a limit is above zero")
}
