//! Booklet pages, two to a side, in the order that folding and stapling puts right.

use super::Leaf;
use super::sheet::Side;
use crate::art::{Artwork, Page, marks};
use crate::geometry::{Rect, Size, Turn};
use crate::plan::{Content, Settings, Slot, TurnOver};

/// The outermost sheet first. The number of `pages` is a multiple of four.
pub fn booklet_sheets(art: &Artwork, settings: &Settings, pages: &[Page]) -> Vec<Leaf> {
    let (paper, page) = (settings.paper, settings.booklet.page.swapped());
    let spread = Rect::around(paper.rect().centre(), Size::new(page.width, page.height * 2.0));
    // Turned a quarter clockwise, the left page lies above the right.
    let left = Slot { rect: Rect::at(spread.top_left(), page), turn: Turn::Right };
    let right = Slot { rect: Rect { y: spread.centre().y, ..left.rect }, ..left };
    let turn_over = TurnOver::of_sheet(paper, settings.flip);
    let printable = settings.sheet().printable();

    let side = |placed: [(usize, Slot); 2]| {
        let mut side = Side::new(paper);
        for (number, slot) in placed {
            side.put(pages[number - 1].frame.clone(), slot, None, Content::Page { number });
        }
        side
    };
    let sheets = pages.len() / 4;
    let leaf = |index: usize| {
        let (early, late) = (2 * index + 1, pages.len() - 2 * index);
        let mut front = side([(late, left), (early, right)]);
        let mut back = side([(early + 1, turn_over.behind(right)), (late - 1, turn_over.behind(left))]);
        marks::spine_ticks(art, &mut front.frame, spread, printable);
        marks::trim_lines(art, &mut front.frame, spread, printable);
        if index == 0 {
            marks::staples(art, &mut front.frame, spread);
        }
        if index + 1 == sheets {
            marks::staples(art, &mut back.frame, spread);
        }
        Leaf { front: front.finish(), back: Some(back.finish()) }
    };
    (0..sheets).map(leaf).collect()
}
