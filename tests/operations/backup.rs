use std::{fs, os::unix::fs::PermissionsExt};

use crate::support::*;

#[tokio::test]
async fn a_backup_taken_under_load_restores_into_a_new_cluster_verifies_and_takes_new_stamps() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, file) = (shop.customer().await, server.file("backup"));
    shop.stamp(&maria, 5).await;
    let till = async || loop {
        shop.stamp(&maria, 1).await;
    };
    let arguments = ["backup", &file];
    tokio::select! {
        _ = join_all((0..4).map(|_| till())) => unreachable!(),
        outcome = server.cli(&arguments) => outcome.expect_ok(),
    };
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    let dir = scratch();
    let storage = ["--data-dir", dir.path().to_str().unwrap()];
    lealtad(&[&["restore", &file], &storage[..]].concat()).await.expect_ok();
    lealtad(&[&["audit", "verify"], &storage[..]].concat()).await.expect_ok();
    let restored = Process::serve(dir.path(), &[]);
    let owner = shop.owner.via(&restored.origin);
    let before = owner.get(&maria).await.expect_ok()["stamps"].as_i64().unwrap();
    assert!((5..=shop.stamps(&maria).await).contains(&before));
    owner.post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
    assert_eq!(owner.get(&maria).await.expect_ok()["stamps"], before + 1);
    assert_eq!(owner.post("/verifications", json!({})).await.expect_ok()["ok"], true);
}

#[tokio::test]
async fn a_backup_keeps_the_logo() {
    let server = Server::start().await;
    let business =
        server.shop().await.owner.send("PUT", "/logo", pictures::png()).await.expect_ok();
    let (url, file) = (text(&business["cardSettings"]["uploadedLogoUrl"]), server.file("backup"));
    server.cli(&["backup", &file]).await.expect_ok();

    let target = Database::create().await;
    lealtad(&["restore", &file, "--database-url", &target.url]).await.expect_ok();
    let restored = Server::on(&target, &[]);
    let logo = restored.visitor.outside_api().get(&url).await;
    let original = server.visitor.outside_api().get(&url).await;
    assert_eq!((logo.status, logo.bytes), (200, original.bytes));
}

#[tokio::test]
async fn a_failed_restore_leaves_the_target_empty_and_a_full_one_alone() {
    let server = Server::start().await;
    server.shop().await.customer().await;
    let (file, damaged) = (server.file("backup"), server.file("damaged"));
    server.cli(&["backup", &file]).await.expect_ok();
    server.cli(&["restore", &file]).await.fails_with("not empty");

    let target = Database::create().await;
    let restore =
        async |file: &str| lealtad(&["restore", file, "--database-url", &target.url]).await;
    let bytes = fs::read(&file).unwrap();
    for kept in [0, 100, bytes.len() / 2, bytes.len() - 300, bytes.len() - 10] {
        fs::write(&damaged, &bytes[..kept]).unwrap();
        restore(&damaged).await.fails_with("nothing was restored");
        assert_eq!(target.dump().await, "");
    }
    restore(&server.file("missing")).await.fails_with("cannot be read");
    lealtad(&["backup", &file, "--database-url", &target.url]).await.fails_with("empty");
    restore(&file).await.expect_ok();
    assert!(target.dump().await.contains("María Gómez"));
}

/// One that is missed would stay out of backups, and out of a business's purge.
#[tokio::test]
async fn everything_that_a_migration_creates_is_known_as_ours() {
    let server = Server::start().await;
    let names = lealtad_service::schema::own_names().join(",");
    let strangers = format!(
        "select count(*) from (
             select relname, relnamespace from pg_class where relkind in ('r', 'p', 'v', 'm')
             union all select proname, pronamespace from pg_proc) created
         where relnamespace = current_schema()::regnamespace and relname <> all('{{{names}}}')"
    );
    assert_eq!(server.database.number(&strangers).await, 0);
}
