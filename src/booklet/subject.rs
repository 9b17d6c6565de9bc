//! What a booklet is about: its text, and all that the text can call up.

use std::sync::Arc;

use super::Look;
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Size};

pub trait Subject: Send + Sync {
    fn design(&self) -> &Design;

    /// The Markdown, in order.
    fn sources(&self) -> Vec<Source>;

    fn vocabulary(&self) -> Vocabulary;

    /// For a leaflet, the band at the head of each page.
    fn front_cover(&self, look: &Look) -> Frame;

    /// A figure of the vocabulary, at its best size within `room`.
    fn figure(&self, name: &str, room: Size) -> Option<Frame>;

    /// The least room in which a figure reads well.
    fn smallest_figure(&self, name: &str) -> Option<Size>;

    /// What the vocabulary's own directive stands for, in rows that a page may break between.
    fn tables(&self, look: &Look, width: Mm) -> Vec<Frame>;
}

/// The names that the text may use.
#[derive(Default)]
pub struct Vocabulary {
    /// For `{name}`.
    pub placeholders: Vec<(&'static str, String)>,
    /// For `::if name`.
    pub conditions: Vec<(&'static str, bool)>,
    /// For `![Caption](name)`.
    pub figures: Vec<String>,
    /// In a row, the first three are also the ornament of a heading.
    pub symbols: Vec<Symbol>,
    /// The directive that [`Subject::tables`] answers.
    pub tables: Option<&'static str>,
}

/// A small drawing that stands in a line of text, perhaps after a number: `{R}` or `{4R}`.
pub struct Symbol {
    /// In lower case. The first is the one to suggest.
    pub names: Vec<String>,
    /// What it gives when the text is copied or read aloud.
    pub reading: String,
    pub drawing: Arc<Frame>,
}

/// A place in [`Vocabulary::symbols`].
#[derive(Debug, Clone, Copy)]
pub struct SymbolId(pub usize);

impl Vocabulary {
    pub(super) fn holds(&self, condition: &str) -> Result<bool> {
        let found = self.conditions.iter().find(|(name, _)| *name == condition);
        let unknown =
            || Diagnostic::unknown("condition", condition, self.conditions.iter().map(|(name, _)| *name));
        found.map(|(_, holds)| *holds).ok_or_else(unknown)
    }
}
