//! Decides which pieces a build makes, given the names that the user typed.

use std::collections::BTreeSet;

use super::{Options, PieceName, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::piece::Piece;
use crate::press::job::{BatchId, Body, Built, Component, Job};

pub(super) struct Selection<'a> {
    names: &'a [PieceName],
    is_reprint: bool,
}

impl<'a> Selection<'a> {
    /// Refuses a name that the job does not have.
    pub fn new(job: &Job, options: &'a Options) -> Result<Self> {
        for name in &options.pieces {
            if let PieceName::One(name) = name
                && **name != *Piece::guide().name
                && job.components.iter().all(|component| *component.name != **name)
            {
                return Err(Diagnostic::new(format!("this game has no {name}")).hint("leave it out"));
            }
        }
        Ok(Self { names: &options.pieces, is_reprint: options.decks.is_some() })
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
        is_reprinted
            || self.is_named(&component.name)
            || (component.is_default() && self.has_defaults())
            || (component.built == Built::WithAll && self.has_all())
    }

    pub fn wanted(&self, component: &Component) -> Wanted {
        if self.builds(component) {
            Wanted::Files
        } else if component.is_default() && self.has_guide() {
            Wanted::Sheets
        } else {
            Wanted::Sizes
        }
    }

    /// Whether the guide and every default component are built.
    pub fn is_complete(&self, job: &Job) -> bool {
        let mut defaults = job.components.iter().filter(|component| component.is_default());
        self.has_guide() && defaults.all(|component| self.builds(component))
    }
}

/// The batches with these numbers. Refuses a number that no card has.
pub(super) fn batches(job: &Job, numbers: &[u8]) -> Result<Vec<BatchId>> {
    let cards = job.cards().flat_map(|cards| &cards.sets).flat_map(|set| &set.cards);
    let known: BTreeSet<u8> = cards.map(|card| card.batch.0).collect();
    if let Some(number) = numbers.iter().find(|number| !known.contains(number)) {
        let first = known.first().unwrap_or(&0);
        let last = known.last().unwrap_or(&0);
        return Err(Diagnostic::new(format!("this kit has no deck {number}"))
            .hint(format!("its decks are {first} to {last}")));
    }
    Ok(numbers.iter().copied().map(BatchId).collect())
}
