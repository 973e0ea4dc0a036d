use nix::sys::signal::Signal;
use reqwest::{Version, tls::TlsInfo};

use super::pebble::{Pebble, trusting};
use crate::support::*;

const MAKE_DUE: &str = "update certificates set order_at = now()";

struct Site {
    server: Server,
    origin: String,
}

impl Site {
    fn start(database: &Database, pebble: &Pebble, http_port: u16) -> Self {
        let (port, directory) = (free_port(), pebble.directory());
        let flags = format!(
            "--domain LocalHost --acme-directory {directory} --acme-email hola@example.com \
             --https-listen 127.0.0.1:{port} --http-listen 127.0.0.1:{http_port} --metrics-listen 127.0.0.1:0"
        );
        let server = Server::trusting_stand_ins(database, &flags.split(' ').collect::<Vec<_>>());
        Self { server, origin: format!("https://localhost:{port}") }
    }

    /// `None` unless it comes from that root. The client is new, since a resumed session shows none.
    async fn certificate(&self, root: &str) -> Option<Vec<u8>> {
        let browser = trusting(root).build().unwrap();
        let answer = browser.get(format!("{}/healthz", self.origin)).send().await.ok()?;
        answer.extensions().get::<TlsInfo>()?.peer_certificate().map(Vec::from)
    }

    async fn certificate_after(&self, root: &str, old: &[u8]) -> Vec<u8> {
        let is_new = async || self.certificate(root).await.is_some_and(|served| served != old);
        eventually("a new certificate is served", is_new).await;
        self.certificate(root).await.unwrap()
    }
}

async fn failure_seen_by(admin: &Client) -> Value {
    let status = async || admin.get("/admin/overview").await.expect_ok()["certificate"].clone();
    eventually("an order fails", async || status().await["error"].is_string()).await;
    status().await
}

