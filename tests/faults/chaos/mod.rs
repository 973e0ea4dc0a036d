//! Two servers on one database take every kind of command, and run jobs, while they and PostgreSQL are
//! killed. `make soak` runs both tests at length.

mod counter;
mod errands;
mod failover;
mod patroni;
mod tills;

use std::{
    env,
    sync::{Arc, atomic::Ordering},
};

use counter::Counter;
use errands::Errands;
use nix::sys::signal::{Signal, kill};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tills::Trade;
use tokio::task::{JoinHandle, block_in_place};

use crate::support::*;

const FIRST_MORNING: &str = "2090-01-02 10:00";
const COMMANDS_BETWEEN_FAULTS: usize = 100;
/// A shop holds 50 pending invitations.
const ERRAND_ROUNDS_MAX: u64 = 50;

struct Run {
    servers: [Server; 2],
    trade: Arc<Trade>,
    tills: Vec<JoinHandle<()>>,
    errands: Errands,
    clock: Clock,
    seed: u64,
    chance: StdRng,
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(format!("LEALTAD_SOAK_{name}")).map_or(default, |value| value.parse().unwrap())
}

impl Run {
    async fn start(database: &Database, tills: u64) -> Self {
        let (seed, clock) = (setting("SEED", 1), Clock::at(FIRST_MORNING));
        let flags =
            ["--allow-private-targets", "--default-plan", "Pro", "--clock-file", &clock.file()];
        let mut servers = [(); 2].map(|()| Server::facing_outside(database, &flags));
        servers[0].visitor = servers[0].visitor.keeping_connections();
        let trade = Arc::new(Trade {
            counters: join_all((0..3).map(|_| Counter::open(&servers[0]))).await,
            origins: servers.each_ref().map(|server| server.process.origin.clone()),
            acknowledged: 0.into(),
            is_over: false.into(),
        });
        let errands = Errands::prepare(&servers[0]).await;
        let tills =
            (0..tills).map(|till| tokio::spawn(trade.clone().till(seed * tills + till))).collect();
        Self { servers, trade, tills, errands, clock, seed, chance: StdRng::seed_from_u64(seed) }
    }

    fn acknowledged(&self) -> usize {
        self.trade.acknowledged.load(Ordering::Relaxed)
    }

    async fn more_commands(&self) {
        let target = self.acknowledged() + COMMANDS_BETWEEN_FAULTS;
        eventually("commands get through", async || self.acknowledged() >= target).await;
        assert!(!self.tills.iter().any(JoinHandle::is_finished), "a till has given up");
    }

    /// Once those of the round before are done.
    async fn set_off_errands(&mut self) {
        if self.errands.rounds == ERRAND_ROUNDS_MAX {
            return;
        }
        if self.errands.rounds > 0 {
            self.errands.assert_done(&self.servers).await;
        }
        self.errands.set_off(&self.trade, &self.clock).await;
    }

    /// One of three faults that leave PostgreSQL running.
    async fn disturb_servers(&mut self, kind: u64) {
        let server = &mut self.servers[self.chance.random_range(0..2)];
        match kind {
            0 => block_in_place(|| server.restart(Signal::SIGKILL)),
            1 => block_in_place(|| server.restart(Signal::SIGTERM)),
            _ => {
                let cut = "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'lealtad'";
                server.database.run(cut).await;
            }
        }
    }

    async fn finish(mut self, faults: &str) {
        self.more_commands().await;
        self.trade.is_over.store(true, Ordering::Relaxed);
        join_all(self.tills.drain(..)).await.into_iter().for_each(Result::unwrap);
        self.errands.assert_done(&self.servers).await;

        let mut webhooks = 0;
        block_in_place(|| self.servers[0].restart(Signal::SIGTERM));
        for counter in &self.trade.counters {
            webhooks += counter.assert_exact(&self.servers[0]).await;
        }
        self.errands.assert_exact(&self.servers[0]).await;
        self.servers[0].cli(&["audit", "verify"]).await.expect_ok();
        let (seed, commands, rounds) = (self.seed, self.acknowledged(), self.errands.rounds);
        println!(
            "Seed {seed}: {commands} commands, {webhooks} webhooks and {rounds} rounds of jobs through {faults}."
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_acknowledged_command_is_there_once_whatever_is_killed() {
    let (keeper, faults) = (Server::private(&[]), setting("FAULTS", 10));
    let mut run = Run::start(&keeper.database.sibling().await, 12).await;
    for fault in 0..faults {
        run.more_commands().await;
        if fault % 10 == 0 {
            run.set_off_errands().await;
        }
        let postmaster = keeper.database.postmaster().unwrap();
        // Each kind once, then at random.
        match if fault < 5 { fault } else { run.chance.random_range(0..5) } {
            3 => kill(postmaster, Signal::SIGKILL).unwrap(),
            4 => kill(postmaster, Signal::SIGQUIT).unwrap(),
            kind => run.disturb_servers(kind).await,
        }
    }
    run.finish(&format!("{faults} faults")).await;
}
