//! Defines the manifest's entries for files, for their pages, and for pictures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CorrectionRecord, MadeFor, RosterId, Settings, folders};
use crate::geometry::Size;
use crate::piece::{Kind, Piece};
use crate::press::fingerprint::{ArtworkSum, Fingerprint};
use crate::press::impose::CutOut;
use crate::press::job::{Description, Placed, PlacedKind};
use crate::press::plan::TurnOver;

/// The folder of a cutting machine's paths.
pub const CUT_FOLDER: &str = "cut";

/// A PDF, or a picture that is a piece's own file, such as one face of a card for a shop.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FileRecord {
    /// Its path in the output folder, with forward slashes.
    pub path: String,
    #[serde(flatten)]
    pub piece: Piece,
    /// The names of the pieces in a file that holds several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Arc<str>>,
    /// The checksum of its path and contents, as they were written.
    #[serde(default)]
    pub crc32: u32,
    /// `None` for a file that was built before there were rosters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster: Option<RosterId>,
    /// For a file of fronts, the path of the file with their backs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backs: Option<String>,
    pub pages: Vec<PageRecord>,
    pub settings: Settings,
    #[serde(rename = "kit")]
    pub description: Description,
    /// In the first manifests, it follows from `settings` and `description`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made_for: Option<MadeFor>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PageRecord {
    #[serde(rename = "size_mm")]
    pub size: Size,
    /// In a file that holds several pieces, the name of the one that this page belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Arc<str>>,
    /// The name of its sheet, as `--sheets` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// On a sheet that has a name, the checksum of all that is printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artwork: Option<ArtworkSum>,
    /// On a form or a vendor's picture of a card, how often it is to be printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<usize>,
    pub items: Vec<Placed>,
    /// On a page of a PDF, the fingerprint of all that lies outside its faces, without the printer's correction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
    /// Set only if the page differs from the file's settings, which are those of its first set or board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<PageSettings>,
}

/// The settings that may differ from page to page of one file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PageSettings {
    pub correction: CorrectionRecord,
    pub fold: Option<TurnOver>,
    pub one_sided: bool,
}

/// One page of a file as SVG or PNG, its cut paths, or the proof.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PictureRecord {
    pub path: String,
    #[serde(flatten)]
    pub piece: Piece,
    #[serde(default)]
    pub crc32: u32,
    pub made_for: MadeFor,
    /// For the cut paths of cards, the page that they cut. It is dropped when that page is built again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lies_on: Option<CutPage>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CutPage {
    pub file: String,
    /// Counted from 1.
    pub page: usize,
}

/// Whether a cutting machine reads this file.
pub fn is_for_machine(path: &str) -> bool {
    folders(path).next().is_some_and(|folder| [CUT_FOLDER, CutOut::FOLDER].contains(&folder))
}

impl FileRecord {
    /// Whether the file should hold this piece of a roster. `name` is `None` where the roster gives none.
    pub fn holds(&self, kind: Kind, name: Option<&str>) -> bool {
        match self.piece.kind {
            own if own.is_mixed() => name.is_none_or(|name| self.pieces.iter().any(|held| **held == *name)),
            own => own == kind && name.is_none_or(|name| name == self.piece.original_name()),
        }
    }

    /// The name of the piece that a page belongs to.
    pub fn piece_on(&self, index: usize) -> &str {
        self.pages[index].piece.as_deref().unwrap_or(self.piece.original_name())
    }

    /// How many copies the file holds of the piece that a page belongs to.
    pub fn copies_on(&self, index: usize) -> usize {
        self.settings.copies_of.get(self.piece_on(index)).copied().unwrap_or(self.settings.copies)
    }

    /// The settings of a page: its own if it has any, and otherwise those that the file's settings imply.
    pub fn settings_of(&self, index: usize) -> PageSettings {
        let page = &self.pages[index];
        let Settings { correction, board_correction, fold, one_sided, .. } = self.settings;
        let correction = match page.items.first().map(|item| &item.kind) {
            Some(PlacedKind::Card { .. }) => correction,
            Some(PlacedKind::Tile { .. }) => board_correction,
            _ if self.piece.kind == Kind::Box => correction,
            _ => CorrectionRecord::NONE,
        };
        page.settings.unwrap_or(PageSettings { correction, fold, one_sided })
    }

    pub fn made_for(&self) -> MadeFor {
        let Settings { card, cells, paper, .. } = self.settings;
        let of_settings = || {
            MadeFor::new(&self.description, card.map(|card| card.trim), cells, paper)
                .printed_with(&self.settings, 0)
        };
        self.made_for.clone().unwrap_or_else(of_settings)
    }
}
