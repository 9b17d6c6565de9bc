//! Finds the roster's faces among the marks of a page, and compares the rest with the page's fingerprint.

use std::ops::Range;

use kurbo::Vec2;

use super::expected::{Holds, Place};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use crate::geometry::{Mm, Rect, Transform, Turn};
use crate::press::files::Roster;
use crate::press::fingerprint::{
    Area, Drawing, Fingerprint, MarkKind, Match, RunHashes, TOLERANCE, Trace, overlap,
};
use crate::press::job::FaceId;

/// Anything opaque that is more millimetres wide than this is no guide line, and hides what it lies on.
const WIDEST_GUIDE_LINE: f64 = 3.0;

pub struct PageReading {
    /// For each place of the page, what lies nearest to it, if anything does.
    pub found: Vec<Option<Sighting>>,
    /// Faces that lie in no place.
    pub strays: Vec<Sighting>,
    /// How the page differs from what was meant, if it does.
    pub difference: Option<Fault>,
}

/// A face that has been found on a page.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub face: FaceId,
    /// Where its trimmed area lies on the page.
    pub bounds: Rect,
    pub turn: Turn,
    /// Its scale across or down, whichever is further from 1.
    pub scale: f64,
    /// Whether it is turned and scaled exactly as was expected.
    is_exact: bool,
    /// What clips leave of it, in its own coordinates.
    shown: Option<Rect>,
    pub is_painted_over: bool,
}

/// The vector from the centre of one rectangle to that of another.
pub fn offset(from: Rect, to: Rect) -> Vec2 {
    Area::from(to).center() - Area::from(from).center()
}

impl Place<'_> {
    /// What would be found here if all is well.
    pub fn as_meant(&self, roster: &Roster) -> Sighting {
        let Self { face, bounds, turn, .. } = *self;
        let shown = roster.faces[&face].shown;
        Sighting { face, bounds, turn, scale: 1.0, is_exact: true, shown, is_painted_over: false }
    }

    pub fn is_filled_by(&self, sighting: &Sighting, roster: &Roster) -> bool {
        roster.are_alike(sighting.face, self.face)
            && sighting.is_exact
            && sighting.turn == self.turn
            && offset(self.bounds, sighting.bounds).hypot() <= TOLERANCE
    }

    pub fn is_near(&self, bounds: Rect) -> bool {
        offset(self.bounds, bounds).hypot() < self.bounds.size().shorter().0 / 2.0
    }
}

impl Sighting {
    /// Whether all that the face draws within `part` is visible. `part` is in the face's own coordinates.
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
    /// The fingerprint of what lies round the faces.
    pub fingerprint: Option<&'a Fingerprint>,
}

