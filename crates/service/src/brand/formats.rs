//! Tells a file's format from its bytes, since a name or a content type can say anything.

use image::ImageFormat;

use super::Unusable;

const RIFF_HEADER_BYTES: usize = 12;
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
/// Enough to get past an editor's declarations and comments.
const SVG_PREAMBLE_BYTES: usize = 2048;

pub fn recognise(file: &[u8]) -> Result<ImageFormat, Unusable> {
    match image::guess_format(file) {
        Ok(ImageFormat::Jpeg) if !is_whole_jpeg(file) => Err(Unusable::Damaged),
        Ok(ImageFormat::WebP) if !is_whole_webp(file) => Err(Unusable::Damaged),
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)) => Ok(format),
        _ if file.is_empty() => Err(Unusable::Empty),
        _ => Err(name_of_other(file).map_or(Unusable::UnknownFormat, Unusable::OtherFormat)),
    }
}

fn name_of_other(file: &[u8]) -> Option<&'static str> {
    if let Some(brand) = file.get(4..12).and_then(|header| header.strip_prefix(b"ftyp")) {
        return Some(match brand {
            b"avif" | b"avis" => "AVIF",
            [b'h', b'e', ..] | b"mif1" | b"msf1" => "HEIC",
            _ => "un video",
        });
    }
    let signatures: [(&[u8], _); 6] = [
        (b"GIF8", "GIF"),
        (b"%PDF", "PDF"),
        (b"BM", "BMP"),
        (b"II*\0", "TIFF"),
        (b"MM\0*", "TIFF"),
        (b"8BPS", "de Photoshop"),
    ];
    let is_svg = file.windows(4).take(SVG_PREAMBLE_BYTES).any(|bytes| bytes == b"<svg");
    let signed = signatures.into_iter().find(|(signature, _)| file.starts_with(signature));
    signed.map(|(_, name)| name).or(is_svg.then_some("SVG"))
}

/// The decoder would paint the missing part of a cut file grey. The headers are skipped because a
/// thumbnail in them has an end of its own, and what some phones add after the end is ignored.
fn is_whole_jpeg(file: &[u8]) -> bool {
    let mut rest = &file[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let is_padding = marker == 0xFF;
        let length = if is_padding { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|bytes| bytes == END_OF_IMAGE)
}

/// The decoder allocates whatever size a chunk claims.
fn is_whole_webp(file: &[u8]) -> bool {
    let Some(&[_, _, _, _, a, b, c, d]) = file.first_chunk() else { return false };
    let end = 8 + u32::from_le_bytes([a, b, c, d]) as usize;
    let Some(mut chunks) = file.get(RIFF_HEADER_BYTES..end) else { return false };
    while let [_, _, _, _, a, b, c, d, ref rest @ ..] = *chunks {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if length > rest.len() {
            return false;
        }
        chunks = rest.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    true
}
