//! Works out the size and the shape that a card is cut to, and the part of each of its pages that is kept.

use kurbo::Shape as _;

use super::fitting::{OBLONG, SAME_SHAPE, has_shape_of};
use super::kit_file::card_size;
use super::section::Section;
use super::{Face, FaceSource, ShapeName, piece_names};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Polygon, Rect, Shape, Size, Transform};
use crate::press::job::SetKind;
use crate::template::Cut;

/// Lengths that differ by less than this were meant to be the same.
const SAME_LENGTH: Mm = Mm(0.2);
/// A card of the piece `cards` that is narrower than this is a token.
const NARROWEST_CARD: Mm = Mm(20.0);
/// A piece with a name of its own is a deck only if it is oblong, with sides between these.
const DECK_SIDES: [Mm; 2] = [Mm(40.0), Mm(130.0)];

/// All that the cards of one set have in common.
#[derive(Clone, Default, PartialEq)]
pub struct Cutting {
    pub piece: String,
    /// The size that the cards are designed for.
    pub size: Size,
    pub keeps_size: bool,
    pub shape: Shape,
    pub corner: Option<Mm>,
    pub stock: Option<String>,
    pub stands: bool,
}

impl Cutting {
    /// `given` is the size that the kit, a flag or the section's first front asks for.
    pub(super) fn of(section: &Section, front: &FaceSource, given: Option<Size>) -> Result<Self> {
        let keys = &section.keys.cut;
        let no_size = || {
            Diagnostic::new(format!("`{}` has no size of its own", front.path().display()))
                .hint("add one here, such as size = \"25mm\"")
        };
        let (size, shape) = match (keys.shape, given) {
            (ShapeName::Outline, _) => outline(front, given, no_size)?,
            (_, None) => return Err(no_size()),
            (ShapeName::Rectangle, Some(size)) => {
                let lies_across =
                    keys.size.is_some() && section.fronts().all(|it| it.page().lies_across(size));
                (if lies_across { size.swapped() } else { size }, Shape::Rectangle)
            }
            (ShapeName::Circle, Some(size)) => (circle(size)?, Shape::Circle),
            (ShapeName::Hexagon, Some(size)) => {
                let first = section.first_front().unwrap_or(front);
                (
                    hexagon(size, first.own_size(section.keys.art).unwrap_or(first.page().size))?,
                    Shape::Hexagon,
                )
            }
        };
        if let Some(corner) = keys.corner.filter(|corner| *corner > size.shorter() / 2.0) {
            return Err(Diagnostic::new(format!(
                "a corner of {corner} mm is too large for a piece of {size} mm"
            ))
            .hint(format!("the largest that works is corner = \"{}mm\"", size.shorter() / 2.0)));
        }
        let keeps_size = !keys.takes_common_size();
        Ok(Self {
            piece: section.keys.piece_name().to_owned(),
            size: if keeps_size { card_size(size)? } else { size },
            keeps_size,
            shape,
            corner: keys.corner,
            stock: keys.stock.clone(),
            stands: keys.stand,
        })
    }

    /// The size that the cards will be printed at, if `asked` is on the command line and no vendor changes it.
    pub fn likely_size(&self, asked: Option<Size>) -> Size {
        Face::likely_size(asked.filter(|_| !self.keeps_size), self.size)
    }

    /// What the cards are, once they are printed at `size`.
    pub fn kind(&self, size: Size) -> SetKind {
        let [narrowest, longest] = DECK_SIDES;
        let has_size_of_deck = if self.piece == piece_names::CARDS {
            size.shorter() >= NARROWEST_CARD
        } else {
            size.shorter() >= narrowest && size.longer() <= longest && size.longer() > size.shorter() * OBLONG
        };
        match self.shape {
            _ if self.stands => SetKind::Standees,
            Shape::Rectangle if has_size_of_deck => SetKind::Deck,
            _ => SetKind::Tokens,
        }
    }

    /// The part of a front's page that is the card, unless all of it is. It is in shares of the page's sides.
    pub(super) fn window(&self, source: &FaceSource, bleed: Option<Mm>) -> Option<Rect> {
        let page = source.page().size;
        let bounds = match self.shape {
            Shape::Outline(_) => source.cut()?.path.bounding_box().into(),
            // A square page holds the hexagon with room to spare.
            Shape::Hexagon if has_shape_of(page, Size::square(self.size.longer())) => {
                let inside = self.size.longer() / (self.size.longer() + bleed.unwrap_or_default() * 2.0);
                Rect::around(page.rect().centre(), self.size.scaled(self.size.scale_to_fit(page) * inside))
            }
            _ => return None,
        };
        Some(bounds.transformed(Transform::scale_non_uniform(page.width.0.recip(), page.height.0.recip())))
    }

