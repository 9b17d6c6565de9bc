//! Records in the manifest the settings that a file was built with, which `check` judges it by.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::booklet::BookletSize;
use crate::geometry::{Insets, Mm, Size, Units};
use crate::piece::Kind;
use crate::press::job::{BoardSize, CardSize, Description, Job, Sheet};
use crate::press::plan::printer::Correction;
use crate::press::plan::{
    BackOrder, CutMarks, Cutter, Flip, Layout, Method, Plan, Reprint, SetLayout, TurnOver, Vendor,
};

/// Lengths are in millimetres. In a shop's files, the settings of a home printer have their defaults.
///
/// The settings of cards are those of the first set in the file, or else of the first set in the job.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    /// The size of the paper, held upright.
    pub paper: Size,
    pub margins: Insets,
    #[serde(default)]
    units: Units,
    pub flip: Flip,
    pub back_order: BackOrder,
    /// `None` if the job has no cards.
    pub card: Option<CardSize>,
    /// Whether the cards are printed without backs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_sided: bool,
    /// The sizes of the job's first board that has cells.
    #[serde(rename = "field")]
    pub cells: Option<BoardSize>,
    pub booklet: BookletSize,
    /// The gap between cards.
    gap: Mm,
    cut_marks: CutMarks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cutter: Option<Cutter>,
    /// How many copies of the game the file holds.
    #[serde(default = "one")]
    pub copies: usize,
    /// In a file of several pieces, those that it holds another number of.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub copies_of: BTreeMap<Arc<str>, usize>,
    /// `None` for a piece's usual file.
    #[serde(rename = "layout", skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    /// The line that a sheet of cards is folded along.
    pub fold: Option<TurnOver>,
    /// The printer correction that was applied to the pages.
    pub correction: CorrectionRecord,
    /// The correction that was applied to pages of tiles. In `kit.pdf` it may differ from that of the cards.
    #[serde(rename = "field_correction")]
    pub board_correction: CorrectionRecord,
    /// The batches of a reprint; `None` for all.
    decks: Option<Vec<u8>>,
    /// The flags that belong to the game, and not to the press.
    #[serde(flatten)]
    options: Description,
    ink_saver: bool,
    #[serde(default)]
    mono: bool,
    /// A BCP 47 tag.
    language: String,
    /// The resolution of this file if it is a picture, and otherwise that of its PNG pages.
    pub dpi: u32,
    /// Set for [`Method::Shop`].
    pub vendor: Option<Vendor>,
    crop_marks: bool,
    /// Whether a shop's box has its cuts and creases in spot colours, and not printed.
    #[serde(rename = "die_lines", default, skip_serializing_if = "std::ops::Not::not")]
    pub has_die_lines: bool,
    /// Set for [`Variant::PressSheets`].
    #[serde(rename = "sheet", skip_serializing_if = "Option::is_none")]
    pub press_sheet: Option<Size>,
    /// Whether the build warned that the vendor cannot make this piece.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unmade: bool,
    /// The thickness of one card, which sizes the box.
    stock_thickness: Mm,
}

/// A further layout of a piece, which is written beside its usual file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// For a printer that prints no second side.
    OneSided,
    /// For a shop's press and guillotine.
    PressSheets,
}

fn one() -> usize {
    1
}

/// The numbers of a [`Correction`] without its transforms, which `check` must work out for itself.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CorrectionRecord {
    #[serde(rename = "back_offset_mm")]
    pub back_offset: [Mm; 2],
    pub back_rotation: f64,
    pub stretch: [f64; 2],
}

impl CorrectionRecord {
    pub const NONE: Self = Self { back_offset: [Mm::ZERO; 2], back_rotation: 0.0, stretch: [1.0; 2] };
}

impl From<Correction> for CorrectionRecord {
    fn from(Correction { back_offset, back_rotation, stretch }: Correction) -> Self {
        Self { back_offset, back_rotation, stretch }
    }
}

impl Settings {
    /// `layout` is `None` for a file of several pieces, and `set` is the first set of cards in the file.
    pub fn of(
        job: &Job,
        plan: &Plan,
        layout: Option<&Layout>,
        set: Option<&SetLayout>,
        variant: Option<Variant>,
        dpi: u32,
    ) -> Self {
        let home = plan.target.home();
        let shop = plan.target.shop();
        let press_sheet =
            shop.and_then(|shop| shop.press_sheet).filter(|_| variant == Some(Variant::PressSheets));
        let set = set.or(plan.sets().find(|set| !set.cards.is_empty()));
        let sheets = set.and_then(|set| set.home.as_ref());
        let correction = layout.map(Layout::correction).or(sheets.map(|sheets| sheets.correction));
        // The file's own board comes before any other board of the plan.
        let mut layouts = layout.into_iter().chain(plan.layouts.iter().map(|layout| &**layout));
        let board_correction = layouts.find(|layout| layout.board().is_some()).map(Layout::correction);
        let held =
            |piece: &Layout| if press_sheet.is_some() { piece.repeats } else { plan.repeats_in_file(piece) };
        let copies = layout.map_or(home.map_or(1, |_| plan.copies), held);
        let others = plan.built().filter(|other| layout.is_none() && other.piece.kind != Kind::Guide);
        let others = others.filter(|other| held(other) != copies);
        Self {
            method: home.map_or(Method::Shop, |home| home.method.into()),
            paper: plan.sheet.size,
            margins: plan.sheet.margins,
            units: plan.sheet.units,
            flip: home.map(|home| home.flip).unwrap_or_default(),
            back_order: home.map(|home| home.back_order).unwrap_or_default(),
            card: set.map(|set| set.size),
            one_sided: set.is_some_and(|set| !set.prints_backs),
            cells: plan.cells(),
            booklet: plan.booklet,
            gap: sheets.map_or(Mm::ZERO, |sheets| sheets.packing.gap),
            cut_marks: sheets.map(|sheets| sheets.cut_marks).unwrap_or_default(),
            cutter: home.and_then(|home| Some(home.machine?.cutter)),
            copies,
            copies_of: others.map(|other| (other.piece.name.clone(), held(other))).collect(),
            variant,
            fold: sheets.and_then(|sheets| sheets.fold()),
            correction: correction.map_or(CorrectionRecord::NONE, Into::into),
            board_correction: board_correction.map_or(CorrectionRecord::NONE, Into::into),
            decks: if let Some(Reprint::Decks(numbers)) = &plan.reprint {
                Some(numbers.clone())
            } else {
                None
            },
            options: job.options.clone(),
            ink_saver: job.design.theme.ink_saver,
            mono: plan.is_mono,
            language: job.design.words.game_code().to_owned(),
            dpi,
            vendor: shop.map(|shop| shop.vendor.clone()),
            crop_marks: shop.is_some_and(|shop| shop.crop_marks),
            has_die_lines: shop.is_some() && layout.is_some_and(|layout| layout.piece.kind == Kind::Box),
            press_sheet,
            unmade: layout.is_some_and(|layout| layout.unmade.is_some()),
            stock_thickness: plan.stock_thickness,
        }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet { size: self.paper, margins: self.margins, units: self.units }
    }
}
