//! Keeps a picture that many pages show from filling the disk, since each SVG page is a file of its own.

use std::collections::HashMap;

use rayon::prelude::*;

use super::pictures::{Rendition, Renditions, Urls, fits_as_it_is};
use crate::diagnostic::Result;
use crate::frame::{Frame, Image};
use crate::hash::Digest;
use crate::press::export::MAKERS_MARK;
use crate::press::export::pdfx::PRESS_DPI;
use crate::press::export::picture_use::PictureUse;
use crate::press::export::survey::Survey;
use crate::world::MEGABYTE;

/// The pages of a document link to their pictures if the extra copies would take more than this.
const MOST_REPEATED_BYTES: u64 = 32 * MEGABYTE;
/// A picture is scaled down only if it needs no more than this share of its columns and rows.
const WORTH_REDUCING: f64 = 0.75;
/// The most bytes that a pixel of a photo takes as JPEG.
const JPEG_BYTES_PER_PIXEL: f64 = 0.7;
/// The most bytes that a pixel of a photo takes as PNG.
const PNG_BYTES_PER_PIXEL: f64 = 3.0;

/// The pictures of one document that need care: those on several pages, and those to be encoded again.
pub struct DocumentPictures<'a> {
    pub renditions: Renditions,
    uses: Vec<PictureUse<'a>>,
}

/// A picture that is written as a file of its own, for pages to link to.
pub struct LinkedFile<'a> {
    /// Its path within the output folder.
    pub path: String,
    image: &'a Image,
    rendition: &'a Rendition,
}

/// A picture that pages embed, with each rendition in which one of them does.
struct EmbeddedPicture<'a> {
    image: &'a Image,
    pages: usize,
    renditions: Vec<&'a Rendition>,
}

impl<'a> DocumentPictures<'a> {
    /// Any linked files are named after the document's `name`.
    pub fn of(name: &str, pages: &[&'a Frame]) -> Self {
        let by_page: Vec<_> = pages.par_iter().map(|page| Survey::of([*page]).pictures(PRESS_DPI)).collect();
        let mut uses = PictureUse::merged(by_page.into_iter().flatten());
        uses.retain(|used| used.pages > 1 || !fits_as_it_is(used.image));
        for used in &mut uses {
            if used.scale > WORTH_REDUCING {
                used.scale = 1.0;
            }
        }
        let repeated_bytes: u64 =
            uses.iter().map(|used| estimated_bytes(used) * (used.pages as u64 - 1)).sum();
        let mut renditions = Renditions::new();
        for (used, number) in uses.iter().zip(1..) {
            let lossy = used.image.is_jpeg();
            let extension = if lossy { "jpg" } else { "png" };
            let is_linked = used.pages > 1 && repeated_bytes > MOST_REPEATED_BYTES;
            let link = is_linked.then(|| format!("pictures/{name}-{number:02}.{extension}"));
            renditions.insert(used.image.digest(), Rendition { pixels: used.pixels(), lossy, link });
        }
        Self { renditions, uses }
    }

    /// Has `urls` encode, once and in advance, each picture that several pages of these documents embed.
    pub fn prepare_urls(documents: &[Self], urls: &Urls) -> Result<()> {
        let mut embedded = HashMap::<Digest, EmbeddedPicture>::new();
        for document in documents {
            for &PictureUse { image, pages, .. } in &document.uses {
                let rendition = &document.renditions[&image.digest()];
                if rendition.link.is_none() {
                    let new = EmbeddedPicture { image, pages: 0, renditions: Vec::new() };
                    let picture = embedded.entry(image.digest()).or_insert(new);
                    picture.pages += pages;
                    picture.renditions.push(rendition);
                }
            }
        }
        embedded.retain(|_, picture| picture.pages > 1);
        embedded.into_par_iter().try_for_each(|(_, picture)| urls.prepare(picture.image, &picture.renditions))
    }

    pub fn linked_files(&self) -> impl Iterator<Item = LinkedFile<'_>> {
        self.uses.iter().filter_map(|&PictureUse { image, .. }| {
            let rendition = &self.renditions[&image.digest()];
            Some(LinkedFile { path: format!("svg/{}", rendition.link.as_ref()?), image, rendition })
        })
    }
}

impl LinkedFile<'_> {
    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(self.rendition.file(self.image)?.with_comment(MAKERS_MARK))
    }
}

/// About how large one copy of the picture will be.
fn estimated_bytes(used: &PictureUse) -> u64 {
    let (columns, rows) = used.pixels();
    let per_pixel = if used.image.is_jpeg() { JPEG_BYTES_PER_PIXEL } else { PNG_BYTES_PER_PIXEL };
    let encoded_again = (f64::from(columns) * f64::from(rows) * per_pixel) as u64;
    match used.image.file().map(|file| file.bytes().len() as u64) {
        Some(own) if used.scale < 1.0 => own.min(encoded_again),
        Some(own) => own,
        None => encoded_again,
    }
}
