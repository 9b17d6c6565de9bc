//! Warnings of what does not print as it was meant.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Source};

pub struct Remarks<'a> {
    source: &'a Source,
    pub found: Vec<Diagnostic>,
}

impl<'a> Remarks<'a> {
    /// For one text. More would bury the first.
    const MOST: usize = 20;

    pub fn new(source: &'a Source) -> Self {
        Self { source, found: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= Self::MOST
    }

    /// Each message is told once.
    pub fn warn(&mut self, at: Range<usize>, warning: Diagnostic) {
        self.warn_at(|| at, warning);
    }

    /// For a place that takes a search to find.
    pub fn warn_at(&mut self, at: impl FnOnce() -> Range<usize>, warning: Diagnostic) {
        if !self.is_full() && self.found.iter().all(|known| known.message != warning.message) {
            self.found.push(self.source.locate(at(), warning));
        }
    }
}
