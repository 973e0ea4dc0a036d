//! Makes a small, upright picture of an upload. Only its pixels are carried over, so nothing of
//! where or with what it was taken is kept.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits,
    codecs::{
        jpeg::JpegEncoder,
        png::{CompressionType, FilterType, PngEncoder},
    },
    metadata::Orientation,
};
use lealtad_domain::PictureId;
use lealtad_pool::Pool;
use sha2::{Digest, Sha256};
use tokio::task::spawn_blocking;
use uuid::Uuid;

use super::{Unusable, formats, resize};
use crate::{Error, Result};

pub const PICTURE_BYTES_MAX: usize = 15 * 1024 * 1024;
/// With room for the "50 megapixels" of phones, which are up to 8192 × 6144.
const PIXELS_MAX: u64 = 8192 * 6144;
const SIDE_MAX: u32 = 30_000;
/// For what a PNG holds compressed beside its pixels.
const METADATA_BYTES_MAX: u64 = 32 * 1024 * 1024;
const JPEG_QUALITY: u8 = 85;

#[derive(Default)]
pub struct Picture {
    pub media_type: String,
    pub content: Vec<u8>,
}

pub struct Upload {
    pub(super) id: PictureId,
    /// Of the file as it was sent, so that a retry is known whatever a later version makes of it.
    pub(super) digest: String,
    pub(super) picture: Picture,
}

impl Upload {
    pub async fn read(file: Vec<u8>, side: u32) -> Result<Self> {
        let reading = spawn_blocking(move || {
            let (id, digest) = (PictureId(Uuid::new_v4()), hex::encode(Sha256::digest(&file)));
            Picture::of(&file, side).map(|picture| Self { id, digest, picture })
        });
        // A decoder that panics has met a file that it cannot read.
        Ok(reading.await.unwrap_or(Err(Unusable::Damaged))?)
    }
}

impl Picture {
    /// Pictures are on the public page, so anyone may read them.
    pub async fn find(pool: &Pool, slug: &str, id: PictureId) -> Result<Self> {
        let found = sqlx::query_as!(
            Self,
            "select media_type, content from pictures
             where business_id = (select business_id from slugs where slug = $1) and picture_id = $2",
            slug,
            id.0,
        );
        found.fetch_optional(pool).await?.ok_or(Error::NotFound)
    }

    fn of(file: &[u8], side: u32) -> Result<Self, Unusable> {
        let mut reader = ImageReader::with_format(Cursor::new(file), formats::recognise(file)?);
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(METADATA_BYTES_MAX);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > PIXELS_MAX || width.max(height) > SIDE_MAX {
            return Err(Unusable::TooManyPixels(width, height));
        }
        let orientation = orientation(&mut decoder).unwrap_or(Orientation::NoTransforms);
        let mut small =
            DynamicImage::from(resize::within(DynamicImage::from_decoder(decoder)?, side));
        small.apply_orientation(orientation);
        Ok(Self::encode(small)?)
    }

    /// PNG keeps transparency and suits drawings. A photograph is smaller as a JPEG.
    fn encode(image: DynamicImage) -> ImageResult<Self> {
        let is_opaque = image.as_bytes().chunks_exact(4).all(|pixel| pixel[3] == u8::MAX);
        let image = if is_opaque { image.into_rgb8().into() } else { image };
        let (mut png, mut jpeg) = (Vec::new(), Vec::new());
        let (compression, filter) = (CompressionType::Default, FilterType::Adaptive);
        image.write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, filter))?;
        if is_opaque {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY))?;
            if jpeg.len() < png.len() {
                return Ok(Self { media_type: "image/jpeg".to_owned(), content: jpeg });
            }
        }
        Ok(Self { media_type: "image/png".to_owned(), content: png })
    }
}

fn orientation(decoder: &mut impl ImageDecoder) -> Option<Orientation> {
    let exif = decoder.exif_metadata().ok()??;
    // Some programs copy JPEG's prefix into a WebP.
    Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif))
}
