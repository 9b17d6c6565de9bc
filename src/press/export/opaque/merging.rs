//! Gathers many see-through things under a few patches.

use super::area;
use super::parts::Part;
use crate::geometry::{Mm, Rect};

/// One bit for each cell of a row.
type Row = u128;
const CELLS: usize = Row::BITS as usize;
/// Patches nearer than this might share pixels.
const GAP: Mm = Mm(0.2);

/// For each part, whether it is see-through or may lie under something that is, however indirectly.
pub fn buried(parts: &[Part<'_>], window: Rect) -> Vec<bool> {
    let cell = |at: Mm, length: Mm| ((at / length * CELLS as f64) as usize).min(CELLS - 1);
    let mut covered: [Row; CELLS] = [0; CELLS];
    let is_buried = |part: &Part<'_>| {
        let Some(bounds) = part.bounds else { return true };
        let [left, right] = [bounds.x, bounds.right()].map(|x| cell(x - window.x, window.width));
        let [top, bottom] = [bounds.y, bounds.bottom()].map(|y| cell(y - window.y, window.height));
        let rows = &mut covered[top..=bottom];
        let columns = Row::MAX << left & Row::MAX >> (CELLS - 1 - right);
        let is_buried = part.is_see_through || rows.iter().any(|row| row & columns != 0);
        if is_buried {
            for row in rows.iter_mut() {
                *row |= columns;
            }
        }
        is_buried
    };
    let mut buried = Vec::from_iter(parts.iter().rev().map(is_buried));
    buried.reverse();
    buried
}

/// At most `most` boxes, apart from one another, that hold all of `boxes`.
pub fn clusters(boxes: impl Iterator<Item = Rect>, most: usize) -> Vec<Rect> {
    let mut clusters: Vec<Rect> = Vec::new();
    for mut next in boxes {
        loop {
            let touching = clusters.iter().position(|cluster| cluster.grown(GAP).overlap(next).is_some());
            let growth = |index: &usize| area(clusters[*index].union(next)) - area(clusters[*index]);
            let cheapest = || (0..clusters.len()).min_by(|a, b| growth(a).total_cmp(&growth(b)));
            match touching.or_else(|| (clusters.len() >= most).then(cheapest)?) {
                Some(index) => next = next.union(clusters.swap_remove(index)),
                None => break,
            }
        }
        clusters.push(next);
    }
    clusters
}
