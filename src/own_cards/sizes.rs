//! Works out the size of each `[[cards]]` when the user names none, from the section's first front.

use super::FaceSource;
use super::kit_file::card_size;
use super::section::Section;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Mm, Size};
use crate::press::job::CARD_SIDES;

/// A picture's size is a whole number of pixels, so it may miss that of a drawing by a little.
const SAME_SIZE: Mm = Mm(0.2);
/// Fronts that differ by less than this factor may be scans of one deck, or have more or less bleed.
const SAME_SCALE: f64 = 1.2;
const ONE_SIZE_FOR_ALL: &str = "name one size for all, such as card-size = \"poker\" or --card-size poker";

/// Returns a size for each section. A front that states no size takes that of the others, if they agree.
pub(super) fn own_sizes(sections: &[&Section], diagnostics: &Diagnostics) -> Vec<Size> {
    let mut distinct: Vec<Size> = Vec::new();
    let mut stated = Vec::new();
    for section in sections {
        let own = stated_size(section, diagnostics);
        let same = own.and_then(|own| distinct.iter().copied().find(|known| known.distance(own) < SAME_SIZE));
        if same.is_none() {
            distinct.extend(own);
        }
        stated.push(same.or(own));
    }
    let is_landscape =
        sections.iter().filter_map(|section| section.first_front()).any(|front| front.is_landscape());
    let poker = if is_landscape { Size::POKER.swapped() } else { Size::POKER };
    let usual = distinct.first().copied().unwrap_or(poker);
    for (section, stated) in sections.iter().zip(&stated) {
        if let Some(front) = section.first_front().filter(|_| stated.is_none() && distinct.len() > 1) {
            let error =
                Diagnostic::new("this front has no size of its own, and the other cards have several");
            let hint = format!(
                "give its [[cards]] a `size`. Or state the size in the file, as a page in mm or as a resolution. \
                 Or {ONE_SIZE_FOR_ALL}"
            );
            diagnostics.error(error.in_file(front.path()).hint(hint));
        }
    }
    stated.into_iter().map(|size| size.unwrap_or(usual)).collect()
}

/// The size that the section's first front states. Reports an error if the section cannot be printed at it.
pub(super) fn stated_size(section: &Section, diagnostics: &Diagnostics) -> Option<Size> {
    let front = section.first_front()?;
    let size = front.own_size(section.keys.art)?;
    if card_size(size).is_err() {
        let [shortest, longest] = CARD_SIDES;
        let message =
            format!("this front measures {size} mm, and a card's sides are {shortest} to {longest} mm");
        let hint = format!("resize it, give its [[cards]] a `size`, or {ONE_SIZE_FOR_ALL}");
        diagnostics.error(Diagnostic::new(message).in_file(front.path()).hint(hint));
    }
    if let Some((other, other_size)) = front_of_another_scale(section, size) {
        let message = format!(
            "this front measures {other_size} mm, but would be printed at the {size} mm of `{}`",
            front.path().display()
        );
        let hint = format!("give each size a [[cards]] of its own, or {ONE_SIZE_FOR_ALL}");
        diagnostics.error(Diagnostic::new(message).in_file(other.path()).hint(hint));
    }
    Some(size)
}

/// Finds a front whose own size is far from `size`. It may be a larger card or only a finer scan, and only
/// the user can say which.
fn front_of_another_scale<'a>(section: &'a Section, size: Size) -> Option<(&'a FaceSource, Size)> {
    let mut stated = section.fronts().filter_map(|front| Some((front, front.own_size(section.keys.art)?)));
    stated.find(|(_, other)| {
        let scale = (other.area() / size.area()).sqrt();
        scale.max(1.0 / scale) > SAME_SCALE
    })
}
