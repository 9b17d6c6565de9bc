//! Drives the stages from a kit and options to files on disk.

mod documents;
mod drawing;
mod warnings;
mod writing;

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use self::drawing::Drawings;
use self::writing::Writer;
use crate::art::Artwork;
use crate::diagnostic::{Diagnostic, Result};
use crate::kit::Kit;
use crate::plan::{Options, Plan, Printout};
use crate::text::Wording;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pdf,
    Svg,
    Png,
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["pdf", "svg", "png"][self as usize]
    }
}

pub struct Request<'a> {
    pub kit: Kit,
    pub words: Wording,
    pub options: &'a Options,
    pub formats: &'a [Format],
    pub directory: &'a Path,
}

/// Hears how far the slow work, which is making PNG files, has come.
pub trait Progress: Sync {
    fn start(&self, files: usize);
    fn advance(&self);
}

pub struct Report {
    pub plan: Plan,
    /// Of the pieces that were built.
    pub printouts: Vec<Printout>,
    /// Of every file but the manifest, under the directory.
    pub paths: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

/// Writes the files, or leaves the directory as it was.
pub fn build(request: Request, progress: &impl Progress) -> Result<Report> {
    let Request { kit, words, options, formats, directory } = request;
    let plan = Plan::new(&kit, options, words.code())?;
    let writer = Writer::new(&plan, &kit, formats, options.icc.as_deref())?;
    let art = Artwork::new(Arc::new(kit), Arc::new(words), options.ink_saver);

    let drawings = Drawings::of(&art, &plan)?;
    let printouts =
        drawings.printouts.iter().filter(|printout| plan.builds(printout.piece)).cloned().collect();
    let mut warnings = [&art.words.warnings[..], &plan.warnings, &drawings.warnings].concat();
    let products = documents::products(&art, &plan, drawings);
    warnings.extend(warnings::about_artwork(&art, &plan));

    let paths = writer.write(&products, &art.kit, directory, progress, &mut warnings)?;
    // Nobody need wait while the drawings are freed.
    rayon::spawn(move || drop((products, art)));
    Ok(Report { plan, printouts, paths, warnings })
}
