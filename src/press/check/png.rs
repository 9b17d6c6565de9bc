//! Checks the PNG files that some shops take instead of a PDF.

use png::{BitDepth, ColorType, Decoder, Info, Limits, Unit};

use super::expected::Expected;
use super::pixels::Pixels;
use super::report::{Fault, Location, Rule};
use super::search::PageReading;
use super::{FileReading, products};
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::files::FileRecord;
use crate::press::job::{Placed, PlacedKind};
use crate::press::plan::Delivery;

const MOST_BYTES: usize = 1 << 30;

/// A PNG has no fingerprint, so only its checksum tells whether it shows what was meant.
pub fn read(expected: &Expected, bytes: &[u8], is_unchanged: bool) -> FileReading {
    let record = expected.record;
    let location = Location::file(&record.path).page(0);
    let pixels = match decode(record, location, bytes) {
        Ok(pixels) => pixels,
        Err(fault) => return FileReading::failed(fault),
    };
    let mut reading = FileReading { page_count: Some(1), ..FileReading::default() };
    let cutting_vendor = record.settings.vendor.as_ref().filter(|_| !is_sheet_of_cards(record));
    if let Some(vendor) = cutting_vendor {
        products::judge(record, location, pixels.area.grown(-vendor.bleed).size(), &mut reading);
    }
    // The bleed of the user's own art is not checked, since it may well be white at its edge.
    let is_own_art = is_unchanged && expected.roster.is_some_and(|roster| roster.has_own_art);
    if !is_own_art {
        let bleed = cutting_vendor.map_or(Mm::ZERO, |vendor| vendor.bleed);
        for item in &record.pages[0].items {
            reading.faults.extend(pixels.bleed_fault(location, item.bounds, bleed));
        }
    }
    if !is_unchanged && reading.faults.is_empty() && expected.roster.is_some() {
        let found = vec![None; expected.places[0].len()];
        let difference = location.fault(Rule::FileChanged, super::CHANGED);
        reading.pages.push(PageReading { found, strays: Vec::new(), difference: Some(difference) });
    }
    reading
}

/// Whether the file is a sheet for a virtual table, on which the cards touch and have no bleed.
fn is_sheet_of_cards(record: &FileRecord) -> bool {
    let delivery = record.settings.vendor.as_ref().map(|vendor| vendor.cards);
    record.piece.kind == Kind::Cut && matches!(delivery, Some(Delivery::Sheets { .. }))
}

fn decode(record: &FileRecord, location: Location<'_>, bytes: &[u8]) -> Result<Pixels, Fault> {
    let damaged = |error: png::DecodingError| {
        location.fault(Rule::FileDamaged, format!("it cannot be read as a PNG: {error}"))
    };
    let decoder = Decoder::new_with_limits(std::io::Cursor::new(bytes), Limits { bytes: MOST_BYTES });
    let mut reader = decoder.read_info().map_err(damaged)?;
    // A virtual table cuts a token round what is not transparent.
    let is_shaped = |item: &Placed| matches!(item.kind, PlacedKind::Card { shape: Some(_), .. });
    let is_token = is_sheet_of_cards(record) && record.pages[0].items.iter().any(is_shaped);
    let color_type = if is_token { ColorType::Rgba } else { ColorType::Rgb };
    if let Some(fault) = WantedHeader::of(record).fault(location, reader.info(), color_type) {
        return Err(fault);
    }
    let (width, height) = reader.info().size();
    let Some(length) = reader.output_buffer_size().filter(|length| *length <= MOST_BYTES) else {
        return Err(location.fault(Rule::PixelSize, "it unpacks to more than a gigabyte"));
    };
    let mut samples = vec![0; length];
    reader.next_frame(&mut samples).and_then(|_| reader.finish()).map_err(damaged)?;
    let area = record.pages[0].size.rect();
    Ok(Pixels {
        area,
        width: width as usize,
        height: height as usize,
        channels: reader.info().color_type.samples(),
        samples,
    })
}

/// What the vendor asks of a PNG's header.
struct WantedHeader {
    /// The width and height, in pixels.
    size: [u32; 2],
    dpi: u32,
    longest_side: u32,
}

impl WantedHeader {
    fn of(record: &FileRecord) -> Self {
        let settings = &record.settings;
        let page = record.pages[0].size;
        match settings.vendor.as_ref().map(|vendor| (vendor.cards, vendor.bleed)) {
            Some((Delivery::Images { dpi }, bleed)) if record.piece.kind == Kind::Cut => {
                let card = settings.card.map(|card| card.trim).unwrap_or_default();
                Self { size: in_pixels(card.grown(bleed), dpi), dpi, longest_side: u32::MAX }
            }
            Some((Delivery::Sheets { pixels, .. }, _)) => {
                // Each slot of a sheet is a whole number of pixels.
                let slot = record.pages[0].items.first().filter(|_| is_sheet_of_cards(record));
                let slot = slot.map_or(page, |item| item.bounds.size());
                let [across, down] = in_pixels(slot, settings.dpi);
                let columns = (page.width / slot.width).round() as u32;
                let rows = (page.height / slot.height).round() as u32;
                let size = [across.saturating_mul(columns), down.saturating_mul(rows)];
                Self { size, dpi: settings.dpi, longest_side: pixels }
            }
            _ => Self { size: in_pixels(page, settings.dpi), dpi: settings.dpi, longest_side: u32::MAX },
        }
    }

    fn fault(&self, location: Location<'_>, info: &Info, color_type: ColorType) -> Option<Fault> {
        let Self { size, dpi, longest_side } = *self;
        let (width, height) = info.size();
        let fault = |rule, message: String| Some(location.fault(rule, message));
        if [width, height] != size {
            fault(
                Rule::PixelSize,
                format!("it is {width} × {height} px, and should be {} × {}", size[0], size[1]),
            )
        } else if width.max(height) > longest_side {
            fault(
                Rule::PixelSize,
                format!("it is {width} × {height} px, and no side may pass {longest_side}"),
            )
        } else if (info.color_type, info.bit_depth) != (color_type, BitDepth::Eight) || info.trns.is_some() {
            let with = if color_type == ColorType::Rgba { "with" } else { "without" };
            fault(Rule::PixelFormat, format!("it is not eight-bit RGB {with} transparency"))
        } else if recorded_dpi(info) != Some([dpi; 2]) {
            fault(Rule::ImageResolution, format!("it does not record its resolution as {dpi} dpi"))
        } else {
            None
        }
    }
}

fn in_pixels(size: Size, dpi: u32) -> [u32; 2] {
    [size.width, size.height].map(|side| (side.to_inches() * f64::from(dpi)).round() as u32)
}

/// The resolution across and down, which a PNG records in dots per metre.
fn recorded_dpi(info: &Info) -> Option<[u32; 2]> {
    let per_metre = info.pixel_dims.filter(|dims| dims.unit == Unit::Meter)?;
    Some([per_metre.xppu, per_metre.yppu].map(|dots| (f64::from(dots) * 0.0254).round() as u32))
}
