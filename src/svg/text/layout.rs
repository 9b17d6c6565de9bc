//! Places the letters of a text that is not wrapped: in a row, in a column, or along a path.

use kurbo::{ParamCurve, ParamCurveArclen, PathSeg, Vec2};
use resvg::usvg::{self, TextAnchor, TextFlow, TextPath, WritingMode};

use super::shaping::{Cluster, Line, ShapedText};
use super::{Lettering, SetText, TextPiece, Typefaces, marks};
use crate::frame::{Glyph, GlyphRun};
use crate::geometry::{Mm, Transform};
use crate::svg::paths::path;
use crate::text::is_wide;

/// How exactly a path is measured, in the text's units.
const ACCURACY: f64 = 1e-3;

/// A run of glyphs that may still grow.
struct PlacedRun {
    run: GlyphRun,
    lettering: usize,
    to_text: Transform,
    /// How far along the run its last glyph lies.
    last_x: f64,
}

struct Layout<'a, 't> {
    text: &'t usvg::Text,
    letterings: &'a [Lettering<'t>],
    /// The sum of `dx` and `dy` before each character. Its x runs along the line, and its y across.
    shifts: Vec<Vec2>,
    /// Turns a line's own axes into the text's.
    turn: Transform,
    runs: Vec<PlacedRun>,
    is_off_path: bool,
}

/// If `text` is a probe, `set_aside` are the words for which it has a [`marks::stand_in`].
pub fn lay_out<'t>(typefaces: &Typefaces, text: &'t usvg::Text, set_aside: &[String]) -> SetText<'t> {
    let ShapedText { letterings, lines, words } = ShapedText::new(typefaces, text, set_aside);
    let is_vertical = text.writing_mode() == WritingMode::TopToBottom;
    let turn =
        if is_vertical { Transform::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]) } else { Transform::IDENTITY };
    let mut shifts = vec![Vec2::ZERO];
    for (dx, dy) in text.dx().iter().zip(text.dy()) {
        let shift = turn.inverse() * kurbo::Point::new((*dx).into(), (*dy).into());
        shifts.push(shifts[shifts.len() - 1] + shift.to_vec2());
    }
    let mut layout =
        Layout { text, letterings: &letterings, shifts, turn, runs: Vec::new(), is_off_path: false };
    layout.place_lines(lines);

    let mut pieces = Vec::<TextPiece>::new();
    for PlacedRun { run, lettering, to_text, .. } in layout.runs {
        letterings[lettering].push_run(&mut pieces, run, to_text);
    }
    SetText { pieces, words, is_off_path: layout.is_off_path }
}

impl Layout<'_, '_> {
    fn place_lines(&mut self, lines: Vec<Line>) {
        let mut pen = kurbo::Point::ZERO;
        // Where the chunk starts, and the shifts that were made before it.
        let mut start = pen;
        let mut shifted = Vec2::ZERO;
        // How far the line lies below the chunk's first, and how far the breaks of cells have moved all down.
        let mut down = 0.0;
        let mut moved = 0.0;
        for line in lines {
            if let Some(mark) = line.after_break {
                let lettering = &self.letterings[line.first_lettering];
                let extent = lettering.extent();
                // Old files from Inkscape give a text of one line no line height.
                let height = Some(extent.above + extent.below)
                    .filter(|height| *height > Mm::EPSILON)
                    .unwrap_or(lettering.size() * 1.25)
                    .0;
                down += height;
                if mark == marks::CELL_BREAK {
                    moved += height;
                }
            } else {
                let offset = self.turn * kurbo::Point::new(0.0, moved);
                start.x = line.chunk.x().map_or(pen.x, |x| f64::from(x) + offset.x);
                start.y = line.chunk.y().map_or(pen.y, |y| f64::from(y) + offset.y);
                shifted = self.shifts[line.first_character];
                down = 0.0;
            }
            let places = self.places(&line, Vec2::new(0.0, down) - shifted);
            let end = match line.chunk.text_flow() {
                TextFlow::Linear => {
                    self.place_in_row(line, &places, Transform::translate(start.to_vec2()) * self.turn)
                }
                TextFlow::Path(track) => self.place_on_path(line, &places, &track),
            };
            pen = end.unwrap_or(start + (self.turn * kurbo::Point::new(0.0, down)).to_vec2());
        }
    }

    /// Where each cluster starts, from the line's anchor.
    fn places(&self, line: &Line, offset: Vec2) -> Vec<Vec2> {
        let mut places = Vec::with_capacity(line.clusters.len());
        let mut advance = 0.0;
        let mut left = f64::INFINITY;
        let mut right = f64::NEG_INFINITY;
        for cluster in &line.clusters {
            let place = Vec2::new(advance, 0.0) + self.shifts[cluster.source.character + 1] + offset;
            left = left.min(place.x);
            right = right.max(place.x + cluster.width.0);
            advance += (cluster.width + cluster.spacing).0;
            places.push(place);
        }
        let is_right_to_left = self.letterings[line.first_lettering].settings.is_right_to_left;
        let share = match (line.chunk.anchor(), is_right_to_left) {
            (TextAnchor::Middle, _) => 0.5,
            (TextAnchor::Start, false) | (TextAnchor::End, true) => 0.0,
            _ => 1.0,
        };
        // The shift of the first character moves the anchor itself.
        let first = line.clusters.iter().map(|cluster| cluster.source.character).min().unwrap_or(0);
        let anchor = self.shifts.get(first + 1).map_or(0.0, |shift| shift.x + offset.x);
        for place in &mut places {
            place.x += anchor - left - (right - left) * share;
        }
        places
    }

