//! Holds a text that the user wrote, so that an error can point into it or quote it.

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
        Diagnostic { file: Some(self.path.clone()), ..error }.at(Place::of(&self.text, span))
    }
}

/// A user's text, cut to a length that is fit for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
