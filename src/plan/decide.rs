//! From options to settings: defaults, limits and warnings.

use super::home::{booklet_size, card_too_large};
use super::options::limited;
use super::packing::Packer;
use super::paper::{A4, DEFAULT_MARGINS};
use super::printer::{Correction, Printer};
use super::{
    BookletSize, CARD_SIDES, CardSize, Delivery, FieldSize, Method, Options, Piece, Plan, Settings, Sheet,
    Vendor, shop,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::kit::{DeckId, Kit};

const CARD: Size = Size::square(Mm(45.0));
/// What a cell adds to a card.
const CELL_ROOM: Mm = Mm(15.0);
const BORDER: Mm = Mm(10.0);
/// The part of the border that holds its labels, which must lie in the safe area.
const BORDER_LABELS: Mm = Mm(6.0);
/// Home duplex drifts this far, so backs bleed and frames keep back by as much.
const DRIFT: Mm = Mm(3.0);
const SHOP_BOOKLET: Size = Size::mm(148.0, 210.0);
/// A little under the 200 inches that PDF allows a page.
const LONGEST_PAGE: Mm = Mm(5000.0);

impl Plan {
    /// Decides everything, or refuses what cannot be printed.
    pub fn new(kit: &Kit, options: &Options, language: &str) -> Result<Self> {
        let vendor = shop::vendor(options)?;
        let printer = options.printer.as_deref().map(Printer::load).transpose()?.unwrap_or_default();
        let method = if vendor.is_some() { Method::Shop } else { options.method.unwrap_or_default() };
        let margins = options.margin.or(printer.margins).unwrap_or(DEFAULT_MARGINS);
        let sheet = Sheet::new(options.paper.unwrap_or(A4), margins)?;
        let flip = options.flip.or(printer.flip).unwrap_or_default();
        let length = |flag, value: Mm, range: [f64; 2]| limited(flag, value, range.map(Mm), " mm");

        let mut warnings = Vec::new();
        let trim = card_trim(kit, options, vendor.as_ref(), &mut warnings)?;
        if vendor.is_none() && trim.shorter() >= CARD_SIDES[0] {
            let packer =
                Packer { cards: &[], card: trim, gap: Mm::ZERO, sheet, method, flip, back_room: None };
            packer.fewest_sheets().ok_or_else(|| card_too_large(packer))?;
        }
        limited("the card size", trim.shorter(), CARD_SIDES, " mm a side")?;
        limited("the card size", trim.longer(), CARD_SIDES, " mm a side")?;

        let bleed = vendor.as_ref().map_or(options.bleed.unwrap_or(DRIFT), |vendor| vendor.bleed);
        let bleed = length("--bleed", bleed, [0.0, 10.0])?;
        let cell =
            length("--cell-size", options.cell_size.unwrap_or(trim.longer() + CELL_ROOM), [15.0, 600.0])?;
        let (safe, corner) = vendor.as_ref().map_or((DRIFT, Mm::ZERO), |it| (it.safe.max(DRIFT), it.corner));
        let (page_bleed, booklet) = match vendor {
            Some(_) => (bleed, BookletSize { page: SHOP_BOOKLET, unprintable: Mm::ZERO, bleed }),
            None => (Mm::ZERO, booklet_size(sheet)),
        };
        let thickness = options.stock_thickness.unwrap_or(Mm(if method.is_layered() { 0.6 } else { 0.32 }));
        let back_offset = options.back_offset.unwrap_or(printer.correction.back_offset);
        let settings = Settings {
            method,
            paper: sheet.size,
            margins,
            flip,
            back_order: options.back_order.or(printer.order).unwrap_or_default(),
            card: CardSize { trim, bleed, safe, corner },
            field: FieldSize {
                cell,
                card: trim.longer(),
                border: BORDER.max(safe + BORDER_LABELS),
                bleed: page_bleed,
                safe: vendor.as_ref().map_or(Mm::ZERO, |vendor| vendor.safe),
            },
            booklet,
            gap: length("--gap", options.gap.unwrap_or_default(), [0.0, 100.0])?,
            cut_marks: options.cut_marks.unwrap_or_default(),
            fold: None,
            correction: Correction { back_offset, ..printer.correction },
            field_correction: Correction::NONE,
            decks: options.decks.as_ref().map(|list| decks(kit, &list.0)).transpose()?,
            grid: options.grid,
            ink_saver: options.ink_saver,
            language: language.to_owned(),
            dpi: match vendor.as_ref().map(|vendor| vendor.cards) {
                Some(Delivery::Images { dpi }) => dpi,
                _ => options.dpi.unwrap_or(300),
            },
            vendor,
            crop_marks: options.crop_marks,
            stock_thickness: length("--stock-thickness", thickness, [0.05, 5.0])?,
        };
        limited("--dpi", settings.dpi, [1, u32::MAX], "")?;

        let (pieces, dispensable) = (pieces(options), dispensable(kit, options));
        let mut plan = Self { settings, pieces, dispensable, home: None, warnings, hints: Vec::new() };
        match method {
            Method::Shop => plan.refuse_oversized_field(kit)?,
            _ => plan.lay_out_for_home(kit, options)?,
        }
        plan.warn(options);
        Ok(plan)
    }

    fn refuse_oversized_field(&self, kit: &Kit) -> Result<()> {
        let whole = self.settings.field.whole(&kit.field);
        if !self.builds(Piece::Field) || whole.longer().fits(LONGEST_PAGE) {
            return Ok(());
        }
        let largest = ((LONGEST_PAGE - self.settings.field.border * 2.0).0
            / kit.field.columns.max(kit.field.rows) as f64)
            .floor();
        Err(Diagnostic::new(format!("a field of {whole} mm is larger than a PDF page can be"))
            .hint(format!("the largest that works is --cell-size {largest}; or build the other pieces only")))
    }

    fn warn(&mut self, options: &Options) {
        let Settings { field, method, .. } = self.settings;
        if !field.card.fits(field.cell) {
            let message = format!("a card of {} mm is larger than its cell of {} mm", field.card, field.cell);
            let hint =
                format!("cards will overlap on the field; --cell-size {} suits them", field.card + CELL_ROOM);
            self.warnings.push(Diagnostic::new(message).hint(hint));
        }
        let idle = [
            (
                options.back_order.is_some() && method != Method::ManualDuplex,
                "--back-order",
                "without --method manual-duplex",
            ),
            (options.back_offset.is_some() && method == Method::Fold, "--back-offset", "with --method fold"),
            (options.decks.is_some() && !self.builds(Piece::Cards), "--decks", "unless the cards are built"),
            (
                options.stock_thickness.is_some() && !self.builds(Piece::Box),
                "--stock-thickness",
                "unless the box is built",
            ),
        ];
        let idle = idle.into_iter().filter(|(given, ..)| *given);
        self.warnings
            .extend(idle.map(|(_, flag, when)| Diagnostic::new(format!("{flag} does nothing {when}"))));
    }
}

fn pieces(options: &Options) -> Vec<Piece> {
    let mut pieces = match (&options.pieces[..], &options.decks) {
        ([], None) => Piece::DEFAULT.to_vec(),
        ([], Some(_)) => vec![Piece::Cards],
        (named, _) => named.to_vec(),
    };
    pieces.sort();
    pieces.dedup();
    pieces
}

fn dispensable(kit: &Kit, options: &Options) -> Vec<Piece> {
    let has_own_text = kit.style.booklet.is_some() || !kit.style.chapters.is_empty();
    let asked_for = [(Piece::Grids, options.grid.is_some()), (Piece::Booklet, has_own_text)];
    asked_for.into_iter().filter(|(_, asked)| !asked && options.pieces.is_empty()).map(|it| it.0).collect()
}

fn card_trim(
    kit: &Kit,
    options: &Options,
    vendor: Option<&Vendor>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Size> {
    let of_kit = kit.style.card_size.unwrap_or(CARD);
    match (vendor, options.card_size) {
        (None, asked) => Ok(asked.unwrap_or(of_kit)),
        (Some(vendor), Some(asked)) => vendor.offered(asked),
        (Some(vendor), None) => Ok(vendor.offered(of_kit).unwrap_or_else(|mut refusal| {
            if of_kit != CARD {
                refusal.message += &format!(", so the kit's size gives way to {} mm", vendor.card_sizes[0]);
                warnings.push(refusal);
            }
            vendor.card_sizes[0]
        })),
    }
}

fn decks(kit: &Kit, numbers: &[u8]) -> Result<Vec<DeckId>> {
    let deck = |&number: &u8| {
        kit.decks().find(|deck| deck.number() == number).ok_or_else(|| {
            Diagnostic::new(format!("this kit has no deck {number}"))
                .hint(format!("its decks are 1 to {}", kit.decks().len()))
        })
    };
    numbers.iter().map(deck).collect()
}
