//! PDF. Whatever the files of a build have in common is encoded and compressed once.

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
use super::survey::Survey;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Image, Item};
use crate::press::impose::Document;
use crate::press::proof::precision::{form_box, is_grouped};
use crate::press::proof::{Embedded, EmbeddedForm};
use crate::world::MEGABYTE;

/// Higher levels take longer and save only a few percent.
const DEFLATE_LEVEL: u32 = 2;
/// A reader may unpack a form each time it paints it, so one that is painted more often is left plain.
const MOST_UNPACKINGS: usize = 1000;

/// What content streams refer to.
struct Assets<'a> {
    survey: Survey<'a>,
    pdfx: Option<&'a PdfX>,
    fonts: Vec<Subset<'a>>,
    images: Images<'a>,
    gradients: Gradients<'a>,
    overprints: Overprints,
}

/// The finished parts that a set of documents is put together from.
pub struct Pdfs<'a> {
    /// Whether nothing has colour. Greys that were blended in a colour space would be printed with every ink.
    is_grey: bool,
    assets: Assets<'a>,
    images: Vec<ImageObject>,
    /// For each surveyed frame that is a page or a form.
    contents: Vec<Option<ContentStream>>,
}

impl<'a> Pdfs<'a> {
    pub fn prepare(documents: &[&'a Document], pdfx: Option<&'a PdfX>) -> Result<Self> {
        let survey =
            Survey::of(documents.iter().flat_map(|document| &document.pages).map(|page| &*page.frame));
        let (fonts, overprints) = rayon::join(
            || fonts::subsets(&survey),
            || pdfx.map(|pdfx| Overprints::find(&survey, pdfx.press.ink_limit)).unwrap_or_default(),
        );
        let gradients = Gradients::find(&survey, pdfx.map(|pdfx| pdfx.press.ink_limit));
        let assets =
            Assets { images: Images::find(&survey, pdfx), survey, pdfx, fonts, gradients, overprints };
        let roles = grouped_frames(&assets.survey).into_par_iter().zip(assets.survey.paintings());
        let contents = assets.survey.entries.par_iter().zip(roles).with_max_len(8).map(
            |(entry, (is_grouped, paintings))| {
                (entry.is_page() || entry.is_shared() || is_grouped)
                    .then(|| ContentStream::of(entry.frame, &assets, paintings <= MOST_UNPACKINGS))
            },
        );
        let (images, contents) = rayon::join(|| assets.images.encode(), || contents.collect());
        let is_grey = assets.survey.items().all(Item::is_grey);
        Ok(Self { images: images?, contents, assets, is_grey })
    }

    /// The file of one of the prepared documents.
    pub fn write(&self, document: &Document, target: &mut dyn Write) -> io::Result<()> {
        file::write(document, self, target)
    }

    /// Whether files should be written one by one, since each holds a copy of its pictures meanwhile.
    pub fn are_heavy(&self) -> bool {
        self.images.iter().map(|image| image.length() as u64).sum::<u64>() > 32 * MEGABYTE
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        if let Some(pdfx) = self.assets.pdfx {
            return pdfx.warnings();
        }
        let mut seen = BTreeSet::new();
        let images = self.assets.images.wanted.iter().map(|wanted| wanted.image);
        let warning = |image: &Image| {
            Diagnostic::new(
                "this CMYK picture has no colour profile, so its colours in RGB are a rough guess",
            )
            .in_file(image.path())
            .hint("save it again with its profile embedded, or as sRGB")
        };
        images.filter(|image| image.has_unknown_inks() && seen.insert(image.path())).map(warning).collect()
    }

    pub fn embedded(&self) -> Embedded {
        let Assets { survey, pdfx, fonts, images, .. } = &self.assets;
        let pictures = images.wanted.iter().zip(&self.images);
        let forms = survey.entries.iter().zip(&self.contents).filter(|(_, content)| content.is_some());
        let forms = forms.filter_map(|(entry, _)| {
            let form = EmbeddedForm { bounds: form_box(entry.bounds?), is_shared: entry.is_shared() };
            Some((entry.frame.digest(), form))
        });
        Embedded {
            ink_limit: pdfx.map(|pdfx| pdfx.press.ink_limit),
            fonts: fonts.iter().map(Subset::embedded).collect(),
            pictures: pictures
                .map(|(it, object)| ((it.image.digest(), it.backdrop), object.checksum()))
                .collect(),
            forms: forms.collect(),
        }
    }

    fn content(&self, frame: usize) -> &ContentStream {
        self.contents[frame].as_ref().expect("every page and form is encoded")
    }
}

/// For each surveyed frame, whether it is written as a transparency group.
fn grouped_frames(survey: &Survey<'_>) -> Vec<bool> {
    let mut grouped = vec![false; survey.entries.len()];
    for item in survey.items() {
        if let Item::Group(group) = item
            && is_grouped(group)
        {
            for frame in group.mask().map(|mask| &mask.frame).into_iter().chain([&group.frame]) {
                grouped[survey.index(frame)] = true;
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
