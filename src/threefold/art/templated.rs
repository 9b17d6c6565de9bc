//! Draws threefold cards from SVG templates: a user's own, or those of the plain look.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::Artwork;
use super::symbols::{arrow, contour, dots, silhouette};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Shape, Size};
use crate::own_cards::{ArtFit, ArtKeys, Face, FaceMaker, FaceSource, Purpose, Role};
use crate::template::{Icons, Record, Slot, Template};
use crate::threefold::kit::{Card, DeckId, GroupId, Look};

/// The rectangles of a template that trikit replaces with its own drawings.
const SLOTS: [&str; 4] = ["contour", "dots", "arrow", "suit"];
/// The path and the text of each template of the plain look.
const PLAIN_FRONT: (&str, &str) =
    ("templates/looks/plain/front.svg", include_str!("../../../templates/looks/plain/front.svg"));
const PLAIN_BACK: (&str, &str) =
    ("templates/looks/plain/back.svg", include_str!("../../../templates/looks/plain/back.svg"));
pub(super) const USUAL_CARD: Size = Size::square(Mm(45.0));

/// One face of a card, with all that a template can show on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// The card, and the number of zeros after its value.
    Front(Card, usize),
    Back(DeckId, GroupId),
}

/// The faces that were drawn from templates.
#[derive(Default)]
pub struct Templated {
    /// The card size that the faces are designed for. It is `None` if there is no template.
    pub size: Option<Size>,
    faces: HashMap<Side, Face>,
}

impl Side {
    pub fn label(self) -> String {
        match self {
            Self::Front(Card { deck, value, suit, .. }, _) => {
                format!("{value}{} of deck {deck}", suit.letter())
            }
            Self::Back(deck, group) => format!("the back of deck {deck}, group {group}"),
        }
    }

    fn is_back(self) -> bool {
        matches!(self, Self::Back(..))
    }
}

impl Templated {
    pub fn get(&self, side: Side) -> Option<&Face> {
        self.faces.get(&side)
    }

    pub fn has_fronts(&self) -> bool {
        self.faces.keys().any(|side| !side.is_back())
    }
}

