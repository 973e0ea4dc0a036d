//! The manifest and the pictures that put a shop on a phone.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::IntoResponse,
};
use lealtad_domain::{BusinessId, CustomerId, values::Invalid};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, business_profile::BusinessProfile};
use lealtad_service::{
    business::at_slug,
    card_art::{CardArt, Design},
};
use lealtad_wallet::art::Drawing;
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    Routes,
    business::profile,
    extract::{Client, Query, SlugInPath},
    fields::parse_optional,
};
use crate::http::{Limit, Problem, Result, parse_fields};

/// The first is the default.
const ICON_SIDES: [u32; 3] = [192, 512, 180];
/// What Google Wallet asks for.
const STAMPS_SIZE: (u32, u32) = (1032, 336);
const NOT_A_SIDE: Invalid = Invalid::NotOneOf("180, 192, 512");
const NOT_A_COUNT: Invalid = Invalid::Format("Escribe cuántos sellos dibujar.");

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ManifestQuery {
    /// The customer's id, to open at their card. Without it there is no `start_url`, so iOS keeps the
    /// page's own address, fragment and all.
    card: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct IconQuery {
    /// 180, 192 or 512.
    #[param(value_type = Option<u32>)]
    size: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StampsQuery {
    #[param(value_type = Option<u32>)]
    filled: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_manifest))
        .routes(routes!(get_icon))
        .routes(routes!(get_stamps_picture))
}

/// The web app manifest of a shop's card
#[utoipa::path(
    get, path = "/public/{slug}/manifest.webmanifest", security(()), params(ManifestQuery),
    responses((status = 200, content_type = "application/manifest+json"))
)]
async fn get_manifest(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    Query(query): Query<ManifestQuery>,
) -> Result<impl IntoResponse> {
    parse_fields! { card = parse_optional::<CustomerId>(query.card.as_deref(), Invalid::Format("Escribe el id del cliente.")) }
    let (_, shop, design) = find(&pool, &reads, &client, &slug).await?;
    let (page, name, color) =
        (format!("/view/{slug}"), shop.card.name.as_str(), shop.card.color.as_str());
    let icons = ICON_SIDES[..2].iter().flat_map(|&side| {
        ["any", "maskable"].map(|purpose| {
            json!({
                "src": design.icon_path(&slug, side), "sizes": format!("{side}x{side}"),
                "type": "image/png", "purpose": purpose,
            })
        })
    });
    let mut manifest = json!({
        "id": page, "scope": page, "name": name, "short_name": name, "lang": "es-MX",
        "description": format!("Tu tarjeta de sellos de {name}"), "display": "standalone",
        "theme_color": color, "background_color": color, "icons": icons.collect::<Vec<_>>(),
    });
    if let Some(id) = card {
        manifest["start_url"] = format!("{page}#c={id}").into();
    }
    Ok(([(CONTENT_TYPE, "application/manifest+json")], Json(manifest)))
}

/// A shop's uploaded logo, or else its stamp, on its colour
#[utoipa::path(
    get, path = "/public/{slug}/icon.png", security(()), params(IconQuery),
    responses((status = 200, content((String = "image/png"))))
)]
async fn get_icon(
    State(art): State<Arc<CardArt>>,
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    Query(query): Query<IconQuery>,
) -> Result<impl IntoResponse> {
    parse_fields! { size = parse_optional(query.size.as_deref(), NOT_A_SIDE) }
    let side = Some(size.unwrap_or(ICON_SIDES[0])).filter(|side| ICON_SIDES.contains(side));
    let side = side.ok_or_else(|| Problem::of_field("size", NOT_A_SIDE))?;
    let (business_id, _, design) = find(&pool, &reads, &client, &slug).await?;
    Ok(png(art.draw(business_id, &design, Drawing::Icon { side }).await?))
}

/// A shop's card with so many stamps on it
#[utoipa::path(
    get, path = "/public/{slug}/stamps.png", security(()), params(StampsQuery),
    responses((status = 200, content((String = "image/png"))))
)]
async fn get_stamps_picture(
    State(art): State<Arc<CardArt>>,
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    Query(query): Query<StampsQuery>,
) -> Result<impl IntoResponse> {
    parse_fields! { filled = parse_optional::<u32>(query.filled.as_deref(), NOT_A_COUNT) }
    let ((business_id, _, design), (width, height)) =
        (find(&pool, &reads, &client, &slug).await?, STAMPS_SIZE);
    let filled = filled.unwrap_or(0).min(design.slots);
    Ok(png(art.draw(business_id, &design, Drawing::Stamps { filled, width, height }).await?))
}

/// A closed shop too, whose void passes still show its logo.
async fn find(
    pool: &Pool,
    reads: &Reads,
    client: &Client,
    slug: &str,
) -> Result<(BusinessId, BusinessProfile, Design)> {
    client.admit(Limit::Public)?;
    let business_id = at_slug(pool, slug).await?;
    let shop = profile(reads, business_id).await?.value.business;
    let design = Design::new(&shop.card, shop.brand.shown_on(shop.plan), &shop.program);
    Ok((business_id, shop, design))
}

fn png(picture: Arc<[u8]>) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=300")],
        Bytes::from_owner(picture),
    )
}
