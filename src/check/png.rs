//! Reads back the pictures that some shops take cards as.

use png::{BitDepth, ColorType, Decoder, Limits, Unit};

use super::likeness::mapping;
use super::pixels::Pixels;
use super::redraw::{Redrawn, STAND_IN, Side};
use super::report::{Rule, Spot};
use super::{Content, ReadBack};
use crate::export;
use crate::files::Entry;
use crate::frame::Frame;
use crate::geometry::{Mm, Rect, Size};
use crate::plan::{self, Delivery, Placed};

const MOST_BYTES: usize = 1 << 30;

pub fn read(entry: &Entry, bytes: &[u8], redrawn: &Redrawn<'_>) -> ReadBack {
    let spot = Spot::file(&entry.path).page(0);
    match decode(entry, bytes) {
        Err((rule, message)) => ReadBack::failed(spot.fault(rule, message)),
        Ok(pixels) => {
            let items = &entry.pages[0].items;
            let recognised = items.iter().map(|item| shows(&pixels, item, redrawn)).collect();
            let bleed = entry.settings.vendor.as_ref().map_or(Mm::ZERO, |vendor| vendor.bleed);
            let faults =
                items.iter().filter_map(|item| pixels.bleed_fault(spot, item.bounds, bleed)).collect();
            ReadBack {
                page_count: Some(1),
                pages: vec![Content::Recognised(recognised)],
                faults,
                notes: Vec::new(),
            }
        }
    }
}

fn decode(entry: &Entry, bytes: &[u8]) -> Result<Pixels, (Rule, String)> {
    let damaged =
        |error: png::DecodingError| (Rule::FileDamaged, format!("it cannot be read as a PNG: {error}"));
    let decoder = Decoder::new_with_limits(std::io::Cursor::new(bytes), Limits { bytes: MOST_BYTES });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (info, settings, page) = (reader.info(), &entry.settings, entry.pages[0].size);
    let (width, height) = info.size();

    let in_pixels = |size: Size, dpi: u32| {
        [size.width, size.height].map(|side| (side.to_inches() * f64::from(dpi)).round() as u32)
    };
    let (wanted, dpi, longest) = match settings.vendor.as_ref().map(|vendor| (vendor.cards, vendor.bleed)) {
        Some((Delivery::Images { dpi }, bleed)) => {
            (in_pixels(settings.card.trim.rect().grown(bleed).size(), dpi), dpi, u32::MAX)
        }
        Some((Delivery::Sheets { pixels, .. }, _)) => {
            // Each slot of a sheet is a whole number of pixels.
            let slot = entry.pages[0].items.first().map_or(page, |item| item.bounds.size());
            let ([across, down], slots) =
                (in_pixels(slot, settings.dpi), |side: Mm, slot: Mm| (side / slot).round() as u32);
            let wanted = [
                across.saturating_mul(slots(page.width, slot.width)),
                down.saturating_mul(slots(page.height, slot.height)),
            ];
            (wanted, settings.dpi, pixels)
        }
        _ => (in_pixels(page, settings.dpi), settings.dpi, u32::MAX),
    };
    if [width, height] != wanted {
        return Err((
            Rule::PixelSize,
            format!("it is {width} × {height} px, and should be {} × {}", wanted[0], wanted[1]),
        ));
    }
    if width.max(height) > longest {
        return Err((
            Rule::PixelSize,
            format!("it is {width} × {height} px, and no side may pass {longest}"),
        ));
    }
    if (info.color_type, info.bit_depth) != (ColorType::Rgb, BitDepth::Eight) || info.trns.is_some() {
        return Err((Rule::PixelFormat, "it is not eight-bit RGB without transparency".into()));
    }
    let per_metre =
        info.pixel_dims.filter(|dims| dims.unit == Unit::Meter).map(|dims| [dims.xppu, dims.yppu]);
    if per_metre.map(|dots| dots.map(|dots| (f64::from(dots) * 0.0254).round() as u32)) != Some([dpi; 2]) {
        return Err((Rule::ImageResolution, format!("it does not record its resolution as {dpi} dpi")));
    }
    let size = reader.output_buffer_size().filter(|size| *size <= MOST_BYTES);
    let mut samples = vec![0; size.ok_or((Rule::PixelSize, "it unpacks to more than a gigabyte".into()))?];
    reader.next_frame(&mut samples).and_then(|_| reader.finish()).map_err(damaged)?;
    Ok(Pixels { area: page.rect(), width: width as usize, height: height as usize, channels: 3, samples })
}

/// Compares the item with a small picture of what it should be, wherever that is one flat colour.
fn shows(pixels: &Pixels, item: &Placed, redrawn: &Redrawn<'_>) -> bool {
    const SIDE: f64 = 240.0;
    const FORGIVEN: usize = 3;
    let picture = redrawn.picture(Side::of(&item.content));
    let source = if let plan::Content::Tile { source } = item.content { source } else { picture.rect() };
    let place = item.bounds;
    let mut frame = Frame::new(place.size());
    frame.group(picture, mapping(source, item.rotation, place.size().rect()), None);
    let [width, height] =
        [place.width, place.height].map(|side| (side / place.size().longer() * SIDE).ceil() as usize);
    let Ok(samples) = export::rasterize(&frame, [width as u32, height as u32]) else { return false };
    let meant = Pixels { area: Rect::default(), width, height, channels: 3, samples };

    let across = |count: usize, start: Mm, length: Mm, whole: Mm, pixels: usize| -> Vec<usize> {
        let at = |index: usize| (start + length * ((index as f64 + 0.5) / count as f64)) / whole;
        (0..count).map(|index| ((at(index) * pixels as f64) as usize).min(pixels - 1)).collect()
    };
    let columns = across(width, place.x, place.width, pixels.area.width, pixels.width);
    let rows = across(height, place.y, place.height, pixels.area.height, pixels.height);
    let inner = (2..height.saturating_sub(2)).flat_map(|y| (2..width.saturating_sub(2)).map(move |x| (x, y)));
    let is_wrong = |&(x, y): &(usize, usize)| {
        let (wanted, found) = (meant.at(x, y), pixels.at(columns[x], rows[y]));
        wanted != found
            && wanted != STAND_IN.0
            && wanted.iter().zip(found).any(|(wanted, found)| wanted.abs_diff(*found) > 40)
            && (y - 1..=y + 1).all(|y| (x - 1..=x + 1).all(|x| meant.at(x, y) == wanted))
    };
    inner.filter(is_wrong).nth(FORGIVEN).is_none()
}
