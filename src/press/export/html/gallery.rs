//! Draws the cards and pages that the proof shows, as inline SVG.

use std::sync::Arc;

use minijinja::{Value, context};

use super::{ProofPage, markup, pictures};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point};
use crate::press::export::svg::SvgExporter;
use crate::press::job::CardSize;
use crate::text::Wording;

pub struct Gallery<'a> {
    pub title: &'a str,
    pub words: &'a Wording,
    pub sets: Vec<ShownSet<'a>>,
    pub sections: Vec<Section<'a>>,
}

pub struct ShownSet<'a> {
    pub title: &'a str,
    pub size: CardSize,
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
    /// Whether the first page shows the whole, such as a board, of which the other pages are tiles.
    pub starts_whole: bool,
    /// Each page comes with its caption.
    pub pages: Vec<(String, &'a Arc<Frame>)>,
}

impl<'a> Gallery<'a> {
    pub fn draw(&self) -> Result<ProofPage<'a>> {
        let Self { title, words, .. } = *self;
        let faces = self.sets.iter().flat_map(ShownSet::faces_with_bleed);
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
        let sets: Vec<Value> = self.sets.iter().map(|set| set.to_value(words, &mut fragments)).collect();
        let sections: Vec<Value> =
            self.sections.iter().map(|section| section.to_value(&mut fragments)).collect();
        let gallery = context! { definitions => markup(definitions), sets, sections };
        Ok(ProofPage { words, title, gallery })
    }
}

impl ShownSet<'_> {
    fn faces_with_bleed(&self) -> impl Iterator<Item = Frame> {
        self.cards.iter().flat_map(|card| &card.faces).map(|face| with_bleed(face, self.size.bleed))
    }

    /// What the template needs of this set. It takes one of `fragments` for each face.
    fn to_value(&self, words: &Wording, fragments: &mut impl Iterator<Item = Value>) -> Value {
        let CardSize { trim, bleed, safe, corner } = self.size;
        let cards: Vec<Value> = self.cards.iter().map(|card| card.to_value(words, fragments)).collect();
        let sizes = words.fill(
            "screen.sizes",
            &[("size", &words.length(trim)), ("bleed", &words.length(bleed)), ("safe", &words.length(safe))],
        );
        context! {
            title => self.title,
            count => words.count("common.cards", self.cards.iter().map(|card| card.copies).sum()),
            sizes,
            width => number(trim.width + bleed * 2.0),
            height => number(trim.height + bleed * 2.0),
            bleed => number(bleed),
            safe => number(safe),
            corner => number(corner),
            cards,
        }
    }
}

impl ShownCard<'_> {
    /// What the template needs of this card. It takes one of `fragments` for each face.
    fn to_value(&self, words: &Wording, fragments: &mut impl Iterator<Item = Value>) -> Value {
        let mut faces = Vec::new();
        for (key, markup) in ["screen.front-of", "screen.back-of"][..self.faces.len()].iter().zip(fragments) {
            faces.push(context! { label => words.fill(key, &[("name", &self.name)]), markup });
        }
        context! { name => self.name, copies => self.copies, is_misprinted => self.is_misprinted, faces }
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
        context! { title => self.title, starts_whole => self.starts_whole, pages }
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
