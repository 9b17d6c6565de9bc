//! Decides how the page of a picture or a template lies on its card: which way up, how large, and how much of
//! it is bleed.
//!
//! A vendor may change a card's size after its faces are drawn, so the answer is worked out for each size.

use std::sync::LazyLock;

use super::{ArtFit, ArtKeys};
use crate::geometry::{Mm, Rect, Size, Transform, Turn};
use crate::press::plan::{Delivery, Vendor};

/// A page that misses the shape of its card by no more than this has that shape.
pub(super) const SAME_SHAPE: Mm = Mm(1.0);
/// A page that is this much wider than high, or higher than wide, is not meant to be square.
pub(super) const OBLONG: f64 = 1.1;
/// The margins that are taken for bleed. A page that is larger still is meant to be scaled down.
pub(super) const USUAL_BLEEDS: [Mm; 2] = [Mm(0.9), Mm(6.5)];
/// Margins that differ by no more than this are even. Pixels round them, and poker is also 63 × 88 mm.
const EVEN: Mm = Mm(0.25);
/// MakePlayingCards has a template for this size too, which people use for poker cards.
const METRIC_POKER: Size = Size::mm(63.0, 88.0);

/// What a page is drawn for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Front,
    Back,
    Board,
    BoardBack,
    /// The cover of a booklet, which is never turned.
    Cover,
}

/// What a file says of its page.
#[derive(Clone, Copy)]
pub(super) struct Page {
    /// Only its shape counts.
    pub size: Size,
    /// The size at which it is to be printed.
    pub stated: Option<Size>,
    /// Its columns and rows, unless it is a drawing in physical units.
    pub pixels: Option<[f64; 2]>,
    /// Whether it has text to lose, so that it is cropped only if the user says so.
    pub is_template: bool,
}

/// What the kit says of the face that a page is for.
#[derive(Clone, Copy)]
pub struct Purpose {
    pub role: Role,
    pub keys: ArtKeys,
    /// The size of the card that the page was made for, which may be printed at another.
    pub designed: Size,
    /// The part of the page that is the card, in shares of the page's sides, if that is known.
    pub window: Option<Rect>,
}

impl Purpose {
    pub fn new(role: Role, keys: ArtKeys, designed: Size) -> Self {
        Self { role, keys, designed, window: None }
    }
}

/// How a page lies on a card of one size.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub turn: Turn,
    /// The card, as it lies when the page is upright.
    pub trim: Size,
    /// How much of the printed page is bleed.
    pub bleed: Mm,
    /// The size at which the page is printed, upright.
    pub printed: Size,
    /// Whether none of the page is lost, so that it may not cover the card.
    pub is_whole: bool,
    /// The part of the printed page that is to cover the card and its `bleed`.
    pub window: Rect,
}

impl Fit {
    pub fn of(whole: Page, purpose: Purpose, trim: Size) -> Self {
        let window_on = |Size { width, height }: Size| {
            let shares = purpose.window.unwrap_or(Rect::mm(0.0, 0.0, 1.0, 1.0));
            shares.transformed(Transform::scale_non_uniform(width.0, height.0))
        };
        let page =
            Page { size: purpose.window.map_or(whole.size, |_| window_on(whole.size).size()), ..whole };
        let turn = match purpose.role {
            Role::Cover => Turn::None,
            _ if !page.lies_across(trim) => Turn::None,
            // A card is turned over sideways, so the top of its back is on the other hand.
            Role::Back | Role::BoardBack => Turn::Left,
            Role::Front | Role::Board => Turn::Right,
        };
        let trim = turn.size(trim);
        let bleed = match purpose.window {
            Some(_) => Mm::ZERO,
            None => purpose.keys.bleed.unwrap_or_else(|| page.bleed_on(trim, purpose.designed)),
        };
        let room = trim.grown(bleed);
        let is_whole = purpose.keys.fit.map_or(page.is_template, |fit| fit == ArtFit::Whole);
        let scale =
            if is_whole { page.size.scale_to_fit(room) } else { room.scale_to_fit(page.size).recip() };
        let printed = if (scale - 1.0).abs() < 1e-5 { whole.size } else { whole.size.scaled(scale) };
        Self { turn, trim, bleed, printed, is_whole, window: window_on(printed) }
    }

    /// The box round the card, on the printed page.
    pub fn cut(self) -> Rect {
        Rect::around(self.window.centre(), self.trim)
    }

    /// How much of the page is cropped, or how much of the card it leaves free.
    pub fn misfit(self) -> Mm {
        self.window.size().distance(self.trim.grown(self.bleed))
    }
}

/// Whether `size` would lose next to nothing if it were scaled to cover `card`.
pub(super) fn has_shape_of(size: Size, card: Size) -> bool {
    size.scaled(card.scale_to_fit(size).recip()).distance(card) <= SAME_SHAPE
}

/// `size`, turned to lie as `other` does.
fn lying_as(size: Size, other: Size) -> Size {
    if (size.width > size.height) == (other.width > other.height) { size } else { size.swapped() }
}

impl Page {
    pub fn lies_across(self, trim: Size) -> bool {
        let is_oblong = self.size.longer() > self.size.shorter() * OBLONG;
        lying_as(trim, self.size) != trim
            && !has_shape_of(self.size, trim)
            && (is_oblong || has_shape_of(self.size, trim.swapped()))
    }

