//! Rate limits on the routes that need no sign-in. They are per server, and never touch a till.

use std::{
    collections::HashMap,
    net::IpAddr,
    num::NonZeroU32,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use lealtad_service::Error;
use uuid::Uuid;

const PUBLIC_ENROLMENTS_PER_HOUR: u32 = 120;
const HOUR: Duration = Duration::from_secs(3600);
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
    /// When each business's hour began, and how many have enrolled in it.
    enrolments: Mutex<HashMap<Uuid, (Instant, u32)>>,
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
            enrolments: Mutex::default(),
        }
    }

    pub fn admit(&self, limit: Limit, network: IpAddr) -> Result<(), Error> {
        let limiter = &self.per_address[limit as usize];
        let outcome = if self.are_on { limiter.check_key(&network) } else { Ok(()) };
        outcome.map_err(|refusal| Error::RateLimited(refusal.wait_time_from(limiter.clock().now())))
    }

    /// Slows a stranger who would fill a business's plan with invented customers. A refused
    /// enrolment is not counted, or repeating one would close the door to everybody.
    pub async fn enrolment<T, E: From<Error>>(
        &self,
        business_id: Uuid,
        enrol: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        if let Some(&(began, count)) = self.enrolments().get(&business_id)
            && self.are_on
            && count >= PUBLIC_ENROLMENTS_PER_HOUR
        {
            return Err(Error::RateLimited(HOUR.saturating_sub(began.elapsed())).into());
        }
        let enrolled = enrol.await?;
        self.enrolments().entry(business_id).or_insert((Instant::now(), 0)).1 += 1;
        Ok(enrolled)
    }

    /// Runs until it is dropped.
    pub async fn forget_idle(&self) {
        loop {
            tokio::time::sleep(FORGET_INTERVAL).await;
            self.per_address.iter().for_each(RateLimiter::retain_recent);
            self.enrolments().retain(|_, (began, _)| began.elapsed() < HOUR);
        }
    }

    fn enrolments(&self) -> MutexGuard<'_, HashMap<Uuid, (Instant, u32)>> {
        self.enrolments.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn positive(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a limit is above zero")
}
