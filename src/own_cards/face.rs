//! One drawn side of a card, and how it is fitted to the size that the plan picks.

use std::path::Path;
use std::sync::Arc;

use super::bleed::Mirrors;
use crate::checksum::Md5;
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::job::CardSize;
use crate::press::plan::CARD_SIDES;

/// Shapes that differ by less than this along a side are the same.
const SAME_SHAPE: Mm = Mm(0.6);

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
    /// How much of the page is bleed.
    pub(super) bleed: Mm,
    /// It is shown whole, since it has text to lose. A picture is cropped.
    pub(super) is_template: bool,
    pub checksum: Md5,
    pub(super) file: Arc<Path>,
    /// What of it will not print as it was designed, at any size.
    pub misprints: Vec<Diagnostic>,
}

impl Face {
    pub(super) fn blank(size: Size) -> Self {
        Self {
            frame: Frame::new(size).shared(),
            bleed: Mm::ZERO,
            is_template: true,
            checksum: Md5::default(),
            file: Path::new("").into(),
            misprints: Vec::new(),
        }
    }

    pub(super) fn scale(page: Size, room: Size, is_template: bool) -> f64 {
        let scale = if is_template { page.scale_to_fit(room) } else { 1.0 / room.scale_to_fit(page) };
        if (scale - 1.0).abs() < 1e-5 { 1.0 } else { scale }
    }

    /// Where its page lies on a card.
    fn page_on(&self, trim: Size) -> Rect {
        let scale = Self::scale(self.frame.size, trim.rect().grown(self.bleed).size(), self.is_template);
        Rect::around(trim.rect().centre(), self.frame.size.scaled(scale))
    }

    fn on(&self, trim: Size) -> Frame {
        let page = self.page_on(trim);
        let mut card = Frame::new(trim);
        if page.grown(Mm(0.001)).contains(self.frame.rect())
            && self.frame.rect().grown(Mm(0.001)).contains(page)
        {
            card.items.clone_from(&self.frame.items);
        } else {
            let scale = Transform::scale(page.width / self.frame.size.width);
            card.group(self.frame.clone(), page.top_left().translation() * scale, None);
        }
        card
    }

    /// The one colour that lies all round its edge, if one does.
    pub fn edge(&self, trim: Size) -> Option<Color> {
        fn over(under: Option<Color>, frame: &Frame, placing: Transform, trim: Rect) -> Option<Color> {
            frame.items.iter().fold(under, |under, item| {
                let Some(bounds) = item.bounds().map(|it| it.transformed(placing)) else { return under };
                match item {
                    _ if trim.grown(Mm(-0.8)).contains(bounds) || bounds.overlap(trim).is_none() => under,
                    Item::Text(_) => under,
                    Item::Group(group)
                        if group.layer.is_none() && group.clip.as_ref().is_none_or(is_rectangle) =>
                    {
                        let is_cut = !bounds.grown(Mm(0.1)).contains(trim) && group.clip.is_some();
                        over(under, &group.frame, placing * group.transform, trim)
                            .filter(|color| !is_cut || Some(*color) == under)
                    }
                    Item::Shape(shape) if shape.stroke.is_none() => {
                        let covers = is_rectangle(&shape.path) && bounds.grown(Mm(0.1)).contains(trim);
                        shape.fill.filter(|color| covers || Some(*color) == under)
                    }
                    _ => None,
                }
            })
        }
        over(Some(Color::WHITE), &self.on(trim), Transform::IDENTITY, trim.rect())
    }

    /// Whether it will not print as it was designed, on a card of this size.
    pub fn is_misprinted(&self, _trim: Size) -> bool {
        !self.misprints.is_empty()
    }

    /// Whether a card can have this size.
    pub(super) fn is_possible(size: Size) -> bool {
        CARD_SIDES[0] <= size.shorter() && size.longer() <= CARD_SIDES[1]
    }

    /// The size to draw at. The plan refuses one that is impossible.
    pub fn likely_size(asked: Option<Size>, designed: Size) -> Size {
        asked.into_iter().chain([designed]).find(|size| Self::is_possible(*size)).unwrap_or(Size::POKER)
    }

    /// One warning for all that are not of the shape of `trim`, which is that of a `piece`.
    pub fn misfits<'a>(faces: impl Iterator<Item = &'a Self>, trim: Size, piece: &str) -> Option<Diagnostic> {
        let excess = |face: &Self| {
            let page = face.page_on(trim);
            let room = trim.rect().grown(face.bleed);
            (page.width - room.width).abs().max((page.height - room.height).abs())
        };
        let mut misfits: Vec<&Self> =
            faces.filter(|face| excess(face) > SAME_SHAPE && !face.frame.items.is_empty()).collect();
        let first = *misfits.first()?;
        misfits.sort_by_key(|face| &face.file);
        misfits.dedup_by_key(|face| &face.file);
        let page = first.frame.size;
        let more = misfits.len() - 1;
        let outcome = if first.is_template { "its edges are extended" } else { "it is cropped" };
        let more = if more > 0 { format!(" (and {more} more like it)") } else { String::new() };
        let message = format!(
            "this is not the shape of a {piece} of {trim} mm, so {outcome} by {:.1} mm{more}",
            excess(first).0
        );
        let fitting =
            page.scaled(page.scale_to_fit(trim.rect().grown(first.bleed).size())).rect().grown(-first.bleed);
        let size = format!("a size of \"{:.1}x{:.1}\" would fit it", fitting.width.0, fitting.height.0);
        let bleed = (page.width.0 * trim.height.0 - page.height.0 * trim.width.0)
            / (2.0 * (page.height - page.width).0);
        let hint = if (0.0..=6.5).contains(&bleed) {
            format!("if it includes its bleed, set art-bleed = \"{bleed:.2}mm\"; or {size}")
        } else {
            size
        };
        Some(Diagnostic::new(message).in_file(&first.file).hint(hint))
    }
}

fn is_rectangle(path: &crate::geometry::Path) -> bool {
    use kurbo::Shape as _;
    path.elements().len() <= 6 && path.area().abs() > path.control_box().area() * 0.9999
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
    pub fn fit(&mut self, face: &Face) -> Frame {
        let CardSize { trim, bleed, .. } = self.size;
        let mut card = face.on(trim);
        self.mirrors.extend(&mut card, face.page_on(trim), trim.rect().grown(bleed));
        card
    }
}
