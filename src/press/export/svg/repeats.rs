//! Keeps a picture that many pages show from filling the disk, since each page is a file of its own.

use std::collections::HashMap;

use rayon::prelude::*;

use super::pictures::{Form, Forms, Urls, fits_as_it_is};
use crate::diagnostic::Result;
use crate::frame::{Frame, Image};
use crate::hash::Digest;
use crate::press::export::pdfx::PRESS_DPI;
use crate::press::export::picture_use::PictureUse;
use crate::press::export::survey::Survey;
use crate::world::MEGABYTE;

/// The pages of a document link to their pictures when the copies would take more than this.
const MOST_REPEATED_BYTES: u64 = 32 * MEGABYTE;
/// A picture that is less than a third finer than it need be is left as it is.
const WORTH_REDUCING: f64 = 0.75;
/// What a pixel of a photo takes once it is reduced, at most.
const JPEG_BYTES: f64 = 0.7;
const PNG_BYTES: f64 = 3.0;

/// The pictures that more than one page of a document shows, and those that must be encoded anew.
#[derive(Default)]
pub struct Repeats<'a> {
    pub forms: Forms,
    uses: Vec<PictureUse<'a>>,
}

impl<'a> Repeats<'a> {
    /// Linked files are named after the document.
    pub fn of(name: &str, pages: &[&'a Frame]) -> Self {
        let on_pages: Vec<_> = pages.par_iter().map(|page| Survey::of([*page]).pictures(PRESS_DPI)).collect();
        let mut uses = PictureUse::merged(on_pages.into_iter().flatten());
        uses.retain(|it| it.pages > 1 || !fits_as_it_is(it.image));
        uses.iter_mut().filter(|it| it.share > WORTH_REDUCING).for_each(|it| it.share = 1.0);
        let bytes = |it: &PictureUse| {
            let (columns, rows) = it.pixels();
            let each = if it.image.is_jpeg() { JPEG_BYTES } else { PNG_BYTES };
            let estimate = (f64::from(columns) * f64::from(rows) * each) as u64;
            let own = it.image.file().map(|file| file.bytes().len() as u64);
            own.map_or(estimate, |own| if it.share < 1.0 { own.min(estimate) } else { own })
        };
        let repeated: u64 = uses.iter().map(|it| bytes(it) * (it.pages as u64 - 1)).sum();
        let mut repeats = Self::default();
        for (index, it) in uses.iter().enumerate() {
            let may_lose = it.image.is_jpeg();
            let link = (it.pages > 1 && repeated > MOST_REPEATED_BYTES).then(|| {
                format!("pictures/{name}-{:02}.{}", index + 1, if may_lose { "jpg" } else { "png" })
            });
            repeats.forms.insert(it.image.digest(), Form { pixels: it.pixels(), may_lose, link });
        }
        Self { uses, ..repeats }
    }

    /// Has `urls` make ready, once, what more than one page of these documents embeds.
    pub fn prepare(documents: &[Self], urls: &Urls) -> Result<()> {
        let mut wanted = HashMap::<Digest, (&Image, usize, Vec<&Form>)>::new();
        let all = documents
            .iter()
            .flat_map(|it| it.uses.iter().map(|used| (used, &it.forms[&used.image.digest()])));
        for (used, form) in all.filter(|(_, form)| form.link.is_none()) {
            let (_, pages, forms) = wanted.entry(used.image.digest()).or_insert((used.image, 0, Vec::new()));
            *pages += used.pages;
            forms.push(form);
        }
        wanted.retain(|_, (_, pages, _)| *pages > 1);
        wanted.into_par_iter().try_for_each(|(_, (image, _, forms))| urls.prepare(image, &forms))
    }

    /// Each with its path under the output folder.
    pub fn linked(&self) -> impl Iterator<Item = (String, &'a Image, &Form)> {
        self.uses.iter().filter_map(|PictureUse { image, .. }| {
            let form = self.forms.get(&image.digest())?;
            Some((format!("svg/{}", form.link.as_ref()?), *image, form))
        })
    }
}
