//! How the paper that tiles leave is shared between their glue strips and their labels.

use super::STRIP;
use crate::geometry::Mm;

/// A strip that a glue stick can keep to, and the widest that is of any use.
const HANDY_STRIP: Mm = Mm(5.0);
const WIDEST_STRIP: Mm = Mm(8.0);
/// The depth of the words along an edge that is cut, and of those along the edge that bears the tile's name.
const WORDS: Mm = Mm(2.9);
const TITLE: Mm = Mm(7.0);
/// With paper to spare, labels take up to this many times as much.
const MOST_GROWTH: f64 = 1.6;

/// The tiles of one direction, and the printable length that each lies in.
pub(super) struct Spare {
    page: Mm,
    lengths: Vec<Mm>,
    pub bears_title: bool,
}

impl Spare {
    /// Across and down, from where tiles begin and end. The title goes where there is more room.
    pub fn both_ways(pages: [Mm; 2], edges: &[Vec<Mm>; 2]) -> [Self; 2] {
        let mut both = [0, 1].map(|axis| Self {
            page: pages[axis],
            lengths: edges[axis].windows(2).map(|pair| pair[1] - pair[0]).collect(),
            bears_title: false,
        });
        both[usize::from(both[0].least().fits(both[1].least()))].bears_title = true;
        both
    }

    /// What the fullest page leaves for labels beside the narrowest strip.
    fn least(&self) -> Mm {
        let taken =
            |(index, length): (usize, &Mm)| *length + if self.is_last(index) { Mm::ZERO } else { STRIP };
        self.page - self.lengths.iter().enumerate().map(taken).fold(Mm::ZERO, Mm::max)
    }

    fn is_last(&self, index: usize) -> bool {
        index + 1 == self.lengths.len()
    }

    /// Whether the title follows the tile. It keeps to the field's outer edge, which is cut last.
    pub fn title_follows(&self, index: usize) -> bool {
        index > 0 && self.is_last(index)
    }

    /// What the labels before and after a tile ask for.
    fn labels(&self, index: usize) -> [Mm; 2] {
        let title = if self.bears_title { TITLE } else { WORDS };
        if self.title_follows(index) {
            [WORDS, title]
        } else {
            [title, if self.is_last(index) { WORDS } else { Mm::ZERO }]
        }
    }

    /// Whether every label and strip gets what it asks for.
    pub fn is_enough(&self) -> bool {
        self.lengths.iter().enumerate().all(|(index, length)| {
            let strip = if self.is_last(index) { Mm::ZERO } else { HANDY_STRIP };
            (*length + strip + self.labels(index).into_iter().sum()).fits(self.page)
        })
    }

    pub fn strip(&self) -> Mm {
        let left = self.least() + STRIP - self.labels(0)[0] + Mm::EPSILON;
        Mm(left.0.floor()).min(WIDEST_STRIP).max(STRIP)
    }

    /// The paper before a tile.
    pub fn lead(&self, index: usize) -> Mm {
        let strip = if self.is_last(index) { Mm::ZERO } else { self.strip() };
        let spare = self.page - self.lengths[index] - strip;
        let [before, after] = self.labels(index);
        let growth = (spare / (before + after)).min(MOST_GROWTH);
        if growth >= 1.0 {
            return before * growth + (spare - (before + after) * growth) / 2.0;
        }
        // One legible label is worth more than two that are not.
        let lesser = if (WORDS * 2.0).fits(spare) { before.min(after) } else { Mm::ZERO };
        if before < after { lesser } else { spare - lesser }
    }
}
