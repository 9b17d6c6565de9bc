//! Threefold cards that are drawn from templates: a user's, or those of a built-in look.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::Artwork;
use super::symbols::{arrow, contour, dots, silhouette};
use crate::diagnostic::{Diagnostic, Source};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::own_cards::{Face, Faults, Layout, Workshop};
use crate::template::{Icons, Record, Slot, Template};
use crate::threefold::kit::{Card, DeckId, GroupId, Look};

const SLOTS: [&str; 4] = ["contour", "dots", "arrow", "suit"];
const PLAIN: [(&str, &str); 2] = [
    ("templates/looks/plain/front.svg", include_str!("../../../templates/looks/plain/front.svg")),
    ("templates/looks/plain/back.svg", include_str!("../../../templates/looks/plain/back.svg")),
];
const USUAL_CARD: Size = Size::square(Mm(45.0));

/// One face, as far as a template can tell it from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// With the number of its zeros.
    Front(Card, usize),
    Back(DeckId, GroupId),
}

#[derive(Default)]
pub struct Templated {
    /// What they are designed for, if there is a template.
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

    /// `pictured` are the faces of other sets that the booklet shows.
    pub(super) fn draw_templates(
        &self,
        workshop: &Workshop,
        asked: Option<Size>,
        pictured: Vec<Side>,
    ) -> Result<Templated, Vec<Diagnostic>> {
        let layouts = self.layouts(workshop)?;
        let mut faults = Faults::default();
        let Some(first) = layouts.iter().flatten().next() else { return Ok(Templated::default()) };
        let bleed =
            if self.kit.style.look == Look::Plain { Mm::ZERO } else { self.kit.style.templates.art_bleed };
        let size = self.kit.style.card_size.or(first.own_size(bleed)).unwrap_or(USUAL_CARD);
        let own: Vec<Side> = self.sides().collect();
        let mut faces = HashMap::new();
        let trim = Face::likely_size(asked, size);
        let draw = |side: &Side| {
            let layout = layouts[usize::from(side.is_back())].as_ref()?;
            Some((
                *side,
                workshop.face(layout, &Arc::new(self.record(*side)), &Icons::default(), trim, bleed),
            ))
        };
        for (side, face) in own.par_iter().filter_map(draw).collect::<Vec<_>>() {
            faces.extend(
                face.map(|face| (side, face)).map_err(|found| faults.add(found, Some(&side.label()))),
            );
        }
        faults.finish()?;
        let mut seen = HashMap::new();
        for is_back in [false, true] {
            let mut drawn = own
                .iter()
                .filter(|side| side.is_back() == is_back)
                .filter_map(|side| Some((side, faces.get(side)?)));
            let alike = drawn.find_map(|(side, face)| {
                Some([seen.insert((is_back, face.digest), side)?, side].map(|it| it.label()))
            });
            if let Some(([first, second], layout)) = alike.zip(layouts[usize::from(is_back)].as_ref()) {
                let hint =
                    ["show the value, the suit and the deck", "give it the slots `contour` and `dots`"]
                        [usize::from(is_back)];
                workshop.reader.warn(
                    Diagnostic::new(format!("{first} and {second} come out alike"))
                        .in_file(layout.path())
                        .hint(hint),
                );
            }
        }
        let others: Vec<Side> = pictured.into_iter().filter(|side| !faces.contains_key(side)).collect();
        faces.extend(others.iter().filter_map(draw).filter_map(|(side, face)| Some((side, face.ok()?))));
        Ok(Templated { size: Some(size), faces })
    }

    fn layouts(&self, workshop: &Workshop) -> Result<[Option<Layout>; 2], Vec<Diagnostic>> {
        let style = &self.kit.style;
        let mut faults = Faults::default();
        let sides = [self.sides().next(), self.sides().last()]
            .map(|side| self.record(side.expect("a kit has cards")));
        let layouts = [0, 1].map(|side| {
            let layout = match (style.look, &style.templates.sides[side]) {
                (Look::Plain, _) => {
                    let source = Source { path: PLAIN[side].0.into(), text: PLAIN[side].1.into() };
                    Template::new(&workshop.reader, source, &SLOTS)
                        .map(|template| Layout::Template(template.into()))
                }
                (_, named) => workshop.named_layout(named.as_ref()?, &SLOTS),
            };
            let known = sides[side].names();
            let of_front = sides[0].names();
            let unknown = |name: &str| {
                if of_front.contains(&&*name.to_lowercase()) {
                    Diagnostic::new(format!("a back must not betray its front, so it cannot show `{name}`"))
                        .hint(format!("a back has {}", known.join(", ")))
                } else {
                    Diagnostic::unknown("name", name, known.iter().copied())
                }
            };
            if let Ok(Layout::Template(template)) = &layout {
                faults.add(template.unknown_names(&known, unknown), None);
            }
            layout.map_err(|found| faults.add(found, None)).ok()
        });
        faults.finish().map(|()| layouts)
    }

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
        let ring =
            contour::Ring { radius: Mm(18.0), weight: Mm(1.4), thinnest: Mm::ZERO, color: Color::WHITE };
        let ring: Frame = ring.draw(style.contour(deck), &[contour::Stretch { start: 0.0, end: 360.0 }]);
        record.slot("contour", about_origin(crate::svg::silhouette(&ring), 39.8, 39.8));
        record.slot("dots", about_origin(dots(group, Mm(1.5), |step| Point::mm(3.7 * step, 0.0)), 10.4, 3.0));
        record.slot("arrow", about_origin(arrow(Point::mm(0.0, -5.0), Mm(10.0)), 10.0, 10.0));
        record
    }
}
