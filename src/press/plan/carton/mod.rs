//! Plans a box: its kind, its size, and where its nets lie on the paper. A *net* is a part of
//! a box, unfolded flat.

mod game;
mod layout;
mod net;

pub use game::Flat;
pub use layout::NetPage;
use layout::{SURROUND, lay_out, lay_out_copies};
pub use net::{Net, beside, length};

use super::printer::Correction;
use super::{Machine, Tiling};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Units};
use crate::press::job::Sheet;
use crate::press::job::paper::parse_paper;

/// Play round a card, for the walls' own thickness and for cutting by hand.
const PLAY: Mm = Mm(1.5);
/// A pile of used cards is taller than the sum of their thicknesses.
const PILE_FACTOR: f64 = 1.04;
/// A shallower wall cannot be folded or glued by hand.
const SHALLOWEST: Mm = Mm(8.0);
/// How much wider and longer than its tray a lid is.
const LID_PLAY: Mm = Mm(1.4);
const MOST_PILES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoxKind {
    Tuck,
    /// A tray and its lid.
    TwoPiece,
    /// A tray and its lid for a whole game. They are too large for a sheet, and are made of board.
    Game,
}

/// The cards that a box holds.
#[derive(Debug, Clone, Copy)]
pub struct Contents {
    pub card: Size,
    pub count: usize,
    /// The thickness of one card.
    pub thickness: Mm,
}

#[derive(Debug, Clone)]
pub struct Carton {
    construction: Construction,
    pub paper: Size,
    /// The pages with whole nets or instructions.
    pub layouts: Vec<NetPage>,
    /// The tiles of each net with its bleed, if the nets are printed in parts.
    pub tilings: Vec<Tiling>,
    /// How many cards the box holds.
    pub count: usize,
    /// The thickness of one card.
    pub thickness: Mm,
    /// The printer's correction of scale, which the sheets leave room for.
    pub correction: Correction,
    pub machine: Option<Machine>,
}

#[derive(Debug, Clone, Copy)]
struct Construction {
    kind: BoxKind,
    /// The inside of the front, or of the tray's floor.
    face: Size,
    depth: Mm,
    piles: usize,
    /// Whether the cards stand on their edges, as in a card index.
    upright: bool,
}

impl Contents {
    /// The height that the tallest of so many piles needs.
    fn pile(self, piles: usize) -> Mm {
        self.thickness * self.count.div_ceil(piles) as f64 * PILE_FACTOR + PLAY
    }
}

impl Construction {
    /// The boxes that hold the cards in this number of piles, with the best first.
    fn all(contents: Contents, piles: usize) -> Vec<Self> {
        let slot = contents.card.grown(PLAY / 2.0);
        let stack = contents.pile(piles).max(SHALLOWEST);
        let two_piece = |face, depth, upright| Self { kind: BoxKind::TwoPiece, face, depth, piles, upright };
        let tuck = Self { kind: BoxKind::Tuck, ..two_piece(slot, stack, false) };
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
        if self.kind == BoxKind::Tuck {
            return vec![Net::tuck(self.face, self.depth)];
        }
        // A net has the sizes of the outside. Inside each wall there may be a glue flap, as thick again.
        let stock = if self.kind == BoxKind::Game { Carton::BOARD } else { Mm::ZERO };
        let tray = self.face.grown(stock * 2.0);
        let lid = tray.grown(stock * 2.0 + LID_PLAY / 2.0);
        vec![Net::tray(tray, self.depth + stock), Net::lid(lid, self.lid_wall() + stock)]
    }
}

/// The sheets to try. A machine has one for each area that it can cut, with margins round that area.
fn rooms(sheet: Sheet, machine: Option<Machine>) -> Vec<Sheet> {
    let leaving =
        |Rect { x, y, .. }: Rect| Sheet { margins: Insets { top: y, right: x, bottom: y, left: x }, ..sheet };
    machine.map_or(vec![sheet], |machine| machine.areas().into_iter().map(leaving).collect())
}

