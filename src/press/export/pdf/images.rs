//! Pictures as image objects: as they came for home printers, and separated for a press.

use std::sync::Arc;

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use png::{BitDepth, ColorType};
use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::frame::{Cmyk, Image, ImageFile, Item, Picture};
use crate::geometry::{Mm, Transform};
use crate::press::export::PdfX;
use crate::press::export::png::of_samples;
use crate::press::export::survey::{Survey, address, side_lengths};
use crate::press::proof::{digest, picture_digest};

/// Presses resolve no more, and CMYK pixels compress badly.
const PRESS_DPI: f64 = 450.0;

/// One image object, which may serve many pictures.
pub struct Wanted<'a> {
    pub image: &'a Arc<Image>,
    /// What it is flattened on, if it has to be.
    pub backdrop: Option<Cmyk>,
    /// The longest that its stored rows and columns are printed.
    printed: [Mm; 2],
}

pub struct Images<'a> {
    pub wanted: Vec<Wanted<'a>>,
    pdfx: Option<&'a PdfX>,
}

pub struct ImageObject {
    pixels: PixelStream,
    alpha: Option<PixelStream>,
}

struct PixelStream {
    stream: Stream,
    /// Of the samples as a reader unpacks them, or of the whole of a JPEG.
    digest: u32,
}

impl<'a> Images<'a> {
    pub fn find(survey: &Survey<'a>, pdfx: Option<&'a PdfX>) -> Self {
        let mut images = Self { wanted: Vec::new(), pdfx };
        for item in survey.entries.iter().flat_map(|entry| &entry.frame.items) {
            if let Item::Picture(picture) = item
                && images.index(picture).is_none()
            {
                let backdrop = images.backdrop(picture);
                images.wanted.push(Wanted { image: &picture.image, backdrop, printed: [Mm::ZERO; 2] });
            }
        }
        if pdfx.is_some() && !images.wanted.is_empty() {
            images.measure(survey);
        }
        images
    }

    fn measure(&mut self, survey: &Survey<'a>) {
        for page in survey.entries.iter().filter(|entry| entry.is_page) {
            survey.walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut |shown| {
                if let Item::Picture(picture) = shown.item
                    && let Some(index) = self.index(picture)
                {
                    let sides = side_lengths(shown.transform * picture.image.placement(picture.rect));
                    let printed = &mut self.wanted[index].printed;
                    *printed = [0, 1].map(|side| printed[side].max(Mm(sides[side])));
                }
            });
        }
    }

    pub fn index(&self, picture: &Picture) -> Option<usize> {
        let key = (address(&*picture.image), self.backdrop(picture));
        self.wanted.iter().position(|wanted| (address(&**wanted.image), wanted.backdrop) == key)
    }

    fn backdrop(&self, picture: &Picture) -> Option<Cmyk> {
        (self.pdfx.is_some() && picture.image.has_transparency()).then_some(picture.backdrop?.cmyk)
    }

    pub fn encode(&self) -> Result<Vec<ImageObject>> {
        let encode = |wanted: &Wanted<'_>| match self.pdfx {
            Some(pdfx) => separated(wanted, pdfx),
            None => as_it_came(wanted.image),
        };
        self.wanted.iter().map(encode).collect()
    }
}

impl ImageObject {
    pub fn digest(&self) -> u32 {
        let dictionary = &self.pixels.stream.dict;
        let width = dictionary.get(b"Width").and_then(Object::as_i64).unwrap_or_default();
        let space = match dictionary.get(b"ColorSpace") {
            Ok(Object::Array(indexed)) => indexed[3].as_str().unwrap_or_default(),
            named => named.and_then(Object::as_name).unwrap_or_default(),
        };
        picture_digest(width as u32, space, self.pixels.digest, self.alpha.as_ref().map(|alpha| alpha.digest))
    }

    pub fn add_to(&self, pdf: &mut lopdf::Document) -> ObjectId {
        let mut pixels = self.pixels.stream.clone();
        if let Some(alpha) = &self.alpha {
            pixels.dict.set("SMask", pdf.add_object(alpha.stream.clone()));
        }
        pdf.add_object(pixels)
    }
}

fn separated(wanted: &Wanted<'_>, pdfx: &PdfX) -> Result<ImageObject> {
    let [columns, rows] = wanted.printed.map(|length| (length.to_inches() * PRESS_DPI).ceil() as u32);
    let mut pixels = wanted.image.premultiplied((columns, rows))?;
    let backdrop = wanted.backdrop.unwrap_or(Cmyk([0; 4]));
    pixels.as_chunks_mut().0.par_chunks_mut(1 << 14).try_for_each(|part| pdfx.separate(part, backdrop))?;
    Ok(ImageObject { pixels: deflated(&pixels, pixels.dimensions(), ColorType::Rgba), alpha: None })
}

