//! Draws the lines that follow one card: its outline and its creases, for scissors or for a die.

use std::sync::Arc;

use super::LINE;
use super::machine::rounding;
use crate::design::Design;
use crate::frame::{Die, Frame, Stroke};
use crate::geometry::outline::joined;
use crate::geometry::{Mm, Path, Shape};
use crate::press::job::CardFace;
use crate::press::plan::{CutMarks, SetLayout};

/// What an upright front needs besides the straight marks of its sheet, if it needs anything.
pub fn scissor_lines(design: &Design, set: &SetLayout, style: CutMarks) -> Option<Arc<Frame>> {
    let theme = &design.theme;
    let mut frame = Frame::new(set.size.trim);
    // One of the two tones shows on any artwork.
    let mut draw = |path: Path, [on, off]: [f64; 2]| {
        frame.stroke(path.clone(), Stroke::new(theme.rule, LINE));
        frame.stroke(path, Stroke::new(theme.ink, LINE).dashed(Mm(on), Mm(off)));
    };
    // The line lies just outside the card, so that the cut takes it away.
    let curves = match set.set.shape {
        _ if style == CutMarks::None || set.set.is_cut_straight() => Path::new(),
        Shape::Rectangle => {
            let card = set.size.trim.rect().grown(LINE / 2.0);
            joined((0..4).map(|corner| rounding(card, corner, set.size.corner + LINE / 2.0)))
        }
        _ => set.outline(CardFace::Front, LINE / 2.0),
    };
    draw(curves, [1.0, 1.0]);
    draw(joined(set.creases()), [0.3, 0.9]);
    (!frame.items.is_empty()).then(|| frame.shared())
}

/// The lines that a shop makes the die from, if the set needs one.
pub fn die_lines(set: &SetLayout) -> Option<Arc<Frame>> {
    let mut frame = Frame::new(set.size.trim);
    frame.stroke(set.outline(CardFace::Front, Mm::ZERO), Die::Cut.stroke());
    frame.stroke(joined(set.creases()), Die::Crease.stroke());
    set.is_die_cut.then(|| frame.shared())
}
