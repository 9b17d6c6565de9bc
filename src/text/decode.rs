//! Reads a user's text file, whatever saved it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Place, Result};

/// A text, and where it came from.
#[derive(Debug, Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// An error that points at a byte range of the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.path).at(Place::of(&self.text, span))
    }

    /// Reads the text as TOML.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.error(error.span().unwrap_or(0..0), error.message()))
    }
}

pub fn read_text(path: &Path) -> Result<Source> {
    let text =
        std::fs::read_to_string(path).map_err(|error| Diagnostic::new(error.to_string()).in_file(path))?;
    Ok(Source { path: path.to_owned(), text })
}
