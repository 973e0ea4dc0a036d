use std::{fs, path::Path, time::SystemTime};

use crate::support::{process::run, *};

#[tokio::test]
async fn a_daily_backup_that_is_cut_off_is_taken_again_before_any_is_removed() {
    let (server, folder) = (Server::start().await, scratch());
    let old = folder.path().join("lealtad-old.dump");
    fs::File::create(&old).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let mut daily = command(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packaging/daily-backup"));
    let programs = Path::new(BINARY).parent().unwrap().display();
    daily.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    daily.env("DATABASE_URL", &server.database.url).env("LEALTAD_BACKUP_DIR", folder.path());

    let in_the_way = server.database.hold("lock table page_views").await;
    let cut_off = async {
        let backup = server.database.blocked("LOCK TABLE").await;
        server.database.run(&format!("select pg_terminate_backend({backup}, 5000)")).await;
        assert!(old.exists());
        drop(in_the_way);
    };
    let (outcome, ()) = tokio::join!(run(daily.env("LEALTAD_BACKUP_RETRY_SECONDS", "1")), cut_off);
    assert!(outcome.stderr.contains("no backup was made") && outcome.expect_ok().contains("Saved"));
    assert_eq!((old.exists(), fs::read_dir(folder.path()).unwrap().count()), (false, 1));
}
