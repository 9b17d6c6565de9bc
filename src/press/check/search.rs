//! Finds the roster's faces among the marks of a page, and holds the rest to the page's own fingerprint.

use std::ops::Range;

use kurbo::Vec2;

use super::expected::{Holds, Place};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use crate::geometry::{Mm, Rect, Transform, Turn};
use crate::press::files::Roster;
use crate::press::job::FaceId;
use crate::press::proof::{Area, Drawing, Fingerprint, MarkKind, Sighted, TOLERANCE, Trace, Tracer, overlap};

/// Anything opaque that is wider than this is no guide line, and hides what it lies on.
const PATCH: f64 = 3.0;

pub struct PageReading {
    /// For each place of the page, what lies nearest to it, if anything does.
    pub found: Vec<Option<Sighting>>,
    /// Faces that lie in no place.
    pub strays: Vec<Sighting>,
    /// There unless the page is just as it was meant.
    pub difference: Option<Fault>,
}

/// A face, and how it lies.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub face: FaceId,
    /// Of its finished part.
    pub bounds: Rect,
    pub turn: Turn,
    /// The furthest from 1 of its two scales.
    pub scale: f64,
    /// Whether it is turned and scaled exactly as was expected.
    is_true: bool,
    /// What clips leave of it, in its own coordinates.
    shown: Option<Rect>,
    pub is_painted_over: bool,
}

/// From the centre of one rectangle to that of another.
pub fn offset(from: Rect, to: Rect) -> Vec2 {
    Area::from(to).center() - Area::from(from).center()
}

impl Place<'_> {
    /// What would be found here if all is well.
    pub fn as_meant(&self, roster: &Roster) -> Sighting {
        let face = self.face;
        let bounds = self.bounds;
        let turn = self.turn;
        let shown = roster.faces[&self.face].shown;
        Sighting { face, bounds, turn, scale: 1.0, is_true: true, shown, is_painted_over: false }
    }

    pub fn is_filled_by(&self, sighting: &Sighting, roster: &Roster) -> bool {
        roster.are_alike(sighting.face, self.face)
            && sighting.is_true
            && sighting.turn == self.turn
            && offset(self.bounds, sighting.bounds).hypot() <= TOLERANCE
    }

    pub fn is_near(&self, bounds: Rect) -> bool {
        offset(self.bounds, bounds).hypot() < self.bounds.size().shorter().0 / 2.0
    }
}

impl Sighting {
    /// Whether no clip hides anything that the face has in `part` of itself.
    pub fn shows(&self, part: Rect, roster: &Roster) -> bool {
        let wanted = roster.faces[&self.face].shown.and_then(|all| all.overlap(part));
        wanted
            .is_none_or(|wanted| self.shown.is_some_and(|shown| shown.grown(Mm(TOLERANCE)).contains(wanted)))
    }

    pub fn is_whole(&self, roster: &Roster) -> bool {
        !self.is_painted_over && self.shows(roster.faces[&self.face].bounds, roster)
    }
}

/// A sighting, with its marks and the part of the page that they show in.
struct Run {
    marks: Range<usize>,
    window: Option<Area>,
    sighting: Sighting,
}

pub struct Search<'a> {
    pub location: Location<'a>,
    pub drawing: &'a Drawing,
    pub places: &'a [Place<'a>],
    pub roster: &'a Roster,
    /// Of what lies round the faces.
    pub fingerprint: Option<&'a Fingerprint>,
}

