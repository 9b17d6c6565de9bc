//! Where the nets of a box lie on the paper.

use super::{Carton, Net};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::Sheet;

/// Round the nets' bleed, for the rulers and the label.
pub(super) const SURROUND: Mm = Mm(3.0);
const BETWEEN_NETS: Mm = Mm(2.0);
const INSTRUCTIONS: Mm = Mm(64.0);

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

impl PlacedNet {
    pub fn bounds(&self) -> Rect {
        Rect::around(self.centre, self.turn.size(self.net.size))
    }

    pub fn placing(&self) -> Transform {
        self.turn.placing(self.net.size, self.centre)
    }
}

/// The nets one above another in the middle of the sheet, each turned only if it must be.
fn stack(nets: &[Net], sheet: Sheet, with_instructions: bool) -> Option<Layout> {
    let printable = sheet.printable();
    let foot = if with_instructions { INSTRUCTIONS } else { Mm::ZERO };
    let room = printable.inset(Insets { bottom: foot, ..Insets::all(Mm::ZERO) });
    let instructions = with_instructions.then(|| Rect::new(room.x, room.bottom(), room.width, foot));
    let free = room.grown(-SURROUND - Carton::BLEED);
    let gap = Carton::BLEED * 2.0 + BETWEEN_NETS;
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
pub(super) fn lay_out(nets: &[Net], sheet: Sheet, may_add_page: bool) -> Option<Vec<Layout>> {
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

/// The nets of several boxes, as many to a sheet as fit, and the instructions once. Each net fits alone.
pub(super) fn lay_out_copies(
    nets: &[Net],
    copies: usize,
    sheet: Sheet,
    may_share_page: bool,
) -> Option<Vec<Layout>> {
    let all: Vec<Net> = (0..copies).flat_map(|_| nets).cloned().collect();
    let mut layouts = Vec::new();
    let mut rest = &all[..];
    loop {
        let fitting = (1..=rest.len()).map_while(|count| stack(&rest[..count], sheet, false)).last()?;
        if fitting.nets.len() == rest.len() {
            let shared = stack(rest, sheet, true).filter(|_| may_share_page).map(|layout| vec![layout]);
            layouts.extend(shared.or_else(|| lay_out(rest, sheet, true))?);
            return Some(layouts);
        }
        rest = &rest[fitting.nets.len()..];
        layouts.push(fitting);
    }
}
