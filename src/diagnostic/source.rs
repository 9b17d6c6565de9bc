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
