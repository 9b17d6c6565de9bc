//! Arithmetic on a picture's samples.

use image::{DynamicImage, GrayAlphaImage, RgbaImage};

/// The filter holds sixteen bytes for each pixel of a picture that it has reduced one way.
const MOST_FILTERED: u64 = 12_000_000;

/// With alpha only if it is used.
pub fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    let has_color = pixels.color().has_color();
    let pixels: DynamicImage = match (has_color, pixels.has_alpha()) {
        (true, true) => pixels.into_rgba8().into(),
        (true, false) => return pixels.into_rgb8().into(),
        (false, true) => pixels.into_luma_alpha8().into(),
        (false, false) => return pixels.into_luma8().into(),
    };
    match pixels.as_bytes().chunks_exact(if has_color { 4 } else { 2 }).all(|it| it[it.len() - 1] == u8::MAX)
    {
        true if has_color => pixels.into_rgb8().into(),
        true => pixels.into_luma8().into(),
        false => pixels,
    }
}

pub fn premultiplied(mut pixels: RgbaImage) -> RgbaImage {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *color = color.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
    }
    pixels
}

/// The reverse of [`premultiplied`].
pub fn straightened(mut pixels: RgbaImage) -> RgbaImage {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *color = color.map(|level| (u16::from(level) * 255 / u16::from(*alpha).max(1)).min(255) as u8);
    }
    pixels
}

/// Each channel by itself, averaged down to at most `wanted` columns and rows.
pub fn averaged(mut pixels: DynamicImage, wanted: (u32, u32)) -> DynamicImage {
    let width = wanted.0.clamp(1, pixels.width());
    let height = wanted.1.clamp(1, pixels.height());
    // Whole pixels average quickly but unevenly, so a proper filter takes the last step where it can.
    if pixels.width() / 3 > width && pixels.height() / 3 > height {
        pixels = pixels.thumbnail_exact(width * 2, height * 2);
    }
    if (width, height) == (pixels.width(), pixels.height()) {
        pixels
    } else if u64::from(pixels.width()) * u64::from(height) > MOST_FILTERED {
        pixels.thumbnail_exact(width, height)
    } else {
        pixels.resize_exact(width, height, image::imageops::Triangle)
    }
}

/// As [`averaged`], but such that the colour of invisible pixels does not seep into the edges.
pub fn reduced(pixels: DynamicImage, wanted: (u32, u32)) -> DynamicImage {
    if pixels.has_alpha() && (wanted.0 < pixels.width() || wanted.1 < pixels.height()) {
        straightened(averaged(premultiplied(pixels.into_rgba8()).into(), wanted).into_rgba8()).into()
    } else {
        averaged(pixels, wanted)
    }
}

/// From an sRGB level to its share of white's light.
pub fn light(level: u8) -> f32 {
    color::OpaqueColor::<color::Srgb>::from_rgb8(level, level, level).relative_luminance()
}

/// The reverse of [`light`].
pub fn level(light: f32) -> u8 {
    color::OpaqueColor::<color::LinearSrgb>::new([light; 3]).to_rgba8().g
}

/// Each sRGB pixel as the grey of the same luminance.
pub fn greyed(pixels: DynamicImage) -> DynamicImage {
    const STEPS: f32 = 8191.0;
    let weighted = [0.2126, 0.7152, 0.0722]
        .map(|weight| Vec::from_iter((0..=u8::MAX).map(|level| light(level) * weight * STEPS)));
    let levels = Vec::from_iter((0..=STEPS as u16).map(|step| level(f32::from(step) / STEPS)));
    let width = pixels.width();
    let height = pixels.height();
    let rgba = pixels.into_rgba8();
    let grey = |&[red, green, blue, alpha]: &[u8; 4]| {
        let step = weighted[0][red as usize] + weighted[1][green as usize] + weighted[2][blue as usize];
        [levels[(step + 0.5) as usize], alpha]
    };
    let samples = rgba.as_chunks().0.iter().flat_map(grey).collect();
    eight_bit(GrayAlphaImage::from_raw(width, height, samples).expect("each pixel has its grey").into())
}