    /// The bleed that it is seen to have, once it is printed on `trim`.
    fn bleed_on(self, trim: Size, designed: Size) -> Mm {
        let designed = lying_as(designed, trim);
        // A design that is only scaled has the bleed that it had, even if the new size is a margin smaller.
        let cards = if has_shape_of(designed, trim) { [designed, trim] } else { [trim, designed] };
        let on_trim = |card: Size| Some(self.bleed_round(card)? * card.scale_to_fit(trim));
        cards.into_iter().find_map(on_trim).unwrap_or_default()
    }

    /// The bleed that it has if it was made for `card`, or `None` if nothing shows that it was.
    pub fn bleed_round(self, card: Size) -> Option<Mm> {
        let by_stated_size = self.stated.and_then(|stated| {
            let across = (stated.width - card.width) / 2.0;
            let down = (stated.height - card.height) / 2.0;
            let margin = (across + down) / 2.0;
            let [least, most] = USUAL_BLEEDS;
            if stated.distance(card) <= SAME_SHAPE {
                return Some(Mm::ZERO);
            }
            ((across - down).abs() <= EVEN && least <= margin && margin <= most).then_some(margin)
        });
        by_stated_size.or_else(|| {
            let (own, bleed) = self.vendors_card().filter(|(own, _)| own.distance(card) <= SAME_SHAPE)?;
            Some(bleed * own.scale_to_fit(card))
        })
    }

    /// The card for which a vendor asks for its very pixels, and the bleed that those include.
    pub fn vendors_card(self) -> Option<(Size, Mm)> {
        let [columns, rows] = self.pixels?;
        UPLOADS.iter().find_map(|&Upload { card, bleed, dpi }| {
            let card = lying_as(card, self.size);
            let page = card.grown(bleed);
            // People also work at twice and four times the resolution, and round a size either way.
            let matches = |times: f64| {
                let is_near = |pixels: f64, side: Mm| (pixels / times - side.to_inches() * dpi).abs() <= 1.5;
                is_near(columns, page.width) && is_near(rows, page.height)
            };
            [1.0, 2.0, 4.0].into_iter().any(matches).then_some((card, bleed))
        })
    }
}

/// A picture of a card as a vendor takes it.
struct Upload {
    card: Size,
    bleed: Mm,
    dpi: f64,
}

static UPLOADS: LazyLock<Vec<Upload>> = LazyLock::new(|| {
    let mut uploads = Vec::new();
    for Vendor { cards, card_sizes, bleed, .. } in Vendor::presets() {
        let Delivery::Images { dpi } = cards else { continue };
        let sizes = card_sizes.into_iter().chain([METRIC_POKER]);
        uploads.extend(sizes.map(|card| Upload { card, bleed, dpi: dpi.into() }));
    }
    uploads
});

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn picture(columns: u32, rows: u32, dpi: Option<f64>) -> Page {
        let pixels = [columns, rows].map(f64::from);
        let stated = dpi.map(|dpi| Size::from(pixels).scaled(25.4 / dpi));
        Page { size: pixels.into(), stated, pixels: Some(pixels), is_template: false }
    }

    fn fit(page: Page, role: Role, card: Size) -> Fit {
        Fit::of(page, Purpose::new(role, ArtKeys::default(), card), card)
    }

    #[test]
    fn bleed_is_known_by_a_stated_size_or_a_vendors_pixels_and_never_by_shape() {
        let tarot = "tarot".parse().unwrap();
        for (page, card, bleed) in [
            (picture(825, 1125, None), Size::POKER, 3.2),
            (picture(1125, 825, None), Size::POKER, 3.2),
            (picture(822, 1122, None), Size::POKER, 3.0),
            (picture(3264, 4440, None), Size::POKER, 3.1),
            (picture(897, 1497, None), tarot, 3.0),
            (picture(1100, 1500, Some(400.0)), Size::POKER, 3.2),
            (picture(797, 1097, Some(300.0)), Size::POKER, 2.0),
            (picture(1100, 1500, None), Size::POKER, 0.0),
            (picture(825, 1125, None), tarot, 0.0),
            (picture(825, 1200, Some(300.0)), Size::POKER, 0.0),
            (picture(825, 825, Some(330.0)), Size::square(Mm(63.5)), 0.0),
            (picture(750, 1050, Some(300.0)), Size::mm(45.0, 70.0), 0.0),
        ] {
            let found = fit(page, Role::Front, card).bleed.0;
            assert!((found - bleed).abs() < 0.06, "{:?} on {card}: {found}", page.pixels);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_picture_covers_its_card_unstretched_and_a_back_turns_against_its_front(
            columns in 1..3000_u32, rows in 1..3000_u32, dpi in prop::option::of(150.0..900.0),
            width in 20.0..200.0, height in 20.0..200.0,
        ) {
            let card = Size::mm(width, height);
            let [front, back] = [Role::Front, Role::Back].map(|role| fit(picture(columns, rows, dpi), role, card));
            prop_assert_eq!(front.turn.then(back.turn), Turn::None);
            prop_assert!(front.turn.size(front.printed).scale_to_fit(card) <= 1.0001);
            let shape = front.printed.width / front.printed.height;
            prop_assert!((shape * f64::from(rows) / f64::from(columns) - 1.0).abs() < 1e-9);
        }
    }
}
