use nix::sys::signal::Signal;

use super::projected;
use crate::support::*;

#[tokio::test]
async fn projections_converge_on_a_server_that_got_no_hint() {
    let mut writer = Server::start().await;
    let (shop, bystander) = (writer.shop().await, writer.twin());
    let maria = shop.customer().await;
    shop.assert_verifies().await;

    let checkpoints = writer.database.hold("select from checkpoints for update").await;
    shop.stamp(&maria, 7).await;
    writer.process.end(Signal::SIGKILL);
    assert_eq!(writer.database.number("select total_stamps from admin_summaries").await, 0);
    drop(checkpoints);
    projected(&bystander, &shop, 7).await;
}

#[tokio::test]
async fn totals_stay_exact_when_a_projector_is_cut_off_in_mid_batch() {
    let server = Server::start().await;
    let (shop, twin) = (server.shop().await, server.twin());
    let maria = shop.customer().await;
    let (stamps, elsewhere) = (format!("{maria}/stamps"), shop.owner.via(&twin.process.origin));
    for round in 1..=3 {
        shop.assert_verifies().await;
        // The admin's totals are updated earlier in the batch than the cards are.
        let cards = server.database.hold("lock table customer_cards in exclusive mode").await;
        tokio::join!(shop.stamp(&maria, 1), elsewhere.post(&stamps, json!({}))).1.expect_ok();
        let projector = server.database.blocked("customer_cards").await;
        server.database.run(&format!("select pg_terminate_backend({projector})")).await;
        drop(cards);
        projected(&server, &shop, round * 2).await;
    }
    assert_eq!(shop.stamps(&maria).await, 6);
    shop.assert_verifies().await;
}
