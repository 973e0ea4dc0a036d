use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use rand::RngExt;

use super::{Run, patroni::Patroni, setting};
use crate::{faults::until_answered, support::*};

const RESUMES_WITHIN: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
enum Loss {
    PostgresCrashes,
    MachineGoesOff,
    /// It wakes after the promotion, still believing that it is the primary.
    MachineFreezes,
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "long: `make soak` runs it"]
async fn no_acknowledged_command_is_lost_or_doubled_when_the_primary_is() {
    let (failovers, commands) = (setting("FAILOVERS", 21), setting("COMMANDS", 200_000));
    let mut cluster = Patroni::start().await;
    let mut run = Run::start(&cluster.database(), 48).await;
    let witness = run.servers[0].shop().await;
    let card = witness.customer().await;
    let (mut slowest, mut other_faults) = (Duration::ZERO, 0);

    for round in 0..failovers {
        loop {
            run.more_commands().await;
            if run.acknowledged() as u64 >= commands * (round + 1) / (failovers + 1) {
                break;
            }
        }
        let primary = cluster.until_whole().await;
        cluster.make_lead_etcd(primary).await;
        run.set_off_errands().await;
        let loss =
            [Loss::MachineFreezes, Loss::PostgresCrashes, Loss::MachineGoesOff][round as usize % 3];
        let (machine, lost_at) = (&mut cluster.machines[primary], Instant::now());
        match loss {
            Loss::PostgresCrashes => machine.crash_postgres(),
            Loss::MachineGoesOff => machine.switch_off(),
            Loss::MachineFreezes => machine.signal(Signal::SIGSTOP),
        }
        cluster.until_promoted(primary).await;
        let promoted_at = Instant::now();
        if matches!(loss, Loss::MachineFreezes) {
            cluster.machines[primary].signal(Signal::SIGCONT);
        }
        join_all(run.trade.origins.iter().map(|origin| stamp_through(origin, &witness, &card)))
            .await;
        let (promotion, resumption) = (promoted_at - lost_at, promoted_at.elapsed());
        slowest = slowest.max(resumption);
        println!(
            "{loss:?}: promoted after {promotion:.1?}, and both servers stamped {resumption:.1?} later."
        );
        if matches!(loss, Loss::MachineGoesOff) {
            cluster.machines[primary].switch_on();
        }

        let primary = cluster.until_whole().await;
        for kind in 0..3 {
            run.more_commands().await;
            run.disturb_servers(kind).await;
        }
        other_faults += 3;
        if run.chance.random_bool(0.25) {
            let standby = cluster.synchronous_standby(primary).await;
            cluster.machines[standby].crash_postgres();
            other_faults += 1;
        }
    }
    while (run.acknowledged() as u64) < commands {
        run.more_commands().await;
    }
    assert_eq!(witness.stamps(&card).await as u64, 2 * failovers);
    run.finish(&format!("{failovers} failovers and {other_faults} other faults")).await;
    println!("Writes resumed at most {slowest:.1?} after a promotion.");
    assert!(slowest <= RESUMES_WITHIN);
}

async fn stamp_through(origin: &str, shop: &Shop, card: &str) {
    let owner = shop.owner.keyed(&rand::random::<u128>().to_string()).via(origin);
    until_answered(|| owner.clone(), &format!("{card}/stamps"), &json!({})).await.expect_ok();
}
