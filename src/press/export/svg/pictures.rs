//! Pictures as `data:` URLs.

use std::io::Cursor;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};

use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Image, ImageFile};
use crate::press::export::address;
use crate::press::export::memo::Memo;

/// libxml2, which librsvg and Inkscape read with, refuses attributes over ten million bytes.
const MAX_BYTES: usize = 7_000_000;

/// Only what had to be scaled down is remembered: that is slow, and a deck may have hundreds of the others.
#[derive(Default)]
pub struct Urls(Memo<usize, Result<Arc<str>>>);

impl Urls {
    pub fn of(&self, image: &Image) -> Result<Arc<str>> {
        if let Some(reduced) = self.0.known(&address(image)) {
            return reduced;
        }
        let file = image.plain_file()?;
        match bytes(&file).len() {
            ..=MAX_BYTES => Ok(url(&file)),
            _ => self.0.get(address(image), || within_limit(image, &file)),
        }
    }

    /// From now on the picture has only so many stored columns and rows, unless that saves nothing.
    pub fn reduce(&self, image: &Image, wanted: (u32, u32)) -> Result<()> {
        let reduce = || {
            let (own, small) = (image.plain_file()?, scaled(image, wanted, !image.has_transparency())?);
            let is_smaller = bytes(&small).len() < bytes(&own).len();
            Ok(url(if is_smaller { &small } else { &own }))
        };
        self.0.get(address(image), reduce).map(drop)
    }
}

fn bytes(file: &ImageFile) -> &[u8] {
    let (ImageFile::Jpeg { bytes, .. } | ImageFile::Png(bytes)) = file;
    bytes
}

fn url(file: &ImageFile) -> Arc<str> {
    let kind = if matches!(file, ImageFile::Png(_)) { "png" } else { "jpeg" };
    let mut url = format!("data:image/{kind};base64,");
    BASE64.encode_string(bytes(file), &mut url);
    url.into()
}

fn within_limit(image: &Image, own: &ImageFile) -> Result<Arc<str>> {
    let (is_photo, (width, height)) = (matches!(own, ImageFile::Jpeg { .. }), image.stored_dimensions());
    let mut scale = 1.0;
    loop {
        let side = |side: u32| (f64::from(side) * scale).ceil() as u32;
        let file = scaled(image, (side(width), side(height)), is_photo)?;
        match bytes(&file).len() {
            ..=MAX_BYTES => return Ok(url(&file)),
            length => scale *= 0.95 * (MAX_BYTES as f64 / length as f64).sqrt(),
        }
    }
}

fn scaled(image: &Image, wanted: (u32, u32), as_jpeg: bool) -> Result<ImageFile> {
    let mut rgba = image.premultiplied(wanted)?;
    let pixels: DynamicImage = if image.has_transparency() {
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            *color = color.map(|level| (u16::from(level) * 255 / u16::from(*alpha).max(1)).min(255) as u8);
        }
        rgba.into()
    } else {
        DynamicImage::from(rgba).into_rgb8().into()
    };
    let mut file = Cursor::new(Vec::new());
    let written = match as_jpeg {
        true => pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 88)),
        false => pixels.write_to(&mut file, ImageFormat::Png),
    };
    written.map_err(|error| {
        Diagnostic::new(format!("cannot embed this picture: {error}")).in_file(image.path())
    })?;
    let bytes = Arc::new(file.into_inner());
    Ok(if as_jpeg { ImageFile::Jpeg { bytes, grey: false } } else { ImageFile::Png(bytes) })
}
