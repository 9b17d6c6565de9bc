//! What a file was built with, as the manifest records it. Nothing is decided from it.

use serde::{Deserialize, Serialize};

use super::Part;
use crate::booklet::BookletSize;
use crate::geometry::{Insets, Mm, Size, Units};
use crate::press::job::{BatchId, CardSize, Description, FieldSize, Job, Sheet};
use crate::press::plan::printer::Correction;
use crate::press::plan::{BackOrder, CutMarks, Cutter, Flip, HomeMethod, Method, Plan, TurnOver, Vendor};

/// Lengths are in millimetres. A shop's files have the defaults for what only a home printer has.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    /// Portrait.
    pub paper: Size,
    pub margins: Insets,
    #[serde(default)]
    units: Units,
    pub flip: Flip,
    pub back_order: BackOrder,
    pub card: CardSize,
    /// Whether the cards are printed without backs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_sided: bool,
    /// `None` for a field that has no cells, too.
    pub field: Option<FieldSize>,
    pub booklet: BookletSize,
    /// Between cards.
    gap: Mm,
    cut_marks: CutMarks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cutter: Option<Cutter>,
    /// How many sets the file holds.
    #[serde(default = "one")]
    pub copies: usize,
    /// `None` for the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<Layout>,
    /// The fold line of the card sheets, with [`Method::Fold`]. With a cutter, each card is folded by itself.
    pub fold: Option<TurnOver>,
    /// What has been done to this file's pages, which may be less than the printer needs.
    pub correction: CorrectionRecord,
    /// What has been done to pages of tiles, which in `kit.pdf` may differ from the cards'.
    pub field_correction: CorrectionRecord,
    /// The batches of a reprint; `None` for all.
    decks: Option<Vec<BatchId>>,
    /// The source's own.
    #[serde(flatten)]
    options: Description,
    ink_saver: bool,
    #[serde(default)]
    mono: bool,
    /// A BCP 47 tag.
    language: String,
    /// Of this file, if it is a picture; otherwise of its PNG pages.
    pub dpi: u32,
    /// With [`Method::Shop`].
    pub vendor: Option<Vendor>,
    crop_marks: bool,
    /// Whether a shop's box has its cuts and creases in spot colours, and not printed.
    #[serde(rename = "die_lines", default, skip_serializing_if = "std::ops::Not::not")]
    pub has_die_lines: bool,
    /// With [`Layout::PressSheets`].
    #[serde(rename = "sheet", skip_serializing_if = "Option::is_none")]
    pub press_sheet: Option<Size>,
    /// Whether the build said that the vendor cannot make this piece.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unmade: bool,
    /// Of one card, for the box.
    stock_thickness: Mm,
}

/// Another way of laying out pieces that have their usual file too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// For a printer that prints no second side.
    OneSided,
    /// For a shop's press and guillotine.
    PressSheets,
}

fn one() -> usize {
    1
}

/// The numbers of a [`Correction`] without its transforms, which `check` must not borrow.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CorrectionRecord {
    #[serde(rename = "back_offset_mm")]
    pub back_offset: [Mm; 2],
    pub back_rotation: f64,
    pub stretch: [f64; 2],
}

impl From<Option<Correction>> for CorrectionRecord {
    fn from(correction: Option<Correction>) -> Self {
        let Correction { back_offset, back_rotation, stretch } = correction.unwrap_or(Correction::NONE);
        Self { back_offset, back_rotation, stretch }
    }
}

impl Settings {
    pub fn of(job: &Job, plan: &Plan, part: Part, layout: Option<Layout>, dpi: u32) -> Self {
        let home = plan.target.home();
        let shop = plan.target.shop();
        let press =
            shop.and_then(|shop| shop.sheets.as_ref()).filter(|_| layout == Some(Layout::PressSheets));
        let field_correction = home.and_then(|home| Some(home.field.as_ref()?.correction));
        let correction = match part {
            Part::Cards | Part::CardsReprint | Part::Whole => home.map(|home| home.card_correction),
            Part::Field => field_correction,
            Part::Box => plan.carton.as_ref().map(|carton| carton.correction),
            Part::Guide | Part::Grids | Part::Leaflet | Part::Booklet | Part::Proof => None,
        };
        Self {
            method: home.map_or(Method::Shop, |home| home.method.into()),
            paper: plan.sheet.size,
            margins: plan.sheet.margins,
            units: plan.sheet.units,
            flip: home.map(|home| home.flip).unwrap_or_default(),
            back_order: home.map(|home| home.back_order).unwrap_or_default(),
            card: plan.card,
            one_sided: !plan.backs.are_printed(),
            field: plan.field_of_cells(),
            booklet: plan.booklet,
            gap: home.map_or(Mm::ZERO, |home| home.cards.gap),
            cut_marks: home.map(|home| home.cut_marks).unwrap_or_default(),
            cutter: home.and_then(|home| Some(home.machine?.cutter)),
            copies: if press.is_some() { plan.copies } else { plan.copies_in_files() },
            layout,
            fold: home
                .filter(|home| home.card_method == Some(HomeMethod::Fold) && !home.cards.is_hinged)
                .map(|home| home.cards.turn_over),
            correction: correction.into(),
            field_correction: field_correction.into(),
            decks: plan.reprint.clone(),
            options: job.options.clone(),
            ink_saver: job.design.theme.ink_saver,
            mono: plan.is_mono,
            language: job.design.words.code().to_owned(),
            dpi,
            vendor: shop.map(|shop| shop.vendor.clone()),
            crop_marks: shop.is_some_and(|shop| shop.crop_marks),
            has_die_lines: shop.is_some() && part == Part::Box,
            press_sheet: press.map(|press| press.size),
            unmade: shop.is_some_and(|shop| shop.unmade.iter().any(|it| part.holds(it.piece))),
            stock_thickness: plan.stock_thickness,
        }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet { size: self.paper, margins: self.margins, units: self.units }
    }
}