/// The error for a box that does not fit the paper. Its hint names a larger paper that works, if one does.
fn too_large(contents: Contents, copies: usize, sheet: Sheet, machine: Option<Machine>) -> Diagnostic {
    let units = sheet.units;
    let fits_on = |name: &&str| {
        let Ok(size) = parse_paper(name) else { return false };
        let larger = Sheet { size, ..sheet };
        let machine = machine.map(|machine| Machine::new(machine.cutter, larger));
        Carton::first_that_fits(contents, copies, larger, machine).is_some()
    };
    let papers = units.pick(["a4", "a3", "a2"], ["letter", "tabloid", "18x24in"]);
    let hint = match papers.into_iter().find(fits_on) {
        Some(name) => format!("it fits with --paper {name}"),
        None => "use a larger --paper, a smaller --card-size or a lower --stock-thickness".to_owned(),
    };

    // The message gives the size of the net that comes nearest to fitting.
    let room = rooms(sheet, machine)[0].printable().grown(-SURROUND - Carton::BLEED).size();
    let constructions = (1..=MOST_PILES).flat_map(|piles| Construction::all(contents, piles));
    let nets = constructions.map(|construction| construction.nets()[0].size);
    let upright = nets.map(|size| Size::new(size.shorter(), size.longer()));
    let nearest = upright.max_by(|a, b| a.scale_to_fit(room).total_cmp(&b.scale_to_fit(room)));
    let needed = units.of(nearest.map_or(room, |size| Size::mm(size.width.0.ceil(), size.height.0.ceil())));
    let room = units.of(room);
    let Contents { card, count, thickness } = contents;
    let cards = format!("{count} cards of {}, each {} thick", units.of(card), units.of(thickness));
    let message = format!("a box for {cards}, unfolds to {needed}, and this paper has room for {room}");
    Diagnostic::new(message).hint(hint)
}

impl Carton {
    /// How far the artwork runs past the cut.
    pub const BLEED: Mm = Mm(2.0);
    /// The thickness of the board that a game's box is made of.
    pub const BOARD: Mm = Mm(1.0);

    pub(super) fn plan(
        contents: Contents,
        copies: usize,
        sheet: Sheet,
        machine: Option<Machine>,
    ) -> Result<Self> {
        Self::first_that_fits(contents, copies, sheet, machine)
            .ok_or_else(|| too_large(contents, copies, sheet, machine))
    }

    /// Prefers fewer piles, and then instructions that share a page with a net.
    fn first_that_fits(
        contents: Contents,
        copies: usize,
        sheet: Sheet,
        machine: Option<Machine>,
    ) -> Option<Self> {
        // A machine's cuts are centred on the page, so the instructions cannot share it.
        let may_share_page = machine.is_none();
        let choices: &[bool] = if may_share_page { &[false, true] } else { &[true] };
        for room in rooms(sheet, machine) {
            for piles in 1..=MOST_PILES {
                for &instructions_apart in choices {
                    for construction in Construction::all(contents, piles) {
                        let nets = construction.nets();
                        let mut layouts = lay_out(&nets, room, instructions_apart);
                        if layouts.is_some() && copies != 1 {
                            layouts = lay_out_copies(&nets, copies, room, may_share_page);
                        }
                        let Some(layouts) = layouts else { continue };
                        return Some(Self {
                            construction,
                            paper: sheet.size,
                            layouts,
                            tilings: Vec::new(),
                            count: contents.count,
                            thickness: contents.thickness,
                            correction: Correction::NONE,
                            machine,
                        });
                    }
                }
            }
        }
        None
    }

    /// Plans a box for a shop to die-cut. A die can have any size, but a box that fits the largest common
    /// sheet is cheaper, so that sheet is tried first.
    pub(super) fn for_shop(contents: Contents, units: Units) -> Result<Self> {
        let on = |size| Self::plan(contents, 1, Sheet { size, margins: Insets::default(), units }, None);
        on(Size::mm(707.0, 1000.0)).or_else(|_| on(Size::square(Mm(2000.0)))).map_err(|refusal| {
            refusal.hint("use a smaller --card-size or a lower --stock-thickness, or leave the box out")
        })
    }

    pub fn nets(&self) -> Vec<Net> {
        self.construction.nets()
    }

    pub(super) fn corrected(self, correction: Correction) -> Self {
        Self { correction, ..self }
    }

    pub fn kind(&self) -> BoxKind {
        self.construction.kind
    }

    /// The inner width, height and depth.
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
        if self.kind() == BoxKind::Tuck { self.construction.depth } else { self.construction.lid_wall() }
    }
}