fn as_it_came(image: &Image) -> Result<ImageObject> {
    let size = image.stored_dimensions();
    let copied = match image.file() {
        Some(ImageFile::Jpeg { bytes, grey }) => {
            let space = if *grey { "DeviceGray" } else { "DeviceRGB" };
            let stream = Stream::new(describe(size, space.into(), 8, "DCTDecode"), bytes.to_vec());
            Some(PixelStream { stream, digest: digest([&bytes[..]]) })
        }
        Some(ImageFile::Png(bytes)) => from_png(bytes, false)
            .and_then(|stream| Some(PixelStream { stream, digest: digest_of_rows(bytes)? })),
        None => None,
    };
    if let Some(pixels) = copied {
        return Ok(ImageObject { pixels, alpha: None });
    }
    let decoded = image.pixels()?;
    let pixels = || match decoded.color().has_color() {
        true => deflated(&decoded.to_rgb8(), size, ColorType::Rgb),
        false => deflated(&decoded.to_luma8(), size, ColorType::Grayscale),
    };
    let alpha = || {
        let channels = usize::from(decoded.color().channel_count());
        let levels: Vec<u8> =
            decoded.as_bytes().iter().copied().skip(channels - 1).step_by(channels).collect();
        deflated(&levels, size, ColorType::Grayscale)
    };
    let (pixels, alpha) = rayon::join(pixels, || image.has_transparency().then(alpha));
    Ok(ImageObject { pixels, alpha })
}

/// Four channels are four inks.
fn deflated(samples: &[u8], size: (u32, u32), channels: ColorType) -> PixelStream {
    let stream = from_png(&of_samples(samples, size, channels), true);
    PixelStream {
        stream: stream.expect("a PNG file that was just written is plain"),
        digest: digest([samples]),
    }
}

fn digest_of_rows(png: &[u8]) -> Option<u32> {
    let (mut reader, mut crc) =
        (png::Decoder::new(std::io::Cursor::new(png)).read_info().ok()?, flate2::Crc::new());
    while let Some(row) = reader.next_row().ok()? {
        crc.update(row.data());
    }
    Some(crc.sum())
}

/// PDF reads a PNG's compressed rows as they are, unless they are interlaced or have transparency.
fn from_png(file: &[u8], fourth_is_ink: bool) -> Option<Stream> {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
    let info = reader.info();
    if info.interlaced || info.trns.is_some() || info.bit_depth == BitDepth::Sixteen {
        return None;
    }
    let space: Object = match info.color_type {
        ColorType::Grayscale => "DeviceGray".into(),
        ColorType::Rgb => "DeviceRGB".into(),
        ColorType::Rgba if fourth_is_ink => "DeviceCMYK".into(),
        ColorType::Indexed => {
            let palette = info.palette.as_deref()?.to_vec();
            let last = palette.len() as i64 / 3 - 1;
            let palette = Object::String(palette, StringFormat::Hexadecimal);
            vec!["Indexed".into(), "DeviceRGB".into(), last.into(), palette].into()
        }
        _ => return None,
    };
    let depth = info.bit_depth as u8;
    let mut dictionary = describe(info.size(), space, depth, "FlateDecode");
    let rows = dictionary! {
        "Predictor" => 15,
        "Colors" => info.color_type.samples() as i64,
        "BitsPerComponent" => depth,
        "Columns" => info.width,
    };
    dictionary.set("DecodeParms", rows);
    Some(Stream::new(dictionary, compressed_rows(file)))
}

/// The contents of a PNG file's IDAT chunks.
fn compressed_rows(file: &[u8]) -> Vec<u8> {
    let (mut rows, mut rest) = (Vec::new(), &file[8..]);
    while let Some((length, chunk)) = rest.split_first_chunk()
        && let Some((chunk, after)) = chunk.split_at_checked(u32::from_be_bytes(*length) as usize + 8)
    {
        rows.extend(chunk[..chunk.len() - 4].strip_prefix(b"IDAT").unwrap_or_default());
        rest = after;
    }
    rows
}

fn describe((width, height): (u32, u32), space: Object, depth: u8, filter: &str) -> Dictionary {
    dictionary! {
        "Type" => "XObject",
        "Subtype" => "Image",
        "Width" => width,
        "Height" => height,
        "ColorSpace" => space,
        "BitsPerComponent" => depth,
        "Filter" => filter,
    }
}
