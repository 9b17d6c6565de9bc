//! Exports the products in each format, and puts the files in place together.

use std::path::Path;

use super::documents::{Form, Product, WHOLE_KIT};
use super::{Format, Progress};
use crate::art::Page;
use crate::diagnostic::{Diagnostic, Result};
use crate::export::{Batch, PdfX, Raster};
use crate::files::{Entry, Output};
use crate::kit::Kit;
use crate::plan::{Piece, Plan};

pub struct Writer<'a> {
    plan: &'a Plan,
    formats: &'a [Format],
    pdfx: Option<PdfX>,
}

/// `svg/cards-01.svg`: two digits, or as many as the count has.
fn numbered(folder: &str, name: &str, index: usize, count: usize, format: Format) -> String {
    let digits = count.to_string().len().max(2);
    format!("{folder}/{name}-{:0digits$}.{}", index + 1, format.extension())
}

impl<'a> Writer<'a> {
    /// Refuses a resolution or a colour profile that cannot be used, before anything is drawn.
    pub fn new(plan: &'a Plan, kit: &Kit, formats: &'a [Format], icc: Option<&Path>) -> Result<Self> {
        if let Some(page) = plan.largest_page(kit).filter(|_| formats.contains(&Format::Png)) {
            Raster::at_dpi(page, plan.settings.dpi)?;
        }
        let press = plan.settings.vendor.as_ref().and_then(|vendor| vendor.press.as_ref());
        Ok(Self { plan, formats, pdfx: press.map(|press| PdfX::new(press, icc)).transpose()? })
    }

    /// Returns the paths written.
    pub fn write(
        &self,
        products: &[Product],
        kit: &Kit,
        directory: &Path,
        progress: &impl Progress,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<String>> {
        let record = kit.record();
        let (mut batch, mut entries) = (Batch::default(), Vec::new());
        for product in products {
            self.queue(product, &mut batch, |path, pages| {
                entries.push(Entry::new(&path, product.piece, pages, &product.settings, &record));
                path
            })?;
        }
        let paths: Vec<String> = entries.iter().map(|entry| entry.path.clone()).collect();
        let is_slow = |path: &str| path.ends_with(Format::Png.extension());

        let output = Output::open(directory)?;
        progress.start(paths.iter().filter(|path| is_slow(path)).count());
        warnings.extend(batch.export(|path, bytes| {
            output.write(path, bytes)?;
            if is_slow(path) {
                progress.advance();
            }
            Ok(())
        })?);
        if self.plan.builds_whole_kit() && self.plan.settings.decks.is_none() {
            // One from an earlier method would not match the files now beside it.
            output.retire(WHOLE_KIT);
        }
        if self.plan.builds(Piece::Cards) && self.plan.settings.decks.is_none() {
            output.retire(Plan::REPRINT);
        }
        let extensions: Vec<&str> = self.formats.iter().map(|format| format.extension()).collect();
        warnings.extend(output.commit(entries, &extensions)?);
        Ok(paths)
    }

    /// Adds a product's files to `batch`. Each path goes through `list`, with the pages that the manifest tells of.
    fn queue<'b>(
        &'b self,
        product: &'b Product,
        batch: &mut Batch<'b>,
        mut list: impl FnMut(String, &[Page]) -> String,
    ) -> Result<()> {
        let wants = |format| self.formats.contains(&format);
        match &product.form {
            Form::Picture(picture) => {
                let path = list(picture.path.clone(), std::slice::from_ref(&picture.page));
                batch.png(path, &picture.page.frame, Raster::exact(picture.pixels, picture.dpi)?);
            }
            Form::CutPaths { name, title, sheets } => {
                for (index, sheet) in sheets.iter().enumerate().filter(|_| wants(Format::Svg)) {
                    batch.cut_svg(
                        list(numbered("cut", name, index, sheets.len(), Format::Svg), &[]),
                        sheet,
                        title,
                    );
                }
            }
            Form::Document(document) => {
                let (name, pages) = (&document.name, &document.pages);
                if wants(Format::Pdf) {
                    batch.pdf(list(format!("{name}.pdf"), pages), document, self.pdfx.as_ref());
                }
                for (index, page) in pages.iter().enumerate().filter(|_| product.piece != WHOLE_KIT) {
                    let mut path = |format: Format| {
                        list(numbered(format.extension(), name, index, pages.len(), format), &[])
                    };
                    if wants(Format::Svg) {
                        batch.svg(path(Format::Svg), &page.frame, &document.title);
                    }
                    if wants(Format::Png) {
                        batch.png(
                            path(Format::Png),
                            &page.frame,
                            Raster::at_dpi(page.frame.size, product.settings.dpi)?,
                        );
                    }
                }
            }
        }
        Ok(())
    }
}
