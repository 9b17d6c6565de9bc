//! Faces as pictures of cards, for the guide, the booklet and the box.

use std::collections::HashMap;
use std::sync::Arc;

use crate::design::Theme;
use crate::frame::{Color, Frame, GlyphRun, Group, Item, Shape, Stroke};
use crate::geometry::outline::rounded;
use crate::geometry::{Mm, Transform};
use crate::hash::Digest;

const EM: Mm = Mm(10.0);

/// Turns lines and letters into areas, so that a face can be shrunk without becoming a page's own small print.
#[derive(Default)]
pub struct Outliner {
    frames: HashMap<Digest, Arc<Frame>>,
    glyphs: HashMap<(Digest, u16, Color), Arc<Frame>>,
}

impl Outliner {
    pub fn outlined(&mut self, frame: &Frame) -> Frame {
        let mut items = Vec::with_capacity(frame.items.len());
        for item in &frame.items {
            match item {
                Item::Shape(shape @ Shape { stroke: Some(stroke), .. }) => {
                    items.extend(shape.fill.map(|_| Item::Shape(Shape { stroke: None, ..shape.clone() })));
                    items.push(Item::Shape(Shape::filled(stroke.outline(&shape.path), stroke.color)));
                }
                Item::Text(run) => items.extend(run.positioned().map(|(glyph, at)| {
                    Item::Group(Group::new(
                        self.glyph(run, glyph.id),
                        at.translation() * Transform::scale(run.size / EM),
                    ))
                })),
                Item::Group(group) => {
                    items.push(Item::Group(Group { frame: self.shared(&group.frame), ..group.clone() }))
                }
                _ => items.push(item.clone()),
            }
        }
        items.retain(
            |item| !matches!(item, Item::Shape(shape) if shape.path.is_empty() || !shape.path.is_finite()),
        );
        Frame { size: frame.size, items: items.into() }
    }

    fn glyph(&mut self, run: &GlyphRun, id: u16) -> Arc<Frame> {
        let draw = || {
            let mut frame = Frame::default();
            frame.fill(Transform::scale(EM.0) * run.font.outline(id), run.color);
            frame.shared()
        };
        self.glyphs.entry((run.font.digest(), id, run.color)).or_insert_with(draw).clone()
    }

    fn shared(&mut self, frame: &Frame) -> Arc<Frame> {
        if let Some(known) = self.frames.get(&frame.digest()) {
            return known.clone();
        }
        let outlined = self.outlined(frame).shared();
        self.frames.insert(frame.digest(), outlined.clone());
        outlined
    }
}

/// `face` on white, with round corners and an edge.
pub fn cut_out(face: Frame, theme: &Theme) -> Frame {
    let mut card = Frame::new(face.size);
    let side = face.size.shorter();
    let rim = Stroke::new(theme.muted, (side * 0.012).max(Mm(0.1))).rounded();
    let edge = rounded(card.rect().grown(-rim.width / 2.0), side * 0.055);
    card.fill(edge.clone(), Color::WHITE);
    card.group(face, Transform::IDENTITY, Some(edge.clone()));
    card.fill(rim.outline(&edge), rim.color);
    card
}
