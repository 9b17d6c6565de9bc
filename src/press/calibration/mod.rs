//! The calibration sheet: held to the light, it shows what a printer does to the back of a page.

mod instruments;
mod steps;

use self::instruments::Instruments;
use self::steps::Steps;
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::{Insets, Mm, Point, Rect, Transform, outline};
use crate::press::plan::printer::{Chart, Correction, Edge};
use crate::text::{Align, Face, Key, TextStyle};

const RING: Mm = Mm(8.0);
const STEP_GAP: Mm = Mm(3.5);

/// The front and the back. `by_hand` is for a user who reloads the sheet; `command` saves its readings.
pub fn pages(
    design: &Design,
    chart: &Chart,
    correction: &Correction,
    by_hand: bool,
    command: &str,
) -> [Frame; 2] {
    let paper = chart.sheet.size;
    let instruments = Instruments { design, chart };
    let [mut front, mut back] = [Frame::new(paper), Frame::new(paper)];
    for edge in Edge::ALL {
        instruments.front_scale(&mut front, edge);
        instruments.back_scale(&mut back, edge);
    }
    instruments.rulers(&mut front);

    let panel = Panel::new(design, chart);
    panel.front(&mut front, *correction != Correction::NONE);
    panel.back(&mut back);
    panel.flow([&mut front, &mut back], |width| Steps { design, width }.all(by_hand, command));

    let [mut front, back] =
        [(front, correction.front(paper)), (back, correction.back(paper))].map(|(side, corrected)| {
            let mut page = Frame::new(paper);
            page.group(side, corrected, Some(chart.sheet.printable().path()));
            page
        });
    // Margins belong to the page as the printer gets it, so their ladders take no correction.
    for edge in Edge::ALL.into_iter() {
        instruments.ladder(&mut front, edge);
    }
    [front, back]
}

/// The middle of the sheet. A half turn carries its top right ring to its bottom left one.
struct Panel<'a> {
    design: &'a Design,
    area: Rect,
    centre_of_sheet: Point,
}

impl<'a> Panel<'a> {
    fn new(design: &'a Design, chart: &Chart) -> Self {
        let room = chart.interior().inset([13.0, 6.0, 4.0, 14.0].into());
        let size = room.size().scaled((Mm(210.0) / room.width).min(1.0));
        Self {
            design,
            area: Rect::around(room.centre(), size),
            centre_of_sheet: chart.sheet.size.rect().centre(),
        }
    }

    /// Where the dot shows after a flip on the long edge, and on the short one.
    fn rings(&self) -> [Point; 2] {
        let left = self.area.x + RING;
        let top = self.area.y + RING;
        let centre = self.centre_of_sheet;
        [Point::new(centre.x * 2.0 - left, top), Point::new(left, centre.y * 2.0 - top)]
    }

    fn write(&self, frame: &mut Frame, text: &str, style: TextStyle, room: Mm, at: Point, align: Align) {
        self.design.fonts.line_within(text, style, room).draw(frame, at, align);
    }

    fn name_side(&self, frame: &mut Frame, left: Mm, room: Mm, side: Key) {
        let theme = &self.design.theme;
        let words = &self.design.words;
        let small = TextStyle::new(Face::Sans, Mm::pt(7.0), theme.muted).tracked(0.14);

        let side = words.text(side).to_uppercase();
        self.write(frame, &side, small, room, Point::new(left, self.area.y + Mm(4.0)), Align::Left);
    }

    fn front(&self, frame: &mut Frame, corrected: bool) {
        let theme = &self.design.theme;
        let rings = self.rings();
        let room = rings[0].x - RING - self.area.x - Mm(3.0);
        self.name_side(
            frame,
            self.area.x,
            room,
            if corrected { "calibration.side.corrected" } else { "calibration.side.front" },
        );
        let title = self.design.words.text("calibration.title");
        let large = TextStyle::new(Face::SansBold, Mm::pt(22.0), theme.ground);
        self.write(frame, title, large, room, self.area.top_left().moved(Mm::ZERO, Mm(12.5)), Align::Left);
        for (centre, flip) in rings.into_iter().zip(["long", "short"]) {
            frame.stroke(outline::circle(centre, RING), Stroke::new(theme.ground, Mm(0.7)));
            let word = TextStyle::new(Face::SansBold, Mm::pt(9.0), theme.ink).tracked(0.03);
            self.write(frame, flip, word, RING * 2.0, centre.moved(Mm::ZERO, Mm(5.4)), Align::Centre);
        }
        let note = TextStyle::new(Face::Sans, Mm::pt(7.5), theme.muted);
        let at = rings[1].moved(RING + Mm(4.0), Mm(1.0));
        self.write(
            frame,
            self.design.words.text("calibration.perfect"),
            note,
            self.area.right() - at.x,
            at,
            Align::Left,
        );
    }

    fn back(&self, frame: &mut Frame) {
        let ring = self.rings()[0];
        let dot = Point::new(self.centre_of_sheet.x * 2.0 - ring.x, ring.y);
        frame.fill(outline::circle(dot, Mm(3.0)), self.design.theme.ink);
        // Nothing else lies behind either ring.
        let left = dot.x + RING + Mm(5.0);
        self.name_side(frame, left, self.area.right() - left, "calibration.side.back");
    }

    /// Sets the steps as large as fits the front; on small paper they run on to the back.
    fn flow(&self, mut sides: [&mut Frame; 2], steps: impl Fn(Mm) -> Vec<Frame>) {
        let bottom = self.area.bottom() - (self.rings()[1].y - RING - Mm(3.0));
        let body = self.area.inset(Insets { top: RING * 2.0 + Mm(3.0), bottom, ..Insets::default() });
        let largest = (body.width / Mm(125.0)).max(1.0);
        let mut scale = largest;
        let columns = loop {
            let mut columns: Vec<(Mm, Vec<Frame>)> = Vec::new();
            for step in steps(body.width / scale) {
                let height = step.size.height * scale;
                match columns.last_mut() {
                    Some((used, column)) if (*used + STEP_GAP * scale + height).fits(body.height) => {
                        *used += STEP_GAP * scale + height;
                        column.push(step);
                    }
                    _ => columns.push((height, vec![step])),
                }
            }
            if columns.len() <= if scale > 0.82 { 1 } else { 2 } || scale < 0.55 {
                break columns;
            }
            scale *= 0.96;
        };
        for (side, (used, column)) in sides.iter_mut().zip(columns) {
            let spare = ((body.height - used) / column.len() as f64).min(STEP_GAP * scale);
            let mut top = body.y;
            for step in column {
                let placing = Point::new(body.x, top).translation() * Transform::scale(scale);
                top += (step.size.height + STEP_GAP) * scale + spare;
                side.group(step, placing, None);
            }
        }
    }
}
