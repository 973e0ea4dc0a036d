//! A dashboard or an alert that was written for the release must go on working.

use crate::support::*;

/// A line for each series: its name, then its labels.
const RELEASED: &str = include_str!("../fixtures/released/metrics.txt");

#[tokio::test]
async fn every_released_metric_is_served_with_its_labels() {
    let server = Server::with(&["--metrics-listen", "127.0.0.1:0"]).await;
    let shop = server.shop().await;
    shop.stamp(&shop.customer().await, 1).await;
    shop.assert_verifies().await;
    assert_eq!(missing_from(&server.metrics().await, RELEASED), [""; 0]);
}

#[test]
fn a_metric_or_a_label_that_goes_is_caught() {
    let released = "up\nlag projection\n";
    for (scrape, missing) in [
        ("up 1\nlag{shard=\"1\",projection=\"cards\"} 0", vec![]),
        ("# TYPE up gauge\nuptime 1\nlag{projection=\"cards\"} 0", vec!["up"]),
        ("up 1\nlag{old_projection=\"cards\"} 0", vec!["lag projection"]),
    ] {
        assert_eq!(missing_from(scrape, released), missing);
    }
}

fn missing_from<'a>(scrape: &str, released: &'a str) -> Vec<&'a str> {
    let is_served = |series: &str| scrape.lines().any(|sample| is_sample_of(series, sample));
    released.lines().filter(|series| !is_served(series)).collect()
}

fn is_sample_of(series: &str, sample: &str) -> bool {
    let mut words = series.split(' ');
    let has_label =
        |label| ['{', ','].iter().any(|mark| sample.contains(&format!("{mark}{label}=")));
    sample.split(['{', ' ']).next() == words.next() && words.all(has_label)
}
