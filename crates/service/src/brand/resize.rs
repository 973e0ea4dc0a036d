use image::{DynamicImage, RgbaImage, imageops::FilterType};

/// Averaging blocks needs no working memory but is coarse, so it stops at this multiple of the size.
const COARSE_MULTIPLE: u32 = 3;

/// Fits a picture in a square of that side. It never enlarges one.
pub fn within(mut image: DynamicImage, side: u32) -> RgbaImage {
    let longest = image.width().max(image.height());
    if longest <= side {
        return image.into_rgba8();
    }
    // Otherwise the colour of transparent pixels, usually black, would outline the logo.
    match &mut image {
        DynamicImage::ImageLumaA8(samples) => weigh_by_alpha(samples, 2, u8::MAX),
        DynamicImage::ImageRgba8(samples) => weigh_by_alpha(samples, 4, u8::MAX),
        DynamicImage::ImageLumaA16(samples) => weigh_by_alpha(samples, 2, u16::MAX),
        DynamicImage::ImageRgba16(samples) => weigh_by_alpha(samples, 4, u16::MAX),
        _ => {}
    }
    let coarse_side = side * COARSE_MULTIPLE;
    if longest > coarse_side {
        image = image.thumbnail(coarse_side, coarse_side);
    }
    let mut small = image.resize(side, side, FilterType::Triangle).into_rgba8();
    for pixel in small.pixels_mut() {
        let [colour @ .., alpha] = &mut pixel.0;
        for sample in colour {
            let unweighted = (u32::from(*sample) * 255).checked_div(u32::from(*alpha));
            *sample = u8::try_from(unweighted.unwrap_or(0)).unwrap_or(u8::MAX);
        }
    }
    small
}

fn weigh_by_alpha<Sample>(samples: &mut [Sample], channels: usize, opaque: Sample)
where
    Sample: Copy + PartialEq + Into<u32> + TryFrom<u32>,
{
    for pixel in samples.chunks_exact_mut(channels) {
        if let [colour @ .., alpha] = pixel
            && *alpha != opaque
        {
            for sample in colour {
                let weighted = (*sample).into() * (*alpha).into() / opaque.into();
                *sample = weighted.try_into().unwrap_or(opaque);
            }
        }
    }
}
