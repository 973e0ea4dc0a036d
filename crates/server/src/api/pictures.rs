//! A business's logo and the picture of its stamp.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Request, State},
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::IntoResponse,
};
use lealtad_pool::Pool;
use lealtad_service::{
    access::Caller,
    brand::{ChangePicture, PICTURE_BYTES_MAX, Picture, Slot, Unusable, Upload},
    commands::Commands,
};
use utoipa_axum::routes;

use super::{
    Routes,
    business::Business,
    extract::{Client, IfMatch, Manage, PictureInPath, SlugInPath, read_file_or},
    responses::Tagged,
};
use crate::{
    fairness::Workloads,
    http::{Limit, LongRunning, Presence, Result, assets::FOR_EVER},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(upload_logo, remove_logo))
        .routes(routes!(upload_stamp_picture, remove_stamp_picture))
        .routes(routes!(get_picture))
}

/// Set the logo from the bytes of a JPEG, PNG or WebP, whatever their content type
#[utoipa::path(
    put, path = "/businesses/{businessId}/logo", params(IfMatch),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Business))
)]
async fn upload_logo(
    State(commands): State<Arc<Commands>>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    _: LongRunning,
    IfMatch(if_match): IfMatch,
    Extension(presence): Extension<Presence>,
    request: Request,
) -> Result<Tagged<Json<Business>>> {
    let slot = Slot::Logo;
    let upload = Some(receive(&workloads, &caller, presence, request, slot).await?);
    Business::after(&commands, &caller, ChangePicture { slot, upload, if_match }).await
}

/// Remove the uploaded logo
#[utoipa::path(
    delete, path = "/businesses/{businessId}/logo",
    params(IfMatch), responses((status = 200, body = Business))
)]
async fn remove_logo(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
) -> Result<Tagged<Json<Business>>> {
    let removal = ChangePicture { slot: Slot::Logo, upload: None, if_match };
    Business::after(&commands, &caller, removal).await
}

/// Set the stamp from the bytes of a JPEG, PNG or WebP. It needs a paid plan
#[utoipa::path(
    put, path = "/businesses/{businessId}/stamp-picture", params(IfMatch),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Business))
)]
async fn upload_stamp_picture(
    State(commands): State<Arc<Commands>>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    _: LongRunning,
    IfMatch(if_match): IfMatch,
    Extension(presence): Extension<Presence>,
    request: Request,
) -> Result<Tagged<Json<Business>>> {
    let slot = Slot::Stamp;
    let upload = Some(receive(&workloads, &caller, presence, request, slot).await?);
    Business::after(&commands, &caller, ChangePicture { slot, upload, if_match }).await
}

/// Remove the uploaded stamp, which brings the icon back
#[utoipa::path(
    delete, path = "/businesses/{businessId}/stamp-picture",
    params(IfMatch), responses((status = 200, body = Business))
)]
async fn remove_stamp_picture(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
) -> Result<Tagged<Json<Business>>> {
    let removal = ChangePicture { slot: Slot::Stamp, upload: None, if_match };
    Business::after(&commands, &caller, removal).await
}

/// A logo or a stamp. Its address changes when it does
#[utoipa::path(
    get, path = "/public/{slug}/pictures/{pictureId}", security(()),
    responses((status = 200, content((String = "image/png"), (String = "image/jpeg"))))
)]
async fn get_picture(
    State(pool): State<Pool>,
    client: Client,
    SlugInPath(slug): SlugInPath,
    PictureInPath(id): PictureInPath,
) -> Result<impl IntoResponse> {
    client.admit(Limit::Public)?;
    let Picture { media_type, content } = Picture::find(&pool, &slug, id).await?;
    Ok(([(CONTENT_TYPE, media_type), (CACHE_CONTROL, FOR_EVER.to_owned())], content))
}

async fn receive(
    workloads: &Workloads,
    caller: &Caller,
    presence: Presence,
    request: Request,
    slot: Slot,
) -> Result<Upload> {
    let _place = workloads.uploads.take(Some(caller.business_id))?;
    let too_large = || (Unusable::TooManyBytes.code(), Unusable::TooManyBytes.to_string());
    let file = read_file_or(request, PICTURE_BYTES_MAX, too_large).await?;
    // A decoder cannot be stopped, so once it begins it keeps the turn even if its caller goes.
    let _turn = presence.attend(workloads.files.take(caller.business_id)).await?;
    Ok(Upload::read(file, slot.side()).await?)
}
