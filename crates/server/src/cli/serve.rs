use std::{net::SocketAddr, num::NonZeroU32, sync::Arc};

use anyhow::{Context, anyhow};
use clap::{Args, builder::BoolishValueParser};
use ipnet::IpNet;
use lealtad_domain::values::{Email, Plan};
use lealtad_eventlog::EventLog;
use lealtad_service::{
    RESERVED_CONNECTIONS, Settings, analytics::Plausible, installation, mail::Mailer,
};
use tokio::net::TcpListener;
use url::Url;

use super::{
    Storage,
    admin::{parse_email, parse_plan},
    say, stop_signal,
};
use crate::{
    api::Site,
    core::Core,
    database::{DataDir, Database, IfEmpty, backup},
    demo,
    fairness::Workloads,
    http::{self, Addresses, App, Limits},
    live::Live,
    supervision::supervise,
    telemetry,
};

#[derive(Args)]
pub struct Serve {
    /// The address to listen on. 0.0.0.0:8080 lets phones on the same network in
    #[arg(long, env = "LEALTAD_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,
    /// The address that people type, for the links in mail and invitations
    #[arg(long, env = "LEALTAD_PUBLIC_URL", value_name = "URL", value_parser = parse_origin)]
    public_url: Option<Url>,
    /// Such as smtps://USER:PASSWORD@HOST. Without it, mail is written to outbox/
    #[arg(long, env = "LEALTAD_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,
    /// The sender of mail
    #[arg(long, env = "LEALTAD_MAIL_FROM", value_name = "ADDRESS")]
    #[arg(default_value = "Lealtad <lealtad@localhost>")]
    mail_from: String,
    /// The plan that a new business starts on
    #[arg(long, env = "LEALTAD_DEFAULT_PLAN", value_name = "PLAN")]
    #[arg(default_value = "Gratis", value_parser = parse_plan)]
    default_plan: Plan,
    /// Who runs this installation, as the terms page names them
    #[arg(long, env = "LEALTAD_OPERATOR_NAME", value_name = "NAME")]
    operator_name: Option<String>,
    /// Where owners write to change plan or ask for help
    #[arg(long, env = "LEALTAD_OPERATOR_EMAIL", value_name = "ADDRESS", value_parser = parse_email)]
    operator_email: Option<Email>,
    /// Proxies whose X-Forwarded-For is believed, such as 127.0.0.1 or 10.0.0.0/8
    #[arg(long, env = "LEALTAD_TRUSTED_PROXIES", value_name = "NETWORKS")]
    #[arg(value_delimiter = ',', value_parser = parse_network)]
    trusted_proxies: Vec<IpNet>,
    /// Forward page views to Plausible, for the site of this name
    #[arg(long, env = "LEALTAD_PLAUSIBLE_DOMAIN", value_name = "DOMAIN")]
    plausible_domain: Option<String>,
    /// The Plausible server
    #[arg(long, env = "LEALTAD_PLAUSIBLE_URL", value_name = "URL", value_parser = parse_origin)]
    #[arg(default_value = "https://plausible.io")]
    plausible_url: Url,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "LEALTAD_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    /// The most connections to hold to PostgreSQL
    #[arg(long, env = "LEALTAD_DATABASE_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    database_connections: u32,
    /// How many writes one business's staff may make in a minute, and ten times that at once
    #[arg(long, env = "LEALTAD_WRITES_PER_MINUTE", value_name = "N", default_value = "600")]
    writes_per_minute: NonZeroU32,
    /// Turn the rate limits off, for tests and benchmarks
    #[arg(long, env = "LEALTAD_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Show the preview banner
    #[arg(long, env = "LEALTAD_PREVIEW", value_parser = BoolishValueParser::new())]
    preview: bool,
    /// Serve fictional businesses with months of history, from a data directory of their own
    #[arg(long, env = "LEALTAD_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
}

impl Serve {
    pub async fn run(self, storage: Storage) -> anyhow::Result<()> {
        let stop = stop_signal()?;
        let dir = storage.dir(if self.demo { "lealtad-demo" } else { "lealtad" })?;
        let _claim = storage.url().is_none().then(|| dir.claim_for_serving()).transpose()?;
        let listener = bind(&self.listen, "--listen").await?;
        let database = Database::open(storage.url(), &dir, IfEmpty::SetUp).await?;
        let outcome = self.serve(&database, &dir, listener, stop).await;
        outcome.and(database.close().await)
    }

