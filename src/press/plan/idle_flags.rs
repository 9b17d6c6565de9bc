//! Warns of flags that have no effect on a build.

use super::{HomeMethod, Options, Plan, Wanted};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::piece::Kind;
use crate::press::job::Job;

pub(super) fn warn(job: &Job, options: &Options, plan: &Plan, diagnostics: &Diagnostics) {
    let idle = |flag: &str, when| diagnostics.warn(Diagnostic::new(format!("{flag} does nothing {when}")));
    let has_backs = job.cards().any(|cards| cards.has_backs);
    // A printer file or a cutter may choose the method too.
    let method = plan.target.home().map(|home| home.method);
    if options.cell_size.is_some() && plan.cells().is_none() {
        idle("--cell-size", "unless the game has a field of cells");
    }
    if options.back_offset.is_some() && !has_backs {
        idle("--back-offset", "for cards without backs");
    }
    if options.back_order.is_some() && method != Some(HomeMethod::ManualDuplex) {
        idle("--back-order", "without --method manual-duplex");
    }
    if options.back_offset.is_some() && method == Some(HomeMethod::Fold) && has_backs {
        idle("--back-offset", "with --method fold");
    }
    if options.cutter.is_some() && ![Kind::Cut, Kind::Box, Kind::Guide].iter().any(|kind| plan.builds(*kind))
    {
        idle("--cutter", "unless the cards or the box are built");
    }
    if options.decks.is_some() && !plan.builds(Kind::Cut) {
        idle("--decks", "unless the cards are built");
    }
    for piece in options.copies.of_piece.iter().filter(|(_, count)| **count > 0).map(|(piece, _)| piece) {
        if !plan.layouts.iter().any(|layout| *layout.piece.name == **piece && layout.wanted >= Wanted::Sheets)
        {
            idle(&format!("--copies {piece}={}", options.copies.of(piece)), "unless that piece is built");
        }
    }
    if options.stock_thickness.is_some() && !plan.builds(Kind::Box) {
        idle("--stock-thickness", "unless the box is built");
    }
}
