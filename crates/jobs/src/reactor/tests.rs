use async_trait::async_trait;
use lealtad_eventlog::{Actor, Append, Draft};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::*;
use crate::{Failure, Job, Progress, testing::*};

/// Events here are numbers. It thanks for the even ones.
struct ThankForEven;

#[derive(Serialize, Deserialize)]
struct Thank(i64);

impl Reactor<i64> for ThankForEven {
    const NAME: &str = "thank_for_even";
    const FOLLOWS: Logs = Logs::OfBusinesses;

    type Job = Thank;

    fn react(decoded: &Decoded<i64>) -> Vec<Thank> {
        assert_ne!(decoded.event, 13, "it panics at this one");
        if decoded.event % 2 == 0 { vec![Thank(decoded.event)] } else { vec![] }
    }
}

#[async_trait]
impl Job for Thank {
    const KIND: &str = "thank";

    type Needs = ();

    async fn run(&self, _: BusinessId, (): &()) -> Result<Progress, Failure> {
        Ok(Progress::Done)
    }
}

async fn append(
    log: &EventLog,
    business_id: BusinessId,
    events: impl IntoIterator<Item = impl Into<Value>>,
) {
    let mut append = Append::begin(log).await.unwrap();
    if !append.lock(business_id).await.unwrap() {
        append.create(business_id).await.unwrap();
    }
    for data in events {
        let draft =
            Draft { stream: "numbers".into(), event_type: "Said", version: 1, data: data.into() };
        append.push(business_id, &Actor { id: None, kind: "test".into() }, draft);
    }
    append.commit().await.unwrap();
}

async fn server(log: &EventLog) -> Reactors<i64> {
    server_reading(log, |recorded| recorded.data.get().parse().map_err(|_| "no number".to_owned()))
        .await
}

async fn server_reading(
    log: &EventLog,
    decode: fn(&Recorded) -> Result<i64, String>,
) -> Reactors<i64> {
    let mut reactors = Reactors::new(log.clone(), Queue::new(log.pool().clone()).into(), decode);
    reactors.add::<ThankForEven>().await.unwrap();
    reactors
}

async fn thanked(log: &EventLog) -> Vec<i64> {
    sqlx::query_scalar("select payload::bigint from jobs order by 1")
        .fetch_all(log.pool())
        .await
        .unwrap()
}

async fn new_log() -> EventLog {
    EventLog::new(lealtad_testbed::pool().await)
}

#[tokio::test]
async fn a_new_reactor_starts_from_now_and_a_restarted_one_from_where_it_was() {
    let log = new_log().await;
    append(&log, business(1), [2]).await;
    drop(server(&log).await);

    append(&log, business(1), [3, 4]).await;
    append(&log, business(2), [6]).await;
    append(&log, BusinessId::PLATFORM, [8]).await;
    for _restart in 0..2 {
        server(&log).await.sweep().await.unwrap();
        assert_eq!(thanked(&log).await, [4, 6]);
    }
}

#[tokio::test]
async fn two_servers_react_once_to_each_event_of_a_backlog_longer_than_a_round() {
    let log = new_log().await;
    let (one, other) = (server(&log).await, server(&log).await);
    let numbers: Vec<i64> = (10..10 + 3 * ROUND_EVENTS_MAX).map(|half| half * 2).collect();
    for (owner, numbers) in (1..).zip(numbers.chunks(2500)) {
        append(&log, business(owner), numbers.to_vec()).await;
    }
    tokio::try_join!(one.sweep(), other.sweep()).unwrap();
    assert_eq!(thanked(&log).await, numbers);
    assert_eq!(one.status().await.unwrap()[0].events_behind, 0);
}

#[tokio::test]
async fn a_running_reactor_follows_appends() {
    let log = new_log().await;
    let reactors = server(&log).await;
    tokio::spawn(async move { reactors.run().await });
    for (number, expected) in [(2, &[2][..]), (4, &[2, 4])] {
        append(&log, business(1), [number]).await;
        eventually(async || thanked(&log).await == expected).await;
    }
}

