use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use tokio::time::sleep;

const RESTART_AFTER: Duration = Duration::from_secs(1);

/// Keeps a background task running, whether it panics or ends. Runs until it is dropped.
pub async fn supervise<Task: Future<Output = ()>>(name: &'static str, start: impl Fn() -> Task) {
    loop {
        AssertUnwindSafe(start()).catch_unwind().await.ok();
        tracing::error!(task = name, "a background task stopped, and is started again");
        metrics::counter!("lealtad_task_restarts_total", "task" => name).increment(1);
        sleep(RESTART_AFTER).await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::watch;

    use super::*;

    #[tokio::test]
    async fn a_task_that_panics_or_ends_is_started_again() {
        let (starts, mut seen) = watch::channel(0);
        let task = async || {
            starts.send_modify(|count| *count += 1);
            assert_ne!(*starts.borrow(), 1, "the first run panics");
        };
        tokio::select! {
            () = supervise("test", task) => unreachable!(),
            third = seen.wait_for(|&count| count == 3) => assert!(third.is_ok()),
        }
    }
}
