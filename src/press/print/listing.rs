//! The files that the products make in each format, and what the manifest says of them.

use std::collections::BTreeSet;

use super::names::layers;
use super::products::{Contents, Product};
use super::proofs::Proofs;
use crate::diagnostic::Result;
use crate::geometry::Size;
use crate::press::export::{Batch, Format, PdfX, ProofPage, Raster};
use crate::press::files::{FileRecord, Listing, MadeFor, PageRecord, Part, PictureRecord, Settings};
use crate::press::impose::Page;
use crate::press::job::{Job, Piece};
use crate::press::plan::Plan;

pub struct WrittenFile {
    /// Under the directory.
    pub path: String,
    pub part: Part,
    pub pages: usize,
    /// Its place among the products, unless it only shows one page of a product.
    product: Option<usize>,
}

/// `svg/cards-01.svg`: two digits, or as many as the count has.
fn numbered(folder: &str, name: &str, index: usize, count: usize, format: Format) -> String {
    let digits = count.to_string().len().max(2);
    format!("{folder}/{name}-{:0digits$}.{}", index + 1, format.extension())
}

/// Refuses a resolution that is too high.
pub fn batch<'a>(
    job: &'a Job,
    products: &'a [Product],
    formats: &[Format],
    dpi: u32,
    pdfx: Option<&'a PdfX>,
) -> Result<(Batch<'a>, Vec<WrittenFile>)> {
    let wants = |format| formats.contains(&format);
    // The largest page first, so that the refusal names a resolution that works for all.
    let sizes =
        products.iter().filter_map(Product::document).flat_map(|it| &it.pages).map(|page| page.frame.size);
    let area = |size: &Size| size.width.0 * size.height.0;
    sizes
        .max_by(|a, b| area(a).total_cmp(&area(b)))
        .filter(|_| wants(Format::Png))
        .map(|size| Raster::at_dpi(size, dpi))
        .transpose()?;

    let (mut batch, mut files) = (Batch::new(pdfx), Vec::new());
    for (place, &Product { part, ref contents }) in products.iter().enumerate() {
        let mut list = |path: String, pages, product| {
            files.push(WrittenFile { path: path.clone(), part, pages, product });
            path
        };
        match contents {
            Contents::Picture(picture) => {
                let raster = Raster::exact(picture.pixels, picture.dpi).map_err(|error| {
                    let most = Raster::most_dpi(picture.page.frame.size).unwrap_or(1);
                    error.hint(format!("for cards of this size, the vendor's `dpi` can be at most {most}"))
                })?;
                batch.png(list(picture.path.clone(), 1, Some(place)), &picture.page.frame, raster);
            }
            Contents::CutPaths { name, title, sheets } => {
                for (index, sheet) in sheets.iter().enumerate().filter(|_| wants(Format::Svg)) {
                    batch.cut_svg(
                        list(numbered("cut", name, index, sheets.len(), Format::Svg), 1, None),
                        sheet,
                        title,
                    );
                }
            }
            Contents::Document(document, _) => {
                let (name, pages) = (&document.name, &document.pages);
                if wants(Format::Pdf) {
                    batch.pdf(list(format!("{name}.pdf"), pages.len(), Some(place)), document);
                }
                for (index, page) in pages.iter().enumerate().filter(|_| part != Part::Whole) {
                    let mut path = |format: Format| {
                        list(numbered(format.extension(), name, index, pages.len(), format), 1, None)
                    };
                    if wants(Format::Svg) {
                        batch.svg(path(Format::Svg), &page.frame, &document.title, layers(job, page));
                    }
                    if wants(Format::Png) {
                        batch.png(path(Format::Png), &page.frame, Raster::at_dpi(page.frame.size, dpi)?);
                    }
                }
                if wants(Format::Svg) && part != Part::Whole {
                    batch.svg_pictures(document).into_iter().for_each(|path| drop(list(path, 1, None)));
                }
            }
        }
    }
    if wants(Format::Html) {
        files.push(WrittenFile {
            path: ProofPage::FILE_NAME.into(),
            part: Part::Proof,
            pages: 1,
            product: None,
        });
    }
    Ok((batch, files))
}

/// The checksums are for the output folder to fill in.
pub fn listing(
    job: &Job,
    plan: &Plan,
    products: &[Product],
    written: &[WrittenFile],
    formats: &[Format],
    proofs: Proofs,
) -> Listing {
    let made_for = MadeFor::of(&job.description, plan.card, plan.field_of_cells(), plan.sheet.size);
    let (mut files, mut pictures) = (Vec::new(), Vec::new());
    let page_record = |page: &Page| PageRecord::new(&page.frame, page.items.clone(), proofs.of_page(page));
    for &WrittenFile { ref path, part, product, .. } in written {
        let (pages, backs, dpi) = match product.map(|place| &products[place].contents) {
            Some(Contents::Document(document, backs)) => {
                (&document.pages[..], backs.as_ref().map(|name| format!("{name}.pdf")), plan.dpi)
            }
            Some(Contents::Picture(picture)) => {
                (std::slice::from_ref(&picture.page), picture.backs.clone(), picture.dpi)
            }
            _ => {
                pictures.push(PictureRecord { path: path.clone(), part, crc32: 0, made_for });
                continue;
            }
        };
        files.push(FileRecord {
            path: path.clone(),
            part,
            crc32: 0,
            roster: None,
            backs,
            pages: pages.iter().map(page_record).collect(),
            settings: Settings::of(job, plan, part, dpi),
            description: job.description.clone(),
        });
    }
    // Scripts find the pictures of pages first.
    pictures.sort_by_key(|picture| picture.path.starts_with("cut/"));
    Listing { made_for, files, pictures, outdated: outdated(plan, written, formats), roster: proofs.roster }
}

fn outdated(plan: &Plan, written: &[WrittenFile], formats: &[Format]) -> BTreeSet<(Part, Format)> {
    // These would not match the files now beside them, even if this build writes none in their place.
    let stale = [(Part::Whole, plan.pieces.are_all), (Part::CardsReprint, plan.pieces.builds(Piece::Cards))];
    let stale =
        stale.into_iter().filter(|(_, is_stale)| *is_stale && plan.reprint.is_none()).map(|(part, _)| part);
    let parts = written.iter().map(|file| file.part).chain(stale);
    let own = written.iter().filter_map(|file| Some((file.part, Format::of(&file.path)?)));
    parts.flat_map(|part| formats.iter().map(move |format| (part, *format))).chain(own).collect()
}
