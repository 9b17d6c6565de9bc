//! Draws the middle of the calibration sheet: its title, the test for the flip edge, and the steps.
//!
//! The back has a dot, and the front has two rings. Against the light, the dot shows in one ring if the
//! printer flips the sheet on its long edge, and in the other if it flips it on its short edge.

use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::{Insets, Mm, Point, Rect, Transform, outline};
use crate::press::plan::printer::Chart;
use crate::text::{Align, Face, Key, TextStyle};

const RING_RADIUS: Mm = Mm(8.0);
const STEP_GAP: Mm = Mm(3.5);
/// The steps shrink to this scale to stay on the front. Below it, they may run on to the back.
const LEAST_SCALE_ON_ONE_SIDE: f64 = 0.82;
const LEAST_SCALE: f64 = 0.55;

pub struct Panel<'a> {
    design: &'a Design,
    area: Rect,
    /// The centre of the dot, on the back.
    dot: Point,
    long_edge_ring: Point,
    short_edge_ring: Point,
}

impl<'a> Panel<'a> {
    pub fn new(design: &'a Design, chart: &Chart) -> Self {
        let room =
            chart.interior().inset(Insets { top: Mm(13.0), right: Mm(6.0), bottom: Mm(4.0), left: Mm(14.0) });
        let size = room.size().scaled((Mm(210.0) / room.width).min(1.0));
        let area = Rect::around(room.centre(), size);
        let dot = area.top_left().moved(RING_RADIUS, RING_RADIUS);
        let paper = chart.sheet.size;
        Self {
            design,
            area,
            dot,
            long_edge_ring: Point::new(paper.width - dot.x, dot.y),
            short_edge_ring: Point::new(dot.x, paper.height - dot.y),
        }
    }

    /// `is_corrected` says that the sheet is printed with an earlier calibration applied.
    pub fn draw_front(&self, frame: &mut Frame, is_corrected: bool) {
        let Design { theme, fonts, words, .. } = self.design;
        let title_width = self.long_edge_ring.x - RING_RADIUS - self.area.x - Mm(3.0);
        let side = if is_corrected { "calibration.side.corrected" } else { "calibration.side.front" };
        self.name_side(frame, side, self.area.x, title_width);
        let style = TextStyle::new(Face::SansBold, Mm::pt(22.0), theme.ground);
        let title = fonts.line_within(words.text("calibration.title"), style, title_width);
        title.draw(frame, self.area.top_left().moved(Mm::ZERO, Mm(12.5)), Align::Left);

        self.draw_ring(frame, self.long_edge_ring, "long");
        self.draw_ring(frame, self.short_edge_ring, "short");

        let style = TextStyle::new(Face::Sans, Mm::pt(7.5), theme.muted);
        let at = self.short_edge_ring.moved(RING_RADIUS + Mm(4.0), Mm(1.0));
        let note = fonts.line_within(words.text("calibration.perfect"), style, self.area.right() - at.x);
        note.draw(frame, at, Align::Left);
    }

    /// Draws a ring with the value of `--flip` that it stands for, which is why that word is not translated.
    fn draw_ring(&self, frame: &mut Frame, centre: Point, flip: &str) {
        let Design { theme, fonts, .. } = self.design;
        frame.stroke(outline::circle(centre, RING_RADIUS), Stroke::new(theme.ground, Mm(0.7)));
        let style = TextStyle::new(Face::SansBold, Mm::pt(9.0), theme.ink).tracked(0.03);
        let word = fonts.line_within(flip, style, RING_RADIUS * 2.0);
        word.draw(frame, centre.moved(Mm::ZERO, Mm(5.4)), Align::Centre);
    }

    pub fn draw_back(&self, frame: &mut Frame) {
        frame.fill(outline::circle(self.dot, Mm(3.0)), self.design.theme.ink);
        // The name keeps clear of the dot, so that nothing else shows through a ring.
        let left = self.dot.x + RING_RADIUS + Mm(5.0);
        self.name_side(frame, "calibration.side.back", left, self.area.right() - left);
    }

    fn name_side(&self, frame: &mut Frame, side: Key, left: Mm, width: Mm) {
        let Design { theme, fonts, words, .. } = self.design;
        let style = TextStyle::new(Face::Sans, Mm::pt(7.0), theme.muted).tracked(0.14);
        let name = fonts.line_within(&words.text(side).to_uppercase(), style, width);
        name.draw(frame, Point::new(left, self.area.y + Mm(4.0)), Align::Left);
    }

    /// Places the steps between the rings, as large as fits the front. On small paper they run on to the
    /// back. `set_steps` sets them at a given width.
    pub fn draw_steps(&self, sides: [&mut Frame; 2], set_steps: impl Fn(Mm) -> Vec<Frame>) {
        let top = RING_RADIUS * 2.0 + Mm(3.0);
        let bottom = self.area.bottom() - (self.short_edge_ring.y - RING_RADIUS - Mm(3.0));
        let body = self.area.inset(Insets { top, bottom, ..Insets::default() });
        let mut scale = (body.width / Mm(125.0)).max(1.0);
        let columns = loop {
            let columns = fill_columns(set_steps(body.width / scale), scale, body.height);
            let most_columns = if scale > LEAST_SCALE_ON_ONE_SIDE { 1 } else { 2 };
            if columns.len() <= most_columns || scale < LEAST_SCALE {
                break columns;
            }
            scale *= 0.96;
        };
        for (side, column) in sides.into_iter().zip(columns) {
            let extra_gap = ((body.height - column.height) / column.steps.len() as f64).min(STEP_GAP * scale);
            let mut top = body.y;
            for step in column.steps {
                let placing = Point::new(body.x, top).translation() * Transform::scale(scale);
                top += (step.size.height + STEP_GAP) * scale + extra_gap;
                side.group(step, placing, None);
            }
        }
    }
}

/// The steps on one side of the sheet, and their height once they are scaled.
struct Column {
    steps: Vec<Frame>,
    height: Mm,
}

fn fill_columns(steps: Vec<Frame>, scale: f64, column_height: Mm) -> Vec<Column> {
    let gap = STEP_GAP * scale;
    let mut columns: Vec<Column> = Vec::new();
    for step in steps {
        let height = step.size.height * scale;
        match columns.last_mut() {
            Some(column) if (column.height + gap + height).fits(column_height) => {
                column.height += gap + height;
                column.steps.push(step);
            }
            _ => columns.push(Column { steps: vec![step], height }),
        }
    }
    columns
}
