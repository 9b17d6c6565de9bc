//! PDF. Whatever the files of a build have in common is encoded and compressed once.

mod content;
mod file;
mod fonts;
mod images;
mod navigation;
mod operators;
mod overprint;
mod paths;
mod text;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Dictionary, Stream};
use rayon::prelude::*;

use self::content::ContentStream;
pub use self::file::is_unedited_pdf;
use self::fonts::Subset;
use self::images::{ImageObject, Images};
use self::overprint::Overprints;
use super::PdfX;
use super::survey::Survey;
use crate::diagnostic::{Diagnostic, Result};
use crate::press::impose::Document;
use crate::press::proof::{Embedded, EmbeddedPicture};

/// Higher levels take longer and save only a few percent.
const DEFLATE_LEVEL: u32 = 2;

/// What content streams refer to.
struct Assets<'a> {
    survey: Survey<'a>,
    pdfx: Option<&'a PdfX>,
    fonts: Vec<Subset<'a>>,
    images: Images<'a>,
    overprints: Overprints,
}

/// The finished parts that a set of documents is put together from.
pub struct Pdfs<'a> {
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
        let assets = Assets { images: Images::find(&survey, pdfx), survey, pdfx, fonts, overprints };
        let contents = assets.survey.entries.par_iter().with_max_len(8).map(|entry| {
            (entry.is_page || entry.is_shared()).then(|| ContentStream::of(entry.frame, &assets))
        });
        let (images, contents) = rayon::join(|| assets.images.encode(), || contents.collect());
        Ok(Self { images: images?, contents, assets })
    }

    /// The file of one of the prepared documents.
    pub fn file(&self, document: &Document) -> Vec<u8> {
        file::write(document, self)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for warning in
            self.assets.images.wanted.iter().filter_map(|wanted| self.assets.pdfx?.warning(wanted.image))
        {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        warnings
    }

    pub fn embedded(&self) -> Embedded {
        let pictures =
            self.assets.images.wanted.iter().zip(&self.images).map(|(wanted, object)| EmbeddedPicture {
                image: wanted.image.clone(),
                backdrop: wanted.backdrop,
                digest: object.digest(),
            });
        let fonts = self.assets.fonts.iter().map(Subset::embedded).collect();
        Embedded { is_cmyk: self.assets.pdfx.is_some(), fonts, pictures: pictures.collect() }
    }

    fn content(&self, frame: usize) -> &ContentStream {
        self.contents[frame].as_ref().expect("every page and form is encoded")
    }
}

fn compressed(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    // Setting the compressor up takes longer than all the work on a short stream, and saves few bytes.
    const WORTH_COMPRESSING: usize = 512;
    if bytes.len() < WORTH_COMPRESSING {
        return Stream::new(dictionary, bytes.to_vec());
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL));
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, packed.expect("writing to memory succeeds"))
}
