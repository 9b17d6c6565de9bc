//! The cards and pages that a proof shows, and their markup.

use std::sync::Arc;

use minijinja::{Value, context};

use super::{ProofPage, markup, pictures};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point};
use crate::press::export::svg::Svgs;
use crate::press::job::CardSize;
use crate::text::Wording;

pub struct Gallery<'a> {
    pub title: &'a str,
    pub words: &'a Wording,
    pub card: CardSize,
    pub cards: Vec<ShownCard<'a>>,
    pub sections: Vec<Section<'a>>,
}

pub struct ShownCard<'a> {
    pub name: &'a str,
    pub copies: usize,
    /// The front, and the back if it has one.
    pub faces: Vec<&'a Arc<Frame>>,
}

pub struct Section<'a> {
    pub title: &'a str,
    /// Whether the first page is what the others make when they are joined.
    pub starts_whole: bool,
    /// With their captions.
    pub pages: Vec<(String, &'a Arc<Frame>)>,
}

impl<'a> Gallery<'a> {
    pub fn draw(&self) -> Result<ProofPage<'a>> {
        let Self { title, words, card, .. } = *self;
        let faces = self.cards.iter().flat_map(|card| &card.faces).map(|face| showing(face, card.bleed));
        let pages = self.sections.iter().flat_map(|it| &it.pages).map(|(_, page)| showing(page, Mm::ZERO));
        let frames = Vec::from_iter(faces.chain(pages));
        let svgs = Svgs::default();
        let forms = pictures::reduce(&svgs, &frames)?;
        let (fragments, definitions) = svgs.fragments(&frames, &forms)?;
        let mut fragments = fragments.into_iter().map(markup);
        let mut next = || fragments.next().expect("each frame has its markup");

        let mut cards = Vec::new();
        for &ShownCard { name, copies, ref faces } in &self.cards {
            let labels = ["screen.front-of", "screen.back-of"].map(|key| words.fill(key, &[("name", &name)]));
            let faces =
                labels.into_iter().take(faces.len()).map(|label| context! { label, markup => next() });
            let faces: Vec<Value> = faces.collect();
            cards.push(context! { name, copies, faces });
        }
        let mut sections = Vec::new();
        for &Section { title, starts_whole, ref pages } in &self.sections {
            let pages = pages.iter().map(|(label, page)| {
                let [width, height] = [page.size.width, page.size.height].map(number);
                context! { label => label.as_str(), width, height, markup => next() }
            });
            let pages: Vec<Value> = pages.collect();
            sections.push(context! { title, starts_whole, pages });
        }
        let [bleed, safe] = [card.bleed, card.safe].map(|length| words.length(length));
        let sizes = [("size", &words.length(card.trim) as _), ("bleed", &bleed as _), ("safe", &safe as _)];
        let gallery = context! {
            definitions => markup(definitions),
            cards_title => words.text("common.piece.cards"),
            card_count => words.count("common.cards", self.cards.iter().map(|card| card.copies).sum()),
            sizes => words.fill("screen.sizes", &sizes),
            card => context! {
                width => number(card.trim.width + card.bleed * 2.0),
                height => number(card.trim.height + card.bleed * 2.0),
                bleed => number(card.bleed),
                safe => number(card.safe),
                corner => number(card.corner),
            },
            cards,
            sections,
        };
        Ok(ProofPage { words, title, gallery })
    }
}

/// `drawing` on a page that has room for its bleed.
fn showing(drawing: &Arc<Frame>, bleed: Mm) -> Frame {
    let mut frame = Frame::new(drawing.rect().grown(bleed).size());
    frame.place(drawing.clone(), Point::new(bleed, bleed));
    frame
}

fn number(length: Mm) -> String {
    length.rounded_to_microns().0.to_string()
}
