//! Reads back the pictures that some shops take cards as.

use png::{BitDepth, ColorType, Decoder, Limits, Unit};

use super::expected::Expected;
use super::pixels::Pixels;
use super::report::{Location, Rule};
use super::search::PageReading;
use super::{FileReading, products};
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::files::FileRecord;
use crate::press::plan::Delivery;

const MOST_BYTES: usize = 1 << 30;

/// Its checksum says whether it shows what was meant.
pub fn read(expected: &Expected, bytes: &[u8], is_unchanged: bool) -> FileReading {
    let record = expected.record;
    let location = Location::file(&expected.record.path).page(0);
    let pixels = match decode(record, bytes) {
        Ok(pixels) => pixels,
        Err((rule, message)) => return FileReading::failed(location.fault(rule, message)),
    };
    let mut reading = FileReading { page_count: Some(1), ..FileReading::default() };
    if let Some(vendor) = record.settings.vendor.as_ref().filter(|_| !is_sheet_of_cards(record)) {
        products::judge(record, location, pixels.area.grown(-vendor.bleed).size(), &mut reading);
    }
    // A user's picture may well be white at its edge.
    if !(is_unchanged && expected.roster.is_some_and(|roster| roster.has_own_art)) {
        let bleed = match &record.settings.vendor {
            Some(vendor) if !is_sheet_of_cards(record) => vendor.bleed,
            _ => Mm::ZERO,
        };
        reading.faults.extend(
            record.pages[0].items.iter().filter_map(|item| pixels.bleed_fault(location, item.bounds, bleed)),
        );
    }
    if !is_unchanged && reading.faults.is_empty() && expected.roster.is_some() {
        let found = vec![None; expected.places[0].len()];
        let difference = location.fault(Rule::FileChanged, super::CHANGED);
        reading.pages.push(PageReading { found, strays: Vec::new(), difference: Some(difference) });
    }
    reading
}

/// On such a sheet the cards touch, and have no bleed.
fn is_sheet_of_cards(record: &FileRecord) -> bool {
    let delivery = record.settings.vendor.as_ref().map(|vendor| vendor.cards);
    record.piece.kind == Kind::Cut && matches!(delivery, Some(Delivery::Sheets { .. }))
}

fn decode(record: &FileRecord, bytes: &[u8]) -> Result<Pixels, (Rule, String)> {
    let damaged =
        |error: png::DecodingError| (Rule::FileDamaged, format!("it cannot be read as a PNG: {error}"));
    let decoder = Decoder::new_with_limits(std::io::Cursor::new(bytes), Limits { bytes: MOST_BYTES });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    let settings = &record.settings;
    let page = record.pages[0].size;
    let (width, height) = info.size();

    let in_pixels = |size: Size, dpi: u32| {
        [size.width, size.height].map(|side| (side.to_inches() * f64::from(dpi)).round() as u32)
    };
    let (wanted, dpi, longest) = match settings.vendor.as_ref().map(|vendor| (vendor.cards, vendor.bleed)) {
        Some((Delivery::Images { dpi }, bleed)) if record.piece.kind == Kind::Cut => {
            let card = settings.card.map(|card| card.trim).unwrap_or_default();
            (in_pixels(card.rect().grown(bleed).size(), dpi), dpi, u32::MAX)
        }
        Some((Delivery::Sheets { pixels, .. }, _)) => {
            // Each slot of a sheet is a whole number of pixels.
            let slot = record.pages[0].items.first().filter(|_| is_sheet_of_cards(record));
            let slot = slot.map_or(page, |item| item.bounds.size());
            let [across, down] = in_pixels(slot, settings.dpi);
            let slots = |side: Mm, slot: Mm| (side / slot).round() as u32;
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
