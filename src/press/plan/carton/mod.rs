//! The box for the cards: its kind, its size, and where its nets lie on the paper.

mod net;

pub use net::{Net, beside, length};

use super::Advice;
use super::fitting::{uncorrected_scale, with_most_stretch};
use super::printer::Correction;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Turn};
use crate::press::job::{Piece, Sheet};

/// Play round a card, for the walls' own thickness and for cutting by hand.
const PLAY: Mm = Mm(1.5);
/// A pile of used cards is taller than the sum of their thicknesses.
const FLUFF: f64 = 1.04;
/// A shallower wall cannot be folded or glued by hand.
const SHALLOWEST: Mm = Mm(8.0);
/// What a lid adds to its tray, across two walls.
const LID_PLAY: Mm = Mm(1.4);
/// Round the nets' bleed, for the rulers and the label.
const SURROUND: Mm = Mm(3.0);
const BETWEEN_NETS: Mm = Mm(2.0);
const INSTRUCTIONS: Mm = Mm(64.0);
const MOST_PILES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tuck,
    /// A tray and its lid.
    TwoPiece,
}

#[derive(Debug, Clone)]
pub struct PlacedNet {
    pub net: Net,
    pub centre: Point,
    pub turn: Turn,
}

/// One printed side.
#[derive(Debug, Clone)]
pub struct Layout {
    pub nets: Vec<PlacedNet>,
    /// For the nets, their rulers and the label.
    pub room: Rect,
    pub instructions: Option<Rect>,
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

/// The nets one above another in the middle of the sheet, each turned only if it must be.
fn stack(nets: &[Net], sheet: Sheet, with_instructions: bool) -> Option<Layout> {
    let printable = sheet.printable();
    let foot = if with_instructions { INSTRUCTIONS } else { Mm::ZERO };
    let room = printable.inset(Insets { bottom: foot, ..Insets::all(Mm::ZERO) });
    let instructions = with_instructions.then(|| Rect::new(room.x, room.bottom(), room.width, foot));
    let (free, gap) = (room.grown(-SURROUND - Carton::BLEED), Carton::BLEED * 2.0 + BETWEEN_NETS);
    [Turn::None, Turn::Left].into_iter().find_map(|turn| {
        let sizes = || nets.iter().map(|net| turn.size(net.size));
        let height = sizes().map(|size| size.height + gap).sum::<Mm>() - gap;
        let mut top = free.centre().y - height / 2.0;
        let place = |(net, size): (&Net, Size)| {
            let centre = Point::new(free.centre().x, top + size.height / 2.0);
            top += size.height + gap;
            PlacedNet { net: net.clone(), centre, turn }
        };
        let fits = height.fits(free.height) && sizes().all(|size| size.width.fits(free.width));
        fits.then(|| Layout { nets: nets.iter().zip(sizes()).map(place).collect(), room, instructions })
    })
}

/// On the fewest sheets. The instructions follow the last net, or have a page of their own if `may_add_page`.
fn lay_out(nets: &[Net], sheet: Sheet, may_add_page: bool) -> Option<Vec<Layout>> {
    let together = stack(nets, sheet, !may_add_page).map(|layout| vec![layout]);
    let alone = |index: usize| stack(&nets[index..=index], sheet, !may_add_page && index + 1 == nets.len());
    let mut layouts = together.or_else(|| (0..nets.len()).map(alone).collect())?;
    if may_add_page {
        let room = sheet.printable();
        let instructions = Some(Rect { height: room.height.min(INSTRUCTIONS * 1.5), ..room });
        layouts.push(Layout { nets: Vec::new(), room, instructions });
    }
    Some(layouts)
}

impl Carton {
    /// How far the artwork runs past the cut.
    pub const BLEED: Mm = Mm(2.0);

    /// A box for `count` cards, each `thickness` thick.
    pub(super) fn plan(card: Size, count: usize, thickness: Mm, sheet: Sheet) -> Result<Self> {
        let constructions = |piles| Construction::all(card, count, thickness, piles);
        let on = |sheet: Sheet| {
            let mut attempts = (1..=MOST_PILES).flat_map(|piles| [(piles, false), (piles, true)]);
            attempts.find_map(|(piles, may_add_page)| {
                let laid_out = |construction: Construction| {
                    Some((construction, lay_out(&construction.nets(), sheet, may_add_page)?))
                };
                constructions(piles).into_iter().find_map(laid_out)
            })
        };
        if let Some((construction, layouts)) = on(sheet) {
            return Ok(Self {
                construction,
                paper: sheet.size,
                layouts,
                count,
                thickness,
                correction: Correction::NONE,
            });
        }
        let larger =
            [("a4", Size::mm(210.0, 297.0)), ("a3", Size::mm(297.0, 420.0)), ("a2", Size::mm(420.0, 594.0))];
        let hint = match larger.into_iter().find(|(_, size)| on(Sheet { size: *size, ..sheet }).is_some()) {
            Some((name, _)) => format!("it fits with --paper {name}"),
            None => "use a larger --paper, a smaller --card-size or a lower --stock-thickness".to_owned(),
        };
        let room = sheet.printable().grown(-SURROUND - Self::BLEED).size();
        let nets = (1..=MOST_PILES).flat_map(constructions).map(|construction| construction.nets()[0].size);
        let upright = nets.map(|size| Size::new(size.shorter(), size.longer()));
        let nearest = upright.max_by(|a, b| a.scale_to_fit(room).total_cmp(&b.scale_to_fit(room)));
        let needed = nearest.map_or(room, |size| Size::mm(size.width.0.ceil(), size.height.0.ceil()));
        let cards = format!("{count} cards of {card} mm, each {thickness} mm thick");
        let message =
            format!("a box for {cards}, unfolds to {needed} mm, and this paper has room for {room} mm");
        Err(Diagnostic::new(message).hint(hint))
    }

    /// What `plan` gives with room for as much of `wanted` as takes no further sheet.
    pub(super) fn corrected(
        sheet: Sheet,
        wanted: Correction,
        plan: impl Fn(Sheet) -> Result<Self>,
        advice: &mut Advice,
    ) -> Result<Self> {
        let plain = plan(sheet)?;
        let stretched = with_most_stretch(wanted, |correction| {
            plan(sheet.narrowed_for(correction))
                .ok()
                .filter(|carton| carton.layouts.len() <= plain.layouts.len())
        });
        let carton = stretched.map_or(plain, |(correction, carton)| Self { correction, ..carton });
        advice.warnings.extend(uncorrected_scale(Piece::Box, &wanted, &carton.correction));
        Ok(carton)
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
