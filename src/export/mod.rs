//! Writes pages as PDF, SVG and PNG, and makes no layout decision.

mod memo;
mod pdf;
mod pdfx;
mod png;
mod raster;
mod survey;
mod svg;

use rayon::prelude::*;

use self::pdf::Pdfs;
pub use self::pdfx::PdfX;
pub use self::png::{Raster, rasterize};
use self::raster::ScaledPictures;
use self::survey::address;
use self::svg::Svgs;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame};
use crate::impose::Document;

/// Every exported file holds these bytes, so that it can be told from a user's own.
pub const MAKERS_MARK: &str = "made-by-trikit";

/// The files of one build. They are exported together, so that what they share is worked on once.
#[derive(Default)]
pub struct Batch<'a> {
    pdfs: Vec<PdfSet<'a>>,
    pages: Vec<(String, &'a Frame, PageFormat)>,
}

/// Documents in the same kind of PDF.
struct PdfSet<'a> {
    pdfx: Option<&'a PdfX>,
    paths: Vec<String>,
    documents: Vec<&'a Document>,
}

enum PageFormat {
    Svg { title: String, paper: Option<Color> },
    Png(Raster),
}

impl<'a> Batch<'a> {
    /// In CMYK for a press if there are `pdfx` settings; otherwise in RGB.
    pub fn pdf(&mut self, path: impl Into<String>, document: &'a Document, pdfx: Option<&'a PdfX>) {
        let known = self.pdfs.iter().position(|set| set.pdfx.map(address) == pdfx.map(address));
        let index = known.unwrap_or_else(|| {
            self.pdfs.push(PdfSet { pdfx, paths: Vec::new(), documents: Vec::new() });
            self.pdfs.len() - 1
        });
        self.pdfs[index].paths.push(path.into());
        self.pdfs[index].documents.push(document);
    }

    pub fn svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str) {
        self.pages.push((
            path.into(),
            page,
            PageFormat::Svg { title: title.to_owned(), paper: Some(Color::WHITE) },
        ));
    }

    /// An SVG without the white page, which a cutting machine would cut out too.
    pub fn cut_svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str) {
        self.pages.push((path.into(), page, PageFormat::Svg { title: title.to_owned(), paper: None }));
    }

    pub fn png(&mut self, path: impl Into<String>, page: &'a Frame, raster: Raster) {
        self.pages.push((path.into(), page, PageFormat::Png(raster)));
    }

    /// Hands each file's path and bytes to `deliver`, from any thread and in any order. Returns warnings.
    pub fn export(&self, deliver: impl Fn(&str, &[u8]) -> Result<()> + Sync) -> Result<Vec<Diagnostic>> {
        let (warnings, pages) = rayon::join(|| self.export_pdfs(&deliver), || self.export_pages(&deliver));
        let warnings = warnings?;
        pages.map(|()| warnings)
    }

    fn export_pdfs(&self, deliver: &(impl Fn(&str, &[u8]) -> Result<()> + Sync)) -> Result<Vec<Diagnostic>> {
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

    fn export_pages(&self, deliver: &(impl Fn(&str, &[u8]) -> Result<()> + Sync)) -> Result<()> {
        let (svgs, pictures) = (Svgs::default(), ScaledPictures::default());
        // Pages differ widely in cost, so threads take them one at a time.
        self.pages.par_iter().with_max_len(1).try_for_each(|(path, page, format)| {
            let file = match format {
                PageFormat::Svg { title, paper } => svgs.file(page, title, *paper)?,
                PageFormat::Png(raster) => png::file(page, *raster, &pictures)?,
            };
            deliver(path, &file)
        })
    }
}

/// The file of one document, in RGB.
pub fn pdf(document: &Document) -> Result<Vec<u8>> {
    Ok(Pdfs::prepare(&[document], None)?.file(document))
}

#[cfg(test)]
mod tests;
