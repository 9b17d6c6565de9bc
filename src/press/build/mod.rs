//! Runs the stages of a build in order, from a job and options to files in a sink.
//!
//! The job is planned and imposed, and its pages are sorted into deliverables. Those are exported in each
//! format, and listed in the manifest with the fingerprints that `check` needs.

mod deliverables;
mod fingerprints;
mod gallery;
mod layer_names;
mod listing;
mod opaque;
mod outputs;
mod picks;
mod recolour;
mod reprint;
mod roster;
mod virtual_table;
mod warnings;

use std::sync::Arc;

use self::deliverables::{Contents, Deliverable};
use self::fingerprints::Fingerprints;
use self::outputs::Outputs;
pub use self::outputs::WrittenFile;
use self::recolour::{Change, recolour};
pub use self::reprint::{Original, Reprinted, Wish, reprint};
pub use self::warnings::soft_pictures;
use super::export::{Format, PdfX, ProofPage, Writing};
use super::files::{LastFile, Recipe, Sink};
use super::fingerprint::ArtworkSums;
use super::guide::guide;
use super::impose::{Faces, Printout, Stock, impose};
use super::job::Job;
use super::plan::{Layout, LayoutBody, Options, Plan};
use super::progress::Progress;
use crate::diagnostic::{Diagnostics, Result};
use crate::world::World;

const BY_FORMULA: &str = "Your RGB colours became CMYK by a plain formula, so they may shift. \
                          Ask the shop for its CMYK profile, and pass that with --icc FILE.";

pub struct Request<'a> {
    pub options: &'a Options,
    /// The flags that stand for the options and the job, as the manifest keeps them for a reprint.
    pub flags: &'a [String],
    /// The same flags as a user would type them, for the guide.
    pub typed_flags: &'a [String],
    pub formats: &'a [Format],
    /// Whether more builds will follow, so that the proof should refresh itself.
    pub is_watched: bool,
    /// Whether misprints are let through as warnings.
    pub is_draft: bool,
    /// Counts PNG files, since those take by far the longest.
    pub progress: &'a dyn Progress,
}

impl Request<'_> {
    fn stop_on_misprints(&self, diagnostics: &Diagnostics) -> Result<()> {
        if !self.is_draft {
            diagnostics.refuse_misprints();
        }
        diagnostics.stop_on_errors()
    }
}

/// What a build made.
pub struct Summary {
    pub plan: Plan,
    /// A printout for each piece that was built.
    pub printouts: Vec<Printout>,
    /// Every file but the manifest.
    pub files: Vec<WrittenFile>,
}

impl Summary {
    /// Whether any file's path begins with `prefix`.
    pub fn has_written(&self, prefix: &str) -> bool {
        self.files.iter().any(|file| file.path.starts_with(prefix))
    }

    /// How many sheets of this stock a home printer takes.
    pub fn sheets_of(&self, stock: Stock) -> usize {
        Printout::sheets_of(&self.printouts, stock)
    }
}

/// The artwork of a piece that is built, apart from the sheets that it is imposed on.
#[derive(Clone)]
struct DrawnPiece {
    layout: Arc<Layout>,
    faces: Faces,
}

pub fn build(
    world: &dyn World,
    job: &Job,
    request: &Request,
    sink: &mut dyn Sink,
    diagnostics: &Diagnostics,
) -> Result<Summary> {
    let plan = Plan::new(world, job, request.options, diagnostics)?;
    let mut pieces = impose(&job.design, &plan, diagnostics)?;
    if plan.target.shop().is_some_and(|shop| shop.vendor.is_virtual_table()) {
        virtual_table::add_checksums(&plan, &mut pieces);
    }
    if let Some(layout) = plan.layouts.iter().find(|layout| matches!(layout.body, LayoutBody::Guide(_))) {
        pieces.insert(0, guide(job, &plan, layout, &pieces, request.typed_flags));
    }
    let mut printouts = Printout::list(&plan, &pieces, plan.sides(), 0);
    printouts.retain(|printout| printout.layout.is_built());
    pieces.retain(|imposed| imposed.layout.is_built());
    let (mut deliverables, mut drawn) = deliverables::sort(&job.design, &plan, pieces);
    if plan.is_mono {
        recolour(Change::ToGrey, &mut drawn, &mut deliverables)?;
    }
    let files =
        write(world, Drawn { job, plan: &plan, deliverables, pieces: drawn }, request, sink, diagnostics)?;
    Ok(Summary { plan, printouts, files })
}

/// A job that is ready to be exported.
struct Drawn<'a> {
    job: &'a Job,
    plan: &'a Plan,
    deliverables: Vec<Deliverable>,
    pieces: Vec<DrawnPiece>,
}

