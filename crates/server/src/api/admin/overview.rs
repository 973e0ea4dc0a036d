//! The platform's totals and health, for the super admin.

use std::sync::Arc;

use axum::{Json, extract::State};
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::BusinessId;
use lealtad_jobs::{KindStatus, Queue};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, admin_summary};
use lealtad_service::{
    Projector,
    analytics::{self, DAYS_SHOWN},
    certificates::Certificates,
    installation,
    mail::{self, Mailer},
    wallet::{CertificateState, Wallets},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::api::{Routes, extract::Admin};
use crate::http::Result;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Overview {
    totals: PlatformTotals,
    mail: MailStatus,
    jobs: Jobs,
    paused_projections: Vec<PausedProjection>,
    page_views: PageViews,
    wallet: WalletStatus,
    /// When the latest `lealtad backup` of this database began.
    #[schema(required)]
    last_backup_at: Option<DateTime<Utc>>,
    /// Null unless the server gets its own.
    #[schema(required)]
    certificate: Option<CertificateStatus>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CertificateStatus {
    domain: String,
    /// Null until the first is issued.
    #[schema(required)]
    expires_at: Option<DateTime<Utc>>,
    /// Why the latest order failed. The old certificate stays in use.
    #[schema(required)]
    error: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct WalletStatus {
    /// These two are null where Apple Wallet is not set up.
    #[schema(required)]
    apple_certificate_expires_at: Option<DateTime<Utc>>,
    /// It is `expiring` in its last 30 days.
    #[schema(required)]
    apple_certificate_state: Option<CertificateState>,
    /// Why Google last refused this server's credentials, unless it has taken them since.
    #[schema(required)]
    google_error: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct PlatformTotals {
    businesses: i64,
    /// Of those, the ones whose paid-until date has passed.
    overdue: i64,
    customers: i64,
    stamps: i64,
    rewards: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct MailStatus {
    transport: MailTransport,
    waiting: i64,
    failing: i64,
    #[schema(required)]
    last_error: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum MailTransport {
    Smtp,
    Files,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PausedProjection {
    business_id: Uuid,
    projection: String,
    /// The last event that it could apply.
    position: i64,
    reason: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Jobs {
    /// Neither done nor given up.
    waiting: i64,
    /// Of those, the ones that have been due for five minutes.
    late: i64,
    /// Given up. They are kept for 30 days.
    failed: i64,
    /// Up to a hundred of the failed and the late, in that order.
    troubled: Vec<TroubledJob>,
    paused_reactors: Vec<PausedReactor>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TroubledJob {
    id: Uuid,
    /// Such as `send_mail` or `purge_business`.
    kind: String,
    /// Null for the platform's own.
    #[schema(required)]
    business_id: Option<Uuid>,
    attempts: i32,
    due_at: DateTime<Utc>,
    /// Null while it is still tried.
    #[schema(required)]
    failed_at: Option<DateTime<Utc>>,
    #[schema(required)]
    last_error: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PausedReactor {
    business_id: Uuid,
    reactor: String,
    /// The last event that it could read.
    position: i64,
    reason: String,
}

#[derive(Serialize, ToSchema)]
struct PageViews {
    days: u64,
    routes: Vec<RouteViews>,
    daily: Vec<DayViews>,
}

#[derive(Serialize, ToSchema)]
struct RouteViews {
    route: String,
    views: i64,
}

#[derive(Serialize, ToSchema)]
struct DayViews {
    day: NaiveDate,
    views: i64,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_overview))
}

/// The platform's totals, health and page views
#[utoipa::path(get, path = "/admin/overview", responses((status = 200, body = Overview)))]
async fn get_overview(
    State(certificates): State<Option<Arc<Certificates>>>,
    State(jobs): State<Arc<Queue>>,
    State(mailer): State<Arc<Mailer>>,
    State(pool): State<Pool>,
    State(projector): State<Arc<Projector>>,
    State(reads): State<Reads>,
    State(wallets): State<Arc<Wallets>>,
    Admin(caller): Admin,
) -> Result<Json<Overview>> {
    let totals = admin_summary::totals(&reads).await?;
    let kinds = jobs.status().await?;
    let views = analytics::page_views(&pool, &caller).await?;
    let paused = projector.paused().await?.into_iter().map(|paused| PausedProjection {
        business_id: paused.business_id.0,
        projection: paused.projection,
        position: paused.position,
        reason: paused.paused_reason.unwrap_or_default(),
    });
    Ok(Json(Overview {
        totals: PlatformTotals {
            businesses: totals.businesses,
            overdue: totals.overdue,
            customers: totals.customers,
            stamps: totals.stamps,
            rewards: totals.rewards,
        },
        mail: MailStatus::new(&mailer, kinds.iter().find(|status| status.kind == mail::JOB_KIND)),
        jobs: Jobs::read(&jobs, &pool, &kinds).await?,
        paused_projections: paused.collect(),
        wallet: WalletStatus::new(&wallets),
        last_backup_at: installation::last_backup_at(&pool).await?,
        certificate: CertificateStatus::read(certificates.as_deref()).await?,
        page_views: PageViews {
            days: DAYS_SHOWN,
            routes: views
                .by_route
                .into_iter()
                .map(|(route, views)| RouteViews { route, views })
                .collect(),
            daily: views.by_day.into_iter().map(|(day, views)| DayViews { day, views }).collect(),
        },
    }))
}

impl CertificateStatus {
    async fn read(certificates: Option<&Certificates>) -> Result<Option<Self>> {
        let Some(certificates) = certificates else { return Ok(None) };
        let (domain, status) = (certificates.domain().to_owned(), certificates.status().await?);
        Ok(Some(Self { domain, expires_at: status.expires_at, error: status.last_error }))
    }
}

impl WalletStatus {
    fn new(wallets: &Wallets) -> Self {
        let (apple_certificate_state, apple_certificate_expires_at) =
            wallets.apple_certificate().unzip();
        Self {
            apple_certificate_expires_at,
            apple_certificate_state,
            google_error: wallets.google.as_ref().and_then(|google| google.refusal()),
        }
    }
}

impl MailStatus {
    fn new(mailer: &Mailer, jobs: Option<&KindStatus>) -> Self {
        Self {
            transport: if mailer.folder().is_none() {
                MailTransport::Smtp
            } else {
                MailTransport::Files
            },
            waiting: jobs.map_or(0, |jobs| jobs.waiting + jobs.failed),
            failing: jobs.map_or(0, |jobs| jobs.retrying + jobs.failed),
            last_error: jobs.and_then(|jobs| jobs.last_error.clone()),
        }
    }
}

impl Jobs {
    async fn read(queue: &Queue, pool: &Pool, kinds: &[KindStatus]) -> Result<Self> {
        let troubled = queue.troubled().await?.into_iter().map(|job| TroubledJob {
            id: job.id,
            kind: job.kind,
            business_id: (job.business_id != BusinessId::PLATFORM).then_some(job.business_id.0),
            attempts: job.attempts,
            due_at: job.due_at,
            failed_at: job.failed_at,
            last_error: job.last_error,
        });
        let paused = lealtad_jobs::PausedReactor::list(pool).await?.into_iter().map(|paused| {
            PausedReactor {
                business_id: paused.business_id.0,
                reactor: paused.reactor,
                position: paused.position,
                reason: paused.reason,
            }
        });
        Ok(Self {
            waiting: kinds.iter().map(|kind| kind.waiting).sum(),
            late: kinds.iter().map(|kind| kind.late).sum(),
            failed: kinds.iter().map(|kind| kind.failed).sum(),
            troubled: troubled.collect(),
            paused_reactors: paused.collect(),
        })
    }
}
