//! All of a business in one download. `LEEME.txt` tells its owner what is in it.

mod writer;

use std::{
    collections::{BTreeMap, HashMap},
    pin::pin,
    sync::Arc,
};

use axum::{extract::State, response::IntoResponse};
use futures_util::TryStreamExt;
use lealtad_domain::AccountId;
use lealtad_pool::Pool;
use lealtad_projections::{Reads, business_profile::BusinessProfile, customer_card};
use lealtad_service::{
    Error,
    access::Caller,
    api_keys::{ApiKey, api_keys},
    archive, audit,
    names::member_names,
    spreadsheet, team, tills,
    webhooks::{Webhook, webhooks},
};
use serde::Serialize;
use utoipa_axum::routes;
use writer::Archive;

use super::{
    Routes,
    business::{Business, profile},
    customer::Customer,
    exports::line,
    extract::Govern,
    members::Member,
    responses::attachment,
    staff::Staff,
    tills::Till,
};
use crate::{
    fairness::Workloads,
    http::{LongRunning, Result},
    read_side::fresh,
};

const CUSTOMERS_AT_ONCE: usize = 2000;

#[derive(Serialize)]
struct Settings {
    business: Business,
    members: Vec<Member>,
    staff: Vec<Staff>,
    tills: Vec<Till>,
    #[serde(rename = "apiKeys")]
    api_keys: Vec<ApiKey>,
    webhooks: Vec<Webhook>,
    /// Of everyone in the log, by id.
    names: HashMap<AccountId, String>,
    /// By the position that was undone.
    reasons: BTreeMap<i64, String>,
    /// By the promotion's id.
    messages: BTreeMap<uuid::Uuid, String>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_archive))
}

/// The customers, the settings, the team, the pictures and the whole log, in one ZIP
#[utoipa::path(
    get, path = "/businesses/{businessId}/archive.zip",
    responses((status = 200, content_type = "application/zip"))
)]
async fn export_archive(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Govern(caller): Govern,
    _: LongRunning,
) -> Result<impl IntoResponse> {
    let _turn = workloads.files.take(caller.business_id).await?;
    let business = profile(&reads, caller.business_id).await?.value.business;
    let now = reads.now().with_timezone(&business.time_zone).naive_local();
    let mut zip = Archive::new(now).await?.file("LEEME.txt", include_str!("LEEME.txt")).await?;
    zip = add_customers(zip, &reads, &caller, business).await?;
    zip = zip.file("negocio.json", json(&Settings::read(&pool, &reads, &caller).await?)).await?;
    for picture in archive::pictures(&pool, &caller).await? {
        let extension = picture.media_type.trim_start_matches("image/");
        zip = zip.file(format!("imagenes/{}.{extension}", picture.id), picture.content).await?;
    }
    // Last, so that it holds all that the other files show.
    zip = zip.file("historial.ndjson", "").await?;
    let mut pages = pin!(audit::export(&pool, &caller).await?.1);
    while let Some((lines, _)) = pages.try_next().await? {
        zip = zip.more(lines).await?;
    }
    Ok((attachment("application/zip", "lealtad.zip"), zip.finish().await?))
}

async fn add_customers(
    mut zip: Archive,
    reads: &Reads,
    caller: &Caller,
    business: BusinessProfile,
) -> Result<Archive> {
    let rows = fresh(customer_card::all(reads, caller.business_id).await?)?;
    zip = zip.file("clientes.json", "[").await?;
    let mut separator = &b"\n"[..];
    for some in rows.chunks(CUSTOMERS_AT_ONCE) {
        let mut bytes = Vec::new();
        for customer in
            Customer::listed(reads, caller.business_id, &business, some.to_vec()).await?
        {
            bytes.extend(std::mem::replace(&mut separator, b",\n"));
            bytes.extend(json(&customer));
        }
        zip = zip.more(bytes).await?;
    }
    zip = zip.more(b"\n]\n".to_vec()).await?;
    let now = reads.now();
    let csv = tokio::task::spawn_blocking(move || {
        spreadsheet::csv(rows.into_iter().map(|row| line(row, &business, now)))
    });
    zip.file("clientes.csv", csv.await.map_err(|error| Error::Internal(error.to_string()))??).await
}

impl Settings {
    async fn read(pool: &Pool, reads: &Reads, caller: &Caller) -> Result<Self> {
        Ok(Self {
            business: fresh(Business::read(pool, reads, caller.business_id).await?.1)?,
            members: team::members(pool, caller).await?.into_iter().map(Into::into).collect(),
            staff: team::staff(pool, caller).await?.into_iter().map(Into::into).collect(),
            tills: tills::tills(pool, caller).await?.into_iter().map(Into::into).collect(),
            api_keys: api_keys(pool, caller).await?,
            webhooks: webhooks(pool, caller).await?,
            names: member_names(pool, caller).await?.latest(),
            reasons: archive::reasons(pool, caller).await?,
            messages: archive::messages(pool, caller).await?,
        })
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec_pretty(value).expect("answers are plain data")
}
