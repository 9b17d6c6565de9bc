//! Writes pages as PDF, SVG, PNG, HTML and DXF. It decides no position, so the formats cannot disagree.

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

use std::io::{self, Write};

use rayon::prelude::*;

pub use self::html::{Gallery, ProofPage, Section, ShownCard, ShownPiece, ShownSet, is_unedited_html};
pub use self::opaque::Opaque;
use self::pdf::PdfExporter;
pub use self::pdf::is_unedited_pdf;
pub use self::pdfx::PdfX;
pub use self::png::{Raster, rasterize};
use self::raster::ScaledPictures;
pub use self::survey::walk;
use self::svg::{DocumentPictures, Renditions, SvgExporter};
pub use self::svg::{Layers, NamedFace};
use super::fingerprint::Embedded;
use super::impose::Document;
use super::marks::CutPaths;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Pdf,
    Svg,
    Png,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Html => "html",
        }
    }

    pub fn of(path: &str) -> Option<Self> {
        // The pictures that SVG pages link to come and go with those pages.
        if path.starts_with("svg/pictures/") {
            return Some(Self::Svg);
        }
        let (_, extension) = path.rsplit_once('.')?;
        [Self::Pdf, Self::Svg, Self::Png, Self::Html]
            .into_iter()
            .find(|format| format.extension() == extension)
    }
}

/// Every exported file holds these bytes, so that it can be told from a user's own.
pub const MAKERS_MARK: &str = "made-by-trikit";

/// A function that writes a file's bytes. It is passed instead of them, so that a large file can be streamed.
pub type Writing<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The files of one build. They are exported together, so that what they share is worked on once.
pub struct Batch<'a> {
    pdfx: Option<&'a PdfX>,
    pdfs: Vec<(String, &'a Document)>,
    pages: Vec<PageFile<'a>>,
    /// One entry for each document that is exported as SVG pages.
    svg_documents: Vec<DocumentPictures<'a>>,
    /// The paths and bytes of the files that need no more work.
    finished: Vec<(String, Vec<u8>)>,
}

/// A file that holds one page.
struct PageFile<'a> {
    path: String,
    frame: &'a Frame,
    format: PageFormat<'a>,
}

enum PageFormat<'a> {
    /// `document` is an index into the batch's `svg_documents`.
    Svg {
        title: String,
        layers: Layers<'a>,
        document: Option<usize>,
    },
    CutSvg {
        title: String,
    },
    Png(Raster),
    CutOut {
        raster: Raster,
        shapes: &'a Path,
    },
}

impl<'a> Batch<'a> {
    /// Its PDFs are in CMYK for a press if there are `pdfx` settings, and otherwise in RGB.
    pub fn new(pdfx: Option<&'a PdfX>) -> Self {
        Self { pdfx, pdfs: Vec::new(), pages: Vec::new(), svg_documents: Vec::new(), finished: Vec::new() }
    }

    pub fn pdf(&mut self, path: impl Into<String>, document: &'a Document) {
        self.pdfs.push((path.into(), document));
    }

