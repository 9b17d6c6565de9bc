//! Figures with their captions. They shrink a little where that helps to fill a page.

use super::{Column, DISPLAY_GAP, Flow, Row};
use crate::booklet::Subject;
use crate::booklet::manuscript::Figure;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::text::{Align, Setting};

const GUTTER: Mm = Mm(5.0);
const CAPTION_GAP: Mm = Mm(1.8);
/// A lone figure with no more of the width than this has its caption beside it.
const WIDEST_BESIDE_CAPTION: f64 = 0.72;
const NARROWEST_CAPTION: Mm = Mm(28.0);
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
    least: Mm,
    caption: Row,
}

impl Flow<'_> {
    /// One row; or one for each figure, if side by side they would be too small to read.
    pub(super) fn figures(&mut self, figures: &[Figure], column: Column) -> Result<Vec<Row>> {
        let smallest: Vec<_> = figures.iter().map(|figure| self.smallest(figure).width).collect();
        let needed = smallest.iter().copied().sum::<Mm>();
        let room = column.width - GUTTER * (figures.len() - 1) as f64;
        if figures.len() == 1 || needed > room {
            return figures.iter().map(|figure| self.lone_figure(figure, column)).collect();
        }
        // Each gets what it needs, and its share of the rest.
        let shares: Vec<_> = figures
            .iter()
            .zip(&smallest)
            .map(|(figure, width)| figure.share.unwrap_or(*width / needed))
            .collect();
        let mut left = column.left;
        let mut cells = Vec::new();
        for ((figure, least), share) in figures.iter().zip(smallest).zip(&shares) {
            let width = least + (room - needed) * (share / shares.iter().sum::<f64>());
            let place = Column { left, width, ..column };
            cells.push(self.cell(figure, self.drawing(figure, width)?, place, place)?);
            left += width + GUTTER;
        }
        Ok(vec![strip(cells, false)])
    }

    fn lone_figure(&mut self, figure: &Figure, column: Column) -> Result<Row> {
        let share = figure.share.unwrap_or(1.0);
        let drawing =
            self.drawing(figure, (column.width * share).max(self.smallest(figure).width).min(column.width))?;
        let beside = column.inset(drawing.size.width + GUTTER, Mm::ZERO);
        let is_beside =
            share <= WIDEST_BESIDE_CAPTION && beside.width >= NARROWEST_CAPTION && !figure.caption.is_empty();
        let (place, caption) = if is_beside {
            (Column { width: drawing.size.width, ..column }, beside)
        } else {
            (column, column)
        };
        Ok(strip(vec![self.cell(figure, drawing, place, caption)?], is_beside))
    }

    fn smallest(&self, figure: &Figure) -> Size {
        self.look.subject.smallest_figure(&figure.name).unwrap_or_default()
    }

    fn drawing(&self, figure: &Figure, width: Mm) -> Result<Frame> {
        let page = self.look.text_area.height;
        let height = self.smallest(figure).height.max(page * TALLEST).min(page * 0.75);
        let drawing = self.look.subject.figure(&figure.name, Size::new(width, height));
        drawing.ok_or_else(|| Diagnostic::new(format!("`{}` cannot be drawn here", figure.name)))
    }

    fn cell(&mut self, figure: &Figure, drawing: Frame, place: Column, caption: Column) -> Result<Cell> {
        let setting = Setting { justified: false, hyphenation: self.look.hyphenation };
        let caption = Row::stack(self.set(
            &figure.caption,
            caption.in_type(self.look.caption),
            Align::Left,
            setting,
        )?);
        let least = self.smallest(figure).height.min(drawing.size.height);
        Ok(Cell { name: figure.name.clone(), left: place.left, width: place.width, drawing, least, caption })
    }
}

fn strip(cells: Vec<Cell>, caption_beside: bool) -> Row {
    let heights = || cells.iter().map(|cell| cell.drawing.size.height);
    let tallest = heights().fold(Mm::ZERO, Mm::max);
    let least = cells.iter().map(|cell| cell.least).fold(tallest * LEAST_SCALE, Mm::max);
    // Neighbours of nearly one height are given exactly one.
    let drawings = heights().filter(|height| *height >= least.max(tallest * 0.85)).fold(tallest, Mm::min);
    Row { gap: DISPLAY_GAP, strip: Some(Strip { cells, drawings, least, caption_beside }), ..Row::default() }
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
    pub fn draw(self, subject: &dyn Subject, taken: Mm) -> Row {
        let height = self.height() - taken;
        let drawings = self.drawings - taken;
        let mut row = Row::blank(height);
        for Cell { name, left, width, mut drawing, caption, .. } in self.cells {
            if !drawing.size.height.fits(drawings) {
                // Drawn anew rather than scaled, so that its labels and lines keep their size.
                drawing = subject.figure(&name, Size::new(drawing.size.width, drawings)).unwrap_or(drawing);
            }
            let spare = width - drawing.size.width;
            let middle = |part: Mm| (height - part) / 2.0;
            let (at, caption_at) = if self.caption_beside {
                (Point::new(left, middle(drawing.size.height)), Point::new(-spare, middle(caption.height())))
            } else {
                let at = Point::new(left + spare / 2.0, (drawings - drawing.size.height) / 2.0);
                (at, Point::new(Mm::ZERO, drawings + CAPTION_GAP))
            };
            row.add(Row::of(drawing), at);
            row.add(caption, caption_at);
        }
        row
    }
}
