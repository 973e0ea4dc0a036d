//! Someone else's PostgreSQL: a managed host, a pooler, TLS, and clients of another version.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

use nix::sys::signal::Signal;

use crate::support::{process::run, *};

async fn on(url: &str, arguments: &[&str]) -> Outcome {
    lealtad(&[arguments, &["--database-url", url]].concat()).await
}

/// As providers hand one over: with things of theirs in it, and our tables granted to their API.
async fn managed(cluster: &Cluster, name: &str) -> Database {
    cluster.database().run(&format!("create database {name}")).await;
    let as_host = Database::at(cluster.url("host", name));
    as_host
        .run(
            "create extension pg_trgm;
             create schema auth; create table auth.users as select 1 as id;
             create table public.host_notes as select 1 as id;
             create function public.host_function() returns int language sql as 'select 1';
             grant create on schema public to shop;
             alter default privileges for role shop in schema public grant all on tables to api;",
        )
        .await;
    Database::at(cluster.url("shop", name))
}

#[tokio::test]
async fn on_a_managed_host_only_our_objects_are_saved_and_only_our_role_reads_them() {
    let cluster = Cluster::start().await;
    cluster.database().run("create role shop login; create role api login").await;
    let (first, second) = (managed(&cluster, "first").await, managed(&cluster, "second").await);
    let server = Server::on(&first, &[]);
    server.shop().await.customer().await;
    let file = server.file("backup");
    assert!(
        server
            .cli(&["backup", &file])
            .await
            .expect_ok()
            .contains("the database `first` at 127.0.0.1")
    );
    assert!(
        on(&second.url, &["restore", &file]).await.expect_ok().contains("the database `second`")
    );

    for name in ["first", "second"] {
        for table in ["installation", "accounts", "contacts"] {
            let refusal =
                Database::at(cluster.url("api", name)).try_run(&format!("table {table}")).await;
            assert!(refusal.unwrap_err().to_string().contains("permission denied"));
        }
    }
    on(&second.url, &["audit", "verify"]).await.expect_ok();
    let objects = "select format('%s %s', kind, name) from (
                       select 'relation', relname::text from pg_class where relowner = 'shop'::regrole and relname !~ '^pg_toast'
                       union all select 'constraint', conname from pg_constraint where connamespace = 'public'::regnamespace
                       union all select 'function', proname from pg_proc where proowner = 'shop'::regrole
                       union all select 'trigger', tgname from pg_trigger where not tgisinternal) found (kind, name) order by 1";
    assert_eq!(second.texts(objects).await, first.texts(objects).await);
}

#[tokio::test]
async fn each_unfit_database_or_url_names_its_remedy() {
    let cluster = Cluster::start().await;
    cluster.database().run("create role shop login").await;
    let standby = cluster.standby().await;
    for (url, remedy) in [
        (cluster.url("shop", "postgres"), "GRANT USAGE, CREATE ON SCHEMA public TO shop"),
        (standby.url("host", "postgres"), "name the primary"),
        (cluster.url("shop:se/creto", "postgres"), "%2F"),
        (cluster.url("shop:se#creto", "postgres"), "%23"),
        (cluster.url("shop:12/creto", "postgres"), "%2F"),
    ] {
        let outcome = on(&url, &["serve", "--listen", "127.0.0.1:0"]).await;
        assert!(
            outcome.stderr.lines().count() == 1 && !outcome.stderr.contains("creto"),
            "{outcome:?}"
        );
        outcome.fails_with(remedy);
    }
}

