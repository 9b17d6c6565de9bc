//! Writes pages as PDF, SVG, PNG, HTML and DXF, and makes no layout decision.

mod cut_out;
mod dxf;
mod html;
mod opaque;
mod pdf;
mod pdfx;
mod picture_use;
mod png;
mod raster;
mod survey;
mod svg;

use std::collections::HashSet;
use std::io::{self, Write};

use clap::ValueEnum;
use rayon::prelude::*;

pub use self::html::{Gallery, ProofPage, Section, ShownCard, is_unedited_html};
pub use self::opaque::Opaque;
use self::pdf::Pdfs;
pub use self::pdf::is_unedited_pdf;
pub use self::pdfx::PdfX;
pub use self::png::Raster;
use self::raster::ScaledPictures;
pub use self::survey::{Survey, address};
use self::svg::{Forms, Repeats, Svgs};
pub use self::svg::{Layers, NamedFace};
use super::impose::{CutOut, Document};
use super::marks::CutPaths;
use super::proof::Embedded;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::Path;
use crate::hash::Digest;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Format {
    Pdf,
    Svg,
    Png,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["pdf", "svg", "png", "html"][self as usize]
    }

    pub fn of(path: &str) -> Option<Self> {
        // The pictures that SVG pages link to come and go with those pages.
        if path.starts_with("svg/pictures/") {
            return Some(Self::Svg);
        }
        let (_, extension) = path.rsplit_once('.')?;
        Self::value_variants().iter().copied().find(|format| format.extension() == extension)
    }
}

/// Every exported file holds these bytes, so that it can be told from a user's own.
pub const MAKERS_MARK: &str = "made-by-trikit";

/// Writes a file's bytes, so that a large one need not lie in memory.
pub type Writing<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The files of one build. They are exported together, so that what they share is worked on once.
pub struct Batch<'a> {
    pdfx: Option<&'a PdfX>,
    pdfs: Vec<(String, &'a Document)>,
    pages: Vec<(String, &'a Frame, PageFormat<'a>)>,
    /// By document.
    repeats: Vec<Repeats<'a>>,
    /// Those that are whole already.
    small_files: Vec<(String, Vec<u8>)>,
}

