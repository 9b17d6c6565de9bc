//! Gathers warnings about Markdown that does not print as its writer meant.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Source};

pub struct Remarks<'a> {
    source: &'a Source,
    pub found: Vec<Diagnostic>,
}

impl<'a> Remarks<'a> {
    /// More warnings than this would bury the first ones.
    const MOST: usize = 20;

    pub fn new(source: &'a Source) -> Self {
        Self { source, found: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= Self::MOST
    }

    /// Adds a warning about the bytes `at`, unless one with the same message is there already.
    pub fn warn(&mut self, at: Range<usize>, warning: Diagnostic) {
        self.warn_at(|| at, warning);
    }

    /// Adds a warning whose place takes a search to find. `at` is called only if the warning is kept.
    pub fn warn_at(&mut self, at: impl FnOnce() -> Range<usize>, warning: Diagnostic) {
        // A misprint stops the build, so it is never dropped. There are only a few kinds of them.
        if (warning.is_misprint || !self.is_full())
            && self.found.iter().all(|known| known.message != warning.message)
        {
            self.found.push(self.source.locate(at(), warning));
        }
    }
}
