//! Converts, scales down and greys a picture's pixels.

use image::{DynamicImage, GrayAlphaImage, RgbaImage};

/// The most pixels that the filter may hold between its two passes, where each takes sixteen bytes.
const MOST_FILTERED: u64 = 12_000_000;

/// Converts to eight bits a channel, and drops an alpha channel in which every pixel is opaque.
pub fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    let has_color = pixels.color().has_color();
    let without_alpha = |pixels: DynamicImage| -> DynamicImage {
        if has_color { pixels.into_rgb8().into() } else { pixels.into_luma8().into() }
    };
    if !pixels.has_alpha() {
        return without_alpha(pixels);
    }
    let pixels: DynamicImage =
        if has_color { pixels.into_rgba8().into() } else { pixels.into_luma_alpha8().into() };
    let channels = usize::from(pixels.color().channel_count());
    let is_opaque = pixels.as_bytes().chunks_exact(channels).all(|pixel| pixel[channels - 1] == u8::MAX);
    if is_opaque { without_alpha(pixels) } else { pixels }
}

pub fn premultiplied(mut pixels: RgbaImage) -> RgbaImage {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *color = color.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
    }
    pixels
}

/// The reverse of [`premultiplied`].
pub fn unpremultiplied(mut pixels: RgbaImage) -> RgbaImage {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *color = color.map(|level| (u16::from(level) * 255 / u16::from(*alpha).max(1)).min(255) as u8);
    }
    pixels
}

/// Scales down to at most `wanted` columns and rows, averaging each channel separately.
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

/// Like [`averaged`], but keeps the colour of invisible pixels from seeping into the edges.
pub fn reduced(pixels: DynamicImage, wanted: (u32, u32)) -> DynamicImage {
    if pixels.has_alpha() && (wanted.0 < pixels.width() || wanted.1 < pixels.height()) {
        unpremultiplied(averaged(premultiplied(pixels.into_rgba8()).into(), wanted).into_rgba8()).into()
    } else {
        averaged(pixels, wanted)
    }
}

/// Converts an sRGB level to linear light, from 0 to 1.
pub fn to_linear(level: u8) -> f32 {
    color::OpaqueColor::<color::Srgb>::from_rgb8(level, level, level).relative_luminance()
}

/// The reverse of [`to_linear`].
pub fn from_linear(light: f32) -> u8 {
    color::OpaqueColor::<color::LinearSrgb>::new([light; 3]).to_rgba8().g
}

/// Turns each sRGB pixel into the grey of the same luminance.
pub fn greyed(pixels: DynamicImage) -> DynamicImage {
    const STEPS: f32 = 8191.0;
    // Two lookup tables spare each pixel the powers in the sRGB curve.
    let weighted = [0.2126, 0.7152, 0.0722]
        .map(|weight| Vec::from_iter((0..=u8::MAX).map(|level| to_linear(level) * weight * STEPS)));
    let levels = Vec::from_iter((0..=STEPS as u16).map(|step| from_linear(f32::from(step) / STEPS)));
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
