//! Shares out the paper that a board's tiles leave spare, between their glue strips and their labels.

use super::STRIP;
use crate::geometry::Mm;

/// The width of a strip that a glue stick can keep to.
const HANDY_STRIP: Mm = Mm(5.0);
/// A wider strip is of no more use.
const WIDEST_STRIP: Mm = Mm(8.0);
/// The room for the words along an edge that is cut.
const WORDS: Mm = Mm(2.9);
/// The room for the tile's name, which is along one of its edges.
const TITLE: Mm = Mm(7.0);
/// With paper to spare, labels take up to this many times their usual room.
const MOST_GROWTH: f64 = 1.6;

/// The spare paper in one direction, across or down. An `index` counts the tiles in that direction.
pub(super) struct Spare {
    /// The printable length of the page.
    page: Mm,
    /// The length of each tile, without its glue strip.
    lengths: Vec<Mm>,
    /// Whether the tiles' names take their room in this direction.
    pub has_title: bool,
}

impl Spare {
    /// The spare paper across and down, given where tiles begin and end. The title goes where there is more.
    pub fn both_ways(pages: [Mm; 2], edges: &[Vec<Mm>; 2]) -> [Self; 2] {
        let mut across = Self::new(pages[0], &edges[0]);
        let mut down = Self::new(pages[1], &edges[1]);
        down.has_title = across.least().fits(down.least());
        across.has_title = !down.has_title;
        [across, down]
    }

    fn new(page: Mm, edges: &[Mm]) -> Self {
        Self { page, lengths: edges.windows(2).map(|pair| pair[1] - pair[0]).collect(), has_title: false }
    }

    /// What the fullest page leaves for labels, if the strips are as narrow as they may be.
    fn least(&self) -> Mm {
        let taken = (0..self.lengths.len()).map(|index| self.lengths[index] + self.strip_after(index, STRIP));
        self.page - taken.fold(Mm::ZERO, Mm::max)
    }

    fn is_last(&self, index: usize) -> bool {
        index + 1 == self.lengths.len()
    }

    /// Every tile but the last has a strip of `width` after it.
    fn strip_after(&self, index: usize, width: Mm) -> Mm {
        if self.is_last(index) { Mm::ZERO } else { width }
    }

    /// Whether the title comes after the tile. It keeps to the board's outer edge, which is cut last.
    pub fn title_follows(&self, index: usize) -> bool {
        index > 0 && self.is_last(index)
    }

    /// The room that the label before a tile asks for.
    fn label_before(&self, index: usize) -> Mm {
        if self.has_title && !self.title_follows(index) { TITLE } else { WORDS }
    }

    /// The room that the label after a tile asks for. A tile that ends in a strip needs none.
    fn label_after(&self, index: usize) -> Mm {
        if self.has_title && self.title_follows(index) {
            TITLE
        } else if self.is_last(index) {
            WORDS
        } else {
            Mm::ZERO
        }
    }

    /// Whether every label and strip gets the room that it asks for.
    pub fn is_enough(&self) -> bool {
        self.lengths.iter().enumerate().all(|(index, length)| {
            let labels = self.label_before(index) + self.label_after(index);
            (*length + self.strip_after(index, HANDY_STRIP) + labels).fits(self.page)
        })
    }

    /// The width of the glue strips: as many whole millimetres as the labels leave, within their limits.
    pub fn strip(&self) -> Mm {
        let left = self.least() + STRIP - self.label_before(0) + Mm::EPSILON;
        Mm(left.0.floor()).min(WIDEST_STRIP).max(STRIP)
    }

    /// How far from the start of the printable area a tile begins.
    pub fn offset(&self, index: usize) -> Mm {
        let spare = self.page - self.lengths[index] - self.strip_after(index, self.strip());
        let before = self.label_before(index);
        let after = self.label_after(index);
        let growth = (spare / (before + after)).min(MOST_GROWTH);
        if growth >= 1.0 {
            return before * growth + (spare - (before + after) * growth) / 2.0;
        }
        // If there is no room for two legible labels, the larger one gets all of it.
        let lesser = if (WORDS * 2.0).fits(spare) { before.min(after) } else { Mm::ZERO };
        if before < after { lesser } else { spare - lesser }
    }
}
