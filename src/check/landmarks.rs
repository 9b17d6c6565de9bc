//! Pages that are not redrawn are held to where their first and last lines of text begin.

use kurbo::Point;

use super::likeness::{TOLERANCE, scaled, shift_in_words};
use super::marks::{Look, Mark};
use super::report::{Fault, Rule, Spot};
use super::{Content, File, intent};

pub fn faults(file: &File<'_>) -> Vec<Fault> {
    let pages = file.entry.pages.iter().zip(&file.read.pages).enumerate();
    let fault = |(index, (meant, content)): (usize, (&crate::files::PageEntry, &Content))| {
        let Content::Marks(marks) = content else { return None };
        if meant.items.iter().any(|item| intent::is_redrawn(&item.content)) {
            return None;
        }
        let landmarks: Vec<Point> = meant.landmarks.iter().map(|[x, y]| Point::new(x.0, y.0)).collect();
        page_fault(file.spot().page(index), &landmarks, marks, file.entry.kit.assets.font.is_some())
    };
    pages.filter_map(fault).collect()
}

fn page_fault(spot: Spot<'_>, landmarks: &[Point], marks: &[Mark], may_be_outlined: bool) -> Option<Fault> {
    let mut origins = marks.iter().filter(|mark| mark.is_text()).map(|mark| mark.bounds.origin());
    let unknown = || Some(spot.fault(Rule::PageContent, "it does not show what was laid out on this page"));
    let (Some(&first), Some(&last)) = (landmarks.first(), landmarks.last()) else {
        return origins.next().and_then(|_| unknown());
    };
    let is_there = |landmark: Point| {
        let is_outlined = |mark: &Mark| {
            matches!(mark.look, Look::Fill { segments } if segments.curves > 0)
                && mark.bounds.inflate(2.0, 2.0).contains(landmark)
        };
        origins.clone().any(|origin| origin.distance(landmark) <= TOLERANCE)
            || may_be_outlined && marks.iter().any(is_outlined)
    };
    if is_there(first) && is_there(last) {
        return None;
    }
    let (Some(from), Some(to)) = (origins.clone().next(), origins.next_back()) else { return unknown() };
    let (meant, found) = (last - first, to - from);
    let scale = if meant.hypot() > 1.0 { found.dot(meant) / meant.hypot2() } else { 1.0 };
    if (found - meant * scale).hypot() > TOLERANCE || !(0.7..1.3).contains(&scale.abs()) {
        return unknown();
    }
    let moved = |message: String| spot.fault(Rule::PageMoved, message);
    scaled(spot, scale.abs())
        .or_else(|| (scale < 0.0).then(|| moved("the content is upside down".into())))
        .or_else(|| Some(moved(format!("the content lies {} from its place", shift_in_words(from - first)?))))
        .or_else(unknown)
}
