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
