//! Defines what a game gives to its booklet: the text, the cover, and everything that the text can name.

use std::sync::Arc;

use super::{BookletSize, BookletStyle};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Size};

/// The game that a booklet is about.
pub trait Subject: Send + Sync {
    fn design(&self) -> &Design;

    /// Returns the Markdown files, in reading order.
    fn sources(&self) -> Vec<Source>;

    fn vocabulary(&self) -> Vocabulary;

    /// Whether its pages hold only what its text says: no ornament, no emblem, and nothing on a spare page.
    fn is_plain(&self) -> bool {
        false
    }

    /// Returns what would not print as it was designed, on pages of this size.
    fn misprints(&self, _: BookletSize) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Draws the front cover. For a leaflet, it draws the band at the head of each page instead.
    fn front_cover(&self, style: &BookletStyle) -> Frame;

    /// Draws one of the vocabulary's figures, at its best size within `room`.
    fn figure(&self, name: &str, room: Size) -> Option<Frame>;

    /// Returns the least room in which a figure reads well.
    fn smallest_figure(&self, name: &str) -> Option<Size>;

    /// Draws what the directive named by [`Vocabulary::tables`] prints. A page may break between the frames.
    fn tables(&self, style: &BookletStyle, width: Mm) -> Vec<Frame>;
}

/// The names that the text may use.
#[derive(Default)]
pub struct Vocabulary {
    /// The value of each `{name}`.
    pub placeholders: Vec<(String, String)>,
    /// Whether each `::if name` holds.
    pub conditions: Vec<(&'static str, bool)>,
    /// The names that `![Caption](name)` may use.
    pub figures: Vec<String>,
    /// The small drawings that may stand in the text. The first three also ornament each chapter's title.
    pub symbols: Vec<Symbol>,
    /// The icons that the text mentions.
    pub icons: Vec<Icon>,
    /// The names of all the game's icons, mentioned or not.
    pub icon_names: Vec<String>,
    /// The name of the directive that prints [`Subject::tables`].
    pub tables: Option<&'static str>,
}

/// A small drawing that stands in a line of text, perhaps after a number: `{R}` or `{4R}`.
pub struct Symbol {
    /// The names that it answers to, in lower case. Error messages suggest the first.
    pub names: Vec<String>,
    /// The text that stands for it when the PDF is copied from or read aloud.
    pub reading: String,
    pub drawing: Arc<Frame>,
}

/// A user's picture that stands in a line of text, at the size of that text: `:coin:`.
#[derive(Clone)]
pub struct Icon {
    /// It is in lower case, and also stands for the icon where only words can.
    pub name: String,
    pub drawing: Arc<Frame>,
}

/// An index into [`Vocabulary::symbols`].
#[derive(Debug, Clone, Copy)]
pub struct SymbolId(pub usize);

impl Vocabulary {
    pub(super) fn icon(&self, name: &str) -> Option<&Icon> {
        let name = name.to_lowercase();
        self.icons.iter().find(|icon| icon.name == name)
    }

    pub(super) fn holds(&self, condition: &str) -> Result<bool> {
        match self.conditions.iter().find(|(name, _)| *name == condition) {
            Some((_, holds)) => Ok(*holds),
            None => Err(Diagnostic::unknown(
                "condition",
                condition,
                self.conditions.iter().map(|(name, _)| *name),
            )),
        }
    }
}