#[tokio::test]
async fn a_logs_jobs_and_checkpoint_commit_together_and_its_failure_stops_no_other() {
    let log = new_log().await;
    let reactors = server(&log).await;
    append(&log, business(1), [2]).await;
    append(&log, business(2), [3, 4]).await;
    let run = async |statement| sqlx::raw_sql(statement).execute(log.pool()).await.unwrap();
    run("alter table reactor_checkpoints add constraint stuck check (position <> 1)").await;
    reactors.sweep().await.unwrap();
    assert_eq!(thanked(&log).await, [4]);
    assert_eq!(reactors.status().await.unwrap()[0].logs_paused, 1);

    run("alter table reactor_checkpoints drop constraint stuck").await;
    reactors.sweep().await.unwrap();
    assert_eq!(thanked(&log).await, [2, 4]);
    assert_eq!(reactors.status().await.unwrap()[0].logs_paused, 0);
}

#[tokio::test]
async fn an_event_that_it_cannot_take_pauses_that_log_alone_until_it_can() {
    let log = new_log().await;
    let reactors = server(&log).await;
    append(&log, business(1), [json!(2), json!("four"), json!(6)]).await;
    append(&log, business(2), vec![13; ROUND_EVENTS_MAX as usize + 1]).await;
    append(&log, business(3), [8]).await;
    reactors.sweep().await.unwrap();
    assert_eq!(thanked(&log).await, [2, 8]);
    let paused = PausedReactor::list(log.pool()).await.unwrap().into_iter();
    assert_eq!(
        paused.map(|paused| paused.reason).collect::<Vec<_>>(),
        ["event 2 cannot be read: no number", "reacting to event 1 panicked"]
    );

    let mended = server_reading(&log, |recorded| match recorded.data.get() {
        "13" => Ok(1),
        other => Ok(other.parse().unwrap_or(4)),
    });
    mended.await.sweep().await.unwrap();
    assert_eq!(thanked(&log).await, [2, 4, 6, 8]);
    let idle = ReactorStatus { reactor: ThankForEven::NAME, events_behind: 0, logs_paused: 0 };
    assert_eq!(reactors.status().await.unwrap(), [idle]);
}

/// Thanks for the numbers that the table `wanted` holds.
struct ThankForWanted;

#[async_trait]
impl Notifier<i64> for ThankForWanted {
    const NAME: &str = "thank_for_wanted";

    type News = i64;
    type Job = Thank;

    fn news_in(decoded: &Decoded<i64>) -> Option<i64> {
        Some(decoded.event)
    }

    async fn address(
        connection: &mut Connection,
        _: BusinessId,
        news: Vec<i64>,
    ) -> sqlx::Result<Vec<Thank>> {
        let wanted =
            sqlx::query_scalar("select number from wanted where number = any($1)").bind(news);
        Ok(wanted.fetch_all(connection).await?.into_iter().map(Thank).collect())
    }
}

#[tokio::test]
async fn a_notifier_follows_only_the_logs_that_started_it_and_from_where_they_first_did() {
    let log = new_log().await;
    let wanted = "create table wanted as select unnest('{1, 3, 5, 9}'::bigint[]) as number";
    sqlx::query(wanted).execute(log.pool()).await.unwrap();
    let mut reactors = server(&log).await;
    reactors.add_notifier::<ThankForWanted>();
    append(&log, business(1), [1, 3, 5, 7]).await;
    append(&log, business(2), [9]).await;
    reactors.sweep().await.unwrap();
    assert_eq!(
        (thanked(&log).await.len(), reactors.status().await.unwrap()[1].events_behind),
        (0, 0)
    );

    for position in [1, 2] {
        let mut connection = log.pool().acquire().await.unwrap();
        start_notifying::<i64, ThankForWanted>(&mut connection, business(1), position)
            .await
            .unwrap();
    }
    reactors.sweep().await.unwrap();
    assert_eq!(thanked(&log).await, [3, 5]);
}