fn write(
    world: &dyn World,
    Drawn { job, plan, mut deliverables, pieces: drawn }: Drawn,
    request: &Request,
    sink: &mut dyn Sink,
    diagnostics: &Diagnostics,
) -> Result<Vec<WrittenFile>> {
    let shop = plan.target.shop();
    let condition = shop.and_then(|shop| shop.vendor.press.as_ref());
    let pdfx =
        condition.map(|condition| PdfX::new(world, condition, request.options.icc.as_deref())).transpose()?;
    let has_pdfs = request.formats.contains(&Format::Pdf);
    if let Some(shop) = shop
        && shop.vendor.is_virtual_table()
        && let Some(owner) = virtual_table::owner(job, plan)
    {
        let base_url = shop.base_url.clone().unwrap_or_else(|| sink.url());
        let save = virtual_table::save(&job.design, plan, &deliverables, &base_url, has_pdfs);
        deliverables.push(Deliverable::new(plan, owner, None, Contents::Save(save)));
    }
    // Fingerprints are taken of the faces as the PDFs have them. The proof shows them as they were drawn.
    let mut printed = drawn.clone();
    if has_pdfs && let (Some(shop), Some(pdfx)) = (shop, &pdfx) {
        if pdfx.has_profile() {
            recolour(Change::ToInks(pdfx), &mut printed, &mut deliverables)?;
        } else if PdfX::has_colors_to_separate(
            deliverables.iter().flat_map(Deliverable::pages).map(|page| &*page.frame),
        ) {
            diagnostics.note(BY_FORMULA.to_owned());
        }
        opaque::remove_transparency(&mut printed, &mut deliverables, shop.vendor.bleed, pdfx)?;
    }
    diagnostics.warn_all(job.design.fonts.warnings());
    if let Some(note) = world.system_fonts().note() {
        diagnostics.note(note);
    }
    request.stop_on_misprints(diagnostics)?;

    let Outputs { batch, files } =
        Outputs::of(&job.design, plan, &deliverables, request.formats, pdfx.as_ref())?;
    sink.begin(&Vec::from_iter(files.iter().map(|file| &*file.path)))?;
    let is_slow = |path: &str| Format::of(path) == Some(Format::Png);
    request.progress.start(files.iter().filter(|file| is_slow(&file.path)).count());
    let deliver = |path: &str, contents: Writing<'_>| {
        sink.write(path, contents)?;
        if is_slow(path) {
            request.progress.advance();
        }
        Ok(())
    };
    let artwork = ArtworkSums::default();
    // Fingerprints depend on how fonts and pictures are embedded, so the listing is made during the export.
    let list = |embedded: &_| {
        let fingerprints =
            Fingerprints::of(job, plan, &printed, &deliverables, has_pdfs.then_some(embedded), &artwork);
        let (roster, art_warnings) = rayon::join(
            || roster::roster(job, plan, &drawn, &fingerprints),
            || if job.has_own_art { roster::art_warnings(plan, &drawn, &fingerprints) } else { Vec::new() },
        );
        (
            listing::listing(job, plan, &deliverables, &files, request.formats, roster, &fingerprints),
            art_warnings,
        )
    };
    // The export begins on one core. Another meanwhile takes the sums that the listing will ask for.
    let sheets = deliverables.iter().flat_map(Deliverable::pages).filter(|page| page.sheet.is_some());
    let sum_sheets = || {
        for page in sheets {
            artwork.of([&page.frame]);
        }
    };
    let (exported, ()) = rayon::join(|| batch.export(deliver, list), sum_sheets);
    let ((mut listing, art_warnings), export_warnings) = exported?;
    let roster = &mut listing.roster;
    roster.recipe = Some(Recipe { flags: request.flags.to_vec(), printer: plan.printer });
    roster.warnings = art_warnings.iter().map(Into::into).collect();
    diagnostics.warn_all(art_warnings.into_iter().chain(export_warnings));
    request.stop_on_misprints(diagnostics)?;
    roster.misprints = diagnostics.warnings().iter().filter(|it| it.is_misprint).map(Into::into).collect();

    if request.formats.contains(&Format::Html) {
        let sources = Vec::from_iter(job.sources.iter().flat_map(|source| source.draw(&job.design)));
        let proof = gallery::gallery(&job.design, plan, &drawn, &deliverables, &sources).draw()?;
        let contents = &|| proof.file(&diagnostics.warnings(), request.is_watched);
        sink.finish(listing, Some(LastFile { path: ProofPage::FILE_NAME, contents }))?;
    } else {
        sink.finish(listing, None)?;
    }
    // The drawings are freed on another thread, so that the user need not wait for that.
    rayon::spawn(move || drop((deliverables, drawn, printed)));
    Ok(files)
}