    /// Like [`Self::window`], for a back. It also says so if the back is drawn for an outline that it cannot have.
    pub(super) fn back_window(
        &self,
        [front, back]: [&FaceSource; 2],
        bleed: Option<Mm>,
    ) -> (Option<Rect>, Option<Diagnostic>) {
        let is_wrong = |cut: &&Cut| !are_alike(&Shape::of(&cut.path), &self.shape.mirrored(), self.size);
        let wrong_cut = back.cut().filter(is_wrong);
        if !matches!(self.shape, Shape::Outline(_)) || back.cut().is_some() && wrong_cut.is_none() {
            return (self.window(back, bleed), None);
        }
        let mirrored = self.window(front, bleed).map(|window| Rect { x: Mm(1.0) - window.right(), ..window });
        let fault = match (back, wrong_cut) {
            (FaceSource::Template(template), Some(cut)) => {
                let message = "seen from behind, the piece has the mirror image of its front's outline, and not this one";
                let fault = Diagnostic::new(message)
                    .hint("draw the back on a copy of the front that is flipped left to right");
                Some(
                    template
                        .source
                        .locate(cut.range.clone(), if cut.is_filled { fault.misprint() } else { fault }),
                )
            }
            _ => None,
        };
        (mirrored.filter(|_| has_shape_of(back.page().size, front.page().size)), fault)
    }
}

fn circle(size: Size) -> Result<Size> {
    if size.longer() - size.shorter() < SAME_LENGTH {
        return Ok(Size::square(size.width));
    }
    Err(Diagnostic::new(format!("a circle cannot measure {size} mm"))
        .hint(format!("give its diameter here, such as size = \"{}mm\"", size.shorter())))
}

/// The box round a hexagon that is drawn on `page`. One length is its width, or the side of the page that it matches.
fn hexagon(size: Size, page: Size) -> Result<Size> {
    let with_points_apart =
        |points: Mm| Size::new(points, (points * Shape::HEXAGON_FLATS).rounded_to_microns());
    if size.longer() - size.shorter() < SAME_LENGTH {
        let length = size.width;
        let is_pointed = page.height > page.width * OBLONG;
        let is_oblong = page.longer() > page.shorter() * OBLONG;
        let is_height = is_oblong && (length - page.height).abs() < SAME_LENGTH;
        let is_between_flats = is_pointed != is_height;
        let points = if is_between_flats { length / Shape::HEXAGON_FLATS } else { length };
        let flat = with_points_apart(points.rounded_to_microns());
        return Ok(if is_pointed { flat.swapped() } else { flat });
    }
    let regular = with_points_apart(size.longer());
    if regular.upright().distance(size.upright()) <= SAME_SHAPE {
        return Ok(size);
    }
    Err(Diagnostic::new(format!("a regular hexagon cannot measure {size} mm")).hint(format!(
        "give its size here, such as size = \"{}x{}\"; for any other, use shape = \"outline\"",
        regular.width, regular.height
    )))
}

/// The outline is scaled to fit the `given` size, unless that is the size of its page.
fn outline(
    front: &FaceSource,
    given: Option<Size>,
    no_size: impl Fn() -> Diagnostic,
) -> Result<(Size, Shape)> {
    let cut = front.cut().ok_or_else(|| {
        Diagnostic::new(format!("`{}` has no path with the id `cut`", front.path().display()))
            .hint("draw the outline as one closed path in an SVG file, and give it that id")
    })?;
    let drawn = Rect::from(cut.path.bounding_box()).size();
    let page = front.page().stated;
    let scale = match given {
        Some(size) if page.is_none_or(|page| page.distance(size) > SAME_LENGTH) => drawn.scale_to_fit(size),
        _ => page.map(|_| 1.0).ok_or_else(no_size)?,
    };
    let size =
        Size::new((drawn.width * scale).rounded_to_microns(), (drawn.height * scale).rounded_to_microns());
    Ok((size, Shape::of(&cut.path)))
}

/// Whether two shapes would be cut along the same line at this `size`.
fn are_alike(first: &Shape, second: &Shape, size: Size) -> bool {
    let [first, second] = [first, second].map(|shape| Polygon::of(&shape.path(size, Mm::ZERO, Mm::ZERO)));
    let lies_on = |ours: &Polygon, theirs: &Polygon| {
        ours.sides.iter().all(|side| theirs.depth(side.p0).abs() < SAME_LENGTH)
    };
    lies_on(&first, &second) && lies_on(&second, &first)
}
