//! Puts the server together, and runs it with its background tasks.

use std::{net::SocketAddr, sync::Arc};

use anyhow::anyhow;
use lealtad_eventlog::{EventLog, Readiness, WRITERS};
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_projections::{Reads, customer_card::PublicCards};
use lealtad_service::{
    accounts::{Accounts, Sessions},
    admins,
    analytics::Plausible,
    background::{Background, Means, tidy_up},
    card_art::CardArt,
    commands::Commands,
    installation,
    links::Links,
    mail::Mailer,
    outbound::Targets,
    push::Push,
    team::Invitations,
    wallet::Wallets,
    webhooks::Sender,
};
use tokio::net::TcpListener;
use url::Url;

use super::{
    Serve,
    ports::bind,
    wallets::{warn_of_settings, watch_credentials},
    warnings::{warn_of_backup_trouble, warn_of_mail_trouble},
};
use crate::{
    cli::{Storage, say, stop_signal},
    database::{DataDir, Database, IfEmpty},
    demo,
    http::{self, Addresses, Limits},
    https::Listeners,
    read_side, router,
    site::Site,
    state::{AppState, DefaultPlan, Parts},
    supervision::supervise,
    telemetry::{self, Gauges},
};

impl Serve {
    pub async fn run(mut self, storage: Storage) -> anyhow::Result<()> {
        let stop = stop_signal()?;
        let dir = storage.dir(if self.demo { "lealtad-demo" } else { "lealtad" })?;
        let _lock = storage.url().is_none().then(|| dir.lock_for_serving()).transpose()?;
        let listener = bind(&self.listen, "--listen").await?;
        let secure = self.https.bind().await?;
        self.public_url = self.https.public_url(self.public_url.take(), secure.as_ref())?;
        let database = Database::open(storage.url(), &dir, IfEmpty::SetUp).await?;
        let outcome = self.serve(&database, &dir, listener, secure, stop).await;
        outcome.and(database.close().await)
    }

    async fn serve(
        self,
        database: &Database,
        dir: &DataDir,
        listener: TcpListener,
        secure: Option<Listeners>,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let mailer =
            Mailer::new(self.smtp_url.as_deref(), &self.mail_from, dir.path().join("outbox"));
        let mailer = mailer.map_err(|cause| anyhow!("{cause}; see `lealtad serve --help`"))?;
        let address = listener.local_addr()?;
        let public_url = self.public_url.clone().map_or_else(|| local_url(address), Ok)?;

        let shared =
            self.database_connections.saturating_sub(WRITERS as u32 + Sessions::CONNECTIONS).max(1);
        let pool = database.migrated(shared, IfEmpty::SetUp).await?;
        let demonstration =
            if self.demo { demo::prepare(&pool, &public_url).await? } else { String::new() };
        installation::set(&pool, installation::PUBLIC_URL, public_url.as_str()).await?;
        let log = match self.clock_file.clone() {
            Some(file) => EventLog::with_clock(pool, Arc::new(move || time_in(&file))),
            None => EventLog::new(pool),
        };
        let state = self.state(log, mailer, public_url.clone()).await?;
        let app = &*state.0;
        let background = Arc::new(Background::new(&app.log, &app.jobs, means(app)).await?);
        warn_of_settings(&app.wallets, &public_url);
        if let Some(address) = &self.metrics_listen {
            let listener = bind(address, "--metrics-listen").await?;
            say!("Metrics are at http://{}/metrics", listener.local_addr()?)?;
            let routes = telemetry::start_metrics(Gauges {
                commands: app.commands.clone(),
                projector: app.projector.clone(),
                jobs: app.jobs.clone(),
                background: background.clone(),
                pool: app.pool.clone(),
                certificates: app.certificates.clone(),
            })?;
            tokio::spawn(http::listen(
                listener,
                None,
                routes,
                Addresses::default(),
                std::future::pending(),
            ));
        }
        if let Some(folder) = app.mailer.folder() {
            say!(
                "Mail is not being delivered: without --smtp-url it is saved in {}",
                folder.display()
            )?;
        }
        if let Some(invitation) = admins::invitations::issue_first(&app.pool, &app.links).await? {
            say!("There is no super admin yet. Become one at {}", invitation.link)?;
        }
        if let Some(Listeners { https, http }) = &secure {
            say!(
                "HTTPS is on {}, and HTTP on {} redirects to it",
                https.local_addr()?,
                http.local_addr()?
            )?;
        }
        say!("{demonstration}Lealtad is ready at {public_url} (listening on {address})")?;

        let tasks = async {
            tokio::join!(
                supervise("projector", || app.projector.run()),
                supervise("reactors", || background.reactors.run()),
                supervise("jobs", || background.worker.run()),
                supervise("expiry", || tidy_up(&app.log, &app.jobs)),
                supervise("relay", || app.log.follow_all_servers(|ids| app.live.mark_changed(ids))),
                supervise("live cards", || app.live.cards.run(&app.public_cards)),
                supervise("open screens", || app.live.changes.run(&app.pool)),
                supervise("rate limits", || app.limits.forget_idle()),
                supervise("private database", || database.supervise()),
                supervise("wallet credentials", || watch_credentials(&app.wallets)),
                async {
                    if let Some(certificates) = &app.certificates {
                        supervise("certificate", || certificates.keep_current()).await;
                    }
                },
                warn_of_mail_trouble(&app.mailer),
                warn_of_backup_trouble(database),
            )
        };
        tokio::select! {
            outcome = router::serve(state.clone(), listener, secure, stop) => outcome,
            _ = tasks => Err(anyhow!("the background work ended")),
        }
    }

