//! A build: runs the stages in order, from a job and options to files in a sink.

mod fingerprints;
mod gallery;
mod layer_names;
mod listing;
mod mono;
mod opaque;
mod outputs;
mod products;
mod roster;
mod virtual_table;
mod warnings;

use std::sync::Arc;

use self::fingerprints::Fingerprints;
use self::outputs::Outputs;
pub use self::outputs::WrittenFile;
use self::products::products;
use super::export::{Format, PdfX, ProofPage, Writing};
use super::files::{LastFile, Sink};
use super::guide::guide;
use super::impose::{Faces, Printout, Stock, impose};
use super::job::Job;
use super::plan::{Layout, LayoutBody, Options, Plan};
use super::progress::Progress;
use crate::diagnostic::{Diagnostics, Result};
use crate::piece::Kind;
use crate::world::World;

pub struct Request<'a> {
    pub options: &'a Options,
    pub formats: &'a [Format],
    /// Whether more builds will follow, for which the proof refreshes itself.
    pub is_watched: bool,
    /// Each of its steps is a PNG file, since those take by far the longest.
    pub progress: &'a dyn Progress,
}

/// What a build made.
pub struct Summary {
    pub plan: Plan,
    /// One for each piece that was built.
    pub printouts: Vec<Printout>,
    /// Every file but the manifest.
    pub files: Vec<WrittenFile>,
}

impl Summary {
    /// Whether any file's path begins so.
    pub fn has_written(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path.starts_with(path))
    }

    /// How many sheets of this stock a home printer takes.
    pub fn sheets_of(&self, stock: Stock) -> usize {
        Printout::sheets_of(&self.printouts, stock)
    }
}

/// A piece that is built, as it drew itself.
#[derive(Clone)]
struct Drawn {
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
    let condition = plan.target.shop().and_then(|shop| shop.vendor.press.as_ref());
    let pdfx =
        condition.map(|condition| PdfX::new(world, condition, request.options.icc.as_deref())).transpose()?;
    let has_pdfs = request.formats.contains(&Format::Pdf);

    let mut pieces = impose(&job.design, &plan, diagnostics)?;
    if let Some(layout) = plan.layouts.iter().find(|layout| matches!(layout.body, LayoutBody::Guide)) {
        pieces.insert(0, guide(job, &plan, layout, &pieces));
    }
    let mut printouts = Printout::list(&plan, &pieces, plan.sides(), 0);
    printouts.retain(|printout| printout.layout.is_built());
    pieces.retain(|imposed| imposed.layout.is_built());
    let (mut products, mut drawn) = products(&job.design, &plan, pieces);

    if plan.is_mono {
        mono::turn_grey(&mut drawn, &mut products)?;
    }
    if let Some(shop) =
        plan.target.shop().filter(|shop| shop.vendor.is_virtual_table() && plan.builds(Kind::Cut))
    {
        let folder = shop.base_url.clone().unwrap_or_else(|| sink.url());
        products.push(virtual_table::save(&job.design, &plan, &products, &folder, has_pdfs));
    }
    let mut printed = drawn.clone();
    if let Some((shop, pdfx)) = plan.target.shop().zip(pdfx.as_ref()).filter(|_| has_pdfs) {
        opaque::remove_transparency(&mut printed, &mut products, shop.vendor.bleed, pdfx)?;
    }
    diagnostics.warn_all(job.design.fonts.warnings());

    let Outputs { batch, files } =
        Outputs::of(&job.design, &plan, &products, request.formats, pdfx.as_ref())?;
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
    // The fingerprints depend on how fonts and pictures are embedded, and are taken while the files are written.
    let record = |embedded: &_| {
        let fingerprints = Fingerprints::of(job, &plan, &printed, &products, has_pdfs.then_some(embedded));
        (roster::roster(job, &plan, &drawn, &fingerprints), fingerprints)
    };
    let ((roster, fingerprints), on_pictures) = batch.export(deliver, record)?;
    diagnostics.warn_all(roster.warnings.iter().map(Into::into).chain(on_pictures));

    let listing = listing::listing(job, &plan, &products, &files, request.formats, roster, &fingerprints);
    if request.formats.contains(&Format::Html) {
        let proof = gallery::gallery(&job.design, &plan, &drawn, &products).draw()?;
        let contents = &|| proof.file(&diagnostics.warnings(), request.is_watched);
        sink.finish(listing, Some(LastFile { path: ProofPage::FILE_NAME, contents }))?;
    } else {
        sink.finish(listing, None)?;
    }
    // Nobody need wait while the drawings are freed.
    rayon::spawn(move || drop((products, drawn, printed)));
    Ok(Summary { plan, printouts, files })
}
