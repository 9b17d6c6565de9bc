//! Turns every page of a build grey, for a printer that is to use black ink only.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::products::Product;
use crate::diagnostic::Result;
use crate::frame::{Color, Frame, Image, Item};
use crate::press::export::address;
use crate::press::impose::Faces;

/// By its address, each original with its grey form. What was shared stays shared.
#[derive(Default)]
struct Greys {
    frames: HashMap<usize, [Arc<Frame>; 2]>,
    images: HashMap<usize, [Arc<Image>; 2]>,
}

impl Greys {
    fn frame(&mut self, frame: &mut Arc<Frame>) -> Result<()> {
        let key = address(&**frame);
        if !self.frames.contains_key(&key) {
            let mut grey = Frame::clone(frame);
            grey.items.iter_mut().try_for_each(|item| self.item(item))?;
            self.frames.insert(key, [frame.clone(), grey.shared()]);
        }
        *frame = self.frames[&key][1].clone();
        Ok(())
    }

    fn item(&mut self, item: &mut Item) -> Result<()> {
        let to_grey = |color: &mut Color| *color = color.in_grey();
        match item {
            Item::Shape(shape) => {
                shape
                    .fill
                    .iter_mut()
                    .chain(shape.stroke.as_mut().map(|stroke| &mut stroke.color))
                    .for_each(to_grey);
            }
            Item::Text(run) => to_grey(&mut run.color),
            Item::Gradient(gradient) => {
                Arc::make_mut(gradient).stops.iter_mut().for_each(|stop| to_grey(&mut stop.color))
            }
            Item::Picture(picture) => {
                picture.image = match self.images.entry(address(&*picture.image)) {
                    Entry::Occupied(known) => known.get()[1].clone(),
                    Entry::Vacant(place) => {
                        place.insert([picture.image.clone(), picture.image.in_grey()?.into()])[1].clone()
                    }
                };
                picture.backdrop.iter_mut().for_each(to_grey);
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

pub fn in_grey(faces: &mut Faces, products: &mut [Product]) -> Result<()> {
    let pages = products.iter_mut().flat_map(Product::pages_mut);
    let on_pages =
        pages.flat_map(|page| [&mut page.frame, &mut page.uncorrected].into_iter().chain(&mut page.faces));
    let tiles = faces.tiles.iter_mut().map(|(tile, _)| tile);
    let drawn = faces.cards.iter_mut().chain(&mut faces.field).chain(tiles).chain(&mut faces.booklet);
    let mut greys = Greys::default();
    on_pages.chain(drawn).try_for_each(|frame| greys.frame(frame))
}
