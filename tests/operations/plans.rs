//! A plan is made once, and takes a promotion or a webhook to have about one row, as most do. A statement
//! for a few rows that is planned to read all of them makes a large one cost its square.

use std::fs;

use crate::support::*;

const CHECKED_SQL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.sqlx");

/// Some words of a statement, a table, and a column by which each reading of that table must go.
const KEYED: [(&str, &str, &str); 8] = [
    ("snapshots.ctid = ", "snapshots", "ctid"),
    ("update promotion_recipients r", "promotion_recipients", "ref"),
    ("select max(seen_at)", "promotion_recipients", "ref"),
    ("set warned_for", "push_subscriptions", "ref"),
    ("insert into push_subscriptions", "push_subscriptions", "ref"),
    ("update webhook_deliveries d", "webhook_deliveries d", "id"),
    ("webhook_id, id) = ($1, $2, $3)", "webhook_deliveries", "id"),
    ("with told as", "wallet_passes", "id"),
];

#[tokio::test]
async fn a_statement_for_a_few_rows_goes_to_them_by_their_key() {
    let server = Server::start().await;

    for (words, table, column) in KEYED {
        let mut scans = 0;
        for plan in plans_of(&server, words).await {
            let is_scan =
                |line: &str| line.contains("Scan") && line.contains(&format!(" on {table}"));
            for (number, _) in plan.iter().enumerate().filter(|(_, line)| is_scan(line)) {
                let condition = plan[number..].iter().find(|line| line.contains(" Cond: "));
                let is_keyed = condition.is_some_and(|it| it.contains(&format!("({column} ")));
                assert!(is_keyed, "{words}:\n{}", plan.join("\n"));
                scans += 1;
            }
        }
        assert!(scans > 0, "no statement with `{words}` reads {table}");
    }
}

#[tokio::test]
async fn a_stream_is_read_from_its_own_index_and_in_its_order() {
    let server = Server::start().await;
    let plans = plans_of(&server, "is_same_stream(").await;
    assert!(!plans.is_empty());
    for plan in plans {
        let mut scans = plan.iter().filter(|line| line.contains(" on events")).peekable();
        let is_indexed =
            scans.peek().is_some() && scans.all(|it| it.contains("using events_by_stream"));
        let is_keyed = plan
            .iter()
            .any(|line| line.contains("Index Cond: ") && line.contains("hashtextextended("));
        assert!(is_indexed && is_keyed, "{}", plan.join("\n"));
    }
}

/// Of the checked statements that have these words.
async fn plans_of(server: &Server, words: &str) -> Vec<Vec<String>> {
    let mut plans = Vec::new();
    for file in fs::read_dir(CHECKED_SQL).unwrap() {
        let statement: Value =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let query = text(&statement["query"]);
        if query.contains(words) {
            let parameters = statement["describe"]["parameters"]["Left"].as_array().unwrap().len();
            plans.push(server.database.plan(&query, parameters).await);
        }
    }
    plans
}
