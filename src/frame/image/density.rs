//! The resolution that a picture's file states.

use image::ImageFormat;

use super::exif::{CENTIMETRES_IN_AN_INCH, Exif};

/// Programs write 72, 96 or 144 dpi when nobody has chosen a size.
const LEAST_FOR_PRINT: f64 = 150.0;

/// Dots to the inch along the stored rows and columns, unless that is only a screen's default.
pub fn for_print(format: ImageFormat, file: &[u8], exif: Exif) -> Option<[f64; 2]> {
    let own = match format {
        ImageFormat::Png => of_png(file),
        ImageFormat::Jpeg => of_jfif(file),
        _ => None,
    };
    // A whole number to the metre only comes near to the whole number to the inch that was meant.
    let as_meant = |dpi: f64| if (dpi - dpi.round()).abs() < 0.03 { dpi.round() } else { dpi };
    let stated = own.into_iter().chain(exif.resolution());
    stated
        .map(|dpi| dpi.map(as_meant))
        .find(|dpi| dpi.iter().all(|it| it.is_finite() && *it >= LEAST_FOR_PRINT))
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
    let factor = *[1.0, CENTIMETRES_IN_AN_INCH].get(usize::from(unit).checked_sub(1)?)?;
    Some([[x_high, x_low], [y_high, y_low]].map(|dots| f64::from(u16::from_be_bytes(dots)) * factor))
}
