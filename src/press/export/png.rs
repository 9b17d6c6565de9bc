//! Writes pages as PNG files, and limits their size in pixels.

use std::io::Write;

use png::{ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, SrgbRenderingIntent, Unit};

use super::MAKERS_MARK;
use super::raster::{self, MAX_SIDE, ScaledPictures, View};
use super::survey::Survey;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Frame, Item};
use crate::geometry::{Mm, Size};

const IN_MEMORY: &str = "the rows fill the picture, and writing to memory succeeds";

/// The pixel size of a PNG file, which is within the limit, and the resolution that the file records.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Raster {
    pub(super) pixels: [u32; 2],
    dpi: u32,
}

impl Raster {
    pub const MAX_MEGAPIXELS: u64 = 200;

    /// A page at true size, to the nearest pixel. The refusal names the largest resolution that works.
    pub fn at_dpi(size: Size, dpi: u32) -> Result<Self> {
        Self::exact(pixels(size, dpi), dpi).map_err(|error| match Self::most_dpi(size) {
            Some(most) => error.hint(format!("for a page of {size} mm, --dpi can be from 1 to {most}")),
            None => error.hint(format!("a page of {size} mm can be had as PDF or SVG")),
        })
    }

    /// The highest resolution at which a page is within the limit.
    pub fn most_dpi(size: Size) -> Option<u32> {
        let by_area =
            (Self::MAX_MEGAPIXELS as f64 * 1e6 / size.width.to_inches() / size.height.to_inches()).sqrt();
        let estimate = by_area.min(f64::from(MAX_SIDE) / size.longer().to_inches()) as u32;
        (1..=estimate.saturating_add(1)).rev().find(|dpi| within_limit(pixels(size, *dpi)))
    }

    /// A page stretched to exactly these pixels, whatever its own proportions.
    pub fn exact(pixels: [u32; 2], dpi: u32) -> Result<Self> {
        let [width, height] = pixels;
        if dpi == 0 || width == 0 || height == 0 {
            return Err(Diagnostic::new(format!("at {dpi} dpi a picture would have no pixels")));
        }
        if !within_limit(pixels) {
            return Err(Diagnostic::new(format!(
                "at {dpi} dpi a picture would be {width} × {height} pixels, over the limit of {} megapixels \
                 and {MAX_SIDE} pixels a side",
                Self::MAX_MEGAPIXELS
            )));
        }
        Ok(Self { pixels, dpi })
    }
}

fn pixels(size: Size, dpi: u32) -> [u32; 2] {
    [size.width, size.height].map(|side| ((side.to_inches() * f64::from(dpi)).round() as u32).max(1))
}

fn within_limit([width, height]: [u32; 2]) -> bool {
    width.max(height) <= MAX_SIDE
        && u64::from(width) * u64::from(height) <= Raster::MAX_MEGAPIXELS * 1_000_000
}

pub fn file(frame: &Frame, raster: Raster, pictures: &ScaledPictures) -> Result<Vec<u8>> {
    encode(raster, ColorType::Rgb, has_continuous_tones(frame), |take_row| {
        raster::paint(frame, raster.pixels, View::Screen, pictures, take_row)
    })
}

/// Encodes the rows that `paint` hands over, one at a time and from the top.
pub(super) fn encode(
    raster: Raster,
    channels: ColorType,
    is_photo: bool,
    paint: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, raster.pixels[0], raster.pixels[1]);
    encoder.set_color(channels);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    // Flat artwork repeats itself, which a filter only obscures. A photo does not.
    encoder.set_filter(if is_photo { Filter::Paeth } else { Filter::NoFilter });
    encoder.set_deflate_compression(DeflateCompression::Level(if is_photo { 5 } else { 2 }));
    let per_metre = (Mm(1000.0).to_inches() * f64::from(raster.dpi)).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
    encoder.add_text_chunk("Software".to_owned(), MAKERS_MARK.to_owned()).expect(IN_MEMORY);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    let mut rows = writer.stream_writer_with_size(1 << 16).expect(IN_MEMORY);
    let mut quantised = Vec::new();
    paint(&mut |row| {
        if is_photo {
            return rows.write_all(row).expect(IN_MEMORY);
        }
        quantise_edges(row, channels.samples(), &mut quantised);
        rows.write_all(&quantised).expect(IN_MEMORY);
    })?;
    rows.finish().expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    Ok(file)
}

/// Rounds the antialiased samples along edges to 64 levels, which look the same as 256 but compress better.
/// A sample that equals one of its neighbours is kept, so flat colours stay exact.
fn quantise_edges(row: &[u8], channels: usize, quantised: &mut Vec<u8>) {
    quantised.resize(row.len(), 0);
    let Some(next) = row.get(2 * channels..) else { return quantised.copy_from_slice(row) };
    for end in [0..channels, row.len() - channels..row.len()] {
        quantised[end.clone()].copy_from_slice(&row[end]);
    }
    let samples = row[channels..].iter().zip(row.iter().zip(next));
    for (target, (sample, (before, after))) in quantised[channels..].iter_mut().zip(samples) {
        let is_edge = (sample != before) & (sample != after);
        *target = if is_edge { sample & 0xFC | sample >> 6 } else { *sample };
    }
}

/// Whether the frame has a picture or a gradient, and so compresses like a photo.
pub(super) fn has_continuous_tones(frame: &Frame) -> bool {
    Survey::of([frame]).items().any(|item| matches!(item, Item::Picture(_) | Item::Gradient(_)))
}

/// Encodes 8-bit samples as a PNG file with no metadata.
pub fn of_samples(samples: &[u8], (width, height): (u32, u32), channels: ColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(channels);
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    encoder.write_header().and_then(|mut writer| writer.write_image_data(samples)).expect(IN_MEMORY);
    file
}

/// The RGB bytes that a PNG file of `frame` would hold at this pixel size.
pub fn rasterize(frame: &Frame, pixels: [u32; 2]) -> Result<Vec<u8>> {
    let dpi = (f64::from(pixels[0]) / frame.size.width.to_inches()).ceil() as u32;
    let raster = Raster::exact(pixels, dpi)?;
    let mut rgb = Vec::new();
    raster::paint(frame, raster.pixels, View::Screen, &ScaledPictures::default(), |row| {
        rgb.extend_from_slice(row)
    })?;
    Ok(rgb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_move_by_three_levels_at_most_and_flat_colours_not_at_all() {
        for level in 0..=u8::MAX {
            let row = [0, level, 255, level, level, 0, 255, 0];
            let mut quantised = Vec::new();
            quantise_edges(&row, 1, &mut quantised);
            assert!(quantised[1].abs_diff(level) <= 3 && quantised[1] % 4 == quantised[1] / 64);
            assert_eq!(quantised[2..], row[2..]);
        }
    }

    #[test]
    fn the_refusal_of_a_resolution_names_the_largest_that_works() {
        for size in [Size::mm(210.0, 297.0), Size::mm(566.0, 386.0), Size::mm(3000.0, 20.0)] {
            let hint = Raster::at_dpi(size, u32::MAX).unwrap_err().hint.unwrap();
            let most: u32 = hint.rsplit(' ').next().unwrap().parse().unwrap();
            assert!(Raster::at_dpi(size, most).is_ok(), "{hint}");
            assert!(Raster::at_dpi(size, most + 1).is_err(), "{hint}");
        }
    }
}
