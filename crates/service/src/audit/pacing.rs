//! Folding a page takes many milliseconds, during which its thread would serve no stamp.

const EVENTS_PER_STRETCH: i64 = 64;

/// Called for each event of a long fold.
pub async fn give_way(position: i64) {
    if position % EVENTS_PER_STRETCH == 0 {
        tokio::task::yield_now().await;
    }
}
