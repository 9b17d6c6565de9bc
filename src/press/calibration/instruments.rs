//! The scales, rulers and margin ladders of the calibration sheet.

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Path, Point, Rect, Size, Turn, outline};
use crate::press::plan::printer::{Chart, Edge, vernier};
use crate::text::{Align, Face, TextStyle};

/// The same on both sides, so that one line hides the other exactly.
const SCALE_LINE: Mm = Mm(0.3);
const FINE_LINE: Mm = Mm(0.15);
/// How far the back's lines run each way across a scale, to stay behind it however they drift.
const REACH: Mm = Mm(10.0);

pub struct Instruments<'a> {
    pub design: &'a Design,
    pub chart: &'a Chart,
}

impl Instruments<'_> {
    fn label(&self, frame: &mut Frame, text: impl ToString, at: Point, face: Face) {
        let style = TextStyle::new(face, Mm::pt(7.0), self.design.theme.ink);
        self.design.fonts.line(&text.to_string(), style).draw_level(frame, at, Align::Centre);
    }

    /// A rectangle on a scale, from one pair of (along, inward) to another.
    fn patch(&self, edge: Edge, corners: [(Mm, Mm); 2]) -> Rect {
        let [a, b] = corners
            .map(|(along, inward)| Rect::at(self.chart.on_scale(edge, along, inward), Size::default()));
        a.union(b)
    }

    fn across(&self, edge: Edge, along: Mm, from: Mm, to: Mm) -> Path {
        outline::line(self.chart.on_scale(edge, along, from), self.chart.on_scale(edge, along, to))
    }

    pub fn front_scale(&self, frame: &mut Frame, edge: Edge) {
        let theme = &self.design.theme;
        let half_length = vernier::LENGTH / 2.0 - Mm(0.2);
        let half_depth = vernier::DEPTH / 2.0;
        let tray = self.patch(edge, [(-half_length, -half_depth), (half_length, half_depth)]);
        frame.stroke(outline::rounded(tray, Mm(2.5)), Stroke::new(theme.rule, Mm(0.2)));
        let outer = Mm(-5.0);
        let inner = Mm(2.0);
        let labels = Mm(4.4);

        for (index, letter) in vernier::LETTERS.into_iter().enumerate() {
            let along =
                vernier::BOX * (index as f64 - (vernier::LETTERS.len() / 2) as f64) - vernier::POINTER;
            let half = vernier::BOX / 2.0;
            let fill = if index % 2 == 1 { theme.sand } else { Color::WHITE };
            let cell = self.patch(edge, [(along - half, outer), (along + half, inner)]);
            frame.shape(cell.path(), Some(fill), Some(Stroke::new(theme.muted, FINE_LINE)));
            self.label(frame, letter, self.chart.on_scale(edge, along, labels), Face::SansBold);
        }

        let lines = (1..=vernier::LINES).map(|number| {
            let along =
                (vernier::PERIOD - vernier::STEP) * (f64::from(number) - f64::from(vernier::MIDDLE_LINE));
            self.label(frame, number, self.chart.on_scale(edge, along, labels), Face::Sans);
            self.across(edge, along, outer, inner)
        });
        let lines = outline::joined(lines);
        frame.stroke(lines, Stroke::new(theme.ink, SCALE_LINE));

        // The name plate hides the back's other pointer, which serves the other flip.
        let plate = self.patch(edge, [(Mm(40.0), Mm(-5.0)), (half_length - Mm(2.0), Mm(5.0))]);
        frame.fill(outline::rounded(plate, Mm(1.2)), theme.ground);
        let name = self.design.words.text(edge.wording()).to_uppercase();
        let style = TextStyle::new(Face::SansBold, Mm::pt(7.5), theme.on_ground).tracked(0.08);
        let name = self.design.fonts.line_within(&name, style, Mm(16.0)).into_frame();
        let turn = [Turn::None, Turn::Right, Turn::None, Turn::Left][edge as usize];
        let placing = turn.placing(name.size, plate.centre());
        frame.group(name, placing, None);
    }

    pub fn back_scale(&self, frame: &mut Frame, edge: Edge) {
        let ink = self.design.theme.ink;
        let lines = (-9..=9).map(|line| self.across(edge, vernier::PERIOD * f64::from(line), -REACH, REACH));
        frame.stroke(outline::joined(lines), Stroke::new(ink, SCALE_LINE));
        let pointers =
            [-vernier::POINTER, vernier::POINTER].map(|along| self.across(edge, along, -REACH, REACH));
        frame.stroke(outline::joined(pointers), Stroke::new(ink, Mm(1.2)));
    }

    /// Short lines, each starting at its own distance from the edge, with that distance beside it.
    pub fn ladder(&self, frame: &mut Frame, edge: Edge) {
        const PITCH: Mm = Mm(7.0);
        const THICKNESS: Mm = Mm(0.35);
        let middle = (self.chart.rungs(edge).count() - 1) as f64 / 2.0;
        let rungs = self.chart.rungs(edge).enumerate().map(|(index, depth)| {
            let along = PITCH * (index as f64 - middle);
            let text = self.design.words.number(self.chart.sheet.units.number(depth));
            let clearance = Mm(if edge.is_level() { 2.2 } else { 1.4 + 0.6 * text.len() as f64 });
            self.label(frame, text, self.chart.beside(edge, along, depth + clearance), Face::Sans);
            let [from, to] =
                [-2.5, 2.5].map(|end| self.chart.beside(edge, along + Mm(end), depth + THICKNESS / 2.0));
            outline::line(from, to)
        });
        let rungs = outline::joined(rungs);
        frame.stroke(rungs, Stroke::new(self.design.theme.ink, THICKNESS));
    }

    /// Along the top and the left of the room between the scales.
    pub fn rulers(&self, frame: &mut Frame) {
        let room = self.chart.interior();
        let [across, down] = self.chart.rulers();
        let centres = [
            room.point_at(0.5, 0.0).moved(Mm::ZERO, Mm(6.5)),
            room.point_at(0.0, 0.5).moved(Mm(6.5), Mm(5.0)),
        ];
        for ((length, key), (turn, centre)) in [(across, "calibration.across"), (down, "calibration.down")]
            .into_iter()
            .zip([Turn::None, Turn::Left].into_iter().zip(centres))
        {
            let ruler = self.ruler(length, self.design.words.text(key));
            let placing = turn.placing(ruler.size, centre);
            frame.group(ruler, placing, None);
        }
    }

    fn ruler(&self, length: Mm, name: &str) -> Frame {
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(length, Mm(5.0)));
        let tick = |x: Mm, height: f64| outline::line(Point::new(x, Mm::ZERO), Point::new(x, Mm(height)));
        let (step, tall) = self.chart.sheet.units.pick((Mm(1.0), [10, 5]), (Mm::inches(1.0 / 16.0), [16, 4]));
        let height = |at: u32| tall.into_iter().zip([2.2, 1.6]).find(|(every, _)| at.is_multiple_of(*every));
        let ticks = (1..(length / step).round() as u32)
            .map(|at| tick(step * at.into(), height(at).map_or(1.0, |(_, tall)| tall)));
        frame.stroke(outline::joined(ticks), Stroke::new(theme.muted, FINE_LINE));
        frame.stroke(
            outline::joined([tick(Mm::ZERO, 5.0), tick(length, 5.0)]),
            Stroke::new(theme.ink, Mm(0.25)),
        );
        let caption = format!("{name} · {}", self.design.words.length(length));
        self.label(&mut frame, caption, Point::new(length / 2.0, Mm(4.2)), Face::Sans);
        frame
    }
}
