//! Pictures as `data:` URLs, or as files that many pages link to.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;

use crate::diagnostic::Result;
use crate::frame::{Image, ImageFile};
use crate::press::export::memo::Memo;
use crate::press::export::{MAKERS_MARK, address};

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

/// By the address of the picture.
pub type Forms = HashMap<usize, Form>;

/// A picture's address, and the pixels of its form.
type Key = (usize, (u32, u32));

/// Only pictures with a form are remembered: making it is slow, and a deck may have hundreds of the others.
#[derive(Default)]
pub struct Urls(Memo<Key, Result<Arc<str>>>);

impl Urls {
    pub fn of(&self, image: &Image, forms: &Forms) -> Result<Arc<str>> {
        match forms.get(&address(image)) {
            None => url(image, image.plain_file()?),
            Some(Form { link: Some(link), .. }) => Ok(link.as_str().into()),
            Some(form) => self.0.get((address(image), form.pixels), || url(image, form.file(image)?)),
        }
    }
}

impl Form {
    /// The picture's own file stays, unless fewer pixels save something.
    fn file(&self, image: &Image) -> Result<ImageFile> {
        if self.pixels == image.stored_dimensions() {
            return image.plain_file();
        }
        let small = ImageFile::of(&image.reduced(self.pixels)?, self.may_lose);
        Ok(image.file().filter(|own| own.bytes().len() <= small.bytes().len()).unwrap_or(small))
    }

    /// The bytes of the file that [`Form::link`] names, with the maker's mark.
    pub fn linked_file(&self, image: &Image) -> Result<Vec<u8>> {
        Ok(self.file(image)?.with_comment(MAKERS_MARK))
    }
}

fn url(image: &Image, mut file: ImageFile) -> Result<Arc<str>> {
    let (is_jpeg, (width, height)) = (matches!(file, ImageFile::Jpeg { .. }), image.stored_dimensions());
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
