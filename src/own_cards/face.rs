//! One drawn side of a card, and how it is fitted to the size that the plan picks.

use std::path::Path;
use std::sync::Arc;

use super::bleed::Mirrors;
use super::fitting::{Fit, Page, SAME_SHAPE};
use super::kit_file::card_size;
use super::{ArtKeys, Purpose, Role};
use crate::checksum::Md5;
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Rect, Size, Transform, Turn, is_rectangle};
use crate::press::job::CardSize;

/// For each card, as [`Face::edge`] finds it.
#[derive(Default)]
pub struct Edges {
    pub fronts: Vec<Option<Color>>,
    pub backs: Vec<Option<Color>>,
}

impl Edges {
    /// Whether a face would show it if its neighbour's edge strayed onto it.
    pub fn need_gap(&self) -> bool {
        [&self.fronts, &self.backs]
            .iter()
            .any(|edges| edges.iter().any(|edge| edge.is_none() || *edge != edges[0]))
    }

    pub fn fronts_bleed(&self) -> bool {
        self.fronts.iter().any(|edge| *edge != Some(Color::WHITE))
    }
}

#[derive(Clone)]
pub struct Face {
    /// Its size is its page.
    pub(super) frame: Arc<Frame>,
    pub(super) page: Page,
    pub(super) purpose: Purpose,
    /// Whether it is a picture whose round corners have been filled.
    pub(super) is_squared: bool,
    pub checksum: Md5,
    pub(super) file: Arc<Path>,
    /// What of it will not print as it was designed, at any size.
    pub misprints: Vec<Diagnostic>,
}

impl Face {
    pub(super) fn blank(size: Size) -> Self {
        Self {
            frame: Frame::new(size).shared(),
            page: Page { size, stated: None, pixels: None, is_template: true },
            purpose: Purpose::new(Role::Back, ArtKeys::default(), size),
            is_squared: false,
            checksum: Md5::default(),
            file: Path::new("").into(),
            misprints: Vec::new(),
        }
    }

    pub(super) fn fit(&self, trim: Size) -> Fit {
        Fit::of(self.page, self.purpose, trim)
    }

    /// Puts it on a card, and returns that with the place of its page there.
    fn on(&self, trim: Size) -> (Frame, Rect) {
        let Fit { turn, printed, window, .. } = self.fit(trim);
        let placing =
            turn.placing(window.size(), trim.rect().centre()) * window.top_left().translation().inverse();
        let mut card = Frame::new(trim);
        if turn == Turn::None && printed.distance(trim).max(printed.distance(self.frame.size)) <= Mm(0.001) {
            card.items.clone_from(&self.frame.items);
        } else {
            let scale = Transform::scale(printed.width / self.frame.size.width);
            card.group(self.frame.clone(), placing * scale, None);
        }
        (card, Rect::around(printed.rect().centre().transformed(placing), turn.size(printed)))
    }

    /// The one colour that lies all round its edge, if one does.
    pub fn edge(&self, trim: Size) -> Option<Color> {
        let fit = self.fit(trim);
        if fit.is_whole && fit.bleed == Mm::ZERO {
            return self.page_edge();
        }
        edge_color(Some(Color::WHITE), &self.on(trim).0, Transform::IDENTITY, trim.rect())
    }

    /// The one colour that lies all round its page, if one does. More of it would not show as an addition.
    pub(super) fn page_edge(&self) -> Option<Color> {
        edge_color(Some(Color::WHITE), &self.frame, Transform::IDENTITY, self.frame.rect())
    }

    /// Whether it will not print as it was designed, on a card of this size.
    pub fn is_misprinted(&self, trim: Size) -> bool {
        !self.misprints.is_empty() || self.misfit(trim).is_some_and(|misfit| misfit.is_misprint)
    }

    /// The size to draw at. The plan refuses one that is impossible.
    pub fn likely_size(asked: Option<Size>, designed: Size) -> Size {
        asked.into_iter().chain([designed]).find(|size| card_size(*size).is_ok()).unwrap_or(Size::POKER)
    }
}

/// The one colour along the edge of `area` once `frame` is painted over `under`, if there is only one.
fn edge_color(under: Option<Color>, frame: &Frame, placing: Transform, area: Rect) -> Option<Color> {
    frame.items.iter().fold(under, |under, item| {
        let Some(bounds) = item.bounds().map(|it| it.transformed(placing)) else { return under };
        match item {
            _ if area.grown(Mm(-0.8)).contains(bounds) || bounds.overlap(area).is_none() => under,
            Item::Text(_) => under,
            Item::Group(group) if group.layer.is_none() && group.clip.as_ref().is_none_or(is_rectangle) => {
                let is_cut = !bounds.grown(Mm(0.1)).contains(area) && group.clip.is_some();
                edge_color(under, &group.frame, placing * group.transform, area)
                    .filter(|color| !is_cut || Some(*color) == under)
            }
            Item::Shape(shape) if shape.stroke.is_none() => {
                let covers = is_rectangle(&shape.path) && bounds.grown(Mm(0.1)).contains(area);
                shape.fill.filter(|color| covers || Some(*color) == under)
            }
            _ => None,
        }
    })
}

/// Fits faces to one size, and keeps shared what they share.
pub struct Fitter {
    size: CardSize,
    mirrors: Mirrors,
}

impl Fitter {
    pub fn new(size: CardSize) -> Self {
        Self { size, mirrors: Mirrors::default() }
    }

    /// With its bleed.
    pub fn fit(&self, face: &Face) -> Frame {
        let CardSize { trim, bleed, .. } = self.size;
        let (mut card, page) = face.on(trim);
        let wanted = trim.rect().grown(bleed);
        let shown = if trim.width - page.width > SAME_SHAPE {
            Rect { x: page.x, width: page.width, ..wanted }
        } else if trim.height - page.height > SAME_SHAPE {
            Rect { y: page.y, height: page.height, ..wanted }
        } else {
            self.mirrors.extend(&mut card, page, wanted);
            return card;
        };
        // On the card itself, a mirror image or what lies beside the page would pass for part of the design.
        self.mirrors.extend(&mut card, page, shown);
        let mut whole = Frame::new(trim);
        if let Some(ground) = face.page_edge().filter(|ground| *ground != Color::WHITE) {
            whole.fill(wanted.path(), ground);
        }
        whole.group(card, Transform::IDENTITY, Some(shown.path()));
        whole
    }
}
