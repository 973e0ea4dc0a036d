//! Three machines with etcd, Patroni and PostgreSQL, behind HAProxy. They run the files of
//! `packaging/cluster`, each on a loopback address of its own.

use std::{
    fs::{self, File},
    process::Command,
    time::{Duration, Instant},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use crate::support::*;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packaging/cluster");
/// A former primary is recovered and rewound before it follows again.
const RECOVERY_PATIENCE: Duration = Duration::from_secs(240);

pub struct Patroni {
    _haproxy: Started,
    pub machines: Vec<Machine>,
    port: u16,
    _dir: TempDir,
}

pub struct Machine {
    patroni: Option<Started>,
    etcd: Option<Started>,
    address: String,
    network: String,
    dir: TempDir,
}

impl Patroni {
    pub async fn start() -> Self {
        let network = format!("127.{}.{}.", rand::random_range(1..255), rand::random::<u8>());
        let machines = (1..=3).map(|number| Machine::new(&network, number)).collect();
        let (dir, port) = (scratch(), free_port());
        let settings = template("haproxy.cfg", &network).replace(":5000", &format!(":{port}"));
        fs::write(dir.path().join("haproxy.cfg"), settings).unwrap();
        let mut haproxy = unprivileged(&in_sbin("haproxy"), dir.path());
        let haproxy =
            Started(haproxy.args(["-q", "-f", "haproxy.cfg"]).spawn().unwrap(), Signal::SIGTERM);
        let cluster = Self { _haproxy: haproxy, machines, port, _dir: dir };

        cluster.until_whole().await;
        let superuser = cluster.through_haproxy("postgres:SUPERUSER_PASSWORD", "postgres");
        eventually("HAProxy leads to it", async || superuser.try_run("").await.is_ok()).await;
        superuser.run("create role lealtad login password 'secret'").await;
        superuser.run("create database lealtad owner lealtad").await;
        cluster
    }

    pub fn database(&self) -> Database {
        self.through_haproxy("lealtad:secret", "lealtad")
    }

    /// Waits for one primary with two standbys, of which one is synchronous. Returns the primary.
    pub async fn until_whole(&self) -> usize {
        let has_standbys =
            "(select count(*) = 2 and bool_or(sync_state = 'sync') from pg_stat_replication
                             where state = 'streaming')";
        let primary = self.first_that(has_standbys, None).await;
        // Patroni promotes only the standby that it has recorded as the synchronous one.
        let api =
            Client::new(&format!("http://{}:8008", self.machines[primary].address)).outside_api();
        eventually("Patroni knows its standby", async || {
            api.get("/cluster").await.text.contains("sync_standby")
        })
        .await;
        primary
    }

    pub async fn until_promoted(&self, former: usize) {
        self.first_that("not pg_is_in_recovery()", Some(former)).await;
    }

    /// So that losing this machine loses both leaders at once, which is the worst case.
    pub async fn make_lead_etcd(&self, place: usize) {
        let etcd = |machine: &Machine| {
            Client::new(&format!("http://{}:2379/v3/maintenance", machine.address)).outside_api()
        };
        eventually("it leads etcd", async || {
            let Ok(status) = etcd(&self.machines[place]).try_send("POST", "/status", "{}").await
            else {
                return false;
            };
            let own = &status.body["header"]["member_id"];
            for machine in &self.machines {
                etcd(machine)
                    .try_send(
                        "POST",
                        "/transfer-leadership",
                        json!({ "targetID": own }).to_string(),
                    )
                    .await
                    .ok();
            }
            own.is_string() && status.body["leader"] == *own
        })
        .await;
    }

    pub async fn synchronous_standby(&self, primary: usize) -> usize {
        let query = "select application_name from pg_stat_replication where sync_state = 'sync'";
        let name = self.machines[primary].database().texts(query).await.remove(0);
        self.machines.iter().position(|machine| machine.address == name).unwrap()
    }

    async fn first_that(&self, condition: &str, except: Option<usize>) -> usize {
        let deadline = Instant::now() + RECOVERY_PATIENCE;
        let check = format!("select 1 / coalesce({condition}, false)::int");
        loop {
            for (place, machine) in
                self.machines.iter().enumerate().filter(|&(place, _)| Some(place) != except)
            {
                if let Ok(Ok(())) =
                    timeout(Duration::from_secs(2), machine.database().try_run(&check)).await
                {
                    return place;
                }
            }
            assert!(Instant::now() < deadline, "no machine came to `{condition}`");
            sleep(Duration::from_millis(200)).await;
        }
    }

    fn through_haproxy(&self, credentials: &str, name: &str) -> Database {
        Database::at(format!("postgres://{credentials}@127.0.0.1:{}/{name}", self.port))
    }
}

