//! Between the files of pictures and their pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::Image;
use crate::diagnostic::{Diagnostic, Result};

/// Refuses what the first bytes of a file show to be no picture, or too large a one.
pub fn format_of(head: &[u8]) -> Result<ImageFormat> {
    let not_a_picture = |what: &str| Diagnostic::new(what).hint("save the picture as PNG, JPEG or WebP");
    let format = match image::guess_format(head) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
        Ok(other) => {
            return Err(not_a_picture(&format!("this is a {} picture, not PNG, JPEG or WebP", name(other))));
        }
        Err(_) => return Err(not_a_picture("this is not a PNG, JPEG or WebP picture")),
    };
    // A PNG states its size at a fixed place, so the rest of a huge one is never read.
    if let (ImageFormat::Png, Some([width, height])) = (format, head.get(16..24).map(|s| s.as_chunks().0)) {
        within_limit((u32::from_be_bytes(*width), u32::from_be_bytes(*height)))?;
    }
    Ok(format)
}

fn within_limit((width, height): (u32, u32)) -> Result<()> {
    let limit = Image::MAX_MEGAPIXELS;
    if u64::from(width) * u64::from(height) <= limit * 1_000_000 {
        return Ok(());
    }
    let message = format!("this picture is {width} × {height} pixels, over the limit of {limit} megapixels");
    Err(Diagnostic::new(message).hint("scale it down: 300 pixels to the printed inch are enough"))
}

/// Has read the header, and no pixels.
pub fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(|error| damaged(format, error))?;
    within_limit(decoder.dimensions())?;
    Ok(decoder)
}

pub fn decode(format: ImageFormat, decoder: impl ImageDecoder) -> Result<DynamicImage> {
    DynamicImage::from_decoder(decoder).map_err(|error| damaged(format, error))
}

/// Viewers disagree about CMYK in a JPEG, some showing it as a negative.
pub fn as_rgb_jpeg(decoder: impl ImageDecoder) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decode(ImageFormat::Jpeg, decoder)?
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 92))
        .map_err(|error| damaged(ImageFormat::Jpeg, error))?;
    Ok(bytes)
}

/// Packed for speed, since a build may paint hundreds.
pub fn as_png(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive);
    pixels.write_with_encoder(encoder).expect("it has pixels, and writing to memory succeeds");
    bytes.shrink_to_fit();
    bytes
}

/// With alpha only if it is used.
pub fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    let color = pixels.color();
    let pixel_bytes = usize::from(color.bytes_per_pixel());
    let alpha_from = pixel_bytes - pixel_bytes / usize::from(color.channel_count());
    let is_see_through = |pixel: &[u8]| pixel[alpha_from..].iter().any(|byte| *byte != u8::MAX);
    let uses_alpha = color.has_alpha() && pixels.as_bytes().chunks_exact(pixel_bytes).any(is_see_through);
    match (color.has_color(), uses_alpha) {
        (true, true) => pixels.into_rgba8().into(),
        (true, false) => pixels.into_rgb8().into(),
        (false, true) => pixels.into_luma_alpha8().into(),
        (false, false) => pixels.into_luma8().into(),
    }
}

fn name(format: ImageFormat) -> String {
    if format == ImageFormat::WebP { "WebP".to_owned() } else { format!("{format:?}").to_uppercase() }
}

pub fn damaged(format: ImageFormat, cause: impl ToString) -> Diagnostic {
    let (name, cause) = (name(format), cause.to_string());
    Diagnostic::new(format!(
        "this {name} picture is damaged, or of a kind that is not read: {}",
        cause.trim()
    ))
    .hint("open it in an image editor and save it again as PNG or JPEG")
}
