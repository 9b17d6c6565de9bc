//! Sets figures with their captions. A figure may shrink a little, if that helps it to fit on a page.

use super::{Column, DISPLAY_GAP, Row, Typesetter};
use crate::booklet::Subject;
use crate::booklet::manuscript::Figure;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::text::Align;

const GUTTER: Mm = Mm(5.0);
const CAPTION_GAP: Mm = Mm(1.8);
/// A lone figure has its caption beside it if it takes no more than this share of the width.
const WIDEST_BESIDE_CAPTION: f64 = 0.72;
const NARROWEST_CAPTION: Mm = Mm(28.0);
/// A figure takes at most this share of a page's height, unless it needs more to be readable.
const TALLEST: f64 = 0.5;
/// A figure shrinks to no less than this share of its height, and never until it is hard to read.
const LEAST_SCALE: f64 = 0.6;

/// Figures that stand side by side. They are drawn only once the page has decided how far they must shrink.
pub struct FigureGroup {
    figures: Vec<PlacedFigure>,
    /// The height of the drawings, before any shrinking.
    drawing_height: Mm,
    least_drawing_height: Mm,
    has_caption_beside: bool,
}

struct PlacedFigure {
    name: String,
    left: Mm,
    width: Mm,
    drawing: Frame,
    least_height: Mm,
    caption: Row,
}

impl Typesetter<'_> {
    /// Sets figures in one row, or in a row each if they would be too small to read side by side.
    pub(super) fn figures(&mut self, figures: &[Figure], column: Column) -> Result<Vec<Row>> {
        let least_widths: Vec<_> = figures.iter().map(|figure| self.smallest_size(figure).width).collect();
        let needed: Mm = least_widths.iter().copied().sum();
        let room = column.width - GUTTER * (figures.len() - 1) as f64;
        if figures.len() == 1 || needed > room {
            return figures.iter().map(|figure| self.lone_figure(figure, column)).collect();
        }
        // Each figure gets the width that it needs, and a share of what is left over.
        let share = |index: usize| figures[index].width_share.unwrap_or(least_widths[index] / needed);
        let all_shares: f64 = (0..figures.len()).map(share).sum();
        let mut left = column.left;
        let mut placed = Vec::new();
        for (index, figure) in figures.iter().enumerate() {
            let width = least_widths[index] + (room - needed) * (share(index) / all_shares);
            let place = Column { left, width, ..column };
            placed.push(self.place_figure(figure, self.draw_figure(figure, width)?, place, place)?);
            left += width + GUTTER;
        }
        Ok(vec![FigureGroup::new(placed, false).into_row()])
    }

    fn lone_figure(&mut self, figure: &Figure, column: Column) -> Result<Row> {
        let share = figure.width_share.unwrap_or(1.0);
        let width = (column.width * share).max(self.smallest_size(figure).width).min(column.width);
        let drawing = self.draw_figure(figure, width)?;
        let beside = column.inset(drawing.size.width + GUTTER, Mm::ZERO);
        let has_caption_beside =
            share <= WIDEST_BESIDE_CAPTION && beside.width >= NARROWEST_CAPTION && !figure.caption.is_empty();
        let placed = if has_caption_beside {
            let place = Column { width: drawing.size.width, ..column };
            self.place_figure(figure, drawing, place, beside)?
        } else {
            self.place_figure(figure, drawing, column, column)?
        };
        Ok(FigureGroup::new(vec![placed], has_caption_beside).into_row())
    }

    fn smallest_size(&self, figure: &Figure) -> Size {
        self.style.subject.smallest_figure(&figure.name).unwrap_or_default()
    }

    fn draw_figure(&self, figure: &Figure, width: Mm) -> Result<Frame> {
        let page_height = self.style.text_area.height;
        let height = self.smallest_size(figure).height.max(page_height * TALLEST).min(page_height * 0.75);
        let drawing = self.style.subject.figure(&figure.name, Size::new(width, height));
        drawing.ok_or_else(|| Diagnostic::new(format!("`{}` cannot be drawn here", figure.name)))
    }

    /// Gives a drawing its place, and sets its caption.
    fn place_figure(
        &mut self,
        figure: &Figure,
        drawing: Frame,
        place: Column,
        caption_column: Column,
    ) -> Result<PlacedFigure> {
        let caption_column = caption_column.in_style(self.style.caption);
        Ok(PlacedFigure {
            name: figure.name.clone(),
            left: place.left,
            width: place.width,
            caption: Row::stack(self.hyphenated_lines(&figure.caption, caption_column, Align::Left)?),
            least_height: self.smallest_size(figure).height.min(drawing.size.height),
            drawing,
        })
    }
}

impl FigureGroup {
    fn new(figures: Vec<PlacedFigure>, has_caption_beside: bool) -> Self {
        let heights = || figures.iter().map(|figure| figure.drawing.size.height);
        let tallest = heights().fold(Mm::ZERO, Mm::max);
        let least = figures.iter().map(|figure| figure.least_height).fold(tallest * LEAST_SCALE, Mm::max);
        // Drawings of nearly the same height look better at exactly the same, so the taller ones shrink.
        let nearly_tallest = least.max(tallest * 0.85);
        let drawing_height = heights().filter(|height| *height >= nearly_tallest).fold(tallest, Mm::min);
        Self { figures, drawing_height, least_drawing_height: least, has_caption_beside }
    }

    fn into_row(self) -> Row {
        Row { gap: DISPLAY_GAP, figures: Some(self), ..Row::default() }
    }

    pub fn height(&self) -> Mm {
        self.height_with(self.drawing_height)
    }

    /// Returns how much height the group can lose.
    pub fn shrinkability(&self) -> Mm {
        self.height() - self.height_with(self.least_drawing_height)
    }

    fn height_with(&self, drawing_height: Mm) -> Mm {
        let caption_height =
            self.figures.iter().map(|figure| figure.caption.height()).fold(Mm::ZERO, Mm::max);
        if self.has_caption_beside {
            drawing_height.max(caption_height)
        } else {
            drawing_height + CAPTION_GAP + caption_height
        }
    }

    /// Draws the group with `shrinkage` taken off its height.
    pub fn draw(self, subject: &dyn Subject, shrinkage: Mm) -> Row {
        let height = self.height() - shrinkage;
        let drawing_height = self.drawing_height - shrinkage;
        let mut row = Row::blank(height);
        for PlacedFigure { name, left, width, mut drawing, caption, .. } in self.figures {
            if !drawing.size.height.fits(drawing_height) {
                // It is drawn again instead of scaled, so that its labels and lines keep their size.
                let room = Size::new(drawing.size.width, drawing_height);
                drawing = subject.figure(&name, room).unwrap_or(drawing);
            }
            let spare_width = width - drawing.size.width;
            if self.has_caption_beside {
                let drawing_top = (height - drawing.size.height) / 2.0;
                let caption_top = (height - caption.height()) / 2.0;
                row.add(Row::of(drawing), Point::new(left, drawing_top));
                // The caption follows a drawing that has become narrower.
                row.add(caption, Point::new(-spare_width, caption_top));
            } else {
                let drawing_top = (drawing_height - drawing.size.height) / 2.0;
                row.add(Row::of(drawing), Point::new(left + spare_width / 2.0, drawing_top));
                row.add(caption, Point::new(Mm::ZERO, drawing_height + CAPTION_GAP));
            }
        }
        row
    }
}
