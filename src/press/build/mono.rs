//! Turns every page of a build grey, for a printer that is to use black ink only.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::Drawn;
use super::products::Product;
use crate::diagnostic::Result;
use crate::frame::{Frame, Image, Item};
use crate::hash::Digest;

/// The grey form of each frame and image, by the digest of the original, so that none is turned twice.
#[derive(Default)]
struct Greys {
    frames: HashMap<Digest, Arc<Frame>>,
    images: HashMap<Digest, Arc<Image>>,
}

impl Greys {
    fn frame(&mut self, frame: &mut Arc<Frame>) -> Result<()> {
        let original = frame.digest();
        if !self.frames.contains_key(&original) {
            let mut grey = Frame::clone(frame);
            for item in grey.items.iter_mut() {
                self.item(item)?;
            }
            self.frames.insert(original, grey.shared());
        }
        *frame = self.frames[&original].clone();
        Ok(())
    }

    fn item(&mut self, item: &mut Item) -> Result<()> {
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
                self.frame(&mut group.frame)?;
                if let Some(mask) = group.layer.as_mut().and_then(|layer| Arc::make_mut(layer).mask.as_mut())
                {
                    self.frame(&mut mask.frame)?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn turn_grey(pieces: &mut [Drawn], products: &mut [Product]) -> Result<()> {
    let mut frames = Vec::new();
    for page in products.iter_mut().flat_map(Product::pages_mut) {
        frames.extend([&mut page.frame, &mut page.uncorrected]);
        frames.extend(&mut page.faces);
    }
    frames.extend(pieces.iter_mut().flat_map(|piece| piece.faces.frames_mut()));
    let mut greys = Greys::default();
    frames.into_iter().try_for_each(|frame| greys.frame(frame))
}
