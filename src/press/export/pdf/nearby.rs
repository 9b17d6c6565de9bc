//! Finds the few boxes that lie near a place among the many on a large page, by sorting them into a grid.

use rustc_hash::FxHashMap;

use crate::geometry::{Mm, Rect};

const SQUARE: Mm = Mm(20.0);
/// The squares along the largest page that a PDF can have. Anything beyond is put in the last square.
const MOST_ACROSS: f64 = 254.0;
/// A box over more squares than this is taken to be near everything.
const MOST_SQUARES: usize = 64;

/// An index of boxes, which are numbered from 0 in the order in which they are pushed.
#[derive(Default)]
pub struct Nearby {
    by_square: FxHashMap<(u8, u8), Vec<usize>>,
    large: Vec<usize>,
    count: usize,
}

fn squares(area: Rect) -> impl Iterator<Item = (u8, u8)> + Clone {
    let [left, top, right, bottom] = [area.x, area.y, area.right(), area.bottom()]
        .map(|edge| (edge / SQUARE).clamp(0.0, MOST_ACROSS) as u8);
    (left..=right).flat_map(move |column| (top..=bottom).map(move |row| (column, row)))
}

impl Nearby {
    pub fn push(&mut self, bounds: Rect) {
        if squares(bounds).nth(MOST_SQUARES).is_some() {
            self.large.push(self.count);
        } else {
            for square in squares(bounds) {
                self.by_square.entry(square).or_default().push(self.count);
            }
        }
        self.count += 1;
    }

    /// The numbers, in order, of all the boxes that overlap `area` and of some that only lie near it.
    pub fn to(&self, area: Rect) -> Vec<usize> {
        let lists = squares(area).filter_map(|square| self.by_square.get(&square)).chain([&self.large]);
        let mut found = Vec::from_iter(lists.flatten().copied());
        found.sort();
        found.dedup();
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_overlap_are_found_and_few_others() {
        let cell = |index: usize| {
            Rect::mm((index % 60) as f64 * 27.0 - 50.0, (index / 60) as f64 * 27.0, 30.0, 30.0)
        };
        let boxes = Vec::from_iter((0..1800).map(cell).chain([Rect::mm(-9.0, -9.0, 9000.0, 9000.0)]));
        let mut nearby = Nearby::default();
        for bounds in &boxes {
            nearby.push(*bounds);
        }
        for area in (0..1800).step_by(7).map(cell) {
            let found = nearby.to(area);
            let mut overlapping = (0..boxes.len()).filter(|index| boxes[*index].overlap(area).is_some());
            assert!(overlapping.all(|index| found.contains(&index)) && found.len() <= 26, "{found:?}");
        }
    }
}
