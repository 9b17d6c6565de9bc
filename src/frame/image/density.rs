//! Reads the resolution that a picture's file states.

use image::ImageFormat;

use super::exif::{CENTIMETRES_IN_AN_INCH, Exif};

/// Programs write 72, 96 or 144 dpi when nobody has chosen a size.
const LEAST_FOR_PRINT: f64 = 150.0;

/// The dots per inch across and down, as stored. `None` if the file states none, or only a screen's default.
pub fn for_print(format: ImageFormat, file: &[u8], exif: Exif) -> Option<[f64; 2]> {
    let own = match format {
        ImageFormat::Png => of_png(file),
        ImageFormat::Jpeg => of_jfif(file),
        _ => None,
    };
    let stated = own.into_iter().chain(exif.resolution());
    let is_for_print = |dpi: &f64| dpi.is_finite() && *dpi >= LEAST_FOR_PRINT;
    stated.map(|dpi| dpi.map(snapped)).find(|dpi| dpi.iter().all(is_for_print))
}

/// A PNG counts whole dots to the metre, so a picture saved at 300 dpi states only nearly that.
fn snapped(dpi: f64) -> f64 {
    if (dpi - dpi.round()).abs() < 0.03 { dpi.round() } else { dpi }
}

fn of_png(file: &[u8]) -> Option<[f64; 2]> {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
    let density = reader.info().pixel_dims.filter(|density| density.unit == png::Unit::Meter)?;
    Some([density.xppu, density.yppu].map(|dots| f64::from(dots) / 100.0 * CENTIMETRES_IN_AN_INCH))
}

/// The JFIF segment comes first if there is one.
fn of_jfif(file: &[u8]) -> Option<[f64; 2]> {
    let &[_, _, unit, x_high, x_low, y_high, y_low] = file.get(6..18)?.strip_prefix(b"JFIF\0")? else {
        return None;
    };
    let factor = match unit {
        1 => 1.0,
        2 => CENTIMETRES_IN_AN_INCH,
        _ => return None,
    };
    Some([[x_high, x_low], [y_high, y_low]].map(|dots| f64::from(u16::from_be_bytes(dots)) * factor))
}
