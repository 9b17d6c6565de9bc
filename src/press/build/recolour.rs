//! Changes every colour of a build: to grey for a printer that is to use black ink only, or to a press's inks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::DrawnPiece;
use super::deliverables::Deliverable;
use crate::diagnostic::Result;
use crate::frame::{Color, Frame, Image, Item};
use crate::hash::Digest;
use crate::press::export::PdfX;

#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    ToGrey,
    /// Pictures stay as they are, since they are separated as they are exported.
    ToInks(&'a PdfX),
}

/// The new form of each frame and image, by the digest of the original, so that none is converted twice.
struct Recoloured<'a> {
    change: Change<'a>,
    frames: HashMap<Digest, Arc<Frame>>,
    images: HashMap<Digest, Arc<Image>>,
}

impl Recoloured<'_> {
    fn convert_frame(&mut self, frame: &mut Arc<Frame>) -> Result<()> {
        let original = frame.digest();
        if !self.frames.contains_key(&original) {
            let mut changed = Frame::clone(frame);
            for item in changed.items.iter_mut() {
                self.convert_item(item)?;
            }
            self.frames.insert(original, changed.shared());
        }
        *frame = self.frames[&original].clone();
        Ok(())
    }

    fn color(&self, color: Color) -> Color {
        match self.change {
            Change::ToGrey => color.in_grey(),
            Change::ToInks(pdfx) => pdfx.separated(color),
        }
    }

    fn convert_item(&mut self, item: &mut Item) -> Result<()> {
        match item {
            Item::Shape(shape) => {
                shape.fill = shape.fill.map(|color| self.color(color));
                if let Some(stroke) = &mut shape.stroke {
                    stroke.color = self.color(stroke.color);
                }
            }
            Item::Text(run) => run.color = self.color(run.color),
            Item::Gradient(gradient) => {
                for stop in &mut Arc::make_mut(gradient).stops {
                    stop.color = self.color(stop.color);
                }
            }
            Item::Picture(picture) => {
                if matches!(self.change, Change::ToGrey) {
                    picture.image = match self.images.entry(picture.image.digest()) {
                        Entry::Occupied(known) => known.get().clone(),
                        Entry::Vacant(place) => place.insert(picture.image.in_grey()?.into()).clone(),
                    };
                }
                picture.backdrop = picture.backdrop.map(|color| self.color(color));
            }
            Item::Group(group) => {
                self.convert_frame(&mut group.frame)?;
                if let Some(layer) = &mut group.layer
                    && let Some(mask) = &mut Arc::make_mut(layer).mask
                {
                    self.convert_frame(&mut mask.frame)?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn recolour(
    change: Change,
    pieces: &mut [DrawnPiece],
    deliverables: &mut [Deliverable],
) -> Result<()> {
    let mut frames = Vec::new();
    for page in deliverables.iter_mut().flat_map(Deliverable::pages_mut) {
        frames.extend([&mut page.frame, &mut page.uncorrected]);
        frames.extend(&mut page.faces);
    }
    frames.extend(pieces.iter_mut().flat_map(|piece| piece.faces.frames_mut()));
    let mut recoloured = Recoloured { change, frames: HashMap::new(), images: HashMap::new() };
    frames.into_iter().try_for_each(|frame| recoloured.convert_frame(frame))
}
