//! The plan for a home printer.

use super::fitting::{correct_cards, uncorrected_scale, with_most_stretch};
use super::packing::Packer;
use super::paper::{A4, LEGAL, LETTER};
use super::printer::Correction;
use super::{BookletSize, FieldSize, Method, Options, Packing, Piece, Plan, Sheet, Tiling};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size};
use crate::kit::{Card, Field, Kit};

/// Cells shrink by these steps, down to the card and this much.
const CELL_STEP: Mm = Mm(0.5);
const TIGHTEST_CELL: Mm = Mm(8.0);
const MOST_TILES: usize = 1000;
/// Few printers reach nearer the edge than this.
const SMALLEST_LIKELY_MARGIN: Mm = Mm(4.0);
const BOOKLET_MARGIN: Mm = Mm(7.0);

#[derive(Debug, Clone)]
pub struct Home {
    pub cards: Packing,
    pub field: Tiling,
    /// What the printer needs. The settings tell what the sheets have room for.
    pub wanted_correction: Correction,
}

impl Plan {
    /// Packs and tiles, and puts what that decides into the settings.
    pub(super) fn lay_out_for_home(&mut self, kit: &Kit, options: &Options) -> Result<()> {
        let cards = self.cards(kit);
        let settings = &self.settings;
        let (sheet, method) = (settings.sheet(), settings.method);
        let mut packer = Packer {
            cards: &cards,
            card: settings.card.trim,
            gap: settings.gap,
            sheet,
            method,
            flip: settings.flip,
            back_room: None,
        };
        if options.gap.is_none() && kit.style.back_art.is_some() {
            packer.gap = gap_for_bleed(packer, settings.card.bleed);
        }
        let mut packing = packer.pack().ok_or_else(|| card_too_large(packer))?;

        let wanted = settings.correction;
        let scale_only = wanted.scale_only();
        // A printer's drift lies between the two sides of one sheet, which glued and folded cards do not use.
        let for_cards = match (method, options.back_offset) {
            (Method::Glue, Some(back_offset)) => Correction { back_offset, ..scale_only },
            (Method::Glue | Method::Fold, _) => scale_only,
            _ => wanted,
        };
        let correct = |packing: &Packing| correct_cards(for_cards, packing, sheet, method == Method::Fold);
        // A calibration is a fact about the printer, so the cards give way to it. A typed offset may be a slip.
        if options.back_offset.is_none() && correct(&packing).is_err() {
            let unstretched = Correction { stretch: for_cards.stretch.map(|it| it.min(1.0)), ..for_cards };
            packer.back_room = Some(sheet.room_under(unstretched.back(sheet.size)));
            let repacked = packer.pack().ok_or_else(|| card_too_large(packer))?;
            let (before, after) = (packing.sheets.len(), repacked.sheets.len());
            if after > before && self.builds(Piece::Cards) {
                let message = format!(
                    "to leave room for the printer's offset and rotation, the cards take {after} sheets and not {before}"
                );
                self.warnings
                    .push(Diagnostic::new(message).hint("a smaller --margin or smaller cards make room"));
            }
            packing = repacked;
        }
        let card_correction = correct(&packing)?;

        let cells =
            Cells { field: &kit.field, size: settings.field, may_shrink: options.cell_size.is_none() };
        let (size, tiles) = cells.fewest_sheets(sheet);
        if tiles > MOST_TILES && (self.builds(Piece::Field) || self.builds(Piece::Guide)) {
            return Err(Diagnostic::new(format!(
                "the field would take {tiles} sheets; the limit is {MOST_TILES}"
            ))
            .hint("use a larger --paper or a smaller --cell-size"));
        }
        let (field_correction, room) = with_most_stretch(scale_only, |correction| {
            let room = sheet.narrowed_for(correction).printable().size();
            (Tiling::fewest_sheets(&kit.field, size, room) <= tiles).then_some(room)
        })
        .unwrap_or((Correction::NONE, sheet.printable().size()));

        for (piece, applied) in [(Piece::Cards, card_correction), (Piece::Field, field_correction)] {
            if self.builds(piece) {
                self.warnings.extend(uncorrected_scale(piece, &wanted, &applied));
                self.hints.extend(margin_hint(piece, sheet, |sheet| match piece {
                    Piece::Cards => Packer { sheet, ..packer }
                        .fewest_sheets()
                        .map_or(usize::MAX, |packed| method.sheets_for(packed)),
                    _ => cells.fewest_sheets(sheet).1,
                }));
            }
        }
        self.settings.gap = packing.gap;
        self.settings.fold = (method == Method::Fold).then_some(packing.turn_over);
        self.settings.field = size;
        self.settings.correction = card_correction;
        self.settings.field_correction = field_correction;
        let field = Tiling::new(&kit.field, size, room);
        self.home = Some(Home { cards: packing, field, wanted_correction: wanted });
        Ok(())
    }

    /// The cards to be printed, deck by deck.
    pub fn cards(&self, kit: &Kit) -> Vec<Card> {
        let wanted =
            |card: &Card| self.settings.decks.as_ref().is_none_or(|decks| decks.contains(&card.deck));
        kit.cards().filter(wanted).collect()
    }
}