enum PageFormat<'a> {
    Svg { title: String, layers: Option<Layers<'a>>, document: Option<usize> },
    Png(Raster),
    CutOut(Raster, &'a Path),
}

impl<'a> Batch<'a> {
    /// Its PDFs are in CMYK for a press if there are `pdfx` settings, and otherwise in RGB.
    pub fn new(pdfx: Option<&'a PdfX>) -> Self {
        Self { pdfx, pdfs: Vec::new(), pages: Vec::new(), repeats: Vec::new(), small_files: Vec::new() }
    }

    pub fn pdf(&mut self, path: impl Into<String>, document: &'a Document) {
        self.pdfs.push((path.into(), document));
    }

    pub fn svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str, layers: Layers<'a>) {
        self.pages.push((
            path.into(),
            page,
            PageFormat::Svg { title: title.to_owned(), layers: Some(layers), document: None },
        ));
    }

    /// Lets the SVG pages of a document share their pictures. Returns the paths of any files that this adds.
    pub fn svg_pictures(&mut self, document: &'a Document) -> Vec<String> {
        let pages: Vec<&Frame> = document.pages.iter().map(|page| &*page.frame).collect();
        let digests: HashSet<Digest> = pages.iter().map(|page| page.digest()).collect();
        for (_, page, format) in &mut self.pages {
            if let PageFormat::Svg { layers: Some(_), document: place @ None, .. } = format
                && digests.contains(&page.digest())
            {
                *place = Some(self.repeats.len());
            }
        }
        let repeats = Repeats::of(&document.name, &pages);
        let paths = repeats.linked().map(|(path, ..)| path).collect();
        self.repeats.push(repeats);
        paths
    }

    /// An SVG without the white page, which a cutting machine would cut out too.
    pub fn cut_svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str) {
        self.pages.push((
            path.into(),
            page,
            PageFormat::Svg { title: title.to_owned(), layers: None, document: None },
        ));
    }

    pub fn png(&mut self, path: impl Into<String>, page: &'a Frame, raster: Raster) {
        self.pages.push((path.into(), page, PageFormat::Png(raster)));
    }

    pub fn cut_out(&mut self, picture: &'a CutOut, raster: Raster) {
        self.pages.push((
            picture.path.clone(),
            &picture.page.frame,
            PageFormat::CutOut(raster, &picture.shapes),
        ));
    }

    pub fn dxf(&mut self, path: String, paths: &CutPaths) {
        self.whole_file(path, dxf::file(paths));
    }

    pub fn whole_file(&mut self, path: String, bytes: Vec<u8>) {
        self.small_files.push((path, bytes));
    }

    /// Hands each file's path and bytes to `deliver`, from any thread and in any order. Meanwhile `prove`
    /// is told what the PDFs embed. Returns its result, and warnings.
    pub fn export<T: Send>(
        &self,
        deliver: impl Fn(&str, Writing<'_>) -> Result<()> + Sync,
        prove: impl FnOnce(&Embedded) -> T + Send,
    ) -> Result<(T, Vec<Diagnostic>)> {
        let export_pdfs = || {
            let documents: Vec<&Document> = self.pdfs.iter().map(|(_, document)| *document).collect();
            let pdfs = Pdfs::prepare(&documents, self.pdfx)?;
            let file = |(path, document): &(String, &Document)| {
                deliver(path, &|target| pdfs.write(document, target))
            };
            let files = || {
                if pdfs.are_heavy() {
                    self.pdfs.iter().try_for_each(file)
                } else {
                    self.pdfs.par_iter().with_max_len(1).try_for_each(file)
                }
            };
            let (delivered, proved) = rayon::join(files, || prove(&pdfs.embedded()));
            delivered.map(|()| (proved, pdfs.warnings()))
        };
        self.small_files
            .iter()
            .try_for_each(|(path, file)| deliver(path, &|target| target.write_all(file)))?;
        let (pdfs, pages) = rayon::join(export_pdfs, || self.export_pages(&deliver));
        let pdfs = pdfs?;
        pages.map(|()| pdfs)
    }

    fn export_pages(&self, deliver: &(impl Fn(&str, Writing<'_>) -> Result<()> + Sync)) -> Result<()> {
        let svgs = Svgs::default();
        let pictures = ScaledPictures::default();
        let linked: Vec<_> = self.repeats.iter().flat_map(Repeats::linked).collect();
        linked.into_par_iter().try_for_each(|(path, image, form)| {
            let file = form.linked_file(image)?;
            deliver(&path, &|target| target.write_all(&file))
        })?;
        Repeats::prepare(&self.repeats, &svgs.urls)?;
        let no_forms = Forms::new();
        // Pages differ widely in cost, so threads take them one at a time.
        self.pages.par_iter().with_max_len(1).try_for_each(|(path, page, format)| {
            let file = match format {
                PageFormat::Svg { title, layers, document } => {
                    let forms = document.map_or(&no_forms, |index| &self.repeats[index].forms);
                    svgs.file(page, title, layers.as_ref(), forms)?
                }
                PageFormat::Png(raster) => png::file(page, *raster, &pictures)?,
                PageFormat::CutOut(raster, shapes) => cut_out::file(page, shapes, *raster, &pictures)?,
            };
            deliver(path, &|target| target.write_all(&file))
        })
    }
}

/// The file of one document, in RGB.
pub fn pdf(document: &Document) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    Pdfs::prepare(&[document], None)?.write(document, &mut file).expect("writing to memory succeeds");
    Ok(file)
}

#[cfg(test)]
mod tests;
