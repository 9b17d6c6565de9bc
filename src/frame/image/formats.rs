//! Tells a picture's format by its first bytes, and says how to convert those that are not read.

use image::ImageFormat;

use crate::diagnostic::{Diagnostic, Result};

const OPEN_AND_SAVE: &str = "open it in an image editor, such as GIMP, Paint or Preview, and save it as PNG";
const FROM_A_PHONE: &str = "export it as JPEG from Photos, Preview or GIMP, \
                            or set an iPhone's Camera > Formats to Most Compatible";
const EXPORT_PAGE: &str = "open it in Inkscape, and save the page as SVG or export it as PNG at 300 dpi";
const EXPORT_FLAT: &str = "export it as PNG or TIFF from the program that made it, or from GIMP";

/// Formats that the `image` crate does not recognise: the offset of a signature, its bytes,
/// a name and a hint.
const SIGNATURES: [(usize, &[u8], &str, &str); 14] = [
    (4, b"ftypavi", "an AVIF picture", OPEN_AND_SAVE),
    (4, b"ftyphe", "a HEIC picture", FROM_A_PHONE),
    (4, b"ftypmif1", "a HEIC picture", FROM_A_PHONE),
    (4, b"ftypmsf1", "a HEIC picture", FROM_A_PHONE),
    (0, b"\xFF\x0A", "a JPEG XL picture", OPEN_AND_SAVE),
    (4, b"JXL ", "a JPEG XL picture", OPEN_AND_SAVE),
    (4, b"jP  ", "a JPEG 2000 picture", OPEN_AND_SAVE),
    (0, b"8BPS", "a Photoshop file", EXPORT_FLAT),
    (0, b"gimp xcf", "a GIMP file", EXPORT_FLAT),
    (0, b"%PDF", "a PDF or Illustrator file", EXPORT_PAGE),
    (0, b"%!PS", "a PostScript file", EXPORT_PAGE),
    (0, b"\xC5\xD0\xD3\xC6", "a PostScript file", EXPORT_PAGE),
    (0, b"\x1F\x8B", "a compressed file", "if it is an SVGZ drawing, save it as plain SVG"),
    (0, b"<", "markup", "if it is an SVG drawing, end its name with .svg"),
];

/// The format of a file that begins with `head`, if trikit reads that format.
pub fn readable(head: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Jpeg, Png, Tiff, WebP};
    let is_big_tiff = head.starts_with(b"II+\0") || head.starts_with(b"MM\0+");
    let format = if is_big_tiff { Tiff } else { image::guess_format(head).ok()? };
    matches!(format, Png | Jpeg | WebP | Tiff).then_some(format)
}

pub fn format_of(head: &[u8]) -> Result<ImageFormat> {
    if let Some(format) = readable(head) {
        return Ok(format);
    }
    let known = SIGNATURES
        .into_iter()
        .find(|&(offset, signature, ..)| head.get(offset..).is_some_and(|rest| rest.starts_with(signature)));
    let (what, hint) = match (known, image::guess_format(head)) {
        (Some((.., what, hint)), _) => (format!("{what}, "), hint),
        (None, Ok(other)) => (format!("a {} picture, ", name(other)), OPEN_AND_SAVE),
        (None, Err(_)) => (String::new(), OPEN_AND_SAVE),
    };
    Err(Diagnostic::new(format!("this is {what}not a PNG, JPEG, WebP or TIFF picture")).hint(hint))
}

pub fn name(format: ImageFormat) -> String {
    if format == ImageFormat::WebP { "WebP".to_owned() } else { format!("{format:?}").to_uppercase() }
}
