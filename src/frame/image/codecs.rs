//! Between the files of pictures and their pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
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
use super::samples::straightened;
use crate::diagnostic::{Diagnostic, Result};

/// No eye tells it from the pixels that it was made of.
const JPEG_QUALITY: u8 = 92;

/// Refuses what the first bytes of a file show to be no picture, or too large a one.
pub fn vet(head: &[u8]) -> Result<ImageFormat> {
    let format = format_of(head)?;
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
    if decoder.total_bytes() == 0 {
        return Err(damaged(format, "it has no pixels"));
    }
    within_limit(decoder.dimensions())?;
    Ok(decoder)
}

/// The samples as the file has them, at its own depth.
pub fn decode(format: ImageFormat, bytes: &[u8]) -> Result<DynamicImage> {
    let pixels =
        DynamicImage::from_decoder(decoder(format, bytes)?).map_err(|error| damaged(format, error))?;
    let is_premultiplied = format == ImageFormat::Tiff && Exif(bytes).has_premultiplied_alpha();
    Ok(if is_premultiplied { straightened(pixels.into_rgba8()).into() } else { pixels })
}

/// A CMYK file's four inks in the place of RGBA, from 0 for none.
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

/// Every program follows Photoshop in storing them as a negative.
fn jpeg_inks(bytes: &[u8]) -> Result<Vec<u8>, DecodeErrors> {
    let mut inks = jpeg_decoder(bytes).decode()?;
    for ink in &mut inks {
        *ink = !*ink;
    }
    Ok(inks)
}

/// `image` drops a TIFF's profile if that is large beside its pixels, as a press's is.
pub fn tiff_profile(bytes: &[u8]) -> Option<Vec<u8>> {
    tiff::decoder::Decoder::new(Cursor::new(bytes)).ok()?.get_tag_u8_vec(tiff::tags::Tag::IccProfile).ok()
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

/// Of grey or RGB pixels, at most 65,535 a side.
pub fn as_jpeg(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    pixels.write_with_encoder(encoder).expect("it has pixels, and writing to memory succeeds");
    bytes.shrink_to_fit();
    bytes
}

/// Packed for speed, since a build may paint hundreds.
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
