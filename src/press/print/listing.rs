//! The files that the products make in each format, and what the manifest says of them.

use std::collections::BTreeSet;

use super::names::layers;
use super::products::{Contents, Product};
use super::proofs::Proofs;
use crate::diagnostic::Result;
use crate::geometry::Size;
use crate::press::export::{Batch, Format, PdfX, ProofPage, Raster};
use crate::press::files::{
    CutPage, FileRecord, Listing, MadeFor, PageRecord, Part, PictureRecord, Settings, is_for_machine,
};
use crate::press::impose::{Page, SAVE_FILE, numbered};
use crate::press::job::{Job, Piece};
use crate::press::plan::{Home, Plan};

pub struct WrittenFile {
    /// Under the directory.
    pub path: String,
    pub part: Part,
    pub pages: usize,
    /// Its place among the products, unless it only shows one page of a product.
    product: Option<usize>,
    /// Of the cut paths of cards.
    lies_on: Option<CutPage>,
}

/// Refuses a resolution that is too high.
pub fn batch<'a>(
    job: &'a Job,
    products: &'a [Product],
    formats: &[Format],
    plan: &Plan,
    pdfx: Option<&'a PdfX>,
) -> Result<(Batch<'a>, Vec<WrittenFile>)> {
    let wants = |format| formats.contains(&format);
    let dpi = plan.dpi;
    let home = plan.target.home().filter(|_| formats != [Format::Html]);
    let has_machine = home.is_some_and(|home| home.machine.is_some());
    let wants_dxf = home.and_then(Home::registration).is_some();
    // The largest page first, so that the refusal names a resolution that works for all.
    let sizes =
        products.iter().filter_map(Product::document).flat_map(|it| &it.pages).map(|page| page.frame.size);
    let area = |size: &Size| size.width.0 * size.height.0;
    sizes
        .max_by(|a, b| area(a).total_cmp(&area(b)))
        .filter(|_| wants(Format::Png))
        .map(|size| Raster::at_dpi(size, dpi))
        .transpose()?;

    let mut batch = Batch::new(pdfx);
    let mut files = Vec::new();
    for (place, &Product { part, ref contents, .. }) in products.iter().enumerate() {
        let mut list = |path: String, pages, product| {
            files.push(WrittenFile { path: path.clone(), part, pages, product, lies_on: None });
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
            Contents::CutPaths { name, title, sheets, printed } => {
                for (index, (frame, sheet)) in sheets.iter().enumerate() {
                    let mut path = |extension| {
                        let path = numbered("cut", name, index, sheets.len(), extension);
                        let lies_on = (wants(Format::Pdf) && part != Part::Box)
                            .then(|| CutPage { file: printed.clone(), page: sheet.page + 1 });
                        files.push(WrittenFile {
                            path: path.clone(),
                            part,
                            pages: 1,
                            product: None,
                            lies_on,
                        });
                        path
                    };
                    if wants(Format::Svg) || has_machine {
                        batch.cut_svg(path("svg"), frame, title);
                    }
                    if wants_dxf {
                        batch.dxf(path("dxf"), &sheet.paths);
                    }
                }
            }
            Contents::CutOut(picture) if has_machine => {
                list(picture.path.clone(), 1, None);
                batch.cut_out(picture, Raster::at_dpi(picture.page.frame.size, dpi)?);
            }
            Contents::CutOut(_) => {}
            Contents::Save(json) => batch.whole_file(list(SAVE_FILE.into(), 1, None), json.clone()),
            Contents::Document(document, _) => {
                let name = &document.name;
                let pages = &document.pages;
                if wants(Format::Pdf) {
                    batch.pdf(list(format!("{name}.pdf"), pages.len(), Some(place)), document);
                }
                for (index, page) in pages.iter().enumerate().filter(|_| part != Part::Whole) {
                    let mut path = |format: Format| {
                        list(
                            numbered(format.extension(), name, index, pages.len(), format.extension()),
                            1,
                            None,
                        )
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
            lies_on: None,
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
    let mut files = Vec::new();
    let mut pictures = Vec::new();
    let page_record = |page: &Page| PageRecord::new(&page.frame, page.items.clone(), proofs.of_page(page));
    for &WrittenFile { ref path, part, product, ref lies_on, .. } in written {
        let layout = product.and_then(|place| products[place].layout);
        let (pages, backs, dpi) = match product.map(|place| &products[place].contents) {
            Some(Contents::Document(document, backs)) => {
                (&document.pages[..], backs.as_ref().map(|name| format!("{name}.pdf")), plan.dpi)
            }
            Some(Contents::Picture(picture)) => {
                (std::slice::from_ref(&picture.page), picture.backs.clone(), picture.dpi)
            }
            _ => {
                pictures.push(PictureRecord {
                    path: path.clone(),
                    part,
                    crc32: 0,
                    made_for,
                    lies_on: lies_on.clone(),
                });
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
            settings: Settings::of(job, plan, part, layout, dpi),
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
    // A machine gets its files in any build, and they outdate no picture of a page.
    let own = written
        .iter()
        .filter(|file| !is_for_machine(&file.path))
        .filter_map(|file| Some((file.part, Format::of(&file.path)?)));
    parts.flat_map(|part| formats.iter().map(move |format| (part, *format))).chain(own).collect()
}
