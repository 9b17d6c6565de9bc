//! Draws the cards and pages that the proof shows, as inline SVG.

use std::sync::Arc;

use minijinja::{Value, context};

use super::{ProofPage, markup, pictures};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Polygon, Shape};
use crate::press::export::svg::SvgExporter;
use crate::press::job::{CardSize, Set};
use crate::text::Wording;

pub struct Gallery<'a> {
    pub title: &'a str,
    pub words: &'a Wording,
    pub pieces: Vec<ShownPiece<'a>>,
    pub sections: Vec<Section<'a>>,
}

/// The sets that go into one file.
pub struct ShownPiece<'a> {
    pub title: &'a str,
    pub sets: Vec<ShownSet<'a>>,
}

pub struct ShownSet<'a> {
    pub set: &'a Set,
    pub size: CardSize,
    pub size_in_words: String,
    pub cards: Vec<ShownCard<'a>>,
}

pub struct ShownCard<'a> {
    pub name: &'a str,
    pub copies: usize,
    pub is_misprinted: bool,
    /// The front, and the back if it has one.
    pub faces: Vec<&'a Arc<Frame>>,
}

pub struct Section<'a> {
    pub title: &'a str,
    /// How many of the first pages show a whole side of a board, of which the other pages are tiles.
    pub wholes: usize,
    /// Each page comes with its caption.
    pub pages: Vec<(String, &'a Arc<Frame>)>,
}

impl<'a> Gallery<'a> {
    pub fn draw(&self) -> Result<ProofPage<'a>> {
        let Self { title, words, .. } = *self;
        let faces = self.pieces.iter().flat_map(|piece| &piece.sets).flat_map(ShownSet::faces_with_bleed);
        let pages = self
            .sections
            .iter()
            .flat_map(|section| &section.pages)
            .map(|(_, page)| with_bleed(page, Mm::ZERO));
        let frames = Vec::from_iter(faces.chain(pages));
        let svg = SvgExporter::default();
        let renditions = pictures::reduce(&svg, &frames)?;
        let (fragments, definitions) = svg.fragments(&frames, &renditions)?;

        // The sets and then the sections take their fragments in the order in which they gave their frames.
        let mut fragments = fragments.into_iter().map(markup);
        let mut pieces = Vec::new();
        for ShownPiece { title, sets } in &self.pieces {
            let sets: Vec<Value> = sets.iter().map(|set| set.to_value(words, &mut fragments)).collect();
            pieces.push(context! { title => *title, sets });
        }
        let sections: Vec<Value> =
            self.sections.iter().map(|section| section.to_value(&mut fragments)).collect();
        let gallery = context! { definitions => markup(definitions), pieces, sections };
        Ok(ProofPage { words, title, gallery })
    }
}

impl ShownSet<'_> {
    fn faces_with_bleed(&self) -> impl Iterator<Item = Frame> {
        self.cards.iter().flat_map(|card| &card.faces).map(|face| with_bleed(face, self.size.bleed))
    }

    /// What the template needs of this set. It takes one of `fragments` for each face.
    fn to_value(&self, words: &Wording, fragments: &mut impl Iterator<Item = Value>) -> Value {
        let CardSize { trim, bleed, safe, .. } = self.size;
        let cards: Vec<Value> = self.cards.iter().map(|card| card.to_value(words, fragments)).collect();
        let sizes = words.fill(
            "screen.sizes",
            &[("size", &self.size_in_words), ("bleed", &words.length(bleed)), ("safe", &words.length(safe))],
        );
        let sides = [self.set.shape.clone(), self.set.shape.mirrored()];
        context! {
            count => words.count(self.set.noun().0, self.cards.iter().map(|card| card.copies).sum()),
            sizes,
            stock => self.set.stock.as_deref(),
            width => number(trim.width + bleed * 2.0),
            height => number(trim.height + bleed * 2.0),
            bleed => number(bleed),
            is_rectangle => self.set.shape == Shape::Rectangle,
            sides => Vec::from_iter(sides.iter().map(|shape| edges(shape, self.size))),
            cards,
        }
    }
}

/// The cut and safe lines of a face as SVG paths, and what shows of it, with and without bleed, as CSS clips.
fn edges(shape: &Shape, CardSize { trim, bleed, safe, corner }: CardSize) -> Value {
    let page = trim.grown(bleed);
    let corners = |corner: Mm, margin: Mm| {
        let sides = Polygon::of(&shape.path(trim, corner, margin)).sides;
        sides.into_iter().map(|side| Point::new(Mm(side.p0.x), Mm(side.p0.y)))
    };
    let path = |margin: Mm| {
        Vec::from_iter(corners(corner, margin).map(|at| format!("{:.2},{:.2}", at.x.0, at.y.0))).join(" ")
    };
    let clip = |corner: Mm, margin: Mm| {
        let percent = |along: Mm, whole: Mm| (along + bleed) / whole * 100.0;
        let point =
            |at: Point| format!("{:.2}% {:.2}%", percent(at.x, page.width), percent(at.y, page.height));
        Vec::from_iter(corners(corner, margin).map(point)).join(",")
    };
    context! {
        trim => path(Mm::ZERO),
        safe => path(-safe),
        bled => clip(Mm::ZERO, bleed),
        cut => clip(corner, Mm::ZERO),
    }
}

impl ShownCard<'_> {
    /// What the template needs of this card. It takes one of `fragments` for each face.
    fn to_value(&self, words: &Wording, fragments: &mut impl Iterator<Item = Value>) -> Value {
        let name = words.caption(self.name);
        let mut faces = Vec::new();
        for (key, markup) in ["screen.front-of", "screen.back-of"][..self.faces.len()].iter().zip(fragments) {
            faces.push(context! { label => words.fill(key, &[("name", &name)]), markup });
        }
        context! { name, copies => self.copies, is_misprinted => self.is_misprinted, faces }
    }
}

impl Section<'_> {
    /// What the template needs of this section. It takes one of `fragments` for each page.
    fn to_value(&self, fragments: &mut impl Iterator<Item = Value>) -> Value {
        let mut pages = Vec::new();
        for ((label, page), markup) in self.pages.iter().zip(fragments) {
            let [width, height] = [page.size.width, page.size.height].map(number);
            pages.push(context! { label => label.as_str(), width, height, markup });
        }
        context! { title => self.title, wholes => self.wholes, pages }
    }
}

/// `drawing` on a page that has room for its bleed.
fn with_bleed(drawing: &Arc<Frame>, bleed: Mm) -> Frame {
    let mut frame = Frame::new(drawing.size.grown(bleed));
    frame.place(drawing.clone(), Point::new(bleed, bleed));
    frame
}

fn number(length: Mm) -> String {
    length.rounded_to_microns().0.to_string()
}