    pub fn svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str, layers: Layers<'a>) {
        let format = PageFormat::Svg { title: title.to_owned(), layers, document: None };
        self.pages.push(PageFile { path: path.into(), frame: page, format });
    }

    /// Lets the SVG pages of `document` share their pictures. Call it after adding those pages, and before
    /// adding another document's. Returns the paths of any picture files that this adds.
    pub fn svg_pictures(&mut self, document: &'a Document) -> Vec<String> {
        let frames: Vec<&Frame> = document.pages.iter().map(|page| &*page.frame).collect();
        for page in &mut self.pages {
            if let PageFormat::Svg { document, .. } = &mut page.format {
                document.get_or_insert(self.svg_documents.len());
            }
        }
        let pictures = DocumentPictures::of(&document.name, &frames);
        let paths = pictures.linked_files().map(|file| file.path).collect();
        self.svg_documents.push(pictures);
        paths
    }

    /// Adds an SVG for a cutting machine. It has no white page, which the machine would cut out too.
    pub fn cut_svg(&mut self, path: impl Into<String>, page: &'a Frame, title: &str) {
        let format = PageFormat::CutSvg { title: title.to_owned() };
        self.pages.push(PageFile { path: path.into(), frame: page, format });
    }

    pub fn png(&mut self, path: impl Into<String>, page: &'a Frame, raster: Raster) {
        self.pages.push(PageFile { path: path.into(), frame: page, format: PageFormat::Png(raster) });
    }

    /// Adds a PNG that is transparent outside `shapes`.
    pub fn cut_out(&mut self, path: String, frame: &'a Frame, shapes: &'a Path, raster: Raster) {
        self.pages.push(PageFile { path, frame, format: PageFormat::CutOut { raster, shapes } });
    }

    pub fn dxf(&mut self, path: String, paths: &CutPaths) {
        self.whole_file(path, dxf::file(paths));
    }

    /// Adds a file whose bytes are ready.
    pub fn whole_file(&mut self, path: String, bytes: Vec<u8>) {
        self.finished.push((path, bytes));
    }

    /// Hands each file to `deliver`, from any thread and in any order.
    ///
    /// While the PDFs are being written, `meanwhile` is called with what they embed. Its result is
    /// returned, with the warnings of the export.
    pub fn export<T: Send>(
        &self,
        deliver: impl Fn(&str, Writing<'_>) -> Result<()> + Sync,
        meanwhile: impl FnOnce(&Embedded) -> T + Send,
    ) -> Result<(T, Vec<Diagnostic>)> {
        for (path, bytes) in &self.finished {
            deliver(path, &|target| target.write_all(bytes))?;
        }
        let (pdfs, pages) =
            rayon::join(|| self.export_pdfs(&deliver, meanwhile), || self.export_pages(&deliver));
        let result = pdfs?;
        pages?;
        Ok(result)
    }

    fn export_pdfs<T: Send>(
        &self,
        deliver: &(impl Fn(&str, Writing<'_>) -> Result<()> + Sync),
        meanwhile: impl FnOnce(&Embedded) -> T + Send,
    ) -> Result<(T, Vec<Diagnostic>)> {
        let documents: Vec<&Document> = self.pdfs.iter().map(|(_, document)| *document).collect();
        let exporter = PdfExporter::prepare(&documents, self.pdfx)?;
        let deliver_one = |(path, document): &(String, &Document)| {
            deliver(path, &|target| exporter.write(document, target))
        };
        let deliver_all = || {
            // Each file holds a copy of its pictures while it is written.
            if exporter.has_large_pictures() {
                self.pdfs.iter().try_for_each(deliver_one)
            } else {
                self.pdfs.par_iter().with_max_len(1).try_for_each(deliver_one)
            }
        };
        let (delivered, result) = rayon::join(deliver_all, || meanwhile(&exporter.embedded()));
        delivered?;
        Ok((result, exporter.warnings()))
    }

    fn export_pages(&self, deliver: &(impl Fn(&str, Writing<'_>) -> Result<()> + Sync)) -> Result<()> {
        let linked: Vec<_> = self.svg_documents.iter().flat_map(DocumentPictures::linked_files).collect();
        linked.into_par_iter().try_for_each(|file| {
            let bytes = file.bytes()?;
            deliver(&file.path, &|target| target.write_all(&bytes))
        })?;
        let svg = SvgExporter::default();
        DocumentPictures::prepare_urls(&self.svg_documents, &svg.urls)?;
        let pictures = ScaledPictures::default();
        let no_renditions = Renditions::new();
        // Pages differ widely in cost, so threads take them one at a time.
        self.pages.par_iter().with_max_len(1).try_for_each(|PageFile { path, frame, format }| {
            let deliver_svg = |file: svg::File| deliver(path, &|target| file.write(target));
            let deliver_png = |bytes: Vec<u8>| deliver(path, &|target| target.write_all(&bytes));
            match format {
                PageFormat::Svg { title, layers, document } => {
                    let renditions =
                        document.map_or(&no_renditions, |index| &self.svg_documents[index].renditions);
                    deliver_svg(svg.file(frame, title, Some(layers), renditions)?)
                }
                PageFormat::CutSvg { title } => deliver_svg(svg.file(frame, title, None, &no_renditions)?),
                PageFormat::Png(raster) => deliver_png(png::file(frame, *raster, &pictures)?),
                PageFormat::CutOut { raster, shapes } => {
                    deliver_png(cut_out::file(frame, shapes, *raster, &pictures)?)
                }
            }
        })
    }
}

/// Exports one document by itself, as a PDF in RGB.
pub fn pdf(document: &Document) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    PdfExporter::prepare(&[document], None)?.write(document, &mut file).expect("writing to memory succeeds");
    Ok(file)
}

#[cfg(test)]
mod tests;