    /// Returns where the line ends.
    fn place_in_row(&mut self, line: Line, places: &[Vec2], to_text: Transform) -> Option<kurbo::Point> {
        let mut end = None;
        for (cluster, place) in line.clusters.into_iter().zip(places) {
            end = Some(to_text * (place.to_point() + Vec2::new(cluster.width.0, 0.0)));
            self.place(cluster, to_text * Transform::translate(*place));
        }
        end
    }

    /// Puts the middle of each cluster on the path. Returns where the last one ends.
    fn place_on_path(&mut self, line: Line, places: &[Vec2], track: &TextPath) -> Option<kurbo::Point> {
        let mut segments = Vec::<(f64, PathSeg)>::new();
        let mut length = 0.0;
        for segment in path(track.path(), Transform::IDENTITY).segments() {
            segments.push((length, segment));
            length += segment.arclen(ACCURACY);
        }
        let own_start = if self.turn == Transform::IDENTITY { line.chunk.x() } else { line.chunk.y() };
        let start = f64::from(track.start_offset() + own_start.unwrap_or(0.0));
        let mut end = None;
        for (cluster, place) in line.clusters.into_iter().zip(places) {
            let half = cluster.width.0 / 2.0;
            let along = start + place.x + half;
            let reached = segments.partition_point(|(before, _)| *before <= along);
            let Some((before, segment)) = segments[..reached].last().filter(|_| along <= length) else {
                self.is_off_path |= cluster.runs.iter().any(|run| !run.text.trim().is_empty());
                continue;
            };
            let at = segment.inv_arclen(along - before, ACCURACY);
            let direction = segment.eval((at + 1e-4).min(1.0)) - segment.eval((at - 1e-4).max(0.0));
            let on_path =
                Transform::translate(segment.eval(at).to_vec2()) * Transform::rotate(direction.atan2());
            end = Some(on_path * kurbo::Point::new(half, 0.0));
            self.place(cluster, on_path * Transform::translate((-half, place.y)));
        }
        end
    }

    fn place(&mut self, cluster: Cluster, mut to_text: Transform) {
        let lettering = cluster.source.lettering;
        if let Some(degrees) = self.text.rotate().get(cluster.source.character) {
            to_text *= Transform::rotate(f64::from(*degrees).to_radians());
        }
        let stands_upright = |run: &GlyphRun| {
            run.text.starts_with(|letter| is_wide(letter) || ('가'..='힣').contains(&letter))
        };
        if self.turn != Transform::IDENTITY && cluster.runs.iter().any(stands_upright) {
            // Such a character is drawn in a square, of which 0.88 lies above the baseline.
            let size = self.letterings[lettering].size().0;
            let off_middle = size * (0.88 - self.letterings[lettering].ascent());
            let middle = Transform::translate((cluster.width.0 / 2.0, 0.0));
            to_text *=
                middle * self.turn.inverse() * middle.inverse() * Transform::translate((0.0, off_middle));
        }
        to_text *= Transform::scale_non_uniform(cluster.stretch, 1.0);
        for run in cluster.runs {
            let to_text = to_text * run.origin.translation();
            if !self
                .runs
                .last_mut()
                .is_some_and(|last| last.lettering == lettering && last.join(&run, to_text))
            {
                let last_x = width_before_last(&run);
                self.runs.push(PlacedRun { run, lettering, to_text, last_x });
            }
        }
    }
}

fn width_before_last(run: &GlyphRun) -> f64 {
    (run.width() - run.glyphs.last().map_or(Mm::ZERO, |last| run.size * f64::from(last.advance))).0
}

impl PlacedRun {
    /// Appends `next` if it has the same font and lies on the same baseline, and returns whether it did.
    fn join(&mut self, next: &GlyphRun, to_text: Transform) -> bool {
        let run = &mut self.run;
        let [a, b, c, d, x, y] = (self.to_text.inverse() * to_text).as_coeffs();
        let is_in_line = [a - 1.0, b, c, d - 1.0, y / run.size.0].iter().all(|offset| offset.abs() < 1e-5);
        let last =
            run.glyphs.last_mut().filter(|_| is_in_line && run.font == next.font && run.size == next.size);
        let Some(last) = last else { return false };
        last.advance = ((x - self.last_x) / run.size.0) as f32;
        self.last_x = x + width_before_last(next);
        let before = run.text.len() as u32;
        run.text += &next.text;
        let moved =
            |glyph: &Glyph| Glyph { text: glyph.text.start + before..glyph.text.end + before, ..*glyph };
        run.glyphs.extend(next.glyphs.iter().map(moved));
        true
    }
}