impl Artwork {
    /// The fronts in the kit's order, and then the backs.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        let backs = self.kit.decks().flat_map(|deck| GroupId::ALL.map(|group| Side::Back(deck, group)));
        self.kit.cards().map(|card| Side::Front(card, self.zeros(card.deck))).chain(backs)
    }

    /// Draws the kit's faces, and also the `pictured` faces of other sets, which the booklet shows.
    pub(super) fn draw_templates(
        &self,
        maker: &FaceMaker,
        asked: Option<Size>,
        pictured: Vec<Side>,
    ) -> Result<Templated> {
        let style = &self.kit.style;
        let front = self.template(maker, false);
        let back = self.template(maker, true);
        maker.diagnostics.stop_on_errors()?;
        let Some(first) = front.as_ref().or(back.as_ref()) else { return Ok(Templated::default()) };
        let plain = ArtKeys { bleed: Some(Mm::ZERO), fit: Some(ArtFit::Whole) };
        let keys = if style.look == Look::Plain { plain } else { style.templates.art };
        let size = style.file.card_size.or(first.own_size(keys)).unwrap_or(USUAL_CARD);
        let trim = Face::likely_size(asked, size);
        let draw = |side: &Side| {
            let source = if side.is_back() { back.as_ref()? } else { front.as_ref()? };
            let role = if side.is_back() { Role::Back } else { Role::Front };
            let purpose = Purpose::new(role, keys, first.designed_size(keys, size));
            Some((
                *side,
                maker.face(
                    source,
                    &Arc::new(self.record(*side)),
                    &Icons::default(),
                    (trim, &Shape::Rectangle),
                    purpose,
                ),
            ))
        };
        let own: Vec<Side> = self.sides().collect();
        let mut faces = HashMap::new();
        for (side, face) in own.par_iter().filter_map(draw).collect::<Vec<_>>() {
            match face {
                Ok(face) => {
                    for misprint in &face.misprints {
                        maker.diagnostics.warn_on(&side.label(), misprint.clone());
                    }
                    faces.insert(side, face);
                }
                Err(errors) => {
                    for error in errors {
                        maker.diagnostics.error_on(&side.label(), error);
                    }
                }
            }
        }
        maker.diagnostics.stop_on_errors()?;
        for (source, are_backs, hint) in [
            (&front, false, "show the value, the suit and the deck"),
            (&back, true, "give it the slots `contour` and `dots`"),
        ] {
            let sides = own.iter().copied().filter(|side| side.is_back() == are_backs);
            if let Some((source, [first, second])) = source.as_ref().zip(first_alike(sides, &faces)) {
                let message = format!("{} and {} come out alike", first.label(), second.label());
                maker.diagnostics.warn(Diagnostic::new(message).in_file(source.path()).hint(hint));
            }
        }
        // An error in a face that only the booklet shows is ignored, and the built-in drawing stands in.
        let others: Vec<Side> = pictured.into_iter().filter(|side| !faces.contains_key(side)).collect();
        for (side, face) in others.iter().filter_map(draw) {
            if let Ok(face) = face {
                faces.insert(side, face);
            }
        }
        Ok(Templated { size: Some(size), faces })
    }

    /// Opens the template for the fronts or the backs, if there is one, and reports its errors.
    fn template(&self, maker: &FaceMaker, is_back: bool) -> Option<FaceSource> {
        let style = &self.kit.style;
        let source = if style.look == Look::Plain {
            let (path, text) = if is_back { PLAIN_BACK } else { PLAIN_FRONT };
            let template =
                Template::new(&maker.reader, Source { path: path.into(), text: text.into() }, &SLOTS);
            FaceSource::Template(template.expect("the built-in templates are sound").into())
        } else {
            let name = if is_back { &style.templates.back } else { &style.templates.front };
            maker.named_source(name.as_ref()?, &SLOTS)?
        };
        let record = |side: Option<Side>| self.record(side.expect("a kit has cards"));
        let front = record(self.sides().next());
        let back = record(self.sides().last());
        let known = if is_back { back.names() } else { front.names() };
        let unknown = |name: &str| {
            if front.names().contains(&&*name.to_lowercase()) {
                Diagnostic::new(format!("a back must not betray its front, so it cannot show `{name}`"))
                    .hint(format!("a back has {}", known.join(", ")))
            } else {
                Diagnostic::unknown("name", name, known.iter().copied())
            }
        };
        if let FaceSource::Template(template) = &source {
            for error in template.unknown_names(&known, unknown) {
                maker.diagnostics.error(error);
            }
        }
        Some(source)
    }

    /// The values and slots that a template can use for this face.
    fn record(&self, side: Side) -> Record {
        let style = &self.kit.style;
        let mut record = Record::default();
        let about_origin = |outline, width: f64, height: f64| Slot {
            outline,
            bounds: Rect::around(Point::ORIGIN, Size::mm(width, height)),
        };
        let (deck, group) = match side {
            Side::Back(deck, group) => (deck, group),
            Side::Front(card @ Card { value, suit, .. }, zeros) => {
                record.count("value", value.number().into());
                record.count("shown", usize::from(value.number()) * 10_usize.pow(zeros as u32));
                record.text("suit", suit.key());
                record.text("suit_name", self.suit_name(suit));
                record.text("color", &style.suit(suit).color.rgb.to_string());
                record.slot(
                    "suit",
                    about_origin(silhouette::on_a_card(style.suit(suit), Mm(10.0)), 20.6, 20.6),
                );
                (card.deck, card.group)
            }
        };
        record.count("deck", deck.number().into());
        record.count("group", group.number().into());
        record.text("title", &self.title);
        style.file.edition.add_to(&mut record);
        let ring =
            contour::Ring { radius: Mm(18.0), weight: Mm(1.4), thinnest: Mm::ZERO, color: Color::WHITE };
        let ring: Frame = ring.draw(style.contour(deck), &[contour::Stretch { start: 0.0, end: 360.0 }]);
        record.slot("contour", about_origin(crate::svg::silhouette(&ring), 39.8, 39.8));
        record.slot("dots", about_origin(dots(group, Mm(1.5), |step| Point::mm(3.7 * step, 0.0)), 10.4, 3.0));
        record.slot("arrow", about_origin(arrow(Point::mm(0.0, -5.0), Mm(10.0)), 10.0, 10.0));
        record
    }
}

/// The first two of `sides` that are drawn the same.
fn first_alike(sides: impl Iterator<Item = Side>, faces: &HashMap<Side, Face>) -> Option<[Side; 2]> {
    let mut seen = HashMap::new();
    for side in sides {
        if let Some(earlier) = seen.insert(faces.get(&side)?.checksum, side) {
            return Some([earlier, side]);
        }
    }
    None
}
