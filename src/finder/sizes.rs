//! Knows the sizes that cards usually have.

use crate::geometry::{Mm, Size};

/// The largest thing that is taken for a card, and the largest page that is.
const LARGEST_CARD: Size = Size::mm(135.0, 200.0);
pub const LARGEST_CARD_PAGE: Size = Size::mm(120.0, 170.0);
/// Sizes that are sold as sleeves, besides those that have names.
const SLEEVES: [[f64; 2]; 12] = [
    [63.0, 88.0],
    [59.0, 92.0],
    [59.0, 86.0],
    [56.0, 87.0],
    [57.0, 87.0],
    [45.0, 68.0],
    [70.0, 120.0],
    [70.0, 70.0],
    [63.5, 63.5],
    [65.0, 100.0],
    [80.0, 120.0],
    [88.9, 127.0],
];
const USUAL_BLEEDS: [Mm; 3] = [Mm(3.0), Mm(3.048), Mm::inches(0.125)];
/// Marks often lie half a line's width outside the card, which makes it seem this much larger.
const NEAR: Mm = Mm(0.17);

pub fn fits_in(size: Size, largest: Size) -> bool {
    size.upright().scale_to_fit(largest) >= 1.0
}

pub fn is_card_sized(size: Size) -> bool {
    fits_in(size, LARGEST_CARD)
}

/// The usual size that `size` is within `slack` of, lying as it does.
fn usual(size: Size, slack: Mm) -> Option<Size> {
    let upright = Size::CARDS.map(|(_, size)| size).into_iter().chain(SLEEVES.map(Size::from));
    let all = upright.flat_map(|known| [known, known.swapped()]);
    all.filter(|known| known.distance(size) <= slack)
        .min_by(|a, b| a.distance(size).0.total_cmp(&b.distance(size).0))
}

pub fn is_usual(size: Size) -> bool {
    usual(size, NEAR * 2.0).is_some()
}

/// A distance between cards has no line's width in it, so it must be nearer.
pub fn is_usual_pitch(pitch: Size) -> bool {
    usual(pitch, NEAR / 3.0).is_some()
}

/// The usual card that has this size with its bleed.
pub fn without_bleed(size: Size) -> Option<Size> {
    USUAL_BLEEDS.into_iter().find_map(|bleed| usual(size.grown(-bleed), NEAR)).filter(|_| !is_usual(size))
}

/// The size that a measured one was most likely meant to be.
pub fn rounded(size: Size) -> Size {
    let side = |side: Mm| {
        let half = Mm((side.0 * 2.0).round() / 2.0);
        if (Mm(-0.03)..=NEAR).contains(&(side - half)) { half } else { Mm((side.0 * 100.0).round() / 100.0) }
    };
    usual(size, NEAR).unwrap_or(Size::new(side(size.width), side(size.height)))
}
