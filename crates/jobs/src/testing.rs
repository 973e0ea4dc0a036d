use std::time::Duration;

use lealtad_ids::BusinessId;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

pub fn business(number: u128) -> BusinessId {
    BusinessId(Uuid::from_u128(number))
}

/// Waits until `probe` holds. The limit only ends a test that has already failed.
pub async fn eventually(mut probe: impl AsyncFnMut() -> bool) {
    let holds = async {
        while !probe().await {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(Duration::from_secs(60), holds).await.expect("it comes to hold");
}
