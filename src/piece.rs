//! A piece is what a user builds by its name, and what the manifest says that a file holds.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The end of the name of what `--decks` prints. It has files of its own, so as not to replace the full set.
const REPRINT: &str = "-reprint";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Piece {
    /// The stem of its files' names.
    pub name: Arc<str>,
    pub kind: Kind,
}

/// How a piece is made. The first five are a game's components, and the press adds the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Cards, which are cut out of their sheets.
    Cut,
    Board,
    /// Pages that are used as they leave the printer.
    Pages,
    Book,
    Box,
    Guide,
    /// One file with every default piece.
    Whole,
    /// One file with the cards and sheets that `trikit reprint` prints again.
    Reprint,
    /// The page that shows a build in a browser.
    Proof,
}

impl Kind {
    /// Whether a file of this kind has pages of several pieces.
    pub fn is_mixed(self) -> bool {
        matches!(self, Self::Whole | Self::Reprint)
    }
}

/// What a sheet calls itself, such as `cards:2`. Sheets that are alike have the same name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetName {
    pub piece: Arc<str>,
    /// Counted from 1.
    pub number: usize,
}

impl fmt::Display for SheetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.piece, self.number)
    }
}

impl Piece {
    pub fn guide() -> Self {
        Self { name: "guide".into(), kind: Kind::Guide }
    }

    pub fn whole() -> Self {
        Self { name: "kit".into(), kind: Kind::Whole }
    }

    pub fn proof() -> Self {
        Self { name: "proof".into(), kind: Kind::Proof }
    }

    pub fn reprint() -> Self {
        Self { name: "reprint".into(), kind: Kind::Reprint }
    }

    /// Whether its files print again what other files have.
    pub fn is_reprint(&self) -> bool {
        self.kind == Kind::Reprint || self.name.ends_with(REPRINT)
    }

    pub fn reprinted(&self) -> Self {
        Self { name: format!("{}{REPRINT}", self.name).into(), kind: self.kind }
    }

    /// The name of the piece that this is a reprint of, or else its own.
    pub fn original_name(&self) -> &str {
        self.name.strip_suffix(REPRINT).unwrap_or(&self.name)
    }
}

/// A piece in a manifest, which leaves out the kind wherever the name implies it.
#[derive(Serialize, Deserialize)]
struct Stored {
    piece: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
}

/// Format 1 began with these pieces alone, and so states no kind for them.
fn implied_kind(name: &str) -> Option<Kind> {
    Some(match name {
        "cards" | "cards-reprint" => Kind::Cut,
        "field" => Kind::Board,
        "grids" | "strategy" => Kind::Pages,
        "booklet" => Kind::Book,
        "box" => Kind::Box,
        "guide" => Kind::Guide,
        "kit" => Kind::Whole,
        "proof" => Kind::Proof,
        _ => return None,
    })
}

impl TryFrom<Stored> for Piece {
    type Error = String;

    fn try_from(Stored { piece: name, kind }: Stored) -> Result<Self, String> {
        match kind.or(implied_kind(&name)) {
            Some(kind) => Ok(Self { name, kind }),
            None => Err(format!("the piece {name:?} has no `kind`")),
        }
    }
}

impl From<Piece> for Stored {
    fn from(Piece { name, kind }: Piece) -> Self {
        Self { kind: (implied_kind(&name) != Some(kind)).then_some(kind), piece: name }
    }
}
