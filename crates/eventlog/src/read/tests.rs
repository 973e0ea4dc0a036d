use chrono::{DateTime, Utc};
use lealtad_ids::BusinessId;
use uuid::Uuid;

use super::*;
use crate::{Actor, Append, Draft, EventLog};

const BAKERY: BusinessId = BusinessId(Uuid::from_u128(1));
const CAFE: BusinessId = BusinessId(Uuid::from_u128(2));

/// Each has the events Opened, Visited and Visited.
async fn two_logs() -> EventLog {
    let log = EventLog::new(lealtad_testbed::pool().await);
    let mut append = Append::begin(&log).await.unwrap();
    for business_id in [BAKERY, CAFE] {
        append.create(business_id).await.unwrap();
        for event_type in ["Opened", "Visited", "Visited"] {
            let draft = Draft { stream: "door".into(), event_type, version: 1, data: 0.into() };
            append.push(business_id, &Actor { id: None, kind: "public".into() }, draft);
        }
    }
    append.commit().await.unwrap();
    log
}

fn places(events: Vec<Recorded>) -> Vec<(BusinessId, i64)> {
    column(&events, |event| (event.business_id, event.position))
}

#[tokio::test]
async fn each_log_is_read_after_its_own_position_under_one_limit() {
    let log = two_logs().await;
    let events = after_each(log.pool(), &[(BAKERY, 2), (CAFE, 0)], 3).await.unwrap();
    assert_eq!(places(events), [(BAKERY, 3), (CAFE, 1), (CAFE, 2)]);
}

/// The compiler cannot check the statements that a filter builds.
#[tokio::test]
async fn a_filter_lists_by_type_with_or_without_a_stream() {
    let log = two_logs().await;
    for stream in [None, Some("door".to_owned())] {
        let event_type = Some("Visited".to_owned());
        let filter = Filter { stream, event_type, newest_first: true, ..Filter::default() };
        let events = list(log.pool(), CAFE, &filter, 10).await.unwrap();
        assert_eq!(places(events), [(CAFE, 3), (CAFE, 2)]);
    }
}

#[tokio::test]
async fn a_time_that_was_tampered_with_reads_as_the_last_there_is() {
    let log = two_logs().await;
    let tampering = "
        set session_replication_role = replica;
        update events set at = 'infinity'; update logs set at = 'infinity'";
    sqlx::raw_sql(tampering).execute(log.pool()).await.unwrap();
    let times = [
        head(log.pool(), CAFE).await.unwrap().unwrap().at,
        heads(log.pool()).await.unwrap()[0].at,
        page(log.pool(), CAFE, 0, 1).await.unwrap()[0].at,
        after_each(log.pool(), &[(CAFE, 0)], 1).await.unwrap()[0].at,
        at_positions(log.pool(), CAFE, &[1]).await.unwrap()[0].at,
        list(log.pool(), CAFE, &Filter::default(), 1).await.unwrap()[0].at,
    ];
    assert_eq!(times, [DateTime::<Utc>::MAX_UTC; 6]);
}
