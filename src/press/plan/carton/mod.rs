//! The box for the cards: its kind, its size, and where its nets lie on the paper.

mod layout;
mod net;

pub use layout::Layout;
use layout::{SURROUND, lay_out, lay_out_copies};
pub use net::{Net, beside, length};

use super::Machine;
use super::fitting::with_most_stretch;
use super::printer::Correction;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Units};
use crate::press::job::Sheet;
use crate::press::job::paper::parse_paper;

/// Play round a card, for the walls' own thickness and for cutting by hand.
const PLAY: Mm = Mm(1.5);
/// A pile of used cards is taller than the sum of their thicknesses.
const FLUFF: f64 = 1.04;
/// A shallower wall cannot be folded or glued by hand.
const SHALLOWEST: Mm = Mm(8.0);
/// What a lid adds to its tray, across two walls.
const LID_PLAY: Mm = Mm(1.4);
const MOST_PILES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tuck,
    /// A tray and its lid.
    TwoPiece,
}

/// What a box holds.
#[derive(Debug, Clone, Copy)]
pub struct Contents {
    pub card: Size,
    pub count: usize,
    /// Of one card.
    pub thickness: Mm,
}

#[derive(Debug, Clone)]
pub struct Carton {
    construction: Construction,
    pub paper: Size,
    pub layouts: Vec<Layout>,
    /// How many cards it holds.
    pub count: usize,
    /// Of one card.
    pub thickness: Mm,
    /// As much of the printer's correction as its sheets have room for.
    pub correction: Correction,
    pub machine: Option<Machine>,
}

#[derive(Debug, Clone, Copy)]
struct Construction {
    kind: Kind,
    /// The inside of the front, or of the tray's floor.
    face: Size,
    depth: Mm,
    piles: usize,
    /// Whether the cards stand on their edges, as in a card index.
    upright: bool,
}

impl Construction {
    /// The boxes that hold the cards in so many piles, the best first.
    fn all(card: Size, count: usize, thickness: Mm, piles: usize) -> Vec<Self> {
        let slot = Size::new(card.width + PLAY, card.height + PLAY);
        let stack = (thickness * count.div_ceil(piles) as f64 * FLUFF + PLAY).max(SHALLOWEST);
        let two_piece = |face, depth, upright| Self { kind: Kind::TwoPiece, face, depth, piles, upright };
        let tuck = Self { kind: Kind::Tuck, ..two_piece(slot, stack, false) };
        let abreast = if piles == 1 { slot } else { Size::new(slot.shorter() * piles as f64, slot.longer()) };
        if stack > slot.shorter() {
            // A tuck box deeper than it is wide gapes, and a deep tray traps its cards.
            let row = slot.longer() * piles as f64;
            vec![two_piece(Size::new(stack.max(row), stack.min(row)), slot.shorter(), true)]
        } else if piles == 1 {
            vec![tuck, two_piece(abreast, stack, false)]
        } else {
            vec![two_piece(abreast, stack, false)]
        }
    }

    fn lid_wall(self) -> Mm {
        (self.depth * 0.6).max(SHALLOWEST)
    }

    fn nets(self) -> Vec<Net> {
        let lid = self.face.rect().grown(LID_PLAY / 2.0).size();
        match self.kind {
            Kind::Tuck => vec![Net::tuck(self.face, self.depth)],
            Kind::TwoPiece => vec![Net::tray(self.face, self.depth), Net::lid(lid, self.lid_wall())],
        }
    }
}

/// `sheet`, or with a machine the same with margins that leave one of its areas.
fn rooms(sheet: Sheet, machine: Option<Machine>) -> Vec<Sheet> {
    let leaving =
        |Rect { x, y, .. }: Rect| Sheet { margins: Insets { top: y, right: x, bottom: y, left: x }, ..sheet };
    machine.map_or(vec![sheet], |machine| machine.areas().into_iter().map(leaving).collect())
}

impl Carton {
    /// How far the artwork runs past the cut.
    pub const BLEED: Mm = Mm(2.0);

