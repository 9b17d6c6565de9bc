//! Draws the pieces side by side, each once for all the files that hold it.

use crate::art::booklet::{Booklet, typeset};
use crate::art::{Artwork, Cards, Page, carton, guide, strategy};
use crate::diagnostic::{Diagnostic, Result};
use crate::impose::{Trimmer, corrected, tile_pages};
use crate::plan::carton::Carton;
use crate::plan::printer::Correction;
use crate::plan::{PageCounts, Piece, Plan, Printout, uncorrected_scale, with_most_stretch};

/// Only what the plan needs is there.
pub struct Drawings {
    pub guide: Vec<Page>,
    pub cards: Option<Cards>,
    /// Tiles, or for a shop the whole field with its bleed.
    pub field: Vec<Page>,
    pub grids: Vec<Page>,
    pub booklet: Option<Booklet>,
    pub carton: Vec<Page>,
    /// What the box's pages have had of the printer's correction.
    pub carton_correction: Correction,
    pub printouts: Vec<Printout>,
    pub warnings: Vec<Diagnostic>,
}

impl Drawings {
    pub fn of(art: &Artwork, plan: &Plan) -> Result<Self> {
        let settings = &plan.settings;
        // The guide tells how many sheets these take, so it needs them drawn even if they are not written.
        let counted = |piece| plan.builds(piece) || plan.builds(Piece::Guide);
        let (mut cards, mut field, mut grids, mut booklet, mut carton) = Default::default();
        rayon::scope(|scope| {
            scope.spawn(|_| booklet = counted(Piece::Booklet).then(|| typeset(art, settings.booklet)));
            scope.spawn(|_| cards = plan.builds(Piece::Cards).then(|| art.cards(settings.card)));
            scope.spawn(|_| field = plan.builds(Piece::Field).then(|| field_pages(art, plan)));
            scope.spawn(|_| {
                grids = counted(Piece::Grids).then(|| strategy::pages(art, settings.sheet(), settings.grid))
            });
            scope.spawn(|_| carton = plan.builds(Piece::Box).then(|| carton_pages(art, plan)));
        });
        let mut warnings = Vec::new();
        let grids = drawn(grids, Piece::Grids, plan, &mut warnings)?.unwrap_or_default();
        let booklet = drawn(booklet, Piece::Booklet, plan, &mut warnings)?;
        let (carton, carton_correction) = carton.transpose()?.unwrap_or((Vec::new(), Correction::NONE));

        if let Some(booklet) = booklet.as_ref().filter(|_| plan.builds(Piece::Booklet)) {
            warnings.extend_from_slice(&booklet.warnings);
        }
        if let Some(home) = plan.home.as_ref().filter(|_| plan.builds(Piece::Box)) {
            warnings.extend(uncorrected_scale(Piece::Box, &home.wanted_correction, &carton_correction));
        }
        let booklet_pages = booklet.as_ref().map_or(0, |booklet| booklet.pages.len());
        let printouts = plan.printouts(
            &art.kit,
            PageCounts { grids: grids.len(), booklet: booklet_pages, carton: carton.len() },
        );
        let guide = Vec::from_iter(plan.builds(Piece::Guide).then(|| guide::guide(art, plan, &printouts)));
        let field = field.unwrap_or_default();
        Ok(Self { guide, cards, field, grids, booklet, carton, carton_correction, printouts, warnings })
    }
}

/// A piece that cannot be drawn is left out if the guide only mentions it, or the build can do without it.
fn drawn<T>(
    attempt: Option<Result<T>>,
    piece: Piece,
    plan: &Plan,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<T>> {
    attempt.transpose().or_else(|refusal| {
        if plan.builds(piece) {
            warnings.push(plan.leave_out(piece, refusal)?);
        }
        Ok(None)
    })
}

fn field_pages(art: &Artwork, plan: &Plan) -> Vec<Page> {
    match &plan.home {
        Some(home) => tile_pages(art, &plan.settings, &home.field),
        None => vec![Trimmer::new(art, &plan.settings).field()],
    }
}

fn carton_pages(art: &Artwork, plan: &Plan) -> Result<(Vec<Page>, Correction)> {
    let settings = &plan.settings;
    let on =
        |sheet| Carton::plan(settings.card.trim, art.kit.cards().count(), settings.stock_thickness, sheet);
    let plain = on(settings.sheet())?;
    let wanted = plan.home.as_ref().map_or(Correction::NONE, |home| home.wanted_correction.scale_only());
    let stretched = with_most_stretch(wanted, |correction| {
        on(settings.sheet().narrowed_for(correction)).ok().filter(|carton| carton.sheets() <= plain.sheets())
    });
    let (correction, carton) = stretched.unwrap_or((Correction::NONE, plain));
    let pages =
        carton::pages(art, &carton).into_iter().map(|page| corrected(page, correction.front(settings.paper)));
    Ok((pages.collect(), correction))
}
