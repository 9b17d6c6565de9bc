//! The lines of a grid.

use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect};

/// Light enough for any pen to stand out.
const LINE: Mm = Mm(0.15);

/// Rules `cells` into squares, with each line running on to the edges of `reach`.
pub fn rule_cells(design: &Design, frame: &mut Frame, cells: Rect, side: Mm, reach: Rect) {
    let places = |start: Mm, length: Mm| {
        (0..=(length / side).round() as usize).map(move |index| start + side * index as f64)
    };
    let upright =
        places(cells.x, cells.width).map(|x| line(Point::new(x, reach.y), Point::new(x, reach.bottom())));
    let level =
        places(cells.y, cells.height).map(|y| line(Point::new(reach.x, y), Point::new(reach.right(), y)));
    frame.stroke(joined(upright.chain(level)), Stroke::new(design.theme.rule, LINE));
}

/// Marks a cell as dead.
pub fn hatch(frame: &mut Frame, cell: Rect, stroke: Stroke) {
    let strokes = (1..8).map(|index| f64::from(index) / 4.0).map(|sum| {
        let near = (sum - 1.0).max(0.0);
        let far = sum.min(1.0);
        line(cell.point_at(near, far), cell.point_at(far, near))
    });
    frame.stroke(joined(strokes), stroke);
}
