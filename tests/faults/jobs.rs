use nix::sys::signal::Signal;

use crate::support::*;

const JOBS: &str = "select count(*) from jobs";
const RUNNING: &str = "select count(lease_id) from jobs";

async fn two_servers() -> (Smtp, [Server; 2]) {
    let (address, database) = (free_address(), Database::create().await);
    let smtp = Smtp::start(&address).await;
    let start =
        || Server::on(&database, &["--no-rate-limits", "--smtp-url", &format!("smtp://{address}")]);
    (smtp, [start(), start()])
}

async fn invite(shop: &Shop, via: &Server, email: &str) {
    let invitation = json!({ "role": "cashier", "email": email });
    shop.owner.via(&via.process.origin).post("/invitations", invitation).await.is(201);
}

#[tokio::test]
async fn every_job_runs_though_both_servers_are_killed_with_jobs_in_hand() {
    let (smtp, mut servers) = two_servers().await;
    let database = servers[0].database.clone();
    let mut invited = Vec::new();
    for shop_number in 0..2 {
        let shop = servers[0].shop().await;
        for number in 0..20 {
            invited.push(format!("waits{shop_number}.{number:02}@example.com"));
            invite(&shop, &servers[number % 2], &invited[invited.len() - 1]).await;
        }
    }
    // Each server has taken each business's whole share, and the rest wait.
    database.comes_to(RUNNING, 32).await;
    for server in &mut servers {
        server.process.end(Signal::SIGKILL);
    }
    assert_eq!((database.number(JOBS).await, smtp.recipients().len()), (40, 0));

    smtp.relent();
    servers[1].restart(Signal::SIGKILL);
    database.comes_to(JOBS, 0).await;
    assert_eq!(smtp.recipients(), invited);
}

#[tokio::test]
async fn a_server_killed_between_sending_and_saying_so_costs_a_repeat_and_no_loss() {
    let (smtp, [mut doomed, mut survivor]) = two_servers().await;
    let (shop, database) = (doomed.shop().await, doomed.database.clone());
    survivor.process.end(Signal::SIGTERM);
    invite(&shop, &doomed, "waits@example.com").await;
    let letter = database.hold("select from mail_outbox for update").await;
    smtp.relent();
    let saying_so = database.blocked("delete from mail_outbox").await;
    doomed.process.end(Signal::SIGKILL);
    database.run(&format!("select pg_terminate_backend({saying_so}, 60000)")).await;
    drop(letter);

    survivor.restart(Signal::SIGTERM);
    database.comes_to(JOBS, 0).await;
    assert_eq!(smtp.recipients(), ["waits@example.com"; 2]);
}

#[tokio::test]
async fn a_stalled_recipient_delays_nobody_not_even_in_its_own_business() {
    let (smtp, servers) = two_servers().await;
    let (shop, database) = (servers[0].shop().await, &servers[0].database);
    for number in 0..40 {
        invite(&shop, &servers[number % 2], "stalls@example.com").await;
    }
    database.comes_to(RUNNING, 2).await;
    invite(&shop, &servers[0], "luz@example.com").await;

    assert_eq!(smtp.only_message().await["to"], "luz@example.com");
    // So it arrived before any stalled attempt had timed out.
    assert_eq!(database.number("select count(last_error) from jobs").await, 0);
}

#[tokio::test]
async fn a_rebuild_enqueues_nothing_and_sends_nothing() {
    let (smtp, mut servers) = two_servers().await;
    let (database, admin) = (servers[0].database.clone(), servers[0].admin().await);
    database
        .run(
            "create table enqueued (kind text);
             create function note() returns trigger language plpgsql as $$ begin insert into enqueued values (new.kind); return new; end $$;
             create trigger noted after insert on jobs for each row execute function note()",
        )
        .await;
    let [shop, first, second] =
        [servers[0].shop().await, servers[0].shop().await, servers[0].shop().await];
    // A purge that has run shows that the reactor has passed every earlier event.
    let delete = async |shop: &Shop| {
        admin.delete(&format!("/admin/businesses/{}", shop.id)).await.is(204);
        let unseen = "select l.position - c.position from logs l join reactor_checkpoints c using (business_id)";
        database.comes_to(unseen, 0).await;
        database.comes_to(JOBS, 0).await;
    };
    invite(&shop, &servers[1], "luz@example.com").await;
    delete(&first).await;

    servers[0].cli(&["projections", "rebuild"]).await.expect_ok();
    database.run("delete from checkpoints").await;
    for server in &mut servers {
        server.restart(Signal::SIGKILL);
    }
    shop.assert_verifies().await;
    delete(&second).await;

    assert_eq!(
        database.texts("select kind from enqueued order by 1").await,
        ["purge_business", "purge_business", "send_mail"]
    );
    assert_eq!(smtp.recipients(), ["luz@example.com"]);
}
