//! Draws the picture of Strategy's pages in the printing guide.

use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::outline::{circle, joined, line};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::guide::sketch::{Sketch, rect_around};

/// A grid, and the slips being cut apart.
pub fn grid_and_slips(design: &Design) -> Frame {
    let mut sketch = Sketch::new(design);
    let theme = &design.theme;
    sketch.paper(rect_around(-10.0, 0.0, 17.0, 19.0));
    let grid = rect_around(-10.0, 0.0, 14.0, 14.0);
    let shares = || (0..=5).map(|index| f64::from(index) / 5.0);
    let vertical = shares().map(|x| line(grid.point_at(x, 0.0), grid.point_at(x, 1.0)));
    let horizontal = shares().map(|y| line(grid.point_at(0.0, y), grid.point_at(1.0, y)));
    sketch.frame.stroke(joined(vertical.chain(horizontal)), sketch.pen(theme.rule, 0.15));
    let circles = [0.1, 0.3, 0.5, 0.7].map(|at| circle(grid.point_at(at, 0.8 - at + 0.2), Mm(0.9)));
    sketch.frame.stroke(joined(circles), sketch.pen(theme.alert, 0.35));
    let square = Rect::around(grid.point_at(0.3, 0.3), Size::square(Mm(1.6)));
    sketch.frame.stroke(square.path(), sketch.pen(theme.ground, 0.35));

    let slips = rect_around(10.0, 0.0, 17.0, 19.0);
    sketch.paper(slips);
    for (x, y) in [(-4.2, -4.7), (4.2, -4.7), (-4.2, 4.7), (4.2, 4.7)] {
        sketch.writing(rect_around(10.0 + x, y, 5.0, 6.0), 4);
    }
    let vertical_cut = line(slips.point_at(0.5, 0.0), slips.point_at(0.5, 1.0));
    let quarter_turn = Transform::rotate_about(std::f64::consts::FRAC_PI_2, slips.centre());
    sketch.dashed(joined([quarter_turn * vertical_cut.clone(), vertical_cut]));
    sketch.frame
}