impl Search<'_> {
    pub fn read(&self) -> PageReading {
        let tracer = Tracer::of(self.drawing);
        // Asking only for what was meant is quick, and cannot take one thing for another.
        if let Some(runs) = self.as_meant(&tracer).filter(|runs| self.difference(runs).is_none()) {
            let found = runs.iter().map(|run| Some(run.sighting)).collect();
            return PageReading { found, strays: Vec::new(), difference: None };
        }
        let mut runs = self.any_faces(&tracer);
        let difference = self.difference(&runs);
        if difference.is_some() {
            self.mark_painted_over(&mut runs);
        }
        let mut strays: Vec<Sighting> = runs.iter().map(|run| run.sighting).collect();
        let mut take_nearest = |place: &Place| {
            let distance = |index: &usize| offset(place.bounds, strays[*index].bounds).hypot();
            let nearest = (0..strays.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let found = nearest
                .filter(|index| place.is_near(strays[*index].bounds))
                .map(|index| strays.remove(index));
            found.or_else(|| self.is_blank(place.face).then(|| place.as_meant(self.roster)))
        };
        let found = self.places.iter().map(&mut take_nearest).collect();
        let misplaced = || self.location.fault(Rule::PageContent, "something on it has been moved");
        PageReading { found, strays, difference: Some(difference.unwrap_or_else(misplaced)) }
    }

    fn fingerprint_of(&self, face: FaceId) -> Option<&Fingerprint> {
        self.roster.faces[&face].fingerprint.as_ref()
    }

    fn is_blank(&self, face: FaceId) -> bool {
        self.fingerprint_of(face).is_some_and(|fingerprint| fingerprint.marks == 0)
    }

    /// A sheet may cut all of such a face away.
    fn is_all_bleed(&self, face: FaceId) -> bool {
        let face = &self.roster.faces[&face];
        face.shown.is_some_and(|shown| shown.grown(Mm(TOLERANCE)).overlap(face.bounds).is_none())
    }

    /// Each place's own face, in order. `None` if one is not there.
    fn as_meant(&self, tracer: &Tracer) -> Option<Vec<Run>> {
        let mut next = 0;
        let find = |place: &Place| {
            let Fingerprint { marks, facts, .. } = *self.fingerprint_of(place.face)?;
            let blank = Run { marks: next..next, window: None, sighting: place.as_meant(self.roster) };
            if marks == 0 {
                return Some(blank);
            }
            let starts =
                (next..self.drawing.marks.len()).filter(|start| tracer.facts(*start, marks) == Some(facts));
            let mut runs =
                starts.filter_map(|start| self.run(start..start + marks, &[place.face], place.turn));
            runs.find(|run| place.is_filled_by(&run.sighting, self.roster))
                .inspect(|run| next = run.marks.end)
                .or_else(|| self.is_all_bleed(place.face).then_some(blank))
        };
        self.places.iter().map(find).collect()
    }

    /// Every face of the kind that this page should hold, wherever it lies.
    fn any_faces(&self, tracer: &Tracer) -> Vec<Run> {
        let Some(first) = self.places.first() else { return Vec::new() };
        let by_facts = match first.holds {
            Holds::Card(..) => self.roster.index_of_cards(),
            Holds::Tile => &self.roster.index_of(self.roster.tiles.iter().copied()),
            Holds::BookletPage(_) => &self.roster.index_of(self.roster.booklet.iter().copied()),
        };
        let mut runs = Vec::<Run>::new();
        let mut start = 0;
        while start < self.drawing.marks.len() {
            let turn = self.places.get(runs.len()).unwrap_or(first).turn;
            // The longest first, since one face may begin as another does.
            let run = by_facts.iter().rev().find_map(|(marks, faces)| {
                self.run(start..start + marks, faces.get(&tracer.facts(start, *marks)?)?, turn)
            });
            start = run.as_ref().map_or(start + 1, |run| run.marks.end);
            runs.extend(run);
        }
        runs
    }

    /// Which of `faces` these marks are, if they lie square to the page and at about their size.
    fn run(&self, marks: Range<usize>, faces: &[FaceId], turn: Turn) -> Option<Run> {
        let (trace, window) = self.drawing.face_trace(marks.clone());
        let sighting = |&face: &FaceId| {
            let Sighted { placing, is_only_shifted } =
                self.fingerprint_of(face)?.find_in(&trace, turn.transform())?;
            let own = self.roster.faces[&face].bounds;
            let (turn, scale) = square_to_page(placing, own)?;
            let shown = window.map(|window| Rect::from(window).transformed(placing.inverse()));
            Some(Sighting {
                face,
                bounds: own.transformed(placing),
                turn,
                scale,
                is_true: is_only_shifted,
                shown,
                is_painted_over: false,
            })
        };
        let sighting = faces.iter().filter_map(sighting).min_by_key(|sighting| !sighting.is_true)?;
        Some(Run { marks, window, sighting })
    }

    fn mark_painted_over(&self, runs: &mut [Run]) {
        let ends: Vec<usize> =
            runs.iter().map(|run| run.marks.start).skip(1).chain([self.drawing.marks.len()]).collect();
        let mut patches: Vec<Area> = Vec::new();
        for (run, end) in runs.iter_mut().zip(ends).rev() {
            let is_opaque = |kind| matches!(kind, MarkKind::Fill { .. } | MarkKind::Picture);
            patches.extend(
                self.drawing
                    .shown_in(run.marks.end..end)
                    .filter(|(mark, _)| is_opaque(mark.kind))
                    .map(|it| it.1),
            );
            let hides = |patch: &Area| {
                overlap(*patch, run.sighting.bounds.into()).is_some_and(|it| it.size().min_side() > PATCH)
            };
            run.sighting.is_painted_over = patches.iter().any(hides);
        }
    }

    /// How what lies round the faces differs from what was meant.
    fn difference(&self, runs: &[Run]) -> Option<Fault> {
        let faces: Vec<_> = runs.iter().filter_map(|run| Some((run.marks.clone(), run.window?))).collect();
        let trace = self.drawing.trace_around(&faces);
        let content = |message: &str| self.location.fault(Rule::PageContent, message);
        let Some(meant) = self.fingerprint else {
            return Some(content("the manifest has no fingerprint of it"));
        };
        let Some(Sighted { placing, is_only_shifted }) = meant.find_in(&trace, Transform::IDENTITY) else {
            let lacks_a_face =
                runs.len() < self.places.iter().filter(|place| !self.is_blank(place.face)).count();
            return Some(content(in_words(meant, &trace, lacks_a_face)));
        };
        let moved = |message: String| self.location.fault(Rule::PageMoved, message);
        if is_only_shifted {
            return Some(moved(format!(
                "the content lies {} from its place",
                shift_in_words(placing.translation())?
            )));
        }
        let fault = match square_to_page(placing, Rect::mm(0.0, 0.0, 100.0, 100.0)) {
            Some((Turn::Half, _)) => Some(moved("the content is upside down".into())),
            Some((_, scale)) => scaled(self.location, scale),
            None => None,
        };
        Some(fault.unwrap_or_else(|| moved("the content is turned or out of shape".into())))
    }
}

fn in_words(meant: &Fingerprint, found: &Trace, lacks_a_face: bool) -> &'static str {
    match found.marks {
        0 => "it is blank",
        _ if lacks_a_face => "it does not show what was laid out on this page",
        marks if marks > meant.marks => "it shows more than was laid out on this page",
        marks if marks < meant.marks => "it shows less than was laid out on this page",
        _ if found.facts != meant.facts => "a colour, a word, a shape or a picture on it has been changed",
        _ => "something on it has been moved or resized",
    }
}

/// The quarter turn and the scale of a `placing` that keeps `own` square to the page, and near its size.
fn square_to_page(placing: Transform, own: Rect) -> Option<(Turn, f64)> {
    Turn::ALL.into_iter().find_map(|turn| {
        let [wide, slant, lean, tall, ..] = (turn.transform().inverse() * placing).as_coeffs();
        let is_square = (slant * own.width.0).abs().max((lean * own.height.0).abs()) <= 2.0 * TOLERANCE;
        let scale = if (wide - 1.0).abs() > (tall - 1.0).abs() { wide } else { tall };
        (is_square && (0.7..1.3).contains(&scale)).then_some((turn, scale))
    })
}
