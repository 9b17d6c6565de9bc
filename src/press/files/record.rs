//! What the manifest says of one file.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{MadeFor, RosterId, Settings, folders};
use crate::frame::{Frame, Item};
use crate::geometry::{Mm, Point, Size};
use crate::press::impose::CutOut;
use crate::press::job::{Description, Piece, Placed};
use crate::press::proof::Fingerprint;

/// What a file holds. A build removes the leftovers of the parts that it writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Guide,
    Cards,
    CardsReprint,
    Field,
    Grids,
    Booklet,
    Box,
    #[serde(rename = "strategy")]
    Leaflet,
    /// Every default piece in one file.
    #[serde(rename = "kit")]
    Whole,
    /// The page that shows the latest build.
    Proof,
}

impl Part {
    pub fn of(piece: Piece, is_reprint: bool) -> Self {
        match piece {
            Piece::Guide => Self::Guide,
            Piece::Cards if is_reprint => Self::CardsReprint,
            Piece::Cards => Self::Cards,
            Piece::Field => Self::Field,
            Piece::Grids => Self::Grids,
            Piece::Booklet => Self::Booklet,
            Piece::Box => Self::Box,
            Piece::Leaflet => Self::Leaflet,
        }
    }

    /// `None` for a file of several pieces.
    pub fn piece(self) -> Option<Piece> {
        Piece::value_variants().iter().copied().find(|piece| self != Self::Whole && self.holds(*piece))
    }

    pub fn holds(self, piece: Piece) -> bool {
        self == Self::Whole && Piece::DEFAULT.contains(&piece)
            || [false, true].into_iter().any(|is_reprint| self == Self::of(piece, is_reprint))
    }
}

/// A PDF, or a picture that is a piece's own file, such as one face of a card for a shop.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FileRecord {
    /// Under the output directory, with forward slashes.
    pub path: String,
    #[serde(rename = "piece")]
    pub part: Part,
    /// Of the path and the contents, as they were written.
    #[serde(default)]
    pub crc32: u32,
    /// `None` for a file that was built before there were rosters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster: Option<RosterId>,
    /// Of a file of fronts, the path of the one with their backs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backs: Option<String>,
    pub pages: Vec<PageRecord>,
    pub settings: Settings,
    #[serde(rename = "kit")]
    pub description: Description,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PageRecord {
    #[serde(rename = "size_mm")]
    pub size: Size,
    /// Where the first and the last text to be painted begin. Only other programs read them.
    #[serde(rename = "landmarks_mm", default)]
    landmarks: Vec<[Mm; 2]>,
    pub items: Vec<Placed>,
    /// On a page of a PDF: of all that lies outside its faces, without the printer's correction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
}

/// One page of a file as SVG or PNG, its cut paths, or the proof.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PictureRecord {
    pub path: String,
    #[serde(rename = "piece")]
    pub part: Part,
    #[serde(default)]
    pub crc32: u32,
    pub made_for: MadeFor,
    /// Of the cut paths of cards, while the file of those cards is the one that they were made with.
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
    ["cut", CutOut::FOLDER].into_iter().any(|folder| folders(path).next() == Some(folder))
}

impl PageRecord {
    pub fn new(frame: &Frame, items: Vec<Placed>, fingerprint: Option<Fingerprint>) -> Self {
        let ends = [End::First, End::Last].into_iter().filter_map(|end| text_at(frame, end));
        let landmarks = ends.map(|at| [at.x, at.y].map(Mm::rounded_to_microns)).collect();
        Self { size: frame.size, landmarks, items, fingerprint }
    }
}

#[derive(Clone, Copy)]
enum End {
    First,
    Last,
}

fn text_at(frame: &Frame, end: End) -> Option<Point> {
    let start_of_text = |item: &Item| match item {
        Item::Text(run) => run.positioned().next().map(|(_, at)| at),
        Item::Group(group) => Some(text_at(&group.frame, end)?.transformed(group.transform)),
        Item::Shape(_) | Item::Picture(_) | Item::Gradient(_) => None,
    };
    match end {
        End::First => frame.items.iter().find_map(start_of_text),
        End::Last => frame.items.iter().rev().find_map(start_of_text),
    }
}
