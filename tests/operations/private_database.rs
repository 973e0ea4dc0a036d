use std::{fs, os::unix::fs::MetadataExt};

use nix::sys::signal::Signal;

use crate::support::*;

#[track_caller]
fn assert_one_line(outcome: Outcome, remedy: &str) {
    assert_eq!(outcome.stderr.lines().count(), 1, "{outcome:?}");
    outcome.fails_with(remedy);
}

#[tokio::test]
async fn it_is_closed_to_others_and_stops_with_the_last_process_that_uses_it() {
    let mut server = Server::private(&[]);
    let home = fs::metadata(server.dir().join("postgres")).unwrap();
    assert_eq!(home.mode() & 0o777, 0o700);
    assert_ne!(home.uid(), 0);
    assert_eq!(
        server.database.number("select length(current_setting('listen_addresses'))").await,
        0
    );
    let shop = server.shop().await;

    server.cli(&["audit", "verify"]).await.expect_ok();
    assert!(server.database.postmaster().is_some());
    assert!(server.process.end(Signal::SIGINT).success());
    assert_eq!(server.database.postmaster(), None);
    assert!(server.cli(&["audit", "verify"]).await.expect_ok().contains(&shop.id));
    assert_eq!(server.database.postmaster(), None);
}

#[tokio::test]
async fn it_is_taken_over_after_a_kill_and_a_stale_process_id_does_not_stop_it() {
    let mut server = Server::private(&[]);
    let shop = server.shop().await;
    let postmaster = server.database.postmaster().unwrap();
    let record_path = server.dir().join("postgres/data/postmaster.pid");
    let record = fs::read_to_string(&record_path).unwrap();
    server.restart(Signal::SIGKILL);
    assert_eq!(server.database.postmaster(), Some(postmaster));

    server.process.end(Signal::SIGTERM);
    let inherited = record.replacen(&postmaster.to_string(), &std::process::id().to_string(), 1);
    fs::write(&record_path, inherited).unwrap();
    server.restart(Signal::SIGTERM);
    server.log_in(&shop.email, PASSWORD).await.expect_ok();
}

#[tokio::test]
async fn a_data_directory_may_have_spaces_and_accents_in_its_name() {
    let parent = scratch();
    let dir = parent.path().join("Mi café $1 & más+");
    let storage = ["--data-dir", dir.to_str().unwrap()];
    lealtad(&[&["admin", "invite"], &storage[..]].concat()).await.expect_ok();
    let file = parent.path().join("backup");
    lealtad(&[&["backup", file.to_str().unwrap()], &storage[..]].concat()).await.expect_ok();
}

#[tokio::test]
async fn each_failure_to_start_gives_a_one_line_remedy() {
    let server = Server::private(&[]);
    assert_one_line(
        server.cli(&["serve", "--listen", "127.0.0.1:0"]).await,
        "another `lealtad serve`",
    );

    let dir = scratch();
    let storage = ["--data-dir", dir.path().to_str().unwrap()];
    let run = async |arguments: &[&str]| lealtad(&[arguments, &storage].concat()).await;
    assert_one_line(
        run(&["serve", "--listen", server.process.address()]).await,
        "pass another address to --listen",
    );
    assert_one_line(run(&["audit", "verify"]).await, "there is no database");
    let nowhere = Database::private(dir.path()).url;
    assert_one_line(
        run(&["audit", "verify", "--database-url", &nowhere]).await,
        "check the database URL",
    );

    let mut without_programs = command(BINARY);
    without_programs.args(["serve", "--listen", "127.0.0.1:0"]).args(storage);
    let output = without_programs.env("LEALTAD_POSTGRES_BIN", dir.path()).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_one_line(
        Outcome { succeeded: output.status.success(), stdout: String::new(), stderr },
        "install PostgreSQL",
    );
}