impl Machine {
    fn new(network: &str, number: u8) -> Self {
        let (address, network) = (format!("{network}{number}"), network.to_owned());
        let mut machine = Self { patroni: None, etcd: None, address, network, dir: scratch() };
        let programs = postgres_program("initdb");
        let settings = (machine.template("patroni.yml"))
            .replace("/usr/lib/postgresql/15/bin", programs.trim_end_matches("initdb"));
        fs::write(machine.dir.path().join("patroni.yml"), settings).unwrap();
        machine.switch_on();
        machine
    }

    pub fn switch_on(&mut self) {
        let (settings, mut etcd) = (self.template("etcd.env"), self.program("etcd"));
        etcd.envs(settings.lines().filter_map(|line| line.split_once('=')));
        self.etcd = Some(Started(etcd.spawn().unwrap(), Signal::SIGKILL));
        self.patroni = Some(Started(
            self.program("patroni").arg("patroni.yml").spawn().unwrap(),
            Signal::SIGKILL,
        ));
    }

    /// Nothing gets to say goodbye, as in a power cut.
    pub fn switch_off(&mut self) {
        self.signal(Signal::SIGKILL);
        (self.patroni, self.etcd) = (None, None);
    }

    pub fn signal(&self, signal: Signal) {
        let own = [&self.patroni, &self.etcd].into_iter().flatten();
        let processes = own.map(|started| started.0.id() as i32).chain(self.postmaster());
        processes.for_each(|process| signal_with_children(process, signal));
    }

    pub fn crash_postgres(&self) {
        signal_with_children(self.postmaster().unwrap(), Signal::SIGKILL);
    }

    /// The record outlives a crash, so the process is taken only if it still works in this folder.
    fn postmaster(&self) -> Option<i32> {
        let data = self.dir.path().join("postgresql-lealtad");
        let process =
            fs::read_to_string(data.join("postmaster.pid")).ok()?.lines().next()?.parse().ok()?;
        (fs::read_link(format!("/proc/{process}/cwd")).ok()? == data).then_some(process)
    }

    fn database(&self) -> Database {
        Database::at(format!("postgres://postgres:SUPERUSER_PASSWORD@{}/postgres", self.address))
    }

    fn program(&self, name: &str) -> Command {
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.dir.path().join(format!("{name}.log")))
            .unwrap();
        let mut program = unprivileged(name, self.dir.path());
        program.stdout(log.try_clone().unwrap()).stderr(log);
        program
    }

    fn template(&self, name: &str) -> String {
        let home = self.dir.path().display();
        (template(name, &self.network).replace("THIS_ADDRESS", &self.address))
            .replace("/var/lib/postgresql/", &format!("{home}/postgresql-"))
            .replace("/var/lib/etcd/", &format!("{home}/etcd-"))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.switch_off();
        if std::thread::panicking() {
            let log = fs::read_to_string(self.dir.path().join("patroni.log")).unwrap();
            eprintln!(
                "The last words of {}: {:#?}",
                self.address,
                log.lines()
                    .rev()
                    .filter(|line| !line.contains("division by zero"))
                    .take(15)
                    .collect::<Vec<_>>()
            );
        }
    }
}

fn template(name: &str, network: &str) -> String {
    let text = fs::read_to_string(format!("{FILES}/{name}")).unwrap();
    text.replace("10.0.0.0/24", "127.0.0.0/8").replace("10.0.0.", network)
}

fn signal_with_children(process: i32, signal: Signal) {
    let children =
        fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    kill(Pid::from_raw(process), signal).ok();
    for child in children.split_whitespace() {
        kill(Pid::from_raw(child.parse().unwrap()), signal).ok();
    }
}
