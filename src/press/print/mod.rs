//! Drives the stages from a job and options to files on disk.

mod listing;
mod mono;
mod names;
mod opaque;
mod products;
mod proof_page;
mod proofs;
mod save;
mod warnings;

use std::path::Path;

pub use self::listing::WrittenFile;
use self::listing::listing;
use self::products::{Contents, Product, products};
use self::proof_page::gallery;
pub use self::proof_page::show_errors;
use self::proofs::Proofs;
use super::export::{Format, PdfX, ProofPage, Writing};
use super::files::{Mode, Output, Part};
use super::guide::guide;
use super::impose::{Printout, Stock, impose};
use super::job::{Job, Piece};
use super::plan::{Options, Plan};
use super::progress::Progress;
use crate::diagnostic::{Diagnostic, Result};
use crate::world::{Disk, World};

pub struct Request<'a> {
    pub options: &'a Options,
    pub formats: &'a [Format],
    pub directory: &'a Path,
    pub mode: Mode,
    /// Whether more builds will follow, for which the proof refreshes itself.
    pub is_watched: bool,
}

pub struct Summary {
    pub plan: Plan,
    /// Of the pieces that were built.
    pub printouts: Vec<Printout>,
    /// Every file but the manifest.
    pub files: Vec<WrittenFile>,
    /// Where the files went that stood in the way.
    pub kept: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Summary {
    /// Whether any file's path begins so.
    pub fn has_written(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path.starts_with(path))
    }

    /// What a home printer takes.
    pub fn sheets_of(&self, stock: Stock) -> usize {
        Printout::sheets_of(&self.printouts, stock)
    }
}

/// Writes the files, or leaves the directory as it was. A step of `progress` is a PNG file.
pub fn print(world: &Disk, job: Job, request: &Request, progress: &impl Progress) -> Result<Summary> {
    let plan = Plan::new(world, &job, request.options)?;
    let condition = plan.target.shop().and_then(|shop| shop.vendor.press.as_ref());
    let pdfx =
        condition.map(|condition| PdfX::new(world, condition, request.options.icc.as_deref())).transpose()?;
    let mut warnings = [&job.warnings[..], &job.design.words.warnings, &plan.advice.warnings].concat();
    if plan.pieces.builds(Piece::Cards) {
        warnings.extend(job.deck.art.warnings(plan.card));
    }

    let (mut pieces, mut faces) = impose(&job, &plan, &mut warnings)?;
    if plan.pieces.builds(Piece::Guide) {
        pieces.insert(0, guide(&job, &plan, &pieces, &faces));
    }
    let mut printouts = Printout::list(&plan, &pieces, plan.sides(), 0);
    printouts.retain(|printout| plan.pieces.builds(printout.piece));
    let mut products = products(&job, &plan, pieces);
    if plan.is_mono {
        mono::in_grey(&mut faces, &mut products)?;
    }
    let has_pdfs = request.formats.contains(&Format::Pdf);
    if let Some(shop) =
        plan.target.shop().filter(|shop| shop.vendor.is_virtual_table() && plan.pieces.builds(Piece::Cards))
    {
        let folder = shop.base_url.clone().unwrap_or_else(|| {
            format!(
                "file:///{}/",
                world
                    .absolute(request.directory)
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/")
                    .trim_matches('/')
            )
        });
        let contents = Contents::Save(save::save(&job, &plan, &products, &folder, has_pdfs));
        products.push(Product { part: Part::Cards, layout: None, contents });
    }
    let opaque_faces = match plan.target.shop().zip(pdfx.as_ref()).filter(|_| has_pdfs) {
        Some((shop, pdfx)) => opaque::for_press(&faces, &mut products, shop.vendor.bleed, pdfx)?,
        None => None,
    };
    warnings.extend(job.design.fonts.warnings());

    let (batch, files) = listing::batch(&job, &products, request.formats, &plan, pdfx.as_ref())?;
    let paths: Vec<&str> = files.iter().map(|file| &*file.path).collect();
    let output = Output::open(world, request.directory, &paths, request.mode)?;
    let is_slow = |path: &str| Format::of(path) == Some(Format::Png);
    progress.start(paths.iter().filter(|path| is_slow(path)).count());
    let deliver = |path: &str, writing: Writing<'_>| {
        output.write_with(path, writing)?;
        if is_slow(path) {
            progress.advance();
        }
        Ok(())
    };
    let prove = |embedded: &_| {
        Proofs::of(
            &job,
            &plan,
            &faces,
            opaque_faces.as_ref().unwrap_or(&faces),
            &products,
            has_pdfs.then_some(embedded),
        )
    };
    let (former, exported) = rayon::join(|| output.former(), || batch.export(deliver, prove));
    let (proofs, on_pictures) = exported?;
    warnings.extend(proofs.roster.warnings.iter().map(Diagnostic::from).chain(on_pictures));

    let has_page = request.formats.contains(&Format::Html);
    let page = has_page.then(|| gallery(&job, &plan, &faces, &products).draw()).transpose()?;
    // It lists the warnings of the commit too, so until then an empty file holds its place.
    page.iter().try_for_each(|_| output.write(ProofPage::FILE_NAME, b""))?;
    let last = |latest: &[Diagnostic]| {
        let all = [&warnings, latest].concat();
        page.map(|page| (ProofPage::FILE_NAME, page.file(&all, request.is_watched)))
    };
    let listing = listing(&job, &plan, &products, &files, request.formats, proofs);
    let committed = output.commit(former?, listing, last)?;
    warnings.extend(committed.warnings);
    // Nobody need wait while the drawings are freed.
    rayon::spawn(move || drop((products, faces, job)));
    Ok(Summary { plan, printouts, files, kept: committed.kept, warnings })
}
