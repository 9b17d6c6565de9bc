//! Attribute values: short numbers, path data, transforms and embedded pictures.

use std::io::Cursor;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};
use kurbo::PathEl;

use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Image, ImageFile};
use crate::geometry::{Path, Transform};

/// Decimals of a millimetre.
pub const FINE: u32 = 3;

/// Appends `number` with at most so many decimals. Float formatting would take most of an export's time.
pub fn push_number(text: &mut String, number: f64, decimals: u32) {
    let scaled = (number * f64::from(10_u32.pow(decimals))).round() as i64;
    let (mut rest, mut decimals) = (scaled.unsigned_abs(), decimals as usize);
    while decimals > 0 && rest.is_multiple_of(10) {
        (rest, decimals) = (rest / 10, decimals - 1);
    }
    let (mut digits, mut count) = ([b'0'; 20], 0);
    while rest > 0 {
        digits[count] += (rest % 10) as u8;
        (rest, count) = (rest / 10, count + 1);
    }
    if scaled < 0 {
        text.push('-');
    }
    for place in (0..count.max(decimals + 1)).rev() {
        if place + 1 == decimals {
            text.push('.');
        }
        text.push(digits[place].into());
    }
}

pub fn lengths(lengths: &[f64]) -> String {
    let mut text = String::new();
    push_list(&mut text, lengths, FINE + 1);
    text
}

fn push_list(text: &mut String, numbers: &[f64], decimals: u32) {
    for (index, number) in numbers.iter().enumerate() {
        if index > 0 {
            text.push(' ');
        }
        push_number(text, *number, decimals);
    }
}

pub fn path(path: &Path, decimals: u32) -> String {
    let mut text = String::with_capacity(path.elements().len() * 24);
    for element in path {
        let (command, numbers): (char, &[f64]) = match element {
            PathEl::MoveTo(to) => ('M', &[to.x, to.y]),
            PathEl::LineTo(to) => ('L', &[to.x, to.y]),
            PathEl::QuadTo(control, to) => ('Q', &[control.x, control.y, to.x, to.y]),
            PathEl::CurveTo(first, second, to) => ('C', &[first.x, first.y, second.x, second.y, to.x, to.y]),
            PathEl::ClosePath => ('Z', &[]),
        };
        text.push(command);
        push_list(&mut text, numbers, decimals);
    }
    text
}

pub fn transform(transform: Transform) -> String {
    let [factors @ .., x, y] = transform.as_coeffs();
    let mut text = String::from("translate(");
    if factors != [1.0, 0.0, 0.0, 1.0] {
        text.replace_range(.., "matrix(");
        push_list(&mut text, &factors, 8);
        text.push(' ');
    }
    push_list(&mut text, &[x, y], FINE);
    text + ")"
}

/// Without the characters that XML has no way to write.
pub fn plain_text(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}

/// The picture as a `data:` URL: its own file where that will do.
pub fn url(image: &Image) -> Result<String> {
    // libxml2, which librsvg and Inkscape read with, refuses attributes over ten million bytes.
    const MAX_BYTES: usize = 7_000_000;
    let is_photo = matches!(image.file(), Some(ImageFile::Jpeg { .. }));
    let mut url = format!("data:image/{};base64,", if is_photo { "jpeg" } else { "png" });
    if let Some(ImageFile::Jpeg { bytes, .. } | ImageFile::Png(bytes)) = image.file()
        && bytes.len() <= MAX_BYTES
    {
        BASE64.encode_string(&**bytes, &mut url);
        return Ok(url);
    }
    let encode = |pixels: &DynamicImage| {
        let mut file = Cursor::new(Vec::new());
        let written = match is_photo {
            true => pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 88)),
            false => pixels.write_to(&mut file, ImageFormat::Png),
        };
        let failed =
            |error| Diagnostic::new(format!("cannot embed this picture: {error}")).in_file(image.path());
        written.map(|()| file.into_inner()).map_err(failed)
    };
    let pixels = &image.pixels()?;
    let (mut file, mut scale) = (encode(pixels)?, 1.0);
    while file.len() > MAX_BYTES {
        scale *= 0.95 * (MAX_BYTES as f64 / file.len() as f64).sqrt();
        let [width, height] =
            [pixels.width(), pixels.height()].map(|side| (f64::from(side) * scale).ceil() as u32);
        file = encode(&pixels.resize_exact(width, height, image::imageops::Triangle))?;
    }
    BASE64.encode_string(file, &mut url);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_their_precision_allows() {
        let cases =
            [(0.0, "0"), (-0.0004, "0"), (0.05, "0.05"), (-1.2346, "-1.235"), (210.0, "210"), (9.9996, "10")];
        for (number, expected) in cases {
            let mut text = String::new();
            push_number(&mut text, number, 3);
            assert_eq!(text, expected);
        }
    }
}
