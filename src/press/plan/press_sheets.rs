//! Places cards and a booklet's spreads on a shop's large press sheets.
//!
//! A sheet is portrait, and turns over on its long edge. Everything on it lies in one centred grid, so that
//! every cut runs right across and the two sides register.

use super::arrangement::Room;
use super::planner::Planner;
use super::selection::Selection;
use super::sharing::{SetGroup, groups};
use super::{SetLayout, Slot, Wanted, spreads};
use crate::booklet::BookletSize;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Turn};
use crate::press::job::Body;

/// The room for crop marks, between the paper's edge and the bleed.
const MARGIN: Mm = Mm(7.0);
/// The margin at the head and the foot of a sheet of cards, which holds the label as well as crop marks.
const SLUG_MARGIN: Mm = Mm(12.0);
const LONGEST_SIDE: Mm = Mm(2000.0);
/// How far each leaf of a booklet pushes the leaves inside it outwards. Printers call this creep.
pub const LEAF_THICKNESS: Mm = Mm(0.1);

/// The press sheets of one set, or of several that share them.
pub struct PressCards {
    /// The indices of the sets among those of the piece.
    pub sets: Vec<usize>,
    /// The cells of a full sheet.
    pub slots: Vec<Slot>,
}

impl Planner<'_> {
    /// The part of a press sheet that cards or spreads may take, and their bleed. `None` without `--sheet`.
    fn press_room(&self, head_margin: Mm) -> Option<(Rect, Mm)> {
        let shop = self.target.shop()?;
        let bleed = shop.vendor.bleed;
        let margins =
            Insets { top: head_margin + bleed, bottom: head_margin + bleed, ..Insets::all(MARGIN + bleed) };
        Some((shop.press_sheet?.rect().inset(margins), bleed))
    }

    pub fn sets_on_press(&self, sets: &[SetLayout], copies: usize) -> Vec<PressCards> {
        if self.press_room(SLUG_MARGIN).is_none() {
            return Vec::new();
        }
        let sheets = |group: &SetGroup| {
            let capacity = Some(self.cards_on_press(group.cell).len()).filter(|capacity| *capacity > 0)?;
            Some((group.count(sets) * copies).div_ceil(capacity))
        };
        let placed =
            |SetGroup { members, cell }| PressCards { sets: members, slots: self.cards_on_press(cell) };
        groups(sets, sheets).into_iter().map(placed).collect()
    }

    fn cards_on_press(&self, card: Size) -> Vec<Slot> {
        let Some((room, bleed)) = self.press_room(SLUG_MARGIN) else { return Vec::new() };
        let grid = Room { size: room.size(), card, gap: bleed * 2.0 }.fullest_grid(Turn::None);
        Slot::centred(&grid.slots(), room.centre())
    }

    pub fn spreads_on_press(&self, page: Size) -> Vec<Slot> {
        self.press_room(MARGIN).map_or_else(Vec::new, |(room, bleed)| spreads(room, page, bleed * 2.0))
    }
}

/// One thing that a press sheet must hold.
struct Need {
    what: &'static str,
    size: Size,
    head_margin: Mm,
    fits: bool,
}

/// Refuses a press sheet that is too small. The hint names one that is large enough for every piece.
pub(super) fn refuse_unless_all_fit(
    planner: &Planner,
    selection: &Selection,
    booklet: BookletSize,
) -> Result<()> {
    let Some(shop) = planner.target.shop() else { return Ok(()) };
    let Some(sheet) = shop.press_sheet else { return Ok(()) };
    let units = planner.sheet.units;
    if !sheet.longer().fits(LONGEST_SIDE) {
        return Err(Diagnostic::new("--sheet is too large")
            .hint(format!("the largest that works is {} a side", units.of(LONGEST_SIDE))));
    }
    let needs = needs(planner, selection, booklet.page);
    let Some(Need { what, .. }) = needs.iter().find(|need| !need.fits) else { return Ok(()) };
    let step = units.pick(Mm(1.0), Mm::inches(0.125));
    let least = |side: fn(&Need) -> Mm| {
        let longest = needs.iter().map(side).fold(Mm::ZERO, Mm::max) + shop.vendor.bleed * 2.0;
        step * ((longest - Mm::EPSILON) / step).ceil()
    };
    let width = least(|need| need.size.shorter() + MARGIN * 2.0);
    let height = least(|need| need.size.longer() + need.head_margin * 2.0);
    let message = format!("a sheet of {} is too small for {what}, with its bleed and marks", units.of(sheet));
    let hint = format!("the smallest that works is --sheet {}", units.typed([width, height], "x"));
    Err(Diagnostic::new(message).hint(hint))
}

fn needs(planner: &Planner, selection: &Selection, page: Size) -> Vec<Need> {
    let mut needs = Vec::new();
    for component in planner.job.components.iter().filter(|it| selection.wanted(it) >= Wanted::Sheets) {
        match &component.body {
            Body::Cut(_) => {
                needs.extend(planner.card_sizes[planner.sets_of(component)].iter().map(|size| Need {
                    what: "one card",
                    size: size.trim,
                    head_margin: SLUG_MARGIN,
                    fits: !planner.cards_on_press(size.trim).is_empty(),
                }));
            }
            Body::Book(_) => needs.push(Need {
                what: "one spread of the booklet",
                size: Size::new(page.width * 2.0, page.height),
                head_margin: MARGIN,
                fits: !planner.spreads_on_press(page).is_empty(),
            }),
            Body::Board(_) | Body::Pages(_) | Body::Box(..) => {}
        }
    }
    needs
}
