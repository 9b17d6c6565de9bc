//! Decides which files the deliverables make in each format, names them, and queues them for export.

use super::deliverables::{Contents, Deliverable, PrintedIn};
use super::layer_names::layers;
use crate::design::Design;
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::Size;
use crate::piece::{Kind, Piece};
use crate::press::export::{Batch, Format, PdfX, ProofPage, Raster};
use crate::press::files::{CUT_FOLDER, CutPage};
use crate::press::impose::{CutOut, CutSheet, Document, Picture, SAVE_FILE, numbered};
use crate::press::plan::{Machine, Plan};

pub struct WrittenFile {
    /// Its path in the output folder.
    pub path: String,
    pub piece: Piece,
    pub pages: usize,
    /// The index of the deliverable whose main file this is. `None` for others, such as a page as SVG.
    pub(super) deliverable: Option<usize>,
    /// For the cut paths of cards, the page that they cut.
    pub(super) lies_on: Option<CutPage>,
}

pub(super) struct Outputs<'a> {
    /// All that is to be exported.
    pub batch: Batch<'a>,
    pub files: Vec<WrittenFile>,
}

/// Fills the outputs with one deliverable after another.
struct Lister<'a, 'b> {
    design: &'a Design,
    plan: &'b Plan,
    formats: &'b [Format],
    outputs: Outputs<'a>,
}

impl<'a> Outputs<'a> {
    /// Fails if the resolution is too high for one of the pictures.
    pub fn of(
        design: &'a Design,
        plan: &Plan,
        deliverables: &'a [Deliverable],
        formats: &[Format],
        pdfx: Option<&'a PdfX>,
    ) -> Result<Self> {
        let mut lister =
            Lister { design, plan, formats, outputs: Self { batch: Batch::new(pdfx), files: Vec::new() } };
        // The largest page is tried first, so that the error names a resolution that works for all.
        if lister.wants(Format::Png)
            && let Some(size) = largest_page(deliverables)
        {
            Raster::at_dpi(size, plan.dpi)?;
        }
        for (index, deliverable) in deliverables.iter().enumerate() {
            lister.add(index, deliverable)?;
        }
        if lister.wants(Format::Html) {
            lister.list(ProofPage::FILE_NAME, &Piece::proof());
        }
        Ok(lister.outputs)
    }
}

impl<'a> Lister<'a, '_> {
    fn wants(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    /// A cutting machine gets its files whatever the formats, unless only the proof is wanted.
    fn machine(&self) -> Option<Machine> {
        self.plan.target.home()?.machine.filter(|_| self.formats != [Format::Html])
    }

    /// Adds a file to the list. It has one page, unless the caller changes that.
    fn list(&mut self, path: &str, piece: &Piece) -> &mut WrittenFile {
        let file = WrittenFile {
            path: path.to_owned(),
            piece: piece.clone(),
            pages: 1,
            deliverable: None,
            lies_on: None,
        };
        self.outputs.files.push(file);
        self.outputs.files.last_mut().expect("one has just been added")
    }

    fn add(&mut self, index: usize, deliverable: &'a Deliverable) -> Result<()> {
        let piece = &deliverable.piece;
        match &deliverable.contents {
            Contents::Document { document, .. } => {
                if self.wants(Format::Pdf) {
                    let path = format!("{}.pdf", document.name);
                    let file = self.list(&path, piece);
                    file.pages = document.pages.len();
                    file.deliverable = Some(index);
                    self.outputs.batch.pdf(path, document);
                }
                if piece.kind != Kind::Whole {
                    self.add_pages(deliverable, document)?;
                }
            }
            Contents::Picture(picture) => {
                self.list(&picture.path, piece).deliverable = Some(index);
                let Picture { path, page, outline, .. } = picture;
                let raster = exact_raster(picture)?;
                match outline {
                    Some(outline) => self.outputs.batch.cut_out(path.clone(), &page.frame, outline, raster),
                    None => self.outputs.batch.png(path.clone(), &page.frame, raster),
                }
            }
            Contents::CutPaths { sheets, printed } => self.add_cut_paths(deliverable, sheets, printed),
            Contents::CutOut(CutOut { path, page, shapes }) if self.machine().is_some() => {
                self.list(path, piece);
                let raster = Raster::at_dpi(page.frame.size, self.plan.dpi)?;
                self.outputs.batch.cut_out(path.clone(), &page.frame, shapes, raster);
            }
            Contents::CutOut(_) => {}
            Contents::Save(json) => {
                self.list(SAVE_FILE, piece);
                self.outputs.batch.whole_file(SAVE_FILE.to_owned(), json.clone());
            }
        }
        Ok(())
    }

    /// Adds each page of a document as SVG and as PNG.
    fn add_pages(&mut self, deliverable: &Deliverable, document: &'a Document) -> Result<()> {
        let piece = &deliverable.piece;
        for (index, page) in document.pages.iter().enumerate() {
            let path =
                |extension| numbered(extension, &document.name, index, document.pages.len(), extension);
            if self.wants(Format::Svg) {
                self.list(&path("svg"), piece);
                let layers = layers(self.design, self.plan, &deliverable.parts[0].layout, page);
                self.outputs.batch.svg(path("svg"), &page.frame, &document.title, layers);
            }
            if self.wants(Format::Png) {
                self.list(&path("png"), piece);
                let raster = Raster::at_dpi(page.frame.size, self.plan.dpi)?;
                self.outputs.batch.png(path("png"), &page.frame, raster);
            }
        }
        if self.wants(Format::Svg) {
            for path in self.outputs.batch.svg_pictures(document) {
                self.list(&path, piece);
            }
        }
        Ok(())
    }

    fn add_cut_paths(
        &mut self,
        deliverable: &Deliverable,
        sheets: &'a [(CutSheet, Frame)],
        printed: &PrintedIn,
    ) {
        let piece = &deliverable.piece;
        let name = self.plan.machine_name_of(&deliverable.parts[0].layout);
        let machine = self.machine();
        let can_be_checked = self.wants(Format::Pdf) && matches!(piece.kind, Kind::Cut | Kind::Reprint);
        for (index, (sheet, drawing)) in sheets.iter().enumerate() {
            let path = |extension| numbered(CUT_FOLDER, &name, index, sheets.len(), extension);
            let page = (printed.leaves_before + sheet.leaf) * if printed.is_duplex { 2 } else { 1 } + 1;
            let lies_on = || can_be_checked.then(|| CutPage { file: printed.file.clone(), page });
            if self.wants(Format::Svg) || machine.is_some() {
                self.list(&path("svg"), piece).lies_on = lies_on();
                self.outputs.batch.cut_svg(path("svg"), drawing, &deliverable.parts[0].layout.file_title);
            }
            if machine.is_some_and(|machine| machine.scans_our_marks()) {
                self.list(&path("dxf"), piece).lies_on = lies_on();
                self.outputs.batch.dxf(path("dxf"), &sheet.paths);
            }
        }
    }
}

fn largest_page(deliverables: &[Deliverable]) -> Option<Size> {
    let pages = deliverables.iter().filter_map(Deliverable::document).flat_map(|document| &document.pages);
    pages.map(|page| page.frame.size).max_by(|a, b| a.area().total_cmp(&b.area()))
}

fn exact_raster(picture: &Picture) -> Result<Raster> {
    Raster::exact(picture.pixels, picture.dpi).map_err(|error| {
        let most = Raster::most_dpi(picture.page.frame.size).unwrap_or(1);
        error.hint(format!("for cards of this size, the vendor's `dpi` can be at most {most}"))
    })
}
