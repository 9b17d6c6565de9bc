//! Gathers many transparent objects under a few patches.

use super::area;
use super::parts::Part;
use crate::geometry::{Mm, Rect};

/// The frame is divided into a grid of cells, and a row of it has one bit for each.
type Row = u128;
const CELLS: usize = Row::BITS as usize;
/// Patches that lie nearer together than this might share pixels.
const GAP: Mm = Mm(0.2);

/// For each part, whether it is *buried*: it is transparent, or may lie under a part that is buried.
pub fn buried(parts: &[Part<'_>], window: Rect) -> Vec<bool> {
    let cell = |at: Mm, length: Mm| ((at / length * CELLS as f64) as usize).min(CELLS - 1);
    let mut covered: [Row; CELLS] = [0; CELLS];
    let mut buried = vec![true; parts.len()];
    for (index, part) in parts.iter().enumerate().rev() {
        let Some(bounds) = part.bounds else { continue };
        let [left, right] = [bounds.x, bounds.right()].map(|x| cell(x - window.x, window.width));
        let [top, bottom] = [bounds.y, bounds.bottom()].map(|y| cell(y - window.y, window.height));
        let rows = &mut covered[top..=bottom];
        let columns = (Row::MAX << left) & (Row::MAX >> (CELLS - 1 - right));
        buried[index] = part.is_transparent || rows.iter().any(|row| row & columns != 0);
        if buried[index] {
            for row in rows {
                *row |= columns;
            }
        }
    }
    buried
}

/// Finds at most `most` boxes that lie apart from one another and together hold all of `boxes`.
pub fn clusters(boxes: impl Iterator<Item = Rect>, most: usize) -> Vec<Rect> {
    let mut clusters: Vec<Rect> = Vec::new();
    for mut next in boxes {
        while let Some(index) = cluster_to_join(&clusters, next, most) {
            next = next.union(clusters.swap_remove(index));
        }
        clusters.push(next);
    }
    clusters
}

/// The cluster that `next` touches. Failing that, if no more are allowed, the one that would grow least.
fn cluster_to_join(clusters: &[Rect], next: Rect, most: usize) -> Option<usize> {
    let touching = clusters.iter().position(|cluster| cluster.grown(GAP).overlap(next).is_some());
    if touching.is_some() || clusters.len() < most {
        return touching;
    }
    let growth = |index: &usize| area(clusters[*index].union(next)) - area(clusters[*index]);
    (0..clusters.len()).min_by(|a, b| growth(a).total_cmp(&growth(b)))
}
