//! Turns faces into small pictures of cards, for the guide, the booklet and the box.

use std::sync::Arc;

use crate::design::Theme;
use crate::frame::{Color, Frame, GlyphRun, Group, Item, Shape, Stroke};
use crate::geometry::outline::rounded;
use crate::geometry::{Mm, Path, Transform};
use crate::hash::{Cache, Digest};

/// Glyphs are outlined at this size, and then scaled to that of their text.
const EM: Mm = Mm(10.0);

/// Turns strokes and text into filled shapes.
///
/// A face that is shrunk would otherwise give its page hairlines and tiny text, which count as flaws.
#[derive(Default)]
pub struct Outliner {
    frames: Cache<Digest, Arc<Frame>>,
    /// The frame of each glyph, by its font, its number and its colour.
    glyphs: Cache<(Digest, u16, Color), Arc<Frame>>,
}

impl Outliner {
    pub fn outlined(&self, frame: &Frame) -> Frame {
        let mut items = Vec::with_capacity(frame.items.len());
        for item in &frame.items {
            match item {
                Item::Shape(shape @ Shape { stroke: Some(stroke), .. }) => {
                    if shape.fill.is_some() {
                        items.push(Item::Shape(Shape { stroke: None, ..shape.clone() }));
                    }
                    items.push(Item::Shape(Shape::filled(stroke.outline(&shape.path), stroke.color)));
                }
                Item::Text(run) => {
                    for (glyph, at) in run.positioned() {
                        let transform = at.translation() * Transform::scale(run.size / EM);
                        items.push(Item::Group(Group::new(self.glyph(run, glyph.id), transform)));
                    }
                }
                Item::Group(group) => {
                    let frame =
                        self.frames.get(group.frame.digest(), || self.outlined(&group.frame).shared());
                    items.push(Item::Group(Group { frame, ..group.clone() }));
                }
                _ => items.push(item.clone()),
            }
        }
        // Outlining a degenerate stroke can give a path that is empty or not finite.
        items.retain(|item| match item {
            Item::Shape(shape) => !shape.path.is_empty() && shape.path.is_finite(),
            _ => true,
        });
        Frame { size: frame.size, items: items.into() }
    }

    fn glyph(&self, run: &GlyphRun, id: u16) -> Arc<Frame> {
        self.glyphs.get((run.font.digest(), id, run.color), || {
            let mut frame = Frame::default();
            frame.fill(Transform::scale(EM.0) * run.font.outline(id), run.color);
            frame.shared()
        })
    }
}

/// Shows `face` as a card that has been cut out: on white, with round corners and a thin rim.
pub fn cut_out(face: Frame, theme: &Theme) -> Frame {
    let (card, side) = (face.rect(), face.size.shorter());
    cut_out_along(face, |margin| rounded(card.grown(margin), side * 0.055), theme)
}

/// Like [`cut_out`], for any shape. `outline` gives the cut, moved outwards by a margin.
pub fn cut_out_along(face: Frame, outline: impl Fn(Mm) -> Path, theme: &Theme) -> Frame {
    let mut card = Frame::new(face.size);
    let rim = Stroke::new(theme.muted, (face.size.shorter() * 0.012).max(Mm(0.1))).rounded();
    let edge = outline(-rim.width / 2.0);
    card.fill(edge.clone(), Color::WHITE);
    card.group(face, Transform::IDENTITY, Some(edge.clone()));
    card.fill(rim.outline(&edge), rim.color);
    card
}