#[tokio::test]
async fn pgbouncer_works_in_session_mode_and_is_named_in_transaction_mode() {
    let cluster = Cluster::start().await;
    let (dir, port) = (scratch(), free_port());
    let target = format!("host=127.0.0.1 port={} user=host dbname=postgres", cluster.port);
    let settings = format!(
        "[databases]\nsession = {target} pool_mode=session\ntransaction = {target} pool_mode=transaction\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    );
    fs::write(dir.path().join("pgbouncer.ini"), settings).unwrap();
    let mut pgbouncer = unprivileged(&in_sbin("pgbouncer"), dir.path());
    let _pgbouncer = Started(
        pgbouncer.arg("pgbouncer.ini").stderr(Stdio::null()).spawn().unwrap(),
        Signal::SIGKILL,
    );
    listening(port).await;
    let url = |mode: &str| format!("postgres://host@127.0.0.1:{port}/{mode}");

    let server = Server::on(&Database::at(url("session")), &[]);
    let shop = server.shop().await;
    let maria = shop.customer().await;
    join_all((0..20).map(|_| shop.stamp(&maria, 1))).await;
    assert_eq!(shop.stamps(&maria).await, 20);
    shop.assert_verifies().await;
    server.visitor.outside_api().get("/readyz").await.expect_ok();
    server.cli(&["backup", &server.file("backup")]).await.expect_ok();
    for _ in 0..3 {
        on(&url("transaction"), &["serve", "--listen", "127.0.0.1:0"])
            .await
            .fails_with("pool_mode = session");
    }
}

#[tokio::test]
async fn a_backup_trusts_the_same_authorities_as_the_server() {
    let mut cluster = Cluster::unborn();
    cluster.create().await;
    let new_key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
    for certificate in [
        "-keyout authority.key -out authority.crt -subj /CN=authority",
        "-keyout data/server.key -out data/server.crt -subj /CN=localhost -CA authority.crt -CAkey authority.key \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ] {
        run(cluster.program("openssl").args(new_key.split(' ')).args(certificate.split(' ')))
            .await
            .expect_ok();
    }
    cluster.launch("ssl = on").await;
    cluster.database().run("create database second").await;
    let file = cluster.path("backup").display().to_string();
    for (database, arguments) in [
        ("postgres", ["admin", "invite"]),
        ("postgres", ["backup", &file]),
        ("second", ["restore", &file]),
    ] {
        let url =
            format!("postgres://host@localhost:{}/{database}?sslmode=verify-full", cluster.port);
        on(&url, &arguments).await.fails_with("certificate");
        let mut trusting = command(BINARY);
        run(trusting
            .args(arguments)
            .env("DATABASE_URL", url)
            .env("SSL_CERT_FILE", cluster.path("authority.crt")))
        .await
        .expect_ok();
    }
}

/// A script stands in for the other version, which is only asked for its number.
#[tokio::test]
async fn a_client_of_another_version_is_named_and_makes_no_backup() {
    let server = Server::start().await;
    let (folder, file) = (scratch(), server.file("backup"));
    let client = folder.path().join("pg_dump");
    fs::write(&client, "#!/bin/sh\necho 'pg_dump (PostgreSQL) 99.1'\n").unwrap();
    fs::set_permissions(&client, fs::Permissions::from_mode(0o755)).unwrap();
    let with_it = || {
        let mut lealtad = command(BINARY);
        lealtad
            .env("DATABASE_URL", &server.database.url)
            .env("LEALTAD_POSTGRES_BIN", folder.path());
        lealtad
    };
    run(with_it().args(["backup", &file])).await.fails_with("is version 99; install its client");
    assert!(!fs::exists(&file).unwrap());

    let log = folder.path().join("log");
    let mut serve = with_it();
    serve
        .args(["serve", "--listen", "127.0.0.1:0"])
        .stdout(Stdio::null())
        .stderr(fs::File::create(&log).unwrap());
    let _serving = Started(serve.spawn().unwrap(), Signal::SIGTERM);
    eventually("it warns", async || fs::read_to_string(&log).unwrap().contains("is version 99"))
        .await;
}

#[tokio::test]
async fn commands_read_the_services_settings_as_systemd_does_and_name_their_database() {
    let (server, target) = (Server::start().await, Database::create().await);
    let (file, settings) = (server.file("backup"), server.file("lealtad.env"));
    server.cli(&["backup", &file]).await.expect_ok();
    fs::write(
        &settings,
        format!("#DATABASE_URL=no\nDATABASE_URL={}&application_name=$HOME\n", target.url),
    )
    .unwrap();
    let said = lealtad(&["restore", &file, "--settings", &settings]).await.expect_ok();
    assert!(said.contains(&target.texts("select current_database()::text").await[0]), "{said}");
    assert_eq!(target.number("select count(*) from logs").await, 1);
    lealtad(&["restore", &file, "--settings", &server.file("missing")])
        .await
        .fails_with("cannot be read");
}

#[tokio::test]
async fn a_backup_of_a_newer_lealtad_is_refused_whole() {
    let (server, target) = (Server::start().await, Database::create().await);
    let file = server.file("backup");
    server.database.run("update _sqlx_migrations set version = 9999 where version = 5").await;
    run(command("pg_dump").args(["--format=custom", "--file", &file, &server.database.url]))
        .await
        .expect_ok();
    on(&target.url, &["restore", &file]).await.fails_with("a newer Lealtad made it");
}
