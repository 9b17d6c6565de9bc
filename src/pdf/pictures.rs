//! Reads the pictures of a PDF, each once. A JPEG keeps its bytes.

use std::path::Path;
use std::sync::Arc;

use hayro::hayro_interpret::{CacheKey, ImageData, LumaData, RasterImage, StencilImage};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Array, Name, Stream};
use image::{DynamicImage, GrayImage, RgbImage};

use crate::frame::Image;
use crate::hash::{Cache, Digest};

pub struct Pictures<'a> {
    pub file: &'a Path,
    known: Cache<Digest, Option<Decoded>>,
}

/// Each picture comes with the width and the height that it covers, in the pixels that the file states.
#[derive(Clone)]
pub struct Decoded {
    /// A stencil has only a mask.
    pub colors: Option<(Arc<Image>, [f64; 2])>,
    pub mask: Option<(Arc<Image>, [f64; 2])>,
}

/// The colours of a JPEG, unless the file changes what they mean.
fn has_plain_colors(stream: &Stream) -> bool {
    let dict = stream.dict();
    let profile = || {
        let mut parts = dict.get::<Array>(b"ColorSpace")?.flex_iter();
        parts.next::<Name>().filter(|name| **name == *b"ICCBased")?;
        parts.next::<Stream>()
    };
    let is_srgb = |profile: Stream| {
        let mentions_srgb = |bytes: &[u8]| {
            [&b"sRGB"[..], b"s\0R\0G\0B"].iter().any(|name| memchr::memmem::find(bytes, name).is_some())
        };
        profile.dict().get::<u8>(b"N") == Some(1)
            || profile.decoded().is_ok_and(|bytes| mentions_srgb(&bytes))
    };
    let is_device = dict
        .get::<Name>(b"ColorSpace")
        .is_some_and(|name| [&b"DeviceRGB"[..], b"DeviceGray"].contains(&&*name));
    let is_changed =
        dict.get::<Vec<f32>>(b"Decode").is_some_and(|ranges| ranges.chunks(2).any(|it| it != [0.0, 1.0]));
    !is_changed && (is_device || profile().is_some_and(is_srgb))
}

impl<'a> Pictures<'a> {
    pub fn new(file: &'a Path) -> Self {
        Self { file, known: Cache::default() }
    }

    /// hayro's key for a picture covers only its dictionary.
    fn key(stream: &Stream, hayros: u128) -> Digest {
        let id = stream.obj_id();
        let inline_data = (id.obj_number == 0).then(|| stream.raw_data().into_owned());
        Digest::of((id.obj_number, hayros, inline_data))
    }

    fn grey(&self, LumaData { data, width, height, .. }: LumaData) -> Option<Arc<Image>> {
        Some(Image::decoded(self.file, &GrayImage::from_raw(width, height, data)?.into(), false).into())
    }

    pub fn stencil(&self, stencil: &StencilImage) -> Option<Decoded> {
        self.known.get_or_wait(Self::key(stencil.stream(), stencil.cache_key()), || {
            let size = [stencil.width(), stencil.height()].map(f64::from);
            let mut mask = None;
            stencil.with_stencil(|levels, _| mask = self.grey(levels), None);
            Some(Decoded { colors: None, mask: Some((mask?, size)) })
        })
    }

    pub fn raster(&self, raster: &RasterImage) -> Option<Decoded> {
        self.known.get_or_wait(Self::key(raster.stream(), raster.cache_key()), || self.decode(raster))
    }

    fn decode(&self, raster: &RasterImage) -> Option<Decoded> {
        let stream = raster.stream();
        let size = [raster.width(), raster.height()].map(f64::from);
        let filters = stream.filters();
        let jpeg = (filters[..] == [Filter::DctDecode] && has_plain_colors(stream))
            .then(|| Image::stored_jpeg(self.file, &stream.raw_data().into_owned().into()))
            .flatten()
            .filter(|image| image.dimensions() == (raster.width(), raster.height()))
            .map(Arc::new);
        let has_mask = [&b"SMask"[..], b"Mask"].iter().any(|key| stream.dict().contains_key(key));
        if let Some(image) = jpeg.clone().filter(|_| !has_mask) {
            return Some(Decoded { colors: Some((image, size)), mask: None });
        }
        let is_lossy = filters.iter().any(|filter| matches!(filter, Filter::DctDecode | Filter::JpxDecode));
        let mut decoded = None;
        raster.with_rgba(|colors, alpha| decoded = Some((colors, alpha)), None);
        let (colors, alpha) = decoded?;
        let (across, down) = colors.scale_factors();
        let covered =
            [f64::from(colors.width()) * f64::from(across), f64::from(colors.height()) * f64::from(down)];
        let pixels: DynamicImage = match colors {
            ImageData::Rgb(rgb) => RgbImage::from_raw(rgb.width, rgb.height, rgb.data)?.into(),
            ImageData::Luma(luma) => GrayImage::from_raw(luma.width, luma.height, luma.data)?.into(),
        };
        let alpha = alpha.filter(|alpha| alpha.data.iter().any(|level| *level < u8::MAX));
        let fits = |alpha: &LumaData| (alpha.width, alpha.height) == (pixels.width(), pixels.height());
        if let Some(alpha) = alpha.as_ref().filter(|alpha| jpeg.is_none() && fits(alpha)) {
            let mut pixels = pixels.into_rgba8();
            for (pixel, level) in pixels.pixels_mut().zip(&alpha.data) {
                pixel[3] = *level;
            }
            let image = Image::decoded(self.file, &pixels.into(), false);
            return Some(Decoded { colors: Some((image.into(), covered)), mask: None });
        }
        let image = jpeg.unwrap_or_else(|| Image::decoded(self.file, &pixels, is_lossy).into());
        Some(Decoded {
            colors: Some((image, covered)),
            mask: alpha.and_then(|it| Some((self.grey(it)?, covered))),
        })
    }
}
