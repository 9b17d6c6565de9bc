//! Booklet pages on sheets: two to a side, in the order that folding puts right, or one to a side.

use std::sync::Arc;

use super::Leaf;
use super::page::PageBuilder;
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Turn};
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks;
use crate::press::plan::{Flip, Slot, TurnOver};

/// For stapling along the left edge. The number of `pages` is even.
pub fn unfolded_sheets(sheet: Sheet, flip: Flip, pages: &[Arc<Frame>]) -> Vec<Leaf> {
    let upright = Slot { rect: sheet.size.rect(), turn: Turn::None };
    let side = |number: usize, slot| {
        let mut side = PageBuilder::new(sheet.size);
        side.put((pages[number - 1].clone(), PlacedKind::Page { number }), slot, None);
        side.finish()
    };
    let overleaf = TurnOver::of_sheet(sheet.size, flip).behind(upright);
    let leaf = |number| Leaf { front: side(number, upright), back: Some(side(number + 1, overleaf)) };
    (1..pages.len()).step_by(2).map(leaf).collect()
}

/// The outermost sheet first. The number of `pages` is a multiple of four.
pub fn booklet_sheets(design: &Design, sheet: Sheet, flip: Flip, pages: &[Arc<Frame>]) -> Vec<Leaf> {
    let (paper, page) = (sheet.size, pages[0].size.swapped());
    let spread = Rect::around(paper.rect().centre(), Size::new(page.width, page.height * 2.0));
    // Turned a quarter clockwise, the left page lies above the right.
    let left = Slot { rect: Rect::at(spread.top_left(), page), turn: Turn::Right };
    let right = Slot { rect: Rect { y: spread.centre().y, ..left.rect }, ..left };
    let turn_over = TurnOver::of_sheet(paper, flip);
    let printable = sheet.printable();

    let side = |placed: [(usize, Slot); 2]| {
        let mut side = PageBuilder::new(paper);
        for (number, slot) in placed {
            side.put((pages[number - 1].clone(), PlacedKind::Page { number }), slot, None);
        }
        side
    };
    let sheets = pages.len() / 4;
    let leaf = |index: usize| {
        let (early, late) = (2 * index + 1, pages.len() - 2 * index);
        let mut front = side([(late, left), (early, right)]);
        let mut back = side([(early + 1, turn_over.behind(right)), (late - 1, turn_over.behind(left))]);
        marks::spine_ticks(design, &mut front.frame, spread, printable);
        marks::trim_lines(design, &mut front.frame, spread, printable);
        if index == 0 {
            marks::staples(design, &mut front.frame, spread);
        }
        if index + 1 == sheets {
            marks::staples(design, &mut back.frame, spread);
        }
        Leaf { front: front.finish(), back: Some(back.finish()) }
    };
    (0..sheets).map(leaf).collect()
}
