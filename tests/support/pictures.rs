//! Pictures as cameras and editors save them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use jpeg_encoder::{ColorType, Encoder};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHEREABOUTS: &str = "19.4326N 99.1332W";

/// Red on the left.
pub fn flag(width: u32, height: u32, right: [u8; 4]) -> DynamicImage {
    RgbaImage::from_fn(width, height, |x, _| Rgba(if x < width / 2 { RED } else { right })).into()
}

pub fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png() -> Vec<u8> {
    saved(flag(400, 200, BLUE), ImageFormat::Png)
}

/// A red and blue flag of 800 × 400, with EXIF that says how to turn it and where it was taken.
pub fn photo(colors: ColorType, is_progressive: bool, orientation: u8) -> Vec<u8> {
    let mut pixels = flag(800, 400, BLUE).into_bytes();
    if colors != ColorType::Rgba {
        pixels.iter_mut().for_each(|sample| *sample = 255 - *sample);
    }
    let one_tag = b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
    let exif = [one_tag, &[orientation, 0, 0, 0, 0, 0, 0, 0][..], WHEREABOUTS.as_bytes()].concat();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 90);
    encoder.set_progressive(is_progressive);
    encoder.add_app_segment(1, exif).unwrap();
    encoder.encode(&pixels, 800, 400, colors).unwrap();
    file
}

/// A small JPEG whose header claims another size.
pub fn claiming(width: u16, height: u16) -> Vec<u8> {
    let mut file = photo(ColorType::Rgba, false, 1);
    let frame = file.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    file.splice(frame + 5..frame + 9, [height.to_be_bytes(), width.to_be_bytes()].concat());
    file
}
