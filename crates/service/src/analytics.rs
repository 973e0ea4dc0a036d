//! Page views, counted per day and route pattern. Nothing here can tell one visitor from another.

use std::{net::IpAddr, sync::Arc, time::Duration};

use chrono::{Days, NaiveDate, Utc};
use lealtad_domain::{business::DEFAULT_TIME_ZONE, values::Invalid};
use lealtad_pool::Pool;
use tokio::sync::Semaphore;
use url::Url;

use crate::{
    Result,
    access::{Caller, Right},
};

pub const DAYS_SHOWN: u64 = 30;
const FORWARDS_AT_ONCE: usize = 32;
const FORWARD_TIMEOUT: Duration = Duration::from_secs(5);

/// A closed list, so that an address with a slug or an id in it can never be stored.
const ROUTES: &[&str] = &[
    "/",
    "/404",
    "/admin",
    "/admin/actividad",
    "/admin/administradores",
    "/admin/auditoria/:businessId",
    "/admin/dashboard",
    "/admin/seguridad",
    "/app/ajustes",
    "/app/auditoria",
    "/app/caja",
    "/app/cartel",
    "/app/cuenta",
    "/app/dashboard",
    "/app/editar-cliente/:customerId",
    "/app/equipo",
    "/app/fusionar/:customerId",
    "/app/historial/:customerId",
    "/app/importar",
    "/app/integraciones",
    "/app/integraciones/:webhookId",
    "/app/mensajes",
    "/app/mensajes/:promotionId",
    "/app/metricas",
    "/app/nuevo-cliente",
    "/app/pendientes",
    "/app/programa",
    "/app/seguridad",
    "/app/sucursales",
    "/app/tarjeta",
    "/app/vote",
    "/condiciones/:slug",
    "/confirmar-email",
    "/docs/api",
    "/docs/changelog",
    "/docs/flujos",
    "/docs/guia",
    "/docs/style-guide",
    "/invitacion",
    "/login",
    "/mis-tarjetas",
    "/nuevo-negocio",
    "/pricing",
    "/privacidad/:slug",
    "/register",
    "/restablecer",
    "/terminos",
    "/view/:slug",
    "/vincular",
    "/vote/:slug",
];

#[derive(Clone, Copy)]
pub struct Route(&'static str);

pub struct PageViews {
    /// The most viewed first.
    pub by_route: Vec<(String, i64)>,
    /// Every day of the period, oldest first.
    pub by_day: Vec<(NaiveDate, i64)>,
}

/// A client of Plausible's Events API.
pub struct Plausible {
    client: reqwest::Client,
    endpoint: Url,
    domain: String,
    turns: Arc<Semaphore>,
}

impl Route {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        let known = ROUTES.iter().find(|&&route| route == typed);
        known.copied().map(Self).ok_or(Invalid::Format("Usa un patrón de ruta, como /view/:slug."))
    }
}

pub async fn count_page_view(pool: &Pool, route: Route) -> Result<()> {
    sqlx::query!(
        "insert into page_views (day, route, views) values ($1, $2, 1)
         on conflict (day, route) do update set views = page_views.views + 1",
        today(),
        route.0,
    )
    .execute(pool)
    .await?;
    Ok(())
}

pub async fn page_views(pool: &Pool, caller: &Caller) -> Result<PageViews> {
    caller.require(Right::Administer)?;
    let first_day = today() - Days::new(DAYS_SHOWN - 1);
    let by_route = sqlx::query!(
        r#"select route, sum(views)::bigint as "views!" from page_views where day >= $1 group by route order by 2 desc, 1"#,
        first_day,
    );
    let by_day = sqlx::query!(
        r#"select $1::date + n as "day!", (select coalesce(sum(views), 0)::bigint from page_views
           where day = $1 + n) as "views!"
           from generate_series(0, $2 - 1) as n order by n"#,
        first_day,
        DAYS_SHOWN as i32,
    );
    Ok(PageViews {
        by_route: by_route.map(|row| (row.route, row.views)).fetch_all(pool).await?,
        by_day: by_day.map(|row| (row.day, row.views)).fetch_all(pool).await?,
    })
}

impl Plausible {
    pub fn new(server: &Url, domain: String) -> Result<Self, String> {
        let client = reqwest::Client::builder().timeout(FORWARD_TIMEOUT).build();
        Ok(Self {
            client: client.map_err(|error| error.to_string())?,
            endpoint: server.join("/api/event").map_err(|error| error.to_string())?,
            domain,
            turns: Arc::new(Semaphore::new(FORWARDS_AT_ONCE)),
        })
    }

    /// Returns at once, and drops the view when Plausible is slow. Plausible needs the visitor's
    /// address and browser, or it takes the event for a bot's.
    pub fn forward(&self, route: Route, address: IpAddr, user_agent: &str) {
        let Ok(turn) = self.turns.clone().try_acquire_owned() else { return };
        let url = format!("https://{}{}", self.domain, route.0);
        let request = (self.client.post(self.endpoint.clone()))
            .header("User-Agent", user_agent)
            .header("X-Forwarded-For", address.to_string())
            .json(&serde_json::json!({ "name": "pageview", "url": url, "domain": self.domain }));
        tokio::spawn(async move {
            match request.send().await.and_then(|answer| answer.error_for_status()) {
                Ok(answer) if answer.headers().contains_key("x-plausible-dropped") => {
                    tracing::warn!(
                        "Plausible dropped a page view; check --plausible-domain, and that \
                     --trusted-proxies lets the visitor's own address through"
                    )
                }
                Ok(_) => {}
                Err(error) => tracing::warn!(%error, "Plausible did not take a page view"),
            }
            drop(turn);
        });
    }
}

fn today() -> NaiveDate {
    Utc::now().with_timezone(&DEFAULT_TIME_ZONE).date_naive()
}
