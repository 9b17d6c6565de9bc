//! Plans the tray and lid that hold a whole game: its boards and books flat, and its cards on top.

use super::layout::page_of_instructions;
use super::{BoxKind, Carton, Construction, Contents, Net, PLAY};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::press::job::{BoardShape, BoardSize, Sheet};
use crate::press::plan::Tiling;
use crate::press::plan::printer::Correction;

/// More cards than this lie in several piles.
const TALLEST_PILE: Mm = Mm(40.0);
/// The walls of a shallower tray cannot be glued.
const SHALLOWEST: Mm = Mm(10.0);
/// The room round the contents, which are cut by hand and must be easy to lift out.
const FINGER_ROOM: Mm = Mm(2.5);
/// No mounting board or die is longer.
const LONGEST_NET: Mm = Mm(1200.0);
/// A lid grows to at most this many times its area, to take the shape of its artwork.
const MOST_GROWTH: f64 = 1.5;

/// Something that lies flat in the box.
#[derive(Debug, Clone, Copy)]
pub struct Flat {
    pub size: Size,
    pub thickness: Mm,
}

impl Construction {
    /// Widens or lengthens the box until its lid has this shape, unless that would leave it half empty.
    fn with_lid_shaped(self, shape: Size) -> Self {
        let least = self.nets()[1].panels[0].rect.size();
        let upright = shape.upright();
        let lid = upright.scaled(least.scale_to_fit(upright).recip());
        if lid.area() > least.area() * MOST_GROWTH {
            return self;
        }
        let grown = |side: Mm, more: Mm| side + Mm(more.0.round());
        let face = Size::new(
            grown(self.face.width, lid.width - least.width),
            grown(self.face.height, lid.height - least.height),
        );
        Self { face, ..self }
    }
}

impl Carton {
    /// `loose` is the volume of the tokens, and `front` the shape of the lid's artwork.
    pub(in crate::press::plan) fn for_game(
        cards: Contents,
        flats: &[Flat],
        loose: f64,
        front: Option<Size>,
        sheet: Sheet,
    ) -> Result<Self> {
        let piles = (cards.pile(1) / TALLEST_PILE).ceil().max(1.0) as usize;
        let columns = (piles as f64).sqrt().ceil();
        let slot = cards.card.grown(PLAY);
        let of_piles = Size::new(slot.shorter() * columns, slot.longer() * (piles as f64 / columns).ceil());
        let heap = Size::square(Mm((loose / TALLEST_PILE.0).sqrt()));
        let floor = flats
            .iter()
            .map(|flat| flat.size.upright())
            .fold(of_piles.upright().holding(heap), Size::holding);
        // The second play is for a box round the cards.
        let depth = flats.iter().map(|flat| flat.thickness).sum::<Mm>() + cards.pile(piles) + PLAY;
        let depth = (depth + Mm(loose / floor.area())).max(SHALLOWEST);
        let floor = floor.grown(FINGER_ROOM);
        let construction = Construction {
            kind: BoxKind::Game,
            face: Size::mm(floor.width.0.ceil(), floor.height.0.ceil()),
            depth: Mm(depth.0.ceil()),
            piles,
            upright: false,
        };
        let construction = front.map_or(construction, |shape| construction.with_lid_shaped(shape));
        let tray = construction.nets()[0].size;
        if !tray.longer().fits(LONGEST_NET) {
            let [tray, limit] = [sheet.units.of(tray), sheet.units.of(LONGEST_NET)];
            return Err(Diagnostic::new(format!(
                "a box for this game unfolds to {tray}, and the limit is {limit}"
            ))
            .hint("make the board smaller, or leave the box out"));
        }
        Ok(Self {
            construction,
            paper: sheet.size,
            layouts: Vec::new(),
            tilings: Vec::new(),
            count: cards.count,
            thickness: cards.thickness,
            correction: Correction::NONE,
            machine: None,
        })
    }

    /// Splits the nets into tiles for a home printer, and gives the instructions a page.
    pub(in crate::press::plan) fn tiled(self, sheet: Sheet, correction: Correction) -> Self {
        let tiling = |net: &Net| {
            let shape = BoardShape::Picture(net.size.grown(Self::BLEED));
            Tiling {
                halves: None,
                ..Tiling::new(shape, BoardSize::default(), sheet.printable().size(), correction)
            }
        };
        let layouts = vec![page_of_instructions(sheet)];
        Self { layouts, tilings: self.nets().iter().map(tiling).collect(), correction, ..self }
    }
}
