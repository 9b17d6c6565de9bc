//! Draws the scales, rulers and margin stairs of the calibration sheet, where the [`Chart`] puts them.
//!
//! A place on a scale is given from its middle: `along` its edge of the paper, and `inward` from that edge.

use std::ops::Range;

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Path, Point, Rect, Size, Turn, Units, outline};
use crate::press::plan::printer::{Chart, Edge, vernier};
use crate::text::{Align, Face, Key, TextStyle};

/// The weight of a scale's lines. It is the same on both sides, so that one line can hide another exactly.
const SCALE_LINE: Mm = Mm(0.3);
const FINE_LINE: Mm = Mm(0.15);
/// How far inward the front's boxes and lines run.
const FRONT_MARKS: Range<Mm> = Mm(-5.0)..Mm(2.0);
/// How far inward the back's lines run. They are long, so that they stay behind the front's however they
/// drift.
const BACK_MARKS: Range<Mm> = Mm(-10.0)..Mm(10.0);
/// How far inward the front's letters and numbers stand.
const LABELS: Mm = Mm(4.4);

pub struct Instruments<'a> {
    pub design: &'a Design,
    pub chart: &'a Chart,
}

impl Instruments<'_> {
    fn label(&self, frame: &mut Frame, text: impl ToString, at: Point, face: Face) {
        let style = TextStyle::new(face, Mm::pt(7.0), self.design.theme.ink);
        self.design.fonts.line(&text.to_string(), style).draw_centred_on(frame, at, Align::Centre);
    }

    fn rect_on_scale(&self, edge: Edge, along: Range<Mm>, inward: Range<Mm>) -> Rect {
        let corner = |along, inward| Rect::at(self.chart.on_scale(edge, along, inward), Size::default());
        corner(along.start, inward.start).union(corner(along.end, inward.end))
    }

    fn line_on_scale(&self, edge: Edge, along: Mm, inward: Range<Mm>) -> Path {
        outline::line(
            self.chart.on_scale(edge, along, inward.start),
            self.chart.on_scale(edge, along, inward.end),
        )
    }

    /// Draws the lettered boxes, the numbered lines and the name of one edge's scale.
    pub fn draw_front_scale(&self, frame: &mut Frame, edge: Edge) {
        let theme = &self.design.theme;
        let half_length = vernier::LENGTH / 2.0 - Mm(0.2);
        let half_depth = vernier::DEPTH / 2.0;
        let border = self.rect_on_scale(edge, -half_length..half_length, -half_depth..half_depth);
        frame.stroke(outline::rounded(border, Mm(2.5)), Stroke::new(theme.rule, Mm(0.2)));

        for (index, letter) in vernier::LETTERS.into_iter().enumerate() {
            let boxes_from_middle = index as f64 - (vernier::LETTERS.len() / 2) as f64;
            let along = vernier::BOX * boxes_from_middle - vernier::POINTER;
            let half = vernier::BOX / 2.0;
            let fill = if index % 2 == 1 { theme.sand } else { Color::WHITE };
            let letter_box = self.rect_on_scale(edge, along - half..along + half, FRONT_MARKS);
            frame.shape(letter_box.path(), Some(fill), Some(Stroke::new(theme.muted, FINE_LINE)));
            self.label(frame, letter, self.chart.on_scale(edge, along, LABELS), Face::SansBold);
        }

        let mut lines = Vec::new();
        for number in 1..=vernier::LINES {
            let lines_from_middle = f64::from(number) - f64::from(vernier::MIDDLE_LINE);
            let along = (vernier::PERIOD - vernier::STEP) * lines_from_middle;
            self.label(frame, number, self.chart.on_scale(edge, along, LABELS), Face::Sans);
            lines.push(self.line_on_scale(edge, along, FRONT_MARKS));
        }
        frame.stroke(outline::joined(lines), Stroke::new(theme.ink, SCALE_LINE));

        // The back has a pointer for each flip edge. The dark name plate hides the one that is not in use.
        let plate = self.rect_on_scale(edge, Mm(40.0)..half_length - Mm(2.0), Mm(-5.0)..Mm(5.0));
        self.draw_name_plate(frame, edge, plate);
    }

    fn draw_name_plate(&self, frame: &mut Frame, edge: Edge, plate: Rect) {
        let Design { theme, fonts, words, .. } = self.design;
        frame.fill(outline::rounded(plate, Mm(1.2)), theme.ground);
        let style = TextStyle::new(Face::SansBold, Mm::pt(7.5), theme.on_ground).tracked(0.08);
        let name =
            fonts.line_within(&words.text(edge.wording()).to_uppercase(), style, Mm(16.0)).into_frame();
        let turn = match edge {
            Edge::Top | Edge::Bottom => Turn::None,
            Edge::Right => Turn::Right,
            Edge::Left => Turn::Left,
        };
        let placing = turn.placing(name.size, plate.centre());
        frame.group(name, placing, None);
    }

    /// Draws the thin lines and the two thick pointers that show through one edge's scale.
    pub fn draw_back_scale(&self, frame: &mut Frame, edge: Edge) {
        let ink = self.design.theme.ink;
        let line_at = |along| self.line_on_scale(edge, along, BACK_MARKS);
        let lines = (-9..=9).map(|line| line_at(vernier::PERIOD * f64::from(line)));
        frame.stroke(outline::joined(lines), Stroke::new(ink, SCALE_LINE));
        let pointers = [line_at(-vernier::POINTER), line_at(vernier::POINTER)];
        frame.stroke(outline::joined(pointers), Stroke::new(ink, Mm(1.2)));
    }

    /// Draws short lines at growing distances from an edge, each labelled with its distance. The first one
    /// that prints gives the printer's margin.
    pub fn draw_stair(&self, frame: &mut Frame, edge: Edge) {
        const PITCH: Mm = Mm(7.0);
        const HALF_LENGTH: Mm = Mm(2.5);
        const THICKNESS: Mm = Mm(0.35);
        let distances = self.chart.stair_distances(edge);
        let middle = (distances.len() - 1) as f64 / 2.0;
        let mut lines = Vec::new();
        for (index, distance) in distances.into_iter().enumerate() {
            let along = PITCH * (index as f64 - middle);
            let text = self.design.words.number(self.chart.sheet.units.number(distance));
            let clearance = Mm(if edge.is_horizontal() { 2.2 } else { 1.4 + 0.6 * text.len() as f64 });
            self.label(frame, text, self.chart.near_edge(edge, along, distance + clearance), Face::Sans);
            let end = |along| self.chart.near_edge(edge, along, distance + THICKNESS / 2.0);
            lines.push(outline::line(end(along - HALF_LENGTH), end(along + HALF_LENGTH)));
        }
        frame.stroke(outline::joined(lines), Stroke::new(self.design.theme.ink, THICKNESS));
    }

    /// Draws a ruler along the top of the room between the scales, and another down its left side.
    pub fn draw_rulers(&self, frame: &mut Frame) {
        let room = self.chart.interior();
        let [across, down] = self.chart.rulers();
        let top = room.point_at(0.5, 0.0).moved(Mm::ZERO, Mm(6.5));
        let left = room.point_at(0.0, 0.5).moved(Mm(6.5), Mm(5.0));
        for (ruler, turn, centre) in [
            (self.ruler(across, "calibration.across"), Turn::None, top),
            (self.ruler(down, "calibration.down"), Turn::Left, left),
        ] {
            let placing = turn.placing(ruler.size, centre);
            frame.group(ruler, placing, None);
        }
    }

    fn ruler(&self, length: Mm, name: Key) -> Frame {
        let Design { theme, words, .. } = self.design;
        let units = self.chart.sheet.units;
        let mut frame = Frame::new(Size::new(length, Mm(5.0)));
        let tick = |x: Mm, height: Mm| outline::line(Point::new(x, Mm::ZERO), Point::new(x, height));
        let pitch = units.pick(Mm(1.0), Mm::inches(1.0 / 16.0));
        let count = (length / pitch).round() as u32;
        let ticks = (1..count).map(|index| tick(pitch * index.into(), tick_height(index, units)));
        frame.stroke(outline::joined(ticks), Stroke::new(theme.muted, FINE_LINE));
        let ends = [tick(Mm::ZERO, Mm(5.0)), tick(length, Mm(5.0))];
        frame.stroke(outline::joined(ends), Stroke::new(theme.ink, Mm(0.25)));
        let caption = format!("{} · {}", words.text(name), words.length(length));
        self.label(&mut frame, caption, Point::new(length / 2.0, Mm(4.2)), Face::Sans);
        frame
    }
}

/// Ticks are tallest at each centimetre or inch, and next at each half centimetre or quarter inch.
fn tick_height(index: u32, units: Units) -> Mm {
    if index.is_multiple_of(units.pick(10, 16)) {
        Mm(2.2)
    } else if index.is_multiple_of(units.pick(5, 4)) {
        Mm(1.6)
    } else {
        Mm(1.0)
    }
}
