//! Writes pages as PDF, SVG and PNG, and makes no layout decision.

mod pdf;
mod pdfx;
mod survey;

use rayon::prelude::*;

use self::pdf::Pdfs;
pub use self::pdfx::PdfX;
use self::survey::address;
use crate::diagnostic::{Diagnostic, Result};
use crate::impose::Document;

/// The files of one build. They are exported together, so that what they share is worked on once.
#[derive(Default)]
pub struct Batch<'a> {
    /// Grouped by what they are printed on.
    pdfs: Vec<PdfSet<'a>>,
}

struct PdfSet<'a> {
    pdfx: Option<&'a PdfX>,
    paths: Vec<String>,
    documents: Vec<&'a Document>,
}

impl<'a> Batch<'a> {
    /// PDF/X-1a in CMYK if there is a `pdfx`; otherwise RGB, for a home printer.
    pub fn pdf(&mut self, path: impl Into<String>, document: &'a Document, pdfx: Option<&'a PdfX>) {
        let known = self.pdfs.iter().position(|set| set.pdfx.map(address) == pdfx.map(address));
        let index = known.unwrap_or_else(|| {
            self.pdfs.push(PdfSet { pdfx, paths: Vec::new(), documents: Vec::new() });
            self.pdfs.len() - 1
        });
        self.pdfs[index].paths.push(path.into());
        self.pdfs[index].documents.push(document);
    }

    /// Hands each file's path and bytes to `deliver`, from any thread and in any order. Returns warnings.
    pub fn export(&self, deliver: impl Fn(&str, &[u8]) -> Result<()> + Sync) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        for set in &self.pdfs {
            let pdfs = Pdfs::prepare(&set.documents, set.pdfx)?;
            let files = set.paths.par_iter().zip(&set.documents);
            files.try_for_each(|(path, document)| deliver(path, &pdfs.file(document)))?;
            for warning in pdfs.warnings() {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        Ok(warnings)
    }
}

/// The file of one document, for a home printer.
pub fn pdf(document: &Document) -> Result<Vec<u8>> {
    Ok(Pdfs::prepare(&[document], None)?.file(document))
}

/// A picture of eight-bit samples as a PNG file.
fn png_file(samples: &[u8], (width, height): (u32, u32), channels: ::png::ColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width, height);
    encoder.set_color(channels);
    encoder.set_deflate_compression(::png::DeflateCompression::Level(3));
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(samples));
    written.expect("the samples fill the picture");
    file
}
