//! A user's text, and how an error points into it.

use std::ops::Range;
use std::path::PathBuf;

use super::{Diagnostic, Place};

/// A text, and where it came from.
#[derive(Debug, Clone, Default)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// An error that points at a byte range of the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.path).at(Place::of(&self.text, span))
    }

    /// `error`, pointing at a byte range of the text.
    pub fn locate(&self, span: Range<usize>, error: Diagnostic) -> Diagnostic {
        Diagnostic { hint: error.hint, ..self.error(span, error.message) }
    }
}

/// A user's text, cut to a length that is fit for a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// What cannot be understood in a file. Reading goes on, so that all of it is told at once.
pub struct Problems<'a> {
    pub source: &'a Source,
    found: Vec<Diagnostic>,
    untold: usize,
}

impl<'a> Problems<'a> {
    /// Past this many, problems are only counted.
    const MOST: usize = 50;

    pub fn new(source: &'a Source) -> Self {
        Self { source, found: Vec::new(), untold: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= Self::MOST
    }

    pub fn add(&mut self, span: Range<usize>, problem: Diagnostic) {
        if self.is_full() {
            self.untold += 1;
        } else {
            self.found.push(self.source.locate(span, problem));
        }
    }

    pub fn add_for_file(&mut self, problem: Diagnostic) {
        self.found.push(problem.in_file(&self.source.path));
    }

    /// The problems in the order of the text, if there are any.
    pub fn finish(mut self) -> Result<(), Vec<Diagnostic>> {
        self.found.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
        if self.untold > 0 {
            self.add_for_file(Diagnostic::new(format!("{} more problems are not listed", self.untold)));
        }
        if self.is_empty() { Ok(()) } else { Err(self.found) }
    }
}
