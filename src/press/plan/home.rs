//! The plan for a home printer.

use super::board::TIGHTEST_CELL;
use super::fitting::{correct_cards, uncorrected_scale, with_most_stretch};
use super::gap::gap_for_bleed;
use super::packing::Packer;
use super::printer::{Correction, Printer};
use super::{
    Advice, BackOrder, CutMarks, Flip, HomeMethod, Machine, Options, Packing, Pieces, Registration, Tiling,
    copies,
};

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};

use crate::press::job::{CardId, CardSize, FieldShape, FieldSize, Job, Piece, Sheet};

/// Cells shrink by these steps.
const CELL_STEP: Mm = Mm(0.5);

pub(super) const MOST_TILES: usize = 1000;
/// Few printers reach nearer the edge than this.
const SMALLEST_LIKELY_MARGIN: Mm = Mm(4.0);

pub struct Home {
    pub method: HomeMethod,
    /// The same, or `None` if the cards have no backs to get behind their fronts.
    pub card_method: Option<HomeMethod>,
    /// Whether any piece of the job is printed on both sides of a sheet.
    pub is_two_sided: bool,
    pub flip: Flip,
    pub back_order: BackOrder,
    pub cut_marks: CutMarks,
    pub cards: Packing,
    /// As much of the printer's correction as the sheets of cards have room for.
    pub card_correction: Correction,
    pub field: Option<Tiling>,
    pub machine: Option<Machine>,
}

/// What a printer can do. A build for `glue` or `fold` has sheets for both kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    One,
    Two,
}

impl Home {
    pub const WHOLE_FILE: &str = "kit";

    /// Those of the printer that the method is for.
    pub fn sides(&self) -> Sides {
        if self.is_two_sided && !self.method.is_layered() { Sides::Two } else { Sides::One }
    }

    /// The files that hold every default piece, by their names without `.pdf`: the one to print comes first.
    pub fn whole_files(&self) -> Vec<(&'static str, Sides)> {
        let usual = (Self::WHOLE_FILE, if self.is_two_sided { Sides::Two } else { Sides::One });
        self.method.is_layered().then_some(("kit-one-sided", Sides::One)).into_iter().chain([usual]).collect()
    }

    /// Whether the machine's own program prints the cards.
    pub fn uploads_cards(&self) -> bool {
        self.machine.is_some_and(|machine| !machine.scans_our_marks())
    }

    /// Whether sheets of backs are pasted behind sheets of fronts, before any card is cut.
    pub fn pastes_sheets(&self) -> bool {
        self.card_method == Some(HomeMethod::Glue) && !self.uploads_cards()
    }

    /// Of the sheets of cards.
    pub fn registration(&self) -> Option<Registration> {
        self.machine?.registration(self.cards.block())
    }
}

/// What is known of a home build before anything is laid out.
pub(super) struct HomeRequest<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    pub printer: Printer,
    pub sheet: Sheet,
    pub method: HomeMethod,
    pub machine: Option<Machine>,
}

