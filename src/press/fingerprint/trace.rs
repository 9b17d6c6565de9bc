//! Reduces a run of marks to a trace: one hash of their facts and one list of their points.

use std::ops::Range;

use kurbo::Point;

use super::area::{bounds, narrowed, nearest};
use super::mark::FACE_FACTS;
use super::{Area, Drawing, EVERYWHERE, Mark};

/// The base of the polynomial hash, with which the hash of any run follows from those of two prefixes.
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
    fn with_capacity_for(marks: &[Mark]) -> Self {
        let ends = marks.first().zip(marks.last());
        let points = ends.map_or(0, |(first, last)| last.points.end - first.points.start);
        Self { points: Vec::with_capacity(points), ..Self::default() }
    }

    /// Adds some marks, whose `points` follow each other. A point outside `clip` is moved twice as far out, so
    /// that it records the clip too.
    fn add(&mut self, marks: &[Mark], points: &[Point], clip: Area) {
        let first = self.points.len();
        self.points.extend_from_slice(points);
        let added = &mut self.points[first..];
        if clip != EVERYWHERE {
            for point in &mut *added {
                *point += *point - nearest(clip, *point);
            }
        }
        self.marks += marks.len();
        for mark in marks {
            self.facts = followed_by(self.facts, mark.facts);
            if !mark.points.is_empty() {
                added[mark.points.start - marks[0].points.start] += mark.style_offset;
            }
        }
    }
}

impl Drawing {
    /// Splits a run into the marks that lie in one clip, and gives each part with its points.
    fn by_clip(&self, run: Range<usize>) -> impl Iterator<Item = (&[Mark], &[Point])> {
        self.marks[run]
            .chunk_by(|a, b| a.clip == b.clip)
            .map(|marks| (marks, &self.points[marks[0].points.start..marks[marks.len() - 1].points.end]))
    }

    /// The trace of a run of marks that make up a face, and the part of the page in which they show.
    ///
    /// A clip that lies round the whole run belongs to the page, and so is no part of the trace.
    pub fn face_trace(&self, run: Range<usize>) -> (Trace, Option<Area>) {
        let belongs_to_page = |clip: usize| {
            let marks = &self.clips[clip].marks;
            clip == 0 || marks.start <= run.start && run.end <= marks.end
        };
        let mut trace = Trace::with_capacity_for(&self.marks[run.clone()]);
        let mut extent = None;
        let mut window = EVERYWHERE;
        for (marks, points) in self.by_clip(run.clone()) {
            let mut clip = marks[0].clip;
            let mut face_clip = EVERYWHERE;
            while !belongs_to_page(clip) {
                face_clip = narrowed(self.clips[clip].bounds, face_clip);
                clip = self.clips[clip].outer;
            }
            window = self.clips[clip].shown;
            trace.add(marks, points, face_clip);
            if !points.is_empty() {
                let shown = narrowed(face_clip, bounds(points));
                extent = Some(extent.map_or(shown, |extent: Area| extent.union(shown)));
            }
        }
        (trace, extent.map(|extent| narrowed(window, extent)))
    }

    /// The trace of the whole page, with one mark in place of each face.
    ///
    /// Each of `faces` is a run of marks and the area in which it shows. They must be in painting order.
    pub fn trace_around(&self, faces: &[(Range<usize>, Area)]) -> Trace {
        let mut trace = Trace::with_capacity_for(&self.marks);
        let mut next = 0;
        let add = |trace: &mut Trace, run: Range<usize>| {
            for (marks, points) in self.by_clip(run) {
                trace.add(marks, points, self.clips[marks[0].clip].shown);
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
pub struct RunHashes {
    /// The hash of the first 0 marks, of the first 1, and so on.
    prefixes: Vec<u64>,
}

impl RunHashes {
    pub fn of(drawing: &Drawing) -> Self {
        let mut prefixes = Vec::with_capacity(drawing.marks.len() + 1);
        let mut hash = 0;
        prefixes.push(hash);
        for mark in &drawing.marks {
            hash = followed_by(hash, mark.facts);
            prefixes.push(hash);
        }
        Self { prefixes }
    }

    /// The hash of `count` marks from `first` on, or `None` if the drawing ends before that.
    pub fn facts(&self, first: usize, count: usize) -> Option<u64> {
        let through = self.prefixes.get(first.checked_add(count)?)?;
        Some(through.wrapping_sub(self.prefixes[first].wrapping_mul(BASE.wrapping_pow(count as u32))))
    }
}
