//! The size that each `[[cards]]` is printed at when the user names none: that of its first front.

use super::Face;
use super::section::Section;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Mm, Size};
use crate::press::plan::CARD_SIDES;

/// A picture's size is a whole number of pixels, so it may miss that of a drawing by a little.
const SAME_SIZE: Mm = Mm(0.2);

/// One size for each section. A front that states none goes with the others, if they agree on one.
pub(super) fn own_sizes(sections: &[Section], diagnostics: &Diagnostics) -> Vec<Size> {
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
    let is_landscape = sections.iter().filter_map(Section::first_front).any(|front| front.is_landscape());
    let poker = if is_landscape { Size::POKER.swapped() } else { Size::POKER };
    let usual = distinct.first().copied().unwrap_or(poker);
    for (section, stated) in sections.iter().zip(&stated) {
        if let Some(front) = section.first_front().filter(|_| stated.is_none() && distinct.len() > 1) {
            let error =
                Diagnostic::new("this front has no size of its own, and the other cards have several");
            let hint = "give a drawing's page a size in mm, or save a picture with its resolution";
            diagnostics.error(error.in_file(front.path()).hint(hint));
        }
    }
    stated.into_iter().map(|size| size.unwrap_or(usual)).collect()
}

fn stated_size(section: &Section, diagnostics: &Diagnostics) -> Option<Size> {
    let front = section.first_front()?;
    let size = front.own_size(section.keys.art_bleed)?;
    if !Face::is_possible(size) {
        let [shortest, longest] = CARD_SIDES;
        let message =
            format!("this front measures {size} mm, and a card's sides are {shortest} to {longest} mm");
        let hint =
            "resize it, or name the size to print at, such as card-size = \"poker\" or --card-size poker";
        diagnostics.error(Diagnostic::new(message).in_file(front.path()).hint(hint));
    }
    Some(size)
}
