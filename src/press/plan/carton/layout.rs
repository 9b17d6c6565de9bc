//! Lays the nets of a box, and the instructions for it, out on sheets of paper.

use super::{Carton, Net};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::Sheet;

/// The room round the nets' bleed for the rulers and the label.
pub(super) const SURROUND: Mm = Mm(3.0);
const BETWEEN_NETS: Mm = Mm(2.0);
/// The height of the instructions when they share a page with a net.
const INSTRUCTIONS: Mm = Mm(64.0);

#[derive(Debug, Clone)]
pub struct PlacedNet {
    pub net: Net,
    pub centre: Point,
    pub turn: Turn,
}

/// What lies on one page.
#[derive(Debug, Clone)]
pub struct NetPage {
    pub nets: Vec<PlacedNet>,
    /// The area for the nets, their rulers and the label.
    pub room: Rect,
    pub instructions: Option<Rect>,
}

impl PlacedNet {
    pub fn bounds(&self) -> Rect {
        Rect::around(self.centre, self.turn.size(self.net.size))
    }

    pub fn placing(&self) -> Transform {
        self.turn.placing(self.net.size, self.centre)
    }
}

/// Stacks the nets in the middle of the sheet, turned only if they must be. Returns `None` if they do not
/// fit.
fn stack(nets: &[Net], sheet: Sheet, with_instructions: bool) -> Option<NetPage> {
    let printable = sheet.printable();
    let foot = if with_instructions { INSTRUCTIONS } else { Mm::ZERO };
    let room = printable.inset(Insets { bottom: foot, ..Insets::all(Mm::ZERO) });
    let instructions = with_instructions.then(|| Rect::new(room.x, room.bottom(), room.width, foot));
    let free = room.grown(-SURROUND - Carton::BLEED);
    let gap = Carton::BLEED * 2.0 + BETWEEN_NETS;
    for turn in [Turn::None, Turn::Left] {
        let sizes: Vec<Size> = nets.iter().map(|net| turn.size(net.size)).collect();
        let height = sizes.iter().map(|size| size.height + gap).sum::<Mm>() - gap;
        if !height.fits(free.height) || sizes.iter().any(|size| !size.width.fits(free.width)) {
            continue;
        }
        let mut top = free.centre().y - height / 2.0;
        let mut placed = Vec::new();
        for (net, size) in nets.iter().zip(sizes) {
            let centre = Point::new(free.centre().x, top + size.height / 2.0);
            placed.push(PlacedNet { net: net.clone(), centre, turn });
            top += size.height + gap;
        }
        return Some(NetPage { nets: placed, room, instructions });
    }
    None
}

/// Lays out the nets of one box, on one sheet if they fit and otherwise on one each. The instructions have a
/// page of their own if `instructions_apart`, and otherwise go below the last net.
pub(super) fn lay_out(nets: &[Net], sheet: Sheet, instructions_apart: bool) -> Option<Vec<NetPage>> {
    let together = stack(nets, sheet, !instructions_apart).map(|layout| vec![layout]);
    let alone =
        |index: usize| stack(&nets[index..=index], sheet, !instructions_apart && index + 1 == nets.len());
    let mut layouts = together.or_else(|| (0..nets.len()).map(alone).collect())?;
    if instructions_apart {
        layouts.push(page_of_instructions(sheet));
    }
    Some(layouts)
}

pub(super) fn page_of_instructions(sheet: Sheet) -> NetPage {
    let room = sheet.printable();
    let height = (room.height - SURROUND).min(INSTRUCTIONS * 1.5);
    NetPage { nets: Vec::new(), room, instructions: Some(Rect { height, ..room }) }
}

/// Lays out the nets of several boxes, with as many on a sheet as fit. The instructions are printed once:
/// below the last nets if `may_share_page` and there is room, or else on a page of their own.
pub(super) fn lay_out_copies(
    nets: &[Net],
    copies: usize,
    sheet: Sheet,
    may_share_page: bool,
) -> Option<Vec<NetPage>> {
    let all: Vec<Net> = (0..copies).flat_map(|_| nets).cloned().collect();
    let mut layouts = Vec::new();
    let mut rest = &all[..];
    loop {
        let fitting = (1..=rest.len()).map_while(|count| stack(&rest[..count], sheet, false)).last()?;
        if fitting.nets.len() == rest.len() {
            match stack(rest, sheet, true) {
                Some(shared) if may_share_page => layouts.push(shared),
                _ => layouts.extend(lay_out(rest, sheet, true)?),
            }
            return Some(layouts);
        }
        rest = &rest[fitting.nets.len()..];
        layouts.push(fitting);
    }
}
