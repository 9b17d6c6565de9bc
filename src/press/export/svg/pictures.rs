//! Encodes pictures as `data:` URLs, at the size that a page needs.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::DynamicImage;

use crate::diagnostic::Result;
use crate::frame::{Image, ImageFile};
use crate::hash::{Cache, Digest};

/// The largest file that is embedded. libxml2, which librsvg and Inkscape read with, refuses an attribute of
/// over ten million bytes, and Base64 adds a third.
const MAX_BYTES: usize = 7_000_000;

/// How to write a picture whose own file is not simply embedded in the page.
pub struct Rendition {
    /// The most columns and rows to keep.
    pub pixels: (u32, u32),
    /// Whether it may become a JPEG.
    pub lossy: bool,
    /// The file that pages link to instead of embedding it, relative to their folder.
    pub link: Option<String>,
}

/// The rendition of each picture that has one, by the picture's digest.
pub type Renditions = HashMap<Digest, Rendition>;

/// The URLs that have been prepared, by picture and size.
/// Others are not kept, since a deck may have hundreds.
#[derive(Default)]
pub struct Urls(Cache<(Digest, (u32, u32)), Arc<str>>);

impl Urls {
    /// Encodes all the `renditions` of a picture together, since decoding a large photo takes the most time.
    pub fn prepare(&self, image: &Image, renditions: &[&Rendition]) -> Result<()> {
        let (full_size, reduced): (Vec<&Rendition>, Vec<&Rendition>) =
            renditions.iter().partition(|rendition| rendition.pixels == image.stored_dimensions());
        if !reduced.is_empty() {
            let sizes = Vec::from_iter(reduced.iter().map(|rendition| rendition.pixels));
            for (rendition, pixels) in reduced.iter().zip(image.reduced_to_each(&sizes)?) {
                self.remember(image, rendition, rendition.smaller_file(image, &pixels))?;
            }
        }
        if let Some(rendition) = full_size.first() {
            self.remember(image, rendition, image.embeddable_file()?)?;
        }
        Ok(())
    }

    fn remember(&self, image: &Image, rendition: &Rendition, file: ImageFile) -> Result<()> {
        let url = data_url(image, file)?;
        self.0.get((image.digest(), rendition.pixels), || url);
        Ok(())
    }

    /// The `href` by which a page shows the picture.
    pub fn href(&self, image: &Image, renditions: &Renditions) -> Result<Arc<str>> {
        let Some(rendition) = renditions.get(&image.digest()) else {
            return data_url(image, image.embeddable_file()?);
        };
        if let Some(link) = &rendition.link {
            return Ok(link.as_str().into());
        }
        match self.0.known(&(image.digest(), rendition.pixels)).cloned() {
            Some(prepared) => Ok(prepared),
            None => data_url(image, rendition.file(image)?),
        }
    }
}

impl Rendition {
    pub(super) fn file(&self, image: &Image) -> Result<ImageFile> {
        if self.pixels == image.stored_dimensions() {
            image.embeddable_file()
        } else {
            Ok(self.smaller_file(image, &image.reduced(self.pixels)?))
        }
    }

    /// Encodes the `reduced` pixels, but keeps the picture's own file if that is no larger.
    fn smaller_file(&self, image: &Image, reduced: &DynamicImage) -> ImageFile {
        let reduced = ImageFile::of(reduced, self.lossy);
        image.file().filter(|own| own.bytes().len() <= reduced.bytes().len()).unwrap_or(reduced)
    }
}

/// Whether a page can hold the picture's own file.
pub fn fits_as_it_is(image: &Image) -> bool {
    image.file().is_some_and(|file| file.bytes().len() <= MAX_BYTES)
}

/// Makes a URL of `file`. If that is too large, the picture is scaled down until it fits.
fn data_url(image: &Image, mut file: ImageFile) -> Result<Arc<str>> {
    let is_jpeg = matches!(file, ImageFile::Jpeg { .. });
    let (width, height) = image.stored_dimensions();
    let mut scale = 1.0;
    while file.bytes().len() > MAX_BYTES {
        scale *= 0.95 * (MAX_BYTES as f64 / file.bytes().len() as f64).sqrt();
        let side = |side: u32| (f64::from(side) * scale).ceil() as u32;
        file = ImageFile::of(&image.reduced((side(width), side(height)))?, is_jpeg);
    }
    let mut url = format!("data:image/{};base64,", if is_jpeg { "jpeg" } else { "png" });
    BASE64.encode_string(&**file.bytes(), &mut url);
    Ok(url.into())
}
