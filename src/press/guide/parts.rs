//! Words the number and the size of a game's cut pieces, for the guide and the job ticket.

use crate::geometry::Shape;
use crate::press::job::Set;
use crate::press::plan::SetLayout;
use crate::text::{Key, Wording};

/// Adds up the counts of each kind of set, as in `54 cards, 20 tokens`.
pub fn counted<'a>(words: &Wording, counts: impl Iterator<Item = (&'a Set, usize)>) -> String {
    let mut totals: Vec<(Key, usize)> = Vec::new();
    for (set, count) in counts {
        let (noun, _) = set.noun();
        match totals.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, total)) => *total += count,
            None => totals.push((noun, count)),
        }
    }
    Vec::from_iter(totals.into_iter().map(|(noun, total)| words.count(noun, total))).join(", ")
}

/// The finished size, with the shape where the name of the pieces does not tell it.
pub fn size_in_words(words: &Wording, layout: &SetLayout) -> String {
    let size = layout.finished_size();
    match layout.set.shape {
        Shape::Circle => words.fill("common.shape.circle", &[("size", &words.length(size.width))]),
        Shape::Outline(_) => words.fill("common.shape.outline", &[("size", &words.length(size))]),
        Shape::Rectangle if !layout.set.is_cut_straight() => {
            let radius = words.length(layout.size.corner);
            words.fill("common.shape.rounded", &[("size", &words.length(size)), ("radius", &radius)])
        }
        Shape::Rectangle | Shape::Hexagon => words.length(size),
    }
}
