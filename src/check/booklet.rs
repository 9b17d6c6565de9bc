//! The booklet's sheets: folded and nested, they must read in order and upright.

use super::likeness::{Likeness, Neighbourhood, TOLERANCE, offset};
use super::paper::{self, Face};
use super::report::{Fault, Rule, Spot};
use super::{Content, File};
use crate::geometry::{Point, Rect, Turn};
use crate::plan;

#[derive(Clone, Copy)]
struct Half {
    number: usize,
    place: Rect,
    turn: Turn,
}

/// `reading` is the booklet in reading order, by whose pages those on the sheets are known.
pub fn faults(files: &[File<'_>], reading: Option<&File<'_>>) -> Vec<Fault> {
    let (mut faults, mut faces) = (Vec::new(), Vec::new());
    let items = files.iter().flat_map(|file| &file.entry.pages).flat_map(|page| &page.items);
    let length = items.filter(|item| matches!(item.content, plan::Content::Page { .. })).count();
    let is_as_long = |reading: &&File<'_>| reading.entry.pages.len() == length;
    for file in files {
        let known = reading.filter(is_as_long).map(|reading| known_pages(file, reading)).unwrap_or_default();
        for (index, page) in file.entry.pages.iter().enumerate() {
            let halves = page.items.iter().filter_map(|item| match item.content {
                plan::Content::Page { number } => {
                    Some(Half { number, place: item.bounds, turn: item.rotation })
                }
                _ => None,
            });
            let face = Face { spot: file.spot().page(index), things: halves.collect::<Vec<_>>() };
            if let Some(Content::Marks(marks)) = file.read.pages.get(index) {
                let fault = |half: &Half| {
                    content_fault(file, face.spot, *half, &Neighbourhood::new(marks, half.place), &known)
                };
                faults.extend(face.things.iter().filter_map(fault));
            }
            faces.extend(Some(face).filter(|face| !face.things.is_empty()));
        }
    }
    let Some(first) = paper::first_file(&faces, files) else { return faults };
    let settings = &first.entry.settings;
    let (leaves, last) = (paper::leaves(&faces, settings), 2 * faces.len());
    if 2 * leaves.len() != faces.len() {
        faults.push(
            first.spot().fault(Rule::BookletOrder, "the booklet's sheets have not as many backs as fronts"),
        );
    }
    for (sheet, (front, back)) in leaves.into_iter().enumerate() {
        let fault = |spot: Spot<'_>, message: String| spot.fault(Rule::BookletOrder, message);
        let (right, left) = (2 * sheet + 1, last.saturating_sub(2 * sheet));
        let numbered = |number| front.things.iter().find(|half| half.number == number);
        let Some((right, left)) =
            numbered(right).zip(numbered(left)).filter(|(right, left)| lies_right_of(right, left))
        else {
            faults.push(fault(
                front.spot,
                format!("it should have page {left} on the left and page {right} on the right"),
            ));
            continue;
        };
        for (half, overleaf) in [(right, right.number + 1), (left, left.number.saturating_sub(1))] {
            let (place, turn) = paper::behind(Some(paper::flip_line(settings)), half.place, half.turn);
            let is_right = |other: &Half| {
                other.number == overleaf
                    && other.turn == turn
                    && offset(place, other.place).hypot() <= TOLERANCE
            };
            if !back.is_some_and(|back| back.things.iter().any(is_right)) {
                let message = format!("page {overleaf} does not lie upright behind page {}", half.number);
                faults.push(fault(back.unwrap_or(front).spot, message));
            }
        }
    }
    faults
}

fn lies_right_of(right: &Half, left: &Half) -> bool {
    let step = offset(left.place, right.place);
    let reading_direction = kurbo::Point::from(Point::mm(1.0, 0.0).transformed(right.turn.transform()));
    right.turn == left.turn && step.dot(reading_direction.to_vec2()) > 0.9 * step.hypot()
}

/// The pages of `reading`, if `file` holds the same booklet.
fn known_pages(file: &File<'_>, reading: &File<'_>) -> Vec<Likeness> {
    let edition = |file: &File<'_>| {
        let settings = &file.entry.settings;
        (settings.booklet, settings.language.clone(), settings.ink_saver, settings.vendor.is_some())
    };
    if !reading.is_whole() || edition(file) != edition(reading) || file.entry.kit != reading.entry.kit {
        return Vec::new();
    }
    // Where its lines of text start is enough to tell a page by.
    let likeness = |page: &Content| {
        let marks = if let Content::Marks(marks) = page { &marks[..] } else { &[] };
        let texts: Vec<_> = marks.iter().filter(|mark| mark.is_text()).copied().collect();
        let stride = texts.len().div_ceil(24).max(1);
        Likeness::new(texts.into_iter().step_by(stride).collect(), None)
    };
    reading.read.pages.iter().map(likeness).collect()
}

fn content_fault(
    file: &File<'_>,
    spot: Spot<'_>,
    half: Half,
    there: &Neighbourhood<'_>,
    known: &[Likeness],
) -> Option<Fault> {
    let (number, page) = (half.number, file.entry.settings.booklet.page.rect());
    let shows = |likeness: &Likeness, turn| likeness.has_marks_at(page, turn, there);
    let meant = known.get(number.checked_sub(1)?)?;
    if meant.is_blank() || shows(meant, half.turn) {
        return None;
    }
    let message = if shows(meant, half.turn.then(Turn::Half)) {
        format!("page {number} of the booklet is upside down")
    } else if let Some(other) =
        known.iter().position(|other| Turn::ALL.into_iter().any(|turn| shows(other, turn)))
    {
        format!("page {} of the booklet lies in the place of page {number}", other + 1)
    } else if file.entry.piece == "booklet" {
        format!("what lies in the place of page {number} is not that page of booklet.pdf")
    } else {
        // kit.pdf may date from before the booklet's text was edited.
        return None;
    };
    Some(spot.fault(Rule::BookletOrder, message))
}