    pub(super) fn plan(
        contents: Contents,
        copies: usize,
        sheet: Sheet,
        machine: Option<Machine>,
    ) -> Result<Self> {
        let Contents { card, count, thickness } = contents;
        let constructions = |piles| Construction::all(card, count, thickness, piles);
        let within = |sheet: Sheet, machine: Option<Machine>| {
            // A machine's cuts are centred on the page, so the instructions cannot share it.
            let attempts = (1..=MOST_PILES).flat_map(|piles| [(piles, false), (piles, true)]);
            attempts.filter(|(_, may_add_page)| *may_add_page || machine.is_none()).find_map(
                |(piles, may_add_page)| {
                    let laid_out = |construction: Construction| {
                        let nets = construction.nets();
                        let layouts = lay_out(&nets, sheet, may_add_page)?;
                        Some((
                            construction,
                            if copies == 1 {
                                layouts
                            } else {
                                lay_out_copies(&nets, copies, sheet, machine.is_none())?
                            },
                        ))
                    };
                    constructions(piles).into_iter().find_map(laid_out)
                },
            )
        };
        let on = |sheet: Sheet, machine: Option<Machine>| {
            rooms(sheet, machine).into_iter().find_map(|room| within(room, machine))
        };
        if let Some((construction, layouts)) = on(sheet, machine) {
            return Ok(Self {
                construction,
                paper: sheet.size,
                layouts,
                count,
                thickness,
                correction: Correction::NONE,
                machine,
            });
        }
        let larger = sheet.units.pick(["a4", "a3", "a2"], ["letter", "tabloid", "18x24in"]);
        let takes_it = |name: &&str| {
            let larger = parse_paper(name).map(|size| Sheet { size, ..sheet });
            larger.is_ok_and(|sheet| on(sheet, machine.map(|it| Machine::new(it.cutter, sheet))).is_some())
        };
        let hint = match larger.into_iter().find(takes_it) {
            Some(name) => format!("it fits with --paper {name}"),
            None => "use a larger --paper, a smaller --card-size or a lower --stock-thickness".to_owned(),
        };
        let room = rooms(sheet, machine)[0].printable().grown(-SURROUND - Self::BLEED).size();
        let nets = (1..=MOST_PILES).flat_map(constructions).map(|construction| construction.nets()[0].size);
        let upright = nets.map(|size| Size::new(size.shorter(), size.longer()));
        let nearest = upright.max_by(|a, b| a.scale_to_fit(room).total_cmp(&b.scale_to_fit(room)));
        let needed = nearest.map_or(room, |size| Size::mm(size.width.0.ceil(), size.height.0.ceil()));
        let [card, needed, room] = [card, needed, room].map(|size| sheet.units.of(size));
        let cards = format!("{count} cards of {card}, each {} thick", sheet.units.of(thickness));
        let message = format!("a box for {cards}, unfolds to {needed}, and this paper has room for {room}");
        Err(Diagnostic::new(message).hint(hint))
    }

    /// A die takes board of any size, but a box that fits the largest common sheet is the cheaper.
    pub(super) fn for_shop(contents: Contents, units: Units) -> Result<Self> {
        let on = |size| Self::plan(contents, 1, Sheet { size, margins: Insets::default(), units }, None);
        on(Size::mm(707.0, 1000.0)).or_else(|_| on(Size::square(Mm(2000.0)))).map_err(|refusal| {
            refusal.hint("use a smaller --card-size or a lower --stock-thickness, or leave the box out")
        })
    }

    pub fn nets(&self) -> Vec<Net> {
        self.construction.nets()
    }

    /// What `plan` gives with room for as much of `wanted` as takes no further sheet.
    pub(super) fn corrected(
        sheet: Sheet,
        wanted: Correction,
        plan: impl Fn(Sheet) -> Result<Self>,
    ) -> Result<Self> {
        let plain = plan(sheet)?;
        let stretched = with_most_stretch(wanted, |correction| {
            plan(sheet.narrowed_for(correction))
                .ok()
                .filter(|carton| carton.layouts.len() <= plain.layouts.len())
        });
        Ok(stretched.map_or(plain, |(correction, carton)| Self { correction, ..carton }))
    }

    pub fn kind(&self) -> Kind {
        self.construction.kind
    }

    /// Width, height and depth.
    pub fn inner(&self) -> [Mm; 3] {
        [self.construction.face.width, self.construction.face.height, self.construction.depth]
    }

    /// How many piles, or rows, lie side by side.
    pub fn piles(&self) -> usize {
        self.construction.piles
    }

    pub fn cards_stand_upright(&self) -> bool {
        self.construction.upright
    }

    /// How far the lid, or the whole of a tuck box, reaches back from its front.
    pub fn cover_depth(&self) -> Mm {
        if self.kind() == Kind::Tuck { self.construction.depth } else { self.construction.lid_wall() }
    }
}
