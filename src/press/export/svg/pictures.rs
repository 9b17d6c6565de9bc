//! Pictures as `data:` URLs, or as files that many pages link to.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::DynamicImage;

use crate::diagnostic::Result;
use crate::frame::{Image, ImageFile};
use crate::hash::{Cache, Digest};
use crate::press::export::MAKERS_MARK;

/// libxml2, which librsvg and Inkscape read with, refuses attributes over ten million bytes.
const MAX_BYTES: usize = 7_000_000;

/// How a picture is written, where that is not simply its own file within the page.
pub struct Form {
    /// The most stored columns and rows.
    pub pixels: (u32, u32),
    /// Whether it may become a JPEG.
    pub may_lose: bool,
    /// Its file, from the folder of the page.
    pub link: Option<String>,
}

/// By the digest of the picture.
pub type Forms = HashMap<Digest, Form>;

/// A picture's digest, and the pixels of its form.
type Key = (Digest, (u32, u32));

/// Only pictures that several pages show are remembered: a deck may have hundreds of the others.
#[derive(Default)]
pub struct Urls(Cache<Key, Arc<str>>);

impl Urls {
    /// Decoding a large photo takes longer than all the rest, so it is done once for all of its `forms`.
    pub fn prepare(&self, image: &Image, forms: &[&Form]) -> Result<()> {
        let (whole, reduced): (Vec<&Form>, Vec<&Form>) =
            forms.iter().partition(|it| it.pixels == image.stored_dimensions());
        let sizes = Vec::from_iter(reduced.iter().map(|form| form.pixels));
        let mut files = Vec::new();
        if !sizes.is_empty() {
            files.extend(
                reduced
                    .iter()
                    .zip(image.reduced_to_each(&sizes)?)
                    .map(|(form, pixels)| (form.pixels, form.smaller(image, &pixels))),
            );
        }
        if let Some(form) = whole.first() {
            files.push((form.pixels, image.embeddable_file()?));
        }
        for (pixels, file) in files {
            let url = url(image, file)?;
            self.0.get((image.digest(), pixels), || url);
        }
        Ok(())
    }

    pub fn of(&self, image: &Image, forms: &Forms) -> Result<Arc<str>> {
        match forms.get(&image.digest()) {
            None => url(image, image.embeddable_file()?),
            Some(Form { link: Some(link), .. }) => Ok(link.as_str().into()),
            Some(form) => {
                let known = self.0.known(&(image.digest(), form.pixels));
                known.map_or_else(|| url(image, form.file(image)?), Ok)
            }
        }
    }
}

impl Form {
    fn file(&self, image: &Image) -> Result<ImageFile> {
        if self.pixels == image.stored_dimensions() {
            image.embeddable_file()
        } else {
            Ok(self.smaller(image, &image.reduced(self.pixels)?))
        }
    }

    /// The picture's own file stays, unless fewer `pixels` save something.
    fn smaller(&self, image: &Image, pixels: &DynamicImage) -> ImageFile {
        let small = ImageFile::of(pixels, self.may_lose);
        image.file().filter(|own| own.bytes().len() <= small.bytes().len()).unwrap_or(small)
    }

    /// The bytes of the file that [`Form::link`] names, with the maker's mark.
    pub fn linked_file(&self, image: &Image) -> Result<Vec<u8>> {
        Ok(self.file(image)?.with_comment(MAKERS_MARK))
    }
}

/// Whether a page can hold the picture's own file.
pub fn fits_as_it_is(image: &Image) -> bool {
    image.file().is_some_and(|file| file.bytes().len() <= MAX_BYTES)
}

fn url(image: &Image, mut file: ImageFile) -> Result<Arc<str>> {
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
