//! Figures with their captions. They shrink a little where that helps to fill a page.

use super::{Column, Flow, Row};
use crate::art::booklet::manuscript::Figure;
use crate::art::{Artwork, figures};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::text::{Align, Setting};

const GUTTER: Mm = Mm(5.0);
const CAPTION_GAP: Mm = Mm(1.8);
/// A lone figure with no more of the width than this has its caption beside it.
const WIDEST_BESIDE_CAPTION: f64 = 0.72;
/// The most of a page's height that a figure takes.
const TALLEST: f64 = 0.5;
/// A figure shrinks to no less than this share of its height, and never until it is hard to read.
const LEAST_SCALE: f64 = 0.6;

/// Figures side by side.
pub struct Strip {
    cells: Vec<Cell>,
    /// Of the tallest drawing, before any shrinking.
    drawings: Mm,
    /// How low the drawings may get.
    least: Mm,
    caption_beside: bool,
}

struct Cell {
    name: String,
    left: Mm,
    width: Mm,
    drawing: Frame,
    caption: Row,
}

impl Flow<'_> {
    pub(super) fn figures(&mut self, figures: &[Figure], column: Column) -> Result<Row> {
        let look = self.look;
        let is_alone = figures.len() == 1;
        let smallest = |figure: &Figure| figures::smallest(look.art, &figure.name).unwrap_or_default();
        let needed: Mm = figures.iter().map(|figure| smallest(figure).width).sum();
        let shares: Vec<f64> =
            figures.iter().map(|figure| figure.share.unwrap_or(smallest(figure).width / needed)).collect();
        let caption_beside = is_alone && shares[0] <= WIDEST_BESIDE_CAPTION && !figures[0].caption.is_empty();
        let whole = if is_alone { 1.0 } else { shares.iter().sum() };
        let room = column.width - GUTTER * (figures.len() - 1) as f64;
        let mut left = column.left;
        let mut cells = Vec::new();
        for (figure, share) in figures.iter().zip(shares) {
            let width = room * (share / whole);
            let drawing =
                figures::draw(look.art, &figure.name, Size::new(width, look.text_area.height * TALLEST));
            let drawing =
                drawing.ok_or_else(|| Diagnostic::new(format!("`{}` cannot be drawn here", figure.name)))?;
            let under = match (caption_beside, is_alone) {
                (true, _) => column.inset(drawing.size.width + GUTTER, Mm::ZERO),
                (false, true) => column,
                (false, false) => Column { left, width, ..column },
            };
            let width = if caption_beside { drawing.size.width } else { under.width };
            let setting = Setting { justified: false, hyphenation: look.hyphenation };
            let caption =
                Row::stack(self.set(&figure.caption, under.in_type(look.caption), Align::Left, setting)?);
            cells.push(Cell { name: figure.name.clone(), left, width, drawing, caption });
            left += width + GUTTER;
        }
        let drawings = cells.iter().map(|cell| cell.drawing.size.height).fold(Mm::ZERO, Mm::max);
        let least = figures
            .iter()
            .map(|figure| smallest(figure).height)
            .fold(drawings * LEAST_SCALE, Mm::max)
            .min(drawings);
        Ok(Row { strip: Some(Strip { cells, drawings, least, caption_beside }), ..Row::default() })
    }
}

impl Strip {
    pub fn height(&self) -> Mm {
        self.height_with(self.drawings)
    }

    pub fn give(&self) -> Mm {
        self.height() - self.height_with(self.least)
    }

    fn height_with(&self, drawings: Mm) -> Mm {
        let captions = self.cells.iter().map(|cell| cell.caption.height()).fold(Mm::ZERO, Mm::max);
        if self.caption_beside { drawings.max(captions) } else { drawings + CAPTION_GAP + captions }
    }

    /// The strip, lower by `taken`, which is no more than its give.
    pub fn draw(self, art: &Artwork, taken: Mm) -> Row {
        let (height, drawings) = (self.height() - taken, self.drawings - taken);
        let mut row = Row::blank(height);
        for Cell { name, left, width, mut drawing, caption } in self.cells {
            if !drawing.size.height.fits(drawings) {
                // Drawn anew rather than scaled, so that its labels and lines keep their size.
                drawing =
                    figures::draw(art, &name, Size::new(drawing.size.width, drawings)).unwrap_or(drawing);
            }
            let (band, caption_top) = match self.caption_beside {
                true => (height, (height - caption.height()) / 2.0),
                false => (drawings, drawings + CAPTION_GAP),
            };
            let at =
                Point::new(left + (width - drawing.size.width) / 2.0, (band - drawing.size.height) / 2.0);
            row.add(Row::of(drawing), at);
            row.add(caption, Point::new(Mm::ZERO, caption_top));
        }
        row
    }
}
