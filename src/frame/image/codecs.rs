//! Decodes pictures' files into pixels, and encodes pixels as JPEG or PNG.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use tiff::decoder::DecodingResult;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Image;
use super::exif::Exif;
use super::formats::{format_of, name};
use super::metadata::png_chunks;
use super::samples::unpremultiplied;
use crate::diagnostic::{Diagnostic, Result};

/// At this quality the loss cannot be seen.
const JPEG_QUALITY: u8 = 92;

/// Tells the format from the first bytes of a file, and refuses one that is no picture or is too large.
pub fn check_header(head: &[u8]) -> Result<ImageFormat> {
    let format = format_of(head)?;
    // A PNG states its size at a fixed place, so the rest of a huge one is never read.
    if format == ImageFormat::Png
        && let Some([width, height]) = head.get(16..24).map(|size| size.as_chunks().0)
    {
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

/// Opens a decoder, which reads the header but no pixels yet.
pub fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(|error| damaged(format, error))?;
    if decoder.total_bytes() == 0 {
        return Err(damaged(format, "it has no pixels"));
    }
    within_limit(decoder.dimensions())?;
    Ok(decoder)
}

/// Decodes the samples at the file's own bit depth, without applying any profile.
pub fn decode(format: ImageFormat, bytes: &[u8]) -> Result<DynamicImage> {
    let pixels =
        DynamicImage::from_decoder(decoder(format, bytes)?).map_err(|error| damaged(format, error))?;
    let is_premultiplied = format == ImageFormat::Tiff && Exif(bytes).has_premultiplied_alpha();
    Ok(if is_premultiplied { unpremultiplied(pixels.into_rgba8()).into() } else { pixels })
}

/// Decodes a CMYK file. The four inks take the place of RGBA, and 0 means no ink.
pub fn decode_inks(format: ImageFormat, bytes: &[u8]) -> Result<RgbaImage> {
    let (width, height) = decoder(format, bytes)?.dimensions();
    let inks = match format {
        ImageFormat::Jpeg => jpeg_inks(bytes).map_err(|error| damaged(format, error))?,
        _ => tiff_inks(bytes).map_err(|error| damaged(format, error))?,
    };
    RgbaImage::from_raw(width, height, inks).ok_or_else(|| damaged(format, "its inks lie in separate planes"))
}

fn jpeg_decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_max_width(1 << 16).set_max_height(1 << 16))
}

pub fn is_cmyk_jpeg(bytes: &[u8]) -> bool {
    let mut decoder = jpeg_decoder(bytes);
    decoder.decode_headers().is_ok()
        && matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
}

/// A CMYK JPEG stores its inks inverted, since every program follows Photoshop in that.
fn jpeg_inks(bytes: &[u8]) -> Result<Vec<u8>, DecodeErrors> {
    let mut inks = jpeg_decoder(bytes).decode()?;
    for ink in &mut inks {
        *ink = !*ink;
    }
    Ok(inks)
}

/// Reads a TIFF's ICC profile. The `image` crate drops one that is large beside the pixels, as a press's is.
pub fn tiff_profile(bytes: &[u8]) -> Option<Vec<u8>> {
    tiff::decoder::Decoder::new(Cursor::new(bytes)).ok()?.get_tag_u8_vec(tiff::tags::Tag::IccProfile).ok()
}

/// Whether the file is an animation, or a TIFF of several pages.
pub fn has_more_pictures(format: ImageFormat, bytes: &[u8]) -> bool {
    match format {
        ImageFormat::Png => png_chunks(bytes).any(|chunk| chunk.name == b"fdAT"),
        ImageFormat::WebP => WebPDecoder::new(Cursor::new(bytes)).is_ok_and(|webp| webp.has_animation()),
        ImageFormat::Tiff => has_more_pages(bytes).unwrap_or(false),
        _ => false,
    }
}

fn has_more_pages(bytes: &[u8]) -> tiff::TiffResult<bool> {
    /// The bits of a subfile's type that mark a smaller copy of the picture, and a mask.
    const NO_PAGE: u32 = 0b101;
    let mut tiff = tiff::decoder::Decoder::new(Cursor::new(bytes))?;
    while tiff.more_images() {
        tiff.next_image()?;
        if tiff.get_tag_u32(tiff::tags::Tag::NewSubfileType).unwrap_or(0) & NO_PAGE == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn tiff_inks(bytes: &[u8]) -> tiff::TiffResult<Vec<u8>> {
    let mut limits = tiff::decoder::Limits::default();
    limits.decoding_buffer_size = Image::MAX_FILE_BYTES as usize;
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    Ok(match tiff::decoder::Decoder::new(Cursor::new(bytes))?.with_limits(limits).read_image()? {
        DecodingResult::U8(inks) => inks,
        DecodingResult::U16(inks) => inks.into_iter().map(|ink| (ink >> 8) as u8).collect(),
        _ => Vec::new(),
    })
}

/// The pixels must be grey or RGB, and at most 65,535 a side.
pub fn as_jpeg(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    pixels.write_with_encoder(encoder).expect("it has pixels, and writing to memory succeeds");
    bytes.shrink_to_fit();
    bytes
}

/// Compresses for speed rather than size, since a build may paint hundreds of pictures.
pub fn as_png(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive);
    pixels.write_with_encoder(encoder).expect("it has pixels, and writing to memory succeeds");
    bytes.shrink_to_fit();
    bytes
}

pub fn damaged(format: ImageFormat, cause: impl ToString) -> Diagnostic {
    let name = name(format);
    let cause = cause.to_string();
    Diagnostic::new(format!(
        "this {name} picture is damaged, or of a kind that is not read: {}",
        cause.trim()
    ))
    .hint("open it in an image editor and save it again as PNG or JPEG")
}
