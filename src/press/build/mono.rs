//! Turns every page of a build grey, for a printer that is to use black ink only.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::DrawnPiece;
use super::deliverables::Deliverable;
use crate::diagnostic::Result;
use crate::frame::{Frame, Image, Item};
use crate::hash::Digest;

/// The grey form of each frame and image, by the digest of the original, so that none is converted twice.
#[derive(Default)]
struct Greys {
    frames: HashMap<Digest, Arc<Frame>>,
    images: HashMap<Digest, Arc<Image>>,
}

impl Greys {
    fn convert_frame(&mut self, frame: &mut Arc<Frame>) -> Result<()> {
        let original = frame.digest();
        if !self.frames.contains_key(&original) {
            let mut grey = Frame::clone(frame);
            for item in grey.items.iter_mut() {
                self.convert_item(item)?;
            }
            self.frames.insert(original, grey.shared());
        }
        *frame = self.frames[&original].clone();
        Ok(())
    }

    fn convert_item(&mut self, item: &mut Item) -> Result<()> {
        match item {
            Item::Shape(shape) => {
                shape.fill = shape.fill.map(|color| color.in_grey());
                if let Some(stroke) = &mut shape.stroke {
                    stroke.color = stroke.color.in_grey();
                }
            }
            Item::Text(run) => run.color = run.color.in_grey(),
            Item::Gradient(gradient) => {
                for stop in &mut Arc::make_mut(gradient).stops {
                    stop.color = stop.color.in_grey();
                }
            }
            Item::Picture(picture) => {
                picture.image = match self.images.entry(picture.image.digest()) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(place) => place.insert(picture.image.in_grey()?.into()).clone(),
                };
                picture.backdrop = picture.backdrop.map(|color| color.in_grey());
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

pub(super) fn turn_grey(pieces: &mut [DrawnPiece], deliverables: &mut [Deliverable]) -> Result<()> {
    let mut frames = Vec::new();
    for page in deliverables.iter_mut().flat_map(Deliverable::pages_mut) {
        frames.extend([&mut page.frame, &mut page.uncorrected]);
        frames.extend(&mut page.faces);
    }
    frames.extend(pieces.iter_mut().flat_map(|piece| piece.faces.frames_mut()));
    let mut greys = Greys::default();
    frames.into_iter().try_for_each(|frame| greys.convert_frame(frame))
}
