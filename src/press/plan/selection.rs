//! Decides which pieces a build makes, given the names that the user typed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Copies, Options, Picks, PieceName, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::piece::Piece;
use crate::press::job::{Body, Built, CardId, Component, Job, Set};

pub(super) struct Selection<'a> {
    names: &'a [PieceName],
    copies: &'a Copies,
    is_reprint: bool,
}

impl<'a> Selection<'a> {
    /// Refuses a name that the job does not have.
    pub fn new(job: &Job, options: &'a Options) -> Result<Self> {
        let pieces = || job.components.iter().map(|component| &*component.name);
        let guide = Piece::guide().name;
        let known = || [&*guide].into_iter().chain(pieces());
        for name in &options.pieces {
            if let PieceName::One(name) = name
                && known().all(|piece| piece != name)
            {
                let message = format!("this game has no {name}");
                return Err(Diagnostic { message, ..Diagnostic::unknown("piece", name, known()) });
            }
        }
        if let Some(name) = options.copies.of_piece.keys().find(|name| pieces().all(|piece| piece != *name)) {
            return Err(Diagnostic::unknown("piece in --copies,", name, pieces()));
        }
        let is_reprint = options.decks.is_some() || options.picks.is_some();
        let selection = Self { names: &options.pieces, copies: &options.copies, is_reprint };
        if !selection.has_guide() && !job.components.iter().any(|component| selection.builds(component)) {
            return Err(
                Diagnostic::new("--copies leaves nothing to build").hint("give a piece a count above 0")
            );
        }
        Ok(selection)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|typed| matches!(typed, PieceName::One(typed) if typed == name))
    }

    fn has_all(&self) -> bool {
        self.names.contains(&PieceName::All)
    }

    fn has_defaults(&self) -> bool {
        self.has_all() || (self.names.is_empty() && !self.is_reprint)
    }

    pub fn has_guide(&self) -> bool {
        self.has_defaults() || self.is_named(&Piece::guide().name)
    }

    fn builds(&self, component: &Component) -> bool {
        // `--decks` by itself asks for the cards.
        let is_reprinted = self.is_reprint && self.names.is_empty() && matches!(component.body, Body::Cut(_));
        let is_asked_for = is_reprinted
            || self.is_named(&component.name)
            || (component.is_default() && self.has_defaults())
            || (component.built == Built::WithAll && self.has_all());
        is_asked_for && !self.leaves_out(component)
    }

    fn leaves_out(&self, component: &Component) -> bool {
        self.copies.of_piece.get(&*component.name) == Some(&0)
    }

    pub fn wanted(&self, component: &Component) -> Wanted {
        if self.builds(component) {
            Wanted::Files
        } else if component.is_default() && self.has_guide() && !self.leaves_out(component) {
            Wanted::Sheets
        } else {
            Wanted::Sizes
        }
    }

    /// Whether the guide and every default component are built.
    pub fn is_complete(&self, job: &Job) -> bool {
        let mut defaults = job.components.iter().filter(|component| component.is_default());
        self.has_guide() && defaults.all(|component| self.builds(component) || self.leaves_out(component))
    }
}

/// The cards of the batches with these numbers. Refuses a number that no card has.
pub(super) fn cards_of_decks(sets: &[Arc<Set>], numbers: &[u8]) -> Result<Picks> {
    let cards = || sets.iter().flat_map(|set| &set.cards);
    let known: BTreeSet<u8> = cards().map(|card| card.batch.0).collect();
    if let Some(number) = numbers.iter().find(|number| !known.contains(number)) {
        let first = known.first().unwrap_or(&0);
        let last = known.last().unwrap_or(&0);
        return Err(Diagnostic::new(format!("this kit has no deck {number}"))
            .hint(format!("its decks are {first} to {last}")));
    }
    let wanted = cards().enumerate().filter(|(_, card)| numbers.contains(&card.batch.0));
    Ok(wanted.map(|(number, card)| (CardId(number), card.copies)).collect())
}
