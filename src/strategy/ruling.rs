//! Rules the lines of a grid, and hatches its dead cells.

use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect};

/// The lines are thin enough for any pen to stand out.
const LINE: Mm = Mm(0.15);

/// Rules the rectangle `cells` into squares of `side`. Each line runs on to the edges of `extent`.
pub fn rule_cells(design: &Design, frame: &mut Frame, cells: Rect, side: Mm, extent: Rect) {
    let places = |start: Mm, length: Mm| {
        (0..=(length / side).round() as usize).map(move |index| start + side * index as f64)
    };
    let vertical =
        places(cells.x, cells.width).map(|x| line(Point::new(x, extent.y), Point::new(x, extent.bottom())));
    let horizontal =
        places(cells.y, cells.height).map(|y| line(Point::new(extent.x, y), Point::new(extent.right(), y)));
    frame.stroke(joined(vertical.chain(horizontal)), Stroke::new(design.theme.rule, LINE));
}

/// Marks a cell as dead, with seven diagonal strokes.
pub fn hatch(frame: &mut Frame, cell: Rect, stroke: Stroke) {
    // Along each stroke, the shares of the way across and down the cell add up to `sum`.
    let strokes = (1..8).map(|index| f64::from(index) / 4.0).map(|sum| {
        let near = (sum - 1.0).max(0.0);
        let far = sum.min(1.0);
        line(cell.point_at(near, far), cell.point_at(far, near))
    });
    frame.stroke(joined(strokes), stroke);
}