/// The widest gap, up to two bleeds, that leaves as much bleed outside as between the cards and
/// takes no more sheets than the narrowest useful one.
fn gap_for_bleed(packer: Packer, bleed: Mm) -> Mm {
    let narrowest = Mm(2.0).min(bleed * 2.0);
    let fewest = Packer { gap: narrowest, ..packer }.fewest_sheets();
    let gaps = (0..).map(|step| bleed * 2.0 - Mm(0.5) * f64::from(step)).take_while(|gap| *gap > narrowest);
    let mut gaps = gaps.filter(|&gap| {
        let margins = <[f64; 4]>::from(packer.sheet.margins).map(|margin| margin + gap.0 / 2.0).into();
        Packer { gap, sheet: Sheet { margins, ..packer.sheet }, ..packer }.fewest_sheets() == fewest
    });
    gaps.next().unwrap_or(narrowest)
}

pub(super) fn card_too_large(packer: Packer) -> Diagnostic {
    let shape = packer.card.scaled(1.0 / packer.card.longer().0);
    let sized = |tenths: u32| {
        let Size { width, height } = shape.scaled(f64::from(tenths));
        Size::mm((width.0 + 1e-9).floor() / 10.0, (height.0 + 1e-9).floor() / 10.0)
    };
    let tenths: Vec<u32> = (100..=(packer.sheet.size.longer().0 * 10.0) as u32).collect();
    let fitting = tenths.partition_point(|tenths| {
        sized(*tenths).shorter() < Mm(10.0)
            || Packer { card: sized(*tenths), ..packer }.fewest_sheets().is_some()
    });
    let largest = sized(tenths[fitting.saturating_sub(1)]);
    let hint = match largest {
        _ if largest.shorter() < super::CARD_SIDES[0] => {
            "use a larger --paper or a smaller --margin".to_owned()
        }
        Size { width, height } if width == height => format!("the largest that works is --card-size {width}"),
        Size { width, height } => {
            format!("the largest of this shape that works is --card-size {width}x{height}")
        }
    };
    let with_back = if packer.method == Method::Fold { ", with its back beside it," } else { "" };
    let (card, paper) = (packer.card, packer.sheet.size);
    Diagnostic::new(format!(
        "a card of {card} mm{with_back} does not fit inside the margins of {paper} mm paper"
    ))
    .hint(hint)
}

struct Cells<'a> {
    field: &'a Field,
    size: FieldSize,
    may_shrink: bool,
}

impl Cells<'_> {
    /// The largest cells that take the fewest sheets, and how many that is.
    fn fewest_sheets(&self, sheet: Sheet) -> (FieldSize, usize) {
        let smallest = if self.may_shrink { self.size.card + TIGHTEST_CELL } else { self.size.cell };
        (0..)
            .map(|step| FieldSize { cell: self.size.cell - CELL_STEP * f64::from(step), ..self.size })
            .take_while(|size| smallest.fits(size.cell))
            .map(|size| (size, Tiling::fewest_sheets(self.field, size, sheet.printable().size())))
            .min_by_key(|(_, sheets)| *sheets)
            .expect("the first size is no smaller than the smallest")
    }
}

/// Names the largest margin, at most 3 mm smaller than now, at which `piece` takes fewer sheets.
fn margin_hint(piece: Piece, sheet: Sheet, sheets: impl Fn(Sheet) -> usize) -> Option<String> {
    let now = sheets(sheet);
    (1..=30).find_map(|tenths| {
        let smaller = |margin: f64| (margin - f64::from(tenths) / 10.0).max(SMALLEST_LIKELY_MARGIN.0.min(margin));
        let margins = <[f64; 4]>::from(sheet.margins).map(smaller);
        let fewer = Some(sheets(Sheet { margins: margins.into(), ..sheet })).filter(|fewer| *fewer < now)?;
        let sides = if margins.iter().all(|side| *side == margins[0]) { 1 } else { 4 };
        let flag = margins.map(|side| Mm(side).to_string())[..sides].join(",");
        Some(format!(
            "with --margin {flag}, if your printer can do that, the sheets for the {} go from {now} to {fewer}",
            piece.name()
        ))
    })
}

/// Half an A4, or half a Letter on Letter and Legal; half the paper if that is smaller.
pub(super) fn booklet_size(sheet: Sheet) -> BookletSize {
    let holds = |spread: Size| sheet.size.rect().grown(Mm(0.01)).contains(spread.rect());
    let american = (sheet.size.width - LETTER.width).abs() < Mm(0.01) && sheet.size.height.fits(LEGAL.height);
    let choices = if american { [LETTER, A4] } else { [A4, LETTER] };
    let smaller = Size::new(sheet.size.width.min(A4.width), sheet.size.height.min(A4.height));
    let spread = choices.into_iter().find(|spread| holds(*spread)).unwrap_or(smaller);
    let on_sheet = Rect::around(sheet.size.rect().centre(), spread);
    let Insets { top, right, bottom, left } = sheet.margins;
    let unprintable = (top.max(bottom) - on_sheet.y).max(left.max(right) - on_sheet.x).max(BOOKLET_MARGIN);
    BookletSize { page: Size::new(spread.height / 2.0, spread.width), unprintable, bleed: Mm::ZERO }
}