impl Search<'_> {
    pub fn read(&self) -> PageReading {
        let hashes = RunHashes::of(self.drawing);
        // Looking only for what was meant is quick, and cannot mistake one face for another.
        if let Some(runs) = self.find_expected_faces(&hashes)
            && self.difference(&runs).is_none()
        {
            let found = runs.iter().map(|run| Some(run.sighting)).collect();
            return PageReading { found, strays: Vec::new(), difference: None };
        }
        let mut runs = self.find_any_faces(&hashes);
        let difference = self.difference(&runs);
        if difference.is_some() {
            self.mark_painted_over(&mut runs);
        }
        let mut strays: Vec<Sighting> = runs.iter().map(|run| run.sighting).collect();
        let mut found = Vec::new();
        for place in self.places {
            found.push(self.take_nearest(place, &mut strays));
        }
        let misplaced = || self.location.fault(Rule::PageContent, "something on it has been moved");
        PageReading { found, strays, difference: Some(difference.unwrap_or_else(misplaced)) }
    }

    /// Removes from `sightings` the one that lies in or near `place`. A blank face counts as always there.
    fn take_nearest(&self, place: &Place, sightings: &mut Vec<Sighting>) -> Option<Sighting> {
        let distance = |index: &usize| offset(place.bounds, sightings[*index].bounds).hypot();
        match (0..sightings.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(nearest) if place.is_near(sightings[nearest].bounds) => Some(sightings.remove(nearest)),
            _ => self.is_blank(place.face).then(|| place.as_meant(self.roster)),
        }
    }

    fn fingerprint_of(&self, face: FaceId) -> Option<&Fingerprint> {
        self.roster.faces[&face].fingerprint.as_ref()
    }

    fn is_blank(&self, face: FaceId) -> bool {
        self.fingerprint_of(face).is_some_and(|fingerprint| fingerprint.marks == 0)
    }

    /// Whether the face draws only in its bleed, so that a sheet's clip may remove all of it.
    fn is_all_bleed(&self, face: FaceId) -> bool {
        let face = &self.roster.faces[&face];
        face.shown.is_some_and(|shown| shown.grown(Mm(TOLERANCE)).overlap(face.bounds).is_none())
    }

    /// Finds each place's own face in that place, in painting order. Returns `None` if one is not there.
    fn find_expected_faces(&self, hashes: &RunHashes) -> Option<Vec<Run>> {
        let mut runs = Vec::new();
        let mut next = 0;
        for place in self.places {
            let run = self.find_expected_face(place, next, hashes)?;
            next = run.marks.end;
            runs.push(run);
        }
        Some(runs)
    }

    /// Searches the marks from `first` on for the face of `place`.
    fn find_expected_face(&self, place: &Place, first: usize, hashes: &RunHashes) -> Option<Run> {
        let Fingerprint { marks, facts, .. } = *self.fingerprint_of(place.face)?;
        let blank = Run { marks: first..first, window: None, sighting: place.as_meant(self.roster) };
        if marks == 0 {
            return Some(blank);
        }
        (first..self.drawing.marks.len())
            .filter(|start| hashes.facts(*start, marks) == Some(facts))
            .filter_map(|start| self.identify(start..start + marks, &[place.face], place.turn))
            .find(|run| place.is_filled_by(&run.sighting, self.roster))
            .or_else(|| self.is_all_bleed(place.face).then_some(blank))
    }

    /// Finds every face of the kind that this page should hold, wherever it lies.
    fn find_any_faces(&self, hashes: &RunHashes) -> Vec<Run> {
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
            // The longest faces are tried first, since one face may begin with the same marks as another.
            let run = by_facts.iter().rev().find_map(|(marks, faces)| {
                self.identify(start..start + marks, faces.get(&hashes.facts(start, *marks)?)?, turn)
            });
            match run {
                Some(run) => {
                    start = run.marks.end;
                    runs.push(run);
                }
                None => start += 1,
            }
        }
        runs
    }

    /// Says which of `faces` these marks are, if they lie square to the page and at about their size.
    fn identify(&self, marks: Range<usize>, faces: &[FaceId], turn: Turn) -> Option<Run> {
        let (trace, window) = self.drawing.face_trace(marks.clone());
        let sightings = faces.iter().filter_map(|face| self.sighting(*face, &trace, window, turn));
        // An exact match is preferred to one that is scaled or turned.
        let sighting = sightings.min_by_key(|sighting| !sighting.is_exact)?;
        Some(Run { marks, window, sighting })
    }

    fn sighting(
        &self,
        face: FaceId,
        trace: &Trace,
        window: Option<Area>,
        expected: Turn,
    ) -> Option<Sighting> {
        let Match { transform, is_only_shifted } =
            self.fingerprint_of(face)?.find_in(trace, expected.transform())?;
        let own_bounds = self.roster.faces[&face].bounds;
        let (turn, scale) = square_to_page(transform, own_bounds)?;
        Some(Sighting {
            face,
            bounds: own_bounds.transformed(transform),
            turn,
            scale,
            is_exact: is_only_shifted,
            shown: window.map(|window| Rect::from(window).transformed(transform.inverse())),
            is_painted_over: false,
        })
    }

    /// Flags each face that is partly hidden by something painted later, other than another face.
    fn mark_painted_over(&self, runs: &mut [Run]) {
        let mut covers: Vec<Area> = Vec::new();
        let mut start_of_next_face = self.drawing.marks.len();
        for run in runs.iter_mut().rev() {
            for (mark, area) in self.drawing.shown_in(run.marks.end..start_of_next_face) {
                if matches!(mark.kind, MarkKind::Fill { .. } | MarkKind::Picture) {
                    covers.push(area);
                }
            }
            let face = run.sighting.bounds.into();
            let mut hidden = covers.iter().filter_map(|cover| overlap(*cover, face));
            run.sighting.is_painted_over = hidden.any(|area| area.size().min_side() > WIDEST_GUIDE_LINE);
            start_of_next_face = run.marks.start;
        }
    }

    /// Says how the marks round the faces differ from what was meant, if they do.
    fn difference(&self, runs: &[Run]) -> Option<Fault> {
        let faces: Vec<_> = runs.iter().filter_map(|run| Some((run.marks.clone(), run.window?))).collect();
        let trace = self.drawing.trace_around(&faces);
        let content = |message: &str| self.location.fault(Rule::PageContent, message);
        let Some(meant) = self.fingerprint else {
            return Some(content("the manifest has no fingerprint of it"));
        };
        let Some(Match { transform, is_only_shifted }) = meant.find_in(&trace, Transform::IDENTITY) else {
            let lacks_a_face =
                runs.len() < self.places.iter().filter(|place| !self.is_blank(place.face)).count();
            return Some(content(describe_difference(meant, &trace, lacks_a_face)));
        };
        let moved = |message: String| self.location.fault(Rule::PageMoved, message);
        if is_only_shifted {
            let shift = shift_in_words(transform.translation())?;
            return Some(moved(format!("the content lies {shift} from its place")));
        }
        let fault = match square_to_page(transform, Rect::mm(0.0, 0.0, 100.0, 100.0)) {
            Some((Turn::Half, _)) => Some(moved("the content is upside down".into())),
            Some((_, scale)) => scaled(self.location, scale),
            None => None,
        };
        Some(fault.unwrap_or_else(|| moved("the content is turned or out of shape".into())))
    }
}

fn describe_difference(meant: &Fingerprint, found: &Trace, lacks_a_face: bool) -> &'static str {
    match found.marks {
        0 => "it is blank",
        _ if lacks_a_face => "it does not show what was laid out on this page",
        marks if marks > meant.marks => "it shows more than was laid out on this page",
        marks if marks < meant.marks => "it shows less than was laid out on this page",
        _ if found.facts != meant.facts => "a colour, a word, a shape or a picture on it has been changed",
        _ => "something on it has been moved or resized",
    }
}

/// The quarter turn and the scale of `transform`, if it keeps `own` square to the page and near its size.
fn square_to_page(transform: Transform, own: Rect) -> Option<(Turn, f64)> {
    Turn::ALL.into_iter().find_map(|turn| {
        let [across, skew_y, skew_x, down, ..] = (turn.transform().inverse() * transform).as_coeffs();
        let is_square = (skew_y * own.width.0).abs().max((skew_x * own.height.0).abs()) <= 2.0 * TOLERANCE;
        let scale = if (across - 1.0).abs() > (down - 1.0).abs() { across } else { down };
        (is_square && (0.7..1.3).contains(&scale)).then_some((turn, scale))
    })
}