    async fn serve(
        self,
        database: &Database,
        dir: &DataDir,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let mailer =
            Mailer::new(self.smtp_url.as_deref(), &self.mail_from, dir.path().join("outbox"));
        let mailer = mailer.map_err(|cause| anyhow!("{cause}; see `lealtad serve --help`"))?;
        let address = listener.local_addr()?;
        let public_url = self.public_url.clone().map_or_else(|| local_url(address), Ok)?;
        let settings = Settings { public_url: public_url.clone(), default_plan: self.default_plan };

        let shared = self.database_connections.saturating_sub(RESERVED_CONNECTIONS).max(1);
        let pool = database.migrated(shared, IfEmpty::SetUp).await?;
        let demonstration =
            if self.demo { demo::prepare(&pool, &public_url).await? } else { String::new() };
        installation::set(&pool, installation::PUBLIC_URL, public_url.as_str()).await?;
        let core = Arc::new(Core::start(EventLog::new(pool), settings).await?);
        if let Some(address) = &self.metrics_listen {
            let listener = bind(address, "--metrics-listen").await?;
            say!("Metrics are at http://{}/metrics", listener.local_addr()?)?;
            let routes = telemetry::start_metrics(core.clone())?;
            tokio::spawn(http::listen(
                listener,
                routes,
                Addresses::default(),
                std::future::pending(),
            ));
        }
        let app = Arc::new(self.app(core.clone(), &mailer)?);

        if let Some(folder) = mailer.folder() {
            say!(
                "Mail is not being delivered: without --smtp-url it is saved in {}",
                folder.display()
            )?;
        }
        if let Some(invitation) = core.service.invite_first_admin().await? {
            say!("There is no super admin yet. Become one at {}", invitation.link)?;
        }
        say!("{demonstration}Lealtad is ready at {public_url} (listening on {address})")?;

        let background = async {
            tokio::join!(
                supervise("projector", || core.projector.run()),
                supervise("mail", || core.service.deliver_mail(&mailer)),
                supervise("expiry", || core.service.sweep_expired()),
                supervise("relay", || core
                    .log
                    .follow_all_servers(|ids| app.live.mark_changed(ids))),
                supervise("live cards", || app.live.cards.run(&core.reads)),
                supervise("pulses", || app.live.pulses.run(&core.service)),
                supervise("rate limits", || app.limits.forget_idle()),
                supervise("private database", || database.supervise()),
                warn_of_mail_trouble(&mailer),
                warn_of_backup_trouble(database),
            )
        };
        tokio::select! {
            outcome = http::serve(app.clone(), listener, stop) => outcome,
            _ = background => Err(anyhow!("the background work ended")),
        }
    }

    fn app(self, core: Arc<Core>, mailer: &Mailer) -> anyhow::Result<App> {
        let plausible =
            self.plausible_domain.map(|domain| Plausible::new(&self.plausible_url, domain));
        let site = Site {
            version: env!("CARGO_PKG_VERSION"),
            operator_name: self.operator_name,
            operator_email: self.operator_email.map(String::from),
            preview: self.preview,
            demo: self.demo,
            public_url: self.public_url.map(|url| url.origin().ascii_serialization()),
        };
        Ok(App {
            core,
            site,
            limits: Limits::new(!self.no_rate_limits, self.writes_per_minute),
            addresses: Addresses {
                trusted_proxies: self.trusted_proxies.into(),
                are_limited: !self.no_rate_limits,
            },
            plausible: plausible.transpose().map_err(|cause| anyhow!("Plausible: {cause}"))?,
            live: Live::default(),
            workloads: Workloads::default(),
            sends_mail: mailer.folder().is_none(),
        })
    }
}

async fn warn_of_backup_trouble(database: &Database) {
    if let Err(cause) = backup::check(database).await {
        tracing::warn!("`lealtad backup` would fail: {cause:#}");
    }
}

async fn warn_of_mail_trouble(mailer: &Mailer) {
    if mailer.exposes_password() {
        tracing::warn!(
            "The SMTP password can travel in clear; use smtps://, or end --smtp-url with ?tls=required"
        );
    }
    if let Err(cause) = mailer.check().await {
        tracing::warn!(cause, "Mail is not being delivered; it waits in the outbox and is retried");
    }
}

async fn bind(address: &str, flag: &str) -> anyhow::Result<TcpListener> {
    http::bind(address).await.with_context(|| {
        format!(
            "cannot listen on {address}; stop what is using it, or pass another address to {flag}"
        )
    })
}

fn local_url(address: SocketAddr) -> anyhow::Result<Url> {
    let host = if address.ip().is_unspecified() {
        format!("localhost:{}", address.port())
    } else {
        address.to_string()
    };
    Ok(format!("http://{host}").parse()?)
}

fn parse_origin(typed: &str) -> Result<Url, &'static str> {
    let url = Url::parse(typed.trim()).ok();
    url.filter(|url| ["http", "https"].contains(&url.scheme()) && url.path() == "/")
        .ok_or("give the scheme and host with no path, as in https://lealtad.example")
}

fn parse_network(typed: &str) -> Result<IpNet, &'static str> {
    let single = typed.trim().parse::<std::net::IpAddr>().map(IpNet::from);
    single.or(typed.trim().parse()).map_err(|_| "give an address or a network, as in 10.0.0.0/8")
}