    async fn state(
        &self,
        log: EventLog,
        mailer: Mailer,
        public_url: Url,
    ) -> anyhow::Result<AppState> {
        let pool = log.pool().clone();
        let projector = read_side::projector(&log);
        let reads = Reads::new(pool.clone(), projector.clone());
        let push = Arc::new(self.push(&pool, &public_url).await?);
        let links = Arc::new(Links::new(&pool, public_url).await?);
        let commands = Arc::new(Commands::start(log.clone()));
        let card_art = Arc::new(CardArt::new(pool.clone(), http::assets::stamp_icon));
        let wallets = Wallets {
            apple: self.wallets.apple()?.map(Arc::new),
            google: self.wallets.google()?,
            log: log.clone(),
            commands: commands.clone(),
            links: links.clone(),
            art: card_art.clone(),
        };
        let jobs = Arc::new(Queue::new(pool.clone()));
        let plausible =
            self.plausible_domain.clone().map(|domain| Plausible::new(&self.plausible_url, domain));
        let plausible = plausible.transpose().map_err(|cause| anyhow!("Plausible: {cause}"))?;
        Ok(AppState(Arc::new(Parts {
            accounts: Accounts::new(pool.clone()).into(),
            addresses: Addresses {
                trusted_proxies: self.trusted_proxies.clone().into(),
                are_limited: !self.no_rate_limits,
            },

            certificates: self.https.certificates(&pool).await?.map(Arc::new),
            default_plan: DefaultPlan(self.default_plan),
            payment_link: self.payment_link.clone(),
            invitations: Invitations::new(log.clone(), links.clone(), jobs.clone()).into(),
            limits: Limits::new(!self.no_rate_limits, self.writes_per_minute).into(),
            live: Arc::default(),
            mailer: mailer.into(),
            plausible: plausible.map(Arc::new),
            public_cards: PublicCards::start(reads.clone().into()),
            readiness: Readiness::new(log.clone()).into(),
            sessions: Sessions::new(&pool, self.require_admin_second_factor).await?.into(),
            site: self.site().into(),
            timelines: Arc::default(),
            wallets: wallets.into(),
            webhook_sender: Sender::new(self.targets(), links.clone())?.into(),
            workloads: Arc::default(),
            card_art,
            commands,
            push,
            jobs,
            links,
            log,
            pool,
            projector,
            reads,
        })))
    }

    async fn push(&self, pool: &Pool, public_url: &Url) -> anyhow::Result<Push> {
        let contact = match &self.operator_email {
            Some(email) => format!("mailto:{}", email.as_str()),
            None => public_url.origin().ascii_serialization(),
        };

        Ok(Push::new(pool.clone(), self.targets(), contact).await?)
    }

    fn targets(&self) -> Targets {
        if self.allow_private_targets { Targets::Any } else { Targets::Public }
    }

    fn site(&self) -> Site {
        Site {
            version: env!("CARGO_PKG_VERSION"),
            operator_name: self.operator_name.clone(),
            operator_email: self.operator_email.clone().map(String::from),
            preview: self.preview,
            demo: self.demo,
            public_url: self.public_url.as_ref().map(|url| url.origin().ascii_serialization()),
        }
    }
}

fn means(app: &Parts) -> Means {
    let read_tables = Arc::new(read_side::ReadTables(app.reads.clone()));
    Means {
        commands: app.commands.clone(),
        links: app.links.clone(),
        mailer: app.mailer.clone(),
        payment_link: app.payment_link.clone(),
        push: app.push.clone(),
        wallets: app.wallets.clone(),
        webhook_sender: app.webhook_sender.clone(),
        idle_cards: read_tables.clone(),
        audiences: read_tables,
    }
}

fn time_in(file: &std::path::Path) -> chrono::DateTime<chrono::Utc> {
    let text = std::fs::read_to_string(file).expect("--clock-file names a file");
    text.trim().parse().expect("--clock-file holds a time, as in 2026-03-01T18:00:00Z")
}

fn local_url(address: SocketAddr) -> anyhow::Result<Url> {
    let host = if address.ip().is_unspecified() {
        format!("localhost:{}", address.port())
    } else {
        address.to_string()
    };
    Ok(format!("http://{host}").parse()?)
}