impl HomeRequest<'_> {
    fn flip(&self) -> Flip {
        self.options.flip.or(self.printer.flip).unwrap_or_default()
    }

    fn card_method(&self) -> Option<HomeMethod> {
        self.job.deck.has_backs.then_some(self.method)
    }

    fn packer<'a>(&self, batches: &'a [Vec<CardId>], card: Size, gap: Mm) -> Packer<'a> {
        Packer {
            batches,
            card,
            gap,
            sheet: self.sheet,
            method: self.card_method(),
            flip: self.flip(),
            back_room: None,
            machine: self.machine,
        }
    }

    pub fn refuse_unless_fits(&self, card: Size) -> Result<()> {
        let packer = self.packer(&[], card, Mm::ZERO);
        packer.fewest_sheets().map(drop).ok_or_else(|| card_too_large(packer))
    }

    pub fn lay_out(
        &self,
        (cards, copies): (&[CardId], usize),
        card: CardSize,
        field: Option<(FieldShape, FieldSize)>,
        pieces: &Pieces,
        advice: &mut Advice,
    ) -> Result<Home> {
        // Nobody needs advice on a piece that is not built.
        let mut advise = |piece, own: Advice| {
            if pieces.builds(piece) {
                advice.warnings.extend(own.warnings);
                advice.hints.extend(own.hints);
            }
        };

        let field =
            field.map(|(shape, size)| self.tile(shape, size, pieces.imposes(Piece::Field))).transpose()?;
        let (field, on_field) = field.unzip();
        let in_a_set = cards.iter().map(|id| self.job.deck[*id].copies).sum();
        copies::laid_out(copies, pieces, in_a_set, field.as_ref().map_or(0, |tiling| tiling.tiles.len()))?;
        let (cards, card_correction, on_cards) =
            self.pack(cards, if pieces.imposes(Piece::Cards) { copies } else { 1 }, card)?;
        advise(Piece::Cards, on_cards);
        advise(Piece::Field, on_field.unwrap_or_default());
        // Dashes all round a card would show on its artwork after a stray cut.
        let usual_marks = match self.machine {
            Some(_) => CutMarks::None,
            None if self.job.deck.fronts_bleed => CutMarks::Ticks,
            None => CutMarks::Dashed,
        };
        Ok(Home {
            method: self.method,
            card_method: self.card_method(),
            is_two_sided: self.job.has(Piece::Booklet)
                || self.card_method().is_some_and(|method| !method.is_layered()),
            flip: self.flip(),
            back_order: self.options.back_order.or(self.printer.order).unwrap_or_default(),
            cut_marks: self.options.cut_marks.unwrap_or(usual_marks),
            cards,
            card_correction,
            field,
            machine: self.machine,
        })
    }

    /// A printer's drift lies between the two sides of one sheet, which glued and folded cards do not use.
    fn wanted_for_cards(&self) -> Correction {
        let saved = self.printer.correction;
        let typed = self.options.back_offset;
        let Some(method) = self.card_method() else { return saved.scale_only() };
        let usual = if method.is_layered() { saved.scale_only() } else { saved };
        match typed {
            Some(back_offset) if method != HomeMethod::Fold => Correction { back_offset, ..usual },
            _ => usual,
        }
    }

    fn pack(&self, cards: &[CardId], sets: usize, card: CardSize) -> Result<(Packing, Correction, Advice)> {
        let deck = &self.job.deck;
        let sheet = self.sheet;
        let method = self.card_method();
        let copies = |batch: &[CardId]| {
            batch.iter().flat_map(|id| std::iter::repeat_n(*id, deck[*id].copies)).collect()
        };
        let set = || cards.chunk_by(|a, b| deck[*a].batch == deck[*b].batch).map(copies);
        let batches: Vec<Vec<CardId>> = (0..sets).flat_map(|_| set()).collect();
        let usual_gap = self.machine.map_or(Mm::ZERO, |_| Machine::GAPS[1]);
        let mut packer = self.packer(&batches, card.trim, self.options.gap.unwrap_or(usual_gap));
        if self.options.gap.is_none() && deck.needs_gap {
            packer.gap = gap_for_bleed(packer, card.bleed).max(usual_gap);
        }
        let mut packing = packer.pack().ok_or_else(|| card_too_large(packer))?;

        let wanted = self.wanted_for_cards();
        let mut advice = Advice::default();
        let correct =
            |packing: &Packing| correct_cards(wanted, packing, sheet, method.filter(|_| !packing.is_hinged));
        // A calibration is a fact about the printer, so the cards give way to it. A typed offset may be a slip.
        if self.options.back_offset.is_none() && correct(&packing).is_err() {
            let unstretched = Correction { stretch: wanted.stretch.map(|it| it.min(1.0)), ..wanted };
            packer.back_room = Some(sheet.room_under(unstretched.back(sheet.size)));
            let repacked = packer.pack().ok_or_else(|| card_too_large(packer))?;
            let before = packing.sheets.len();
            let after = repacked.sheets.len();
            if after > before {
                let message = format!(
                    "to leave room for the printer's offset and rotation, the cards take {after} sheets and not {before}"
                );
                advice
                    .warnings
                    .push(Diagnostic::new(message).hint("a smaller --margin or smaller cards make room"));
            }
            packing = repacked;
        }
        let correction = correct(&packing)?;
        advice.warnings.extend(uncorrected_scale(Piece::Cards, &wanted, &correction));
        advice.hints.extend(margin_hint(Piece::Cards, sheet, |sheet| {
            Packer { sheet, ..packer }
                .fewest_sheets()
                .map_or(usize::MAX, |packed| method.map_or(packed, |method| method.sheets_for(packed)))
        }));
        Ok((packing, correction, advice))
    }

    fn tile(&self, shape: FieldShape, wanted: FieldSize, is_imposed: bool) -> Result<(Tiling, Advice)> {
        let sheet = self.sheet;
        let scale = self.printer.correction.scale_only();
        let may_shrink = shape.has_cells() && self.options.cell_size.is_none();
        let smallest = if may_shrink { wanted.card + TIGHTEST_CELL } else { wanted.cell };
        let sizes = (0..)
            .map(|step| FieldSize { cell: wanted.cell - CELL_STEP * f64::from(step), ..wanted })
            .take_while(|size| smallest.fits(size.cell));
        let count = |size, sheet: Sheet| Tiling::fewest_sheets(shape, size, sheet.printable().size());
        let fewest_sheets = |sheet| sizes.clone().map(|size| count(size, sheet)).min().unwrap_or(usize::MAX);
        let tiles = fewest_sheets(sheet);
        if tiles > MOST_TILES && is_imposed {
            let smaller = if shape.has_cells() { "--cell-size" } else { "`size` for the board" };
            return Err(Diagnostic::new(format!(
                "the field would take {tiles} sheets; the limit is {MOST_TILES}"
            ))
            .hint(format!("use a larger --paper or a smaller {smaller}")));
        }
        // Of the cells that take the fewest sheets, the largest that leave room for the printer's scale,
        // and then to label every edge.
        let thrifty = |sheet: Sheet| sizes.clone().filter(move |size| count(*size, sheet) <= tiles);
        let within =
            Some(sheet.narrowed_for(&scale)).filter(|it| thrifty(*it).next().is_some()).unwrap_or(sheet);
        let mut thrifty = thrifty(within);
        let roomy = thrifty.clone().find(|size| Tiling::is_roomy(shape, *size, within.printable().size()));
        let size = roomy.or(thrifty.next()).unwrap_or(wanted);
        let (correction, room) = with_most_stretch(scale, |correction| {
            let room = sheet.narrowed_for(correction).printable().size();
            (Tiling::fewest_sheets(shape, size, room) <= tiles).then_some(room)
        })
        .unwrap_or((Correction::NONE, sheet.printable().size()));
        let advice = Advice {
            warnings: Vec::from_iter(uncorrected_scale(Piece::Field, &scale, &correction)),
            hints: Vec::from_iter(margin_hint(Piece::Field, sheet, fewest_sheets)),
        };
        Ok((Tiling::new(shape, size, room, correction), advice))
    }
}

