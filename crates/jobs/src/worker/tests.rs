use std::sync::Mutex;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;

use super::*;
use crate::{KindStatus, enqueue, testing::*};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Errand {
    Works,
    StallsFor(u64),
    TakesThreeSteps,
    FailsForNow,
    FailsForGood,
    Panics,
}

type Attempts = Arc<Mutex<Vec<(BusinessId, Errand)>>>;

#[async_trait]
impl Job for Errand {
    const KIND: &str = "errand";
    const RETRIED_FOR: Duration = Duration::from_hours(1);

    type Needs = Attempts;

    fn recipient_id(&self) -> Option<Uuid> {
        if let Self::StallsFor(recipient) = *self {
            Some(Uuid::from_u128(recipient.into()))
        } else {
            None
        }
    }

    async fn run(&self, business_id: BusinessId, attempts: &Attempts) -> Result<Progress, Failure> {
        attempts.lock().unwrap().push((business_id, *self));
        match self {
            Self::StallsFor(_) => std::future::pending().await,
            Self::TakesThreeSteps if attempts.lock().unwrap().len() < 3 => Ok(Progress::MoreToDo),
            Self::Works | Self::TakesThreeSteps => Ok(Progress::Done),
            Self::FailsForNow => Err(Failure::Passing("not yet".to_owned())),
            Self::FailsForGood => Err(Failure::Final("never".to_owned())),
            Self::Panics => panic!("as it should"),
        }
    }
}

struct Bench {
    queue: Arc<Queue>,
    attempts: Attempts,
}

async fn given(jobs: impl IntoIterator<Item = (u128, Errand)>) -> Bench {
    let bench = Bench {
        queue: Queue::new(lealtad_testbed::pool().await).into(),
        attempts: Attempts::default(),
    };
    bench.add(jobs).await;
    bench
}

impl Bench {
    async fn add(&self, jobs: impl IntoIterator<Item = (u128, Errand)>) {
        let mut connection = self.queue.pool.acquire().await.unwrap();
        for (owner, job) in jobs {
            enqueue(&mut connection, business(owner), &job).await.unwrap();
        }
        self.queue.wake();
    }

    fn start_worker(&self) -> JoinHandle<()> {
        let mut worker = Worker::new(self.queue.clone());
        worker.add::<Errand>(self.attempts.clone());
        tokio::spawn(async move { worker.run().await })
    }

    fn attempts(&self) -> Vec<(BusinessId, Errand)> {
        self.attempts.lock().unwrap().clone()
    }

    async fn run(&self, statement: &'static str) {
        sqlx::query(statement).execute(&self.queue.pool).await.unwrap();
        self.queue.wake();
    }

    async fn until(&self, holds: impl Fn(&[KindStatus]) -> bool) {
        eventually(async || holds(&self.queue.status().await.unwrap())).await;
    }
}

#[tokio::test]
async fn a_job_of_a_transaction_that_rolls_back_never_exists() {
    let bench = given([]).await;
    let mut transaction = bench.queue.pool.begin().await.unwrap();
    enqueue(&mut transaction, business(1), &Errand::Works).await.unwrap();
    drop(transaction);
    assert_eq!(bench.queue.status().await.unwrap(), []);
}

