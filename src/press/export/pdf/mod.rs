//! Writes documents as PDF. Whatever the files of a build have in common is encoded and compressed once.
//!
//! A *form* is what PDF calls a drawing that is stored once and can be painted many times.

mod content;
mod file;
mod fonts;
mod gradients;
mod images;
mod intent;
mod navigation;
mod nearby;
mod objects;
mod operators;
mod overprint;
mod paths;
mod seal;
mod text;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Dictionary, Stream};
use rayon::prelude::*;

use self::content::ContentStream;
use self::fonts::Subset;
use self::gradients::Gradients;
use self::images::{ImageObject, Images};
use self::overprint::Overprints;
pub use self::seal::is_unedited_pdf;
use super::PdfX;
use super::survey::{Survey, SurveyedFrame};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Item;
use crate::press::fingerprint::precision::{form_box, is_grouped};
use crate::press::fingerprint::{Embedded, EmbeddedForm};
use crate::press::impose::Document;
use crate::world::MEGABYTE;

/// Higher levels take longer and save only a few percent.
const DEFLATE_LEVEL: u32 = 2;
/// A reader may unpack a form each time it paints it, so one that is painted more often is not compressed.
const MOST_UNPACKINGS: usize = 1000;

/// Everything that a content stream may refer to.
struct Assets<'a> {
    survey: Survey<'a>,
    pdfx: Option<&'a PdfX>,
    fonts: Vec<Subset<'a>>,
    images: Images<'a>,
    gradients: Gradients<'a>,
    overprints: Overprints,
}

/// The encoded fonts, images and content streams from which the PDFs of a build are put together.
pub struct PdfExporter<'a> {
    /// Whether nothing has colour. Transparency is then not blended in RGB, which would print with every ink.
    is_grey: bool,
    assets: Assets<'a>,
    images: Vec<ImageObject>,
    /// For each surveyed frame, its content stream if it is a page or a form.
    contents: Vec<Option<ContentStream>>,
}

impl<'a> PdfExporter<'a> {
    pub fn prepare(documents: &[&'a Document], pdfx: Option<&'a PdfX>) -> Result<Self> {
        let pages =
            Vec::from_iter(documents.iter().flat_map(|document| &document.pages).map(|page| &*page.frame));
        // The survey runs on one core, so all cores first work out what it will ask of each frame.
        pages.par_iter().for_each(|page| _ = (page.digest(), page.bounds()));
        let survey = Survey::of(pages);
        let (fonts, overprints) = rayon::join(
            || fonts::subsets(&survey),
            || pdfx.map(|pdfx| Overprints::find(&survey, pdfx.press.ink_limit)).unwrap_or_default(),
        );
        let gradients = Gradients::find(&survey, pdfx.map(|pdfx| pdfx.press.ink_limit));
        let images = Images::find(&survey, pdfx);
        let assets = Assets { survey, pdfx, fonts, images, gradients, overprints };
        let (images, contents) = rayon::join(|| assets.images.encode(), || encode_contents(&assets));
        let is_grey = assets.survey.items().all(Item::is_grey);
        Ok(Self { images: images?, contents, assets, is_grey })
    }

    /// Writes one of the documents that were prepared.
    pub fn write(&self, document: &Document, target: &mut dyn Write) -> io::Result<()> {
        file::write(document, self, target)
    }

    /// Whether the pictures take so much memory that the files should be written one at a time.
    pub fn has_large_pictures(&self) -> bool {
        self.images.iter().map(|image| image.byte_count() as u64).sum::<u64>() > 32 * MEGABYTE
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        if let Some(pdfx) = self.assets.pdfx {
            return pdfx.warnings();
        }
        let mut warned = BTreeSet::new();
        let mut warnings = Vec::new();
        for used in &self.assets.images.used {
            if used.image.has_unknown_inks() && warned.insert(used.image.path()) {
                let message =
                    "this CMYK picture has no colour profile, so its colours in RGB are a rough guess";
                let hint = "save it again with its profile embedded, or as sRGB";
                warnings.push(Diagnostic::new(message).in_file(used.image.path()).hint(hint));
            }
        }
        warnings
    }

    /// What the flattener must know to predict what a reader will find in these files.
    pub fn embedded(&self) -> Embedded {
        let Assets { survey, pdfx, fonts, images, .. } = &self.assets;
        let mut embedded = Embedded {
            ink_limit: pdfx.map(|pdfx| pdfx.press.ink_limit),
            fonts: fonts.iter().map(Subset::embedded).collect(),
            ..Embedded::default()
        };
        for (used, object) in images.used.iter().zip(&self.images) {
            embedded.pictures.insert(used.key, object.checksum());
        }
        for (entry, content) in survey.entries.iter().zip(&self.contents) {
            if content.is_some()
                && let Some(bounds) = entry.frame.bounds()
            {
                let form = EmbeddedForm { bounds: form_box(bounds), is_shared: entry.is_shared() };
                embedded.forms.insert(entry.frame.digest(), form);
            }
        }
        embedded
    }

    /// The content stream of the frame with this index in the survey.
    fn content(&self, frame: usize) -> &ContentStream {
        self.contents[frame].as_ref().expect("every page and form is encoded")
    }
}

/// Encodes each surveyed frame that is a page or a form. Any other is written out within its parent.
fn encode_contents(assets: &Assets<'_>) -> Vec<Option<ContentStream>> {
    let is_grouped = grouped_frames(&assets.survey);
    let times_painted = assets.survey.times_painted();
    let encode = |(index, entry): (usize, &SurveyedFrame)| {
        let has_own_stream = entry.is_page() || entry.is_shared() || is_grouped[index];
        has_own_stream
            .then(|| ContentStream::of(entry.frame, assets, times_painted[index] <= MOST_UNPACKINGS))
    };
    assets.survey.entries.par_iter().enumerate().with_max_len(8).map(encode).collect()
}

/// For each surveyed frame, whether it is written as a transparency group.
fn grouped_frames(survey: &Survey<'_>) -> Vec<bool> {
    let mut grouped = vec![false; survey.entries.len()];
    for item in survey.items() {
        if let Item::Group(group) = item
            && is_grouped(group)
        {
            grouped[survey.index(&group.frame)] = true;
            if let Some(mask) = group.mask() {
                grouped[survey.index(&mask.frame)] = true;
            }
        }
    }
    grouped
}

fn compressed(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    // Setting the compressor up takes longer than all the work on a short stream, and saves few bytes.
    const WORTH_COMPRESSING: usize = 512;
    if bytes.len() < WORTH_COMPRESSING {
        return Stream::new(dictionary, bytes.to_vec());
    }
    thread_local! {
        static ENCODER: RefCell<ZlibEncoder<Vec<u8>>> =
            RefCell::new(ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL)));
    }
    let packed =
        ENCODER.with_borrow_mut(|encoder| encoder.write_all(bytes).and_then(|()| encoder.reset(Vec::new())));
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, packed.expect("writing to memory succeeds"))
}