fn card_too_large(packer: Packer) -> Diagnostic {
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
    let units = packer.sheet.units;
    let hint = match largest {
        _ if largest.shorter() < super::CARD_SIDES[0] => {
            "use a larger --paper or a smaller --margin".to_owned()
        }
        Size { width, height } if width == height => {
            format!("the largest that works is --card-size {}", units.typed(width, ""))
        }
        _ => format!("the largest of this shape that works is --card-size {}", units.typed(largest, "x")),
    };
    let with_back = if packer.method == Some(HomeMethod::Fold) { ", with its back beside it," } else { "" };
    let card = units.of(packer.card);
    let paper = units.of(packer.sheet.size);
    let room =
        if packer.machine.is_some() { "between the cutter's marks on" } else { "inside the margins of" };
    Diagnostic::new(format!("a card of {card}{with_back} does not fit {room} {paper} paper")).hint(hint)
}

/// Names the largest margin, at most 3 mm smaller than now, at which `piece` takes fewer sheets.
fn margin_hint(piece: Piece, sheet: Sheet, sheets: impl Fn(Sheet) -> usize) -> Option<String> {
    let now = sheets(sheet);
    (1..=30).find_map(|tenths| {
        let smaller = |margin: f64| (margin - f64::from(tenths) / 10.0).max(SMALLEST_LIKELY_MARGIN.0.min(margin));
        let margins = <[f64; 4]>::from(sheet.margins).map(smaller);
        let fewer = Some(sheets(Sheet { margins: margins.into(), ..sheet })).filter(|fewer| *fewer < now)?;
        let flag = if margins.iter().all(|side| *side == margins[0]) { sheet.units.typed(Mm(margins[0]), "") } else { sheet.units.typed(margins.map(Mm), ",") };
        Some(format!(
            "with --margin {flag}, if your printer can do that, the sheets for the {} go from {now} to {fewer}",
            piece.name()
        ))
    })
}