#[tokio::test]
async fn two_workers_share_the_jobs_and_run_each_once() {
    let bench = given((0..200).map(|owner| (owner, Errand::Works))).await;
    let _workers = [bench.start_worker(), bench.start_worker()];
    bench.until(<[_]>::is_empty).await;

    let mut owners: Vec<_> = bench.attempts().into_iter().map(|(owner, _)| owner).collect();
    owners.sort();
    assert_eq!(owners, (0..200).map(business).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_job_is_stepped_until_it_is_done() {
    let bench = given([(1, Errand::TakesThreeSteps)]).await;
    bench.start_worker();
    bench.until(<[_]>::is_empty).await;
    assert_eq!(bench.attempts().len(), 3);
}

#[tokio::test]
async fn a_stalled_recipient_holds_one_place_and_its_business_goes_on() {
    let bench =
        given([(1, Errand::StallsFor(9)); 100].into_iter().chain([(1, Errand::Works)])).await;
    bench.start_worker();
    bench.until(|status| status[0].waiting == 100).await;
    assert_eq!(
        bench.attempts(),
        [(business(1), Errand::StallsFor(9)), (business(1), Errand::Works)]
    );
}

#[tokio::test]
async fn a_business_whose_every_recipient_stalls_holds_only_its_share() {
    let bench = given((0..100).map(|recipient| (1, Errand::StallsFor(recipient)))).await;
    bench.start_worker();
    eventually(async || bench.attempts().len() >= PLACES_PER_BUSINESS).await;
    bench.add([(2, Errand::Works)]).await;
    bench.until(|status| status[0].waiting == 100).await;
    assert_eq!(bench.attempts().len(), PLACES_PER_BUSINESS + 1);
}

#[tokio::test]
async fn the_platform_goes_on_when_businesses_hold_all_their_places() {
    let bench = given((1..=100).map(|owner| (owner, Errand::StallsFor(owner as u64)))).await;
    bench.start_worker();
    eventually(async || bench.attempts().len() >= PLACES_OF_BUSINESSES).await;
    bench.add([(0, Errand::Works)]).await;
    bench.until(|status| status[0].waiting == 100).await;
    assert_eq!(bench.attempts().len(), PLACES_OF_BUSINESSES + 1);
}

#[tokio::test]
async fn a_newcomer_does_not_wait_behind_the_backlogs_of_others() {
    let backlogs = (1..=10).flat_map(|owner| [(owner, Errand::Works); 20]);
    let bench = given(backlogs.chain([(11, Errand::Works)])).await;
    bench.start_worker();
    bench.until(<[_]>::is_empty).await;
    assert_eq!(bench.attempts().iter().position(|&(owner, _)| owner == business(11)), Some(10));
}

#[tokio::test]
async fn a_failure_is_retried_until_its_time_is_up_and_then_stays_to_be_seen() {
    let bench =
        given([Errand::FailsForNow, Errand::Panics, Errand::FailsForGood].map(|job| (1, job)))
            .await;
    bench.start_worker();
    bench.until(|status| (status[0].retrying, status[0].failed) == (2, 1)).await;

    bench.run("update jobs set run_at = now(), failing_since = now() - interval '1 hour'").await;
    bench.until(|status| (status[0].waiting, status[0].failed) == (0, 3)).await;
    let troubled = bench.queue.troubled().await.unwrap();
    let mut errors: Vec<_> = troubled.iter().filter_map(|job| job.last_error.as_deref()).collect();
    errors.sort();
    assert_eq!(errors, ["it panicked", "never", "not yet"]);
    assert_eq!(bench.attempts().iter().filter(|(_, job)| *job == Errand::FailsForGood).count(), 1);

    bench.queue.discard_old_failures().await.unwrap();
    bench.until(|status| status[0].failed == 3).await;
    bench.run("update jobs set failed_at = now() - interval '31 days'").await;
    bench.queue.discard_old_failures().await.unwrap();
    assert_eq!(bench.queue.status().await.unwrap(), []);
}

#[tokio::test]
async fn a_job_that_cannot_be_read_fails_and_one_of_an_unknown_kind_waits() {
    let bench = given([(1, Errand::Works), (2, Errand::Works)]).await;
    bench.run("update jobs set kind = 'of_a_newer_server' where business_id::text like '%1'").await;
    bench.run("update jobs set payload = '7' where kind = 'errand'").await;
    bench.start_worker();
    bench.until(|status| status[0].failed == 1).await;
    assert_eq!(bench.queue.status().await.unwrap()[1].waiting, 1);
    assert_eq!(bench.attempts(), []);
}

#[tokio::test]
async fn a_slow_job_keeps_its_lease() {
    let bench = given([(1, Errand::StallsFor(9))]).await;
    bench.start_worker();
    eventually(async || !bench.attempts().is_empty()).await;
    bench.run("update jobs set run_at = 'epoch'").await;
    eventually(async || {
        let is_renewed = sqlx::query_scalar("select run_at > now() and attempts = 1 from jobs");
        is_renewed.fetch_one(&bench.queue.pool).await.unwrap()
    })
    .await;
}

#[tokio::test]
async fn a_server_that_lost_its_lease_settles_nothing() {
    let bench = given([(1, Errand::Works)]).await;
    let (pool, kinds) = (&bench.queue.pool, [Errand::KIND.to_owned()]);
    let vacancy = Vacancy {
        kinds: &kinds,
        is_for_businesses: true,
        full_businesses: vec![],
        busy_recipients: vec![],
    };
    let take = async || LeasedJob::take(pool, &vacancy, None).await.unwrap();
    let first = take().await.unwrap();
    assert!(take().await.is_none());

    bench.run("update jobs set run_at = now()").await;
    let second = take().await.unwrap();
    first.settle(pool, Err(Failure::Final("late".to_owned())), Duration::ZERO).await.unwrap();
    assert_eq!(bench.queue.status().await.unwrap()[0].failed, 0);
    second.settle(pool, Ok(Progress::Done), Duration::ZERO).await.unwrap();
    assert_eq!(bench.queue.status().await.unwrap(), []);
}
