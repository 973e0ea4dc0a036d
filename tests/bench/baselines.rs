//! What the same PostgreSQL does with no product around it.

use std::process::Command;

use crate::support::Database;

const SECONDS: &str = "5";

pub struct Baselines(Database);

impl Baselines {
    pub async fn prepare(database: Database) -> Self {
        let table =
            "create table cards as select id, 0 as stamps from generate_series(1, 100000) as id;
                     alter table cards add primary key (id)";
        database.run(table).await;
        database.run("vacuum analyze").await;
        for setting in ["fsync", "synchronous_commit"] {
            assert_eq!(database.texts(&format!("show {setting}")).await, ["on"]);
        }
        Self(database)
    }

    pub fn updates(&self) -> f64 {
        self.per_second("update cards set stamps = stamps + 1 where id = :id returning stamps")
    }

    pub fn selects(&self) -> f64 {
        self.per_second("select stamps from cards where id = :id")
    }

    fn per_second(&self, statement: &str) -> f64 {
        let script = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&script, format!("\\set id random(1, 100000)\n{statement};\n")).unwrap();
        let mut pgbench = Command::new("pgbench");
        pgbench
            .args(["-M", "prepared", "-c16", "-j2", "-n", "-T", SECONDS, "-f"])
            .arg(script.path());
        let output = String::from_utf8(pgbench.arg(&self.0.url).output().unwrap().stdout).unwrap();
        output.split("tps = ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    }
}
