//! Boils a run of marks down to one hash of its facts and one list of points.

use std::ops::Range;

use kurbo::Point;

use super::area::{bounds, narrowed, nearest};
use super::mark::FACE_FACTS;
use super::{Area, Drawing, EVERYWHERE, Mark};

/// Hashes are polynomials in this, so that the hash of any run follows from those of two beginnings.
const BASE: u64 = 0xD6E8_FEB8_6659_FD93;

#[derive(Default)]
pub struct Trace {
    pub marks: usize,
    pub facts: u64,
    pub points: Vec<Point>,
}

fn followed_by(hash: u64, facts: u64) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(facts)
}

impl Trace {
    fn with_room_for(marks: &[Mark]) -> Self {
        let ends = marks.first().zip(marks.last());
        let points = ends.map_or(0, |(first, last)| last.points.end - first.points.start);
        Self { points: Vec::with_capacity(points), ..Self::default() }
    }

    /// A point outside `clip` is pushed as far out again, so that it tells of both itself and the clip.
    fn add(&mut self, mark: &Mark, points: &[Point], clip: Area) {
        self.marks += 1;
        self.facts = followed_by(self.facts, mark.facts);
        let first = self.points.len();
        self.points.extend_from_slice(points);
        if clip != EVERYWHERE {
            self.points[first..].iter_mut().for_each(|point| *point += *point - nearest(clip, *point));
        }
        if let Some(point) = self.points.get_mut(first) {
            *point += mark.pen;
        }
    }
}

impl Drawing {
    fn points_of(&self, mark: &Mark) -> &[Point] {
        &self.points[mark.points.clone()]
    }

    /// A run of marks as a face, and the part of the page in which it shows. Clips that lie round the
    /// whole run are the page's, and not the face's own.
    pub fn face_trace(&self, run: Range<usize>) -> (Trace, Option<Area>) {
        let is_round_all = |clip: usize| {
            let marks = &self.clips[clip].marks;
            clip == 0 || marks.start <= run.start && run.end <= marks.end
        };
        let mut trace = Trace::with_room_for(&self.marks[run.clone()]);
        let mut extent = None;
        let mut window = EVERYWHERE;
        for marks in self.marks[run.clone()].chunk_by(|a, b| a.clip == b.clip) {
            let mut clip = marks[0].clip;
            let mut own = EVERYWHERE;
            while !is_round_all(clip) {
                own = narrowed(self.clips[clip].bounds, own);
                clip = self.clips[clip].outer;
            }
            window = self.clips[clip].shown;
            for mark in marks {
                trace.add(mark, self.points_of(mark), own);
            }
            let points = &self.points[marks[0].points.start..marks[marks.len() - 1].points.end];
            if !points.is_empty() {
                let shown = narrowed(own, bounds(points));
                extent = Some(extent.map_or(shown, |extent: Area| extent.union(shown)));
            }
        }
        (trace, extent.map(|extent| narrowed(window, extent)))
    }

    /// All that lies outside `faces`, each of which is known here only by where it shows. They are in order.
    pub fn trace_around(&self, faces: &[(Range<usize>, Area)]) -> Trace {
        let mut trace = Trace::with_room_for(&self.marks);
        let mut next = 0;
        let add = |trace: &mut Trace, run: Range<usize>| {
            for mark in &self.marks[run] {
                trace.add(mark, self.points_of(mark), self.clips[mark.clip].shown);
            }
        };
        for (run, shown) in faces {
            add(&mut trace, next..run.start);
            trace.marks += 1;
            trace.facts = followed_by(trace.facts, FACE_FACTS);
            trace.points.extend([shown.origin(), Point::new(shown.x1, shown.y1)]);
            next = run.end;
        }
        add(&mut trace, next..self.marks.len());
        trace
    }
}

/// Gives the hash of any run of a drawing's marks at once, so that a page can be searched for a face.
pub struct Tracer(Vec<u64>);

impl Tracer {
    pub fn of(drawing: &Drawing) -> Self {
        let hashes = drawing.marks.iter().scan(0, |hash, mark| {
            *hash = followed_by(*hash, mark.facts);
            Some(*hash)
        });
        Self([0].into_iter().chain(hashes).collect())
    }

    /// `None` if the drawing has not that many marks.
    pub fn facts(&self, first: usize, count: usize) -> Option<u64> {
        let through = self.0.get(first.checked_add(count)?)?;
        Some(through.wrapping_sub(self.0[first].wrapping_mul(BASE.wrapping_pow(count as u32))))
    }
}
