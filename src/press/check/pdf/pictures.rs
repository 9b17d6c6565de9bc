//! Reads the facts of an image object: its checksum, its heaviest ink and whether it has a mask.

use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Array, Name, Object, Stream};

use crate::checksum::{crc32, picture_checksum};

#[derive(Debug, Clone, Copy)]
pub struct PictureFacts {
    pub checksum: u32,
    /// The most ink on any pixel, in percent. It is `None` unless the picture is CMYK or grey.
    pub ink: Option<u16>,
    pub has_mask: bool,
}

impl PictureFacts {
    /// The facts of a stencil mask, which has no colour of its own.
    pub const STENCIL: Self = Self { checksum: 0, ink: Some(0), has_mask: false };

    pub fn of(image: &Stream<'_>) -> Self {
        let keys = image.dict();
        let samples = samples(image);
        let space = keys.get::<Name<'_>>(b"ColorSpace");
        let colors = space.as_ref().map(|name| name.to_vec()).or_else(|| palette(image)).unwrap_or_default();
        let mask = keys.get::<Stream<'_>>(b"SMask").map(|mask| crc32([&*self::samples(&mask)]));
        let decode = keys.get::<Array<'_>>(b"Decode");
        let ink = match space.as_ref().map(Name::as_str) {
            Some("DeviceGray") => Some(100),
            Some("DeviceCMYK") => {
                let is_negative = decode.as_ref().and_then(|decode| decode.iter::<f32>().next()) == Some(1.0);
                image.decoded().ok().map(|samples| most_ink(&samples, is_negative))
            }
            _ => None,
        };
        // Either key changes what the samples show, and a build writes neither,
        // so the checksum must not match.
        let is_altered = decode.is_some() || keys.contains_key(b"Mask");
        let checksum =
            picture_checksum(keys.get(b"Width").unwrap_or_default(), &colors, crc32([&*samples]), mask);
        Self { checksum: if is_altered { !checksum } else { checksum }, ink, has_mask: mask.is_some() }
    }
}

/// An image's decoded samples. A JPEG stays encoded, since no two decoders agree on its pixels.
fn samples<'a>(image: &Stream<'a>) -> std::borrow::Cow<'a, [u8]> {
    if image.filters()[..] == [Filter::DctDecode] {
        image.raw_data()
    } else {
        image.decoded().unwrap_or_default()
    }
}

fn palette(image: &Stream<'_>) -> Option<Vec<u8>> {
    match image.dict().get::<Array<'_>>(b"ColorSpace")?.iter::<Object<'_>>().nth(3)? {
        Object::String(palette) => Some(palette.as_bytes().to_vec()),
        Object::Stream(palette) => Some(palette.decoded().ok()?.to_vec()),
        _ => None,
    }
}

fn most_ink(samples: &[u8], is_negative: bool) -> u16 {
    let sums = samples.as_chunks().0.iter().map(|&[c, m, y, k]| c as u32 + m as u32 + y as u32 + k as u32);
    let most = if is_negative { sums.min().map(|least| 4 * 255 - least) } else { sums.max() };
    (most.unwrap_or_default() * 100 / 255) as u16
}