#[tokio::test]
async fn a_domain_gets_a_certificate_http2_hsts_and_a_redirect() {
    let mut pebble = Pebble::new();
    pebble.start().await;
    let mut site = Site::start(&Database::create().await, &pebble, pebble.http_port);
    let (root, origin) = (pebble.root().await, site.origin.clone());
    let browser = trusting(&root).build().unwrap();
    site.certificate_after(&root, &[]).await;
    assert!(site.server.process.greeting.contains(&format!("{origin}/admin#invitacion=")));

    let owner =
        json!({ "businessName": "Café Luna", "email": "luna@example.com", "password": PASSWORD });
    let register = browser.post(format!("{origin}/api/v1/auth/register")).header("Origin", &origin);
    let answer = register.json(&owner).send().await.unwrap();
    assert_eq!((answer.status().as_u16(), answer.version()), (201, Version::HTTP_2));
    assert_eq!(answer.headers()["strict-transport-security"], "max-age=31536000");
    assert!(answer.headers()["set-cookie"].to_str().unwrap().contains("Secure"));
    let old_browser = trusting(&root).http1_only().build().unwrap();
    let page = old_browser.get(format!("{origin}/view/cafe-luna")).send().await.unwrap();
    assert_eq!((page.status().as_u16(), page.version()), (200, Version::HTTP_11));

    let plain = format!("http://localhost:{}", pebble.http_port);
    let moved = browser
        .post(format!("{plain}//other.example/a?b=ñ"))
        .header("Host", "other.example")
        .send()
        .await
        .unwrap();
    assert_eq!(moved.status(), 308);
    assert_eq!(moved.headers()["location"], format!("{origin}//other.example/a?b=%C3%B1"));
    let challenge =
        browser.get(format!("{plain}/.well-known/acme-challenge/other")).send().await.unwrap();
    assert_eq!(challenge.status(), 404);
    assert!(
        !site.server.metrics().await.contains("lealtad_certificate_expiry_timestamp_seconds 0")
    );

    let shop = Shop::of(&site.server, &answer.json().await.unwrap());
    let maria = shop.customer().await;
    let live = format!("{origin}/api/v1/public/cafe-luna/cards/{}/stream", id_of(&maria));
    let mut live = browser.get(live).send().await.unwrap();
    shop.stamp(&maria, 7).await;
    while !String::from_utf8_lossy(&live.chunk().await.unwrap().unwrap()).contains(r#""stamps":7"#)
    {
    }
    assert!(
        tokio::task::spawn_blocking(move || site.server.process.end(Signal::SIGTERM))
            .await
            .unwrap()
            .success()
    );
    live.bytes().await.expect("the stream ends cleanly");
}

#[tokio::test]
async fn servers_share_one_certificate_and_renew_it_without_a_restart() {
    let (mut pebble, database) = (Pebble::new(), Database::create().await);
    pebble.start().await;
    let root = pebble.root().await;
    // The authority only ever reaches the first.
    let mut first = Site::start(&database, &pebble, pebble.http_port);
    let second = Site::start(&database, &pebble, 0);
    let issued = first.certificate_after(&root, &[]).await;
    assert_eq!(second.certificate_after(&root, &[]).await, issued);
    let orders = |site: &Site| site.server.process.log().matches("ordering a certificate").count();
    assert_eq!(orders(&first) + orders(&second), 1);
    let left = "select round(100 * extract(epoch from expires_at - order_at) / extract(epoch from expires_at - now())) from certificates";
    assert_eq!(database.number(left).await, 33);

    // The first sleeps until the second has placed the order, and then answers its challenge.
    first.server.process.signal(Signal::SIGSTOP);
    database.run(MAKE_DUE).await;
    database.comes_to("select count(key_authorization) from certificates", 1).await;
    first.server.process.signal(Signal::SIGCONT);
    let renewed = second.certificate_after(&root, &issued).await;
    assert_eq!(first.certificate_after(&root, &issued).await, renewed);
    assert_eq!(orders(&first) + orders(&second), 2);
}

#[tokio::test]
async fn a_failure_keeps_the_old_certificate_and_says_why() {
    let (mut pebble, database) = (Pebble::new(), Database::create().await);
    pebble.start().await;
    let root = pebble.root().await;
    let unreachable = Site::start(&database, &pebble, 0);
    let admin = unreachable.server.admin().await;
    let status = failure_seen_by(&admin).await;
    let cause = text(&status["error"]);
    assert!(cause.contains("port 80 open") && cause.contains("connection refused"), "{cause}");
    assert_eq!((&status["expiresAt"], unreachable.certificate(&root).await), (&Value::Null, None));
    drop(unreachable);

    let mut site = Site::start(&database, &pebble, pebble.http_port);
    let issued = site.certificate_after(&root, &[]).await;
    pebble.stop();
    database.run(MAKE_DUE).await;
    let status = failure_seen_by(&admin.via(&site.server.process.origin)).await;
    assert!(
        text(&status["error"]).contains("Connection refused") && status["expiresAt"].is_string(),
        "{status}"
    );
    eventually("it is logged", async || {
        site.server.process.log().contains("the old one stays in use")
    })
    .await;
    assert_eq!(
        database
            .number(
                "select count(*) from certificates where order_at > now() + interval '1 minute'"
            )
            .await,
        1
    );
    site.server.restart(Signal::SIGKILL);
    assert_eq!(site.certificate(&root).await.as_ref(), Some(&issued));

    database.comes_to("select failures_in_a_row from certificates", 2).await;
    pebble.start().await;
    database.run(MAKE_DUE).await;
    site.certificate_after(&pebble.root().await, &issued).await;
}

#[tokio::test]
async fn an_order_that_a_restart_cut_off_is_placed_again() {
    let mut pebble = Pebble::new();
    let hanging = pebble.hang();
    let mut site = Site::start(&Database::create().await, &pebble, pebble.http_port);
    eventually("it orders", async || site.server.process.log().contains("ordering a certificate"))
        .await;
    site.server.process.end(Signal::SIGKILL);
    drop(hanging);
    pebble.start().await;
    site.server.restart(Signal::SIGKILL);
    assert!(site.server.process.log().contains("no certificate yet"));
    site.certificate_after(&pebble.root().await, &[]).await;
}

#[tokio::test]
async fn a_name_or_an_address_that_cannot_work_is_refused_at_the_start() {
    let dir = scratch();
    let serve = async |flags: &str| {
        let own = "serve --listen 127.0.0.1:0 --http-listen 127.0.0.1:0 --acme-directory https://localhost:1/dir --data-dir";
        let words = own.split(' ').chain([dir.path().to_str().unwrap()]).chain(flags.split(' '));
        lealtad(&words.collect::<Vec<_>>()).await
    };
    for name in
        ["127.0.0.1", "localhost:443", "*.localhost", "localhost/sellos", "a.localhost,b.localhost"]
    {
        serve(&format!("--domain {name}")).await.fails_with("give one name");
    }
    let mismatch = serve(
        "--domain https://localhost/ --https-listen 127.0.0.1:0 --public-url http://localhost",
    )
    .await;
    mismatch.fails_with("leave it out");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let busy =
        serve(&format!("--domain localhost --https-listen {}", taken.local_addr().unwrap())).await;
    busy.fails_with("pass another address to --https-listen");
}
