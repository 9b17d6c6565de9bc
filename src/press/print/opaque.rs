//! Rids the faces and pages of PDF/X files of their transparency, before their fingerprints are taken.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::products::{Contents, Product};
use crate::diagnostic::Result;
use crate::frame::{Frame, Group, Item};
use crate::geometry::Mm;
use crate::press::export::{Opaque, PdfX, address};
use crate::press::impose::{Faces, Page};

/// By the address of a frame, that frame and its opaque form. Holding the first keeps the address its own.
struct Replacements(HashMap<usize, [Arc<Frame>; 2]>);

impl Replacements {
    fn of<'a>(
        frames: impl Iterator<Item = &'a Arc<Frame>>,
        replace: impl Fn(&Arc<Frame>) -> Result<Arc<Frame>> + Sync,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let distinct: Vec<_> = frames.filter(|frame| seen.insert(address(&***frame))).collect();
        let entry = |frame: &Arc<Frame>| Ok((address(&**frame), [frame.clone(), replace(frame)?]));
        let entries: Vec<Result<_>> = distinct.into_par_iter().with_max_len(1).map(entry).collect();
        entries.into_iter().collect::<Result<_>>().map(Self)
    }

    fn get(&self, frame: &Arc<Frame>) -> Arc<Frame> {
        self.0.get(&address(&**frame)).map_or(frame, |[_, opaque]| opaque).clone()
    }

    /// `frame` with these in place of the frames within it.
    fn within(&self, frame: &Arc<Frame>) -> Arc<Frame> {
        if self.0.contains_key(&address(&**frame)) {
            return self.get(frame);
        }
        let mut copy: Option<Frame> = None;
        for (index, item) in frame.items.iter().enumerate() {
            let Item::Group(group) = item else { continue };
            let inner = self.within(&group.frame);
            if !Arc::ptr_eq(&inner, &group.frame) {
                let items = &mut copy.get_or_insert_with(|| Frame::clone(frame)).items;
                items[index] = Item::Group(Group { frame: inner, ..group.clone() });
            }
        }
        copy.map_or_else(|| frame.clone(), Frame::shared)
    }
}

/// Changes the products' pages, and gives the faces that they now show. `None` if all was opaque.
pub fn for_press(faces: &Faces, products: &mut [Product], bleed: Mm, pdfx: &PdfX) -> Result<Option<Faces>> {
    let documents = products.iter_mut().filter_map(|product| match &mut product.contents {
        Contents::Document(document, _) => Some(&mut document.pages),
        _ => None,
    });
    let mut pages: Vec<&mut Page> = documents.flatten().collect();
    if !Opaque::is_needed_by(pages.iter().map(|page| &*page.frame)) {
        return Ok(None);
    }
    let opaque = Opaque::new(pdfx);
    let new_faces =
        Replacements::of(pages.iter().flat_map(|page| &page.faces), |face| opaque.frame(face, bleed))?;
    // A card that a box or a ticket only pictures may lie on colour, so it is done as part of that page.
    let with_faces = pages.iter().filter(|page| !page.faces.is_empty());
    let with_faces: HashSet<usize> =
        with_faces.flat_map(|page| [address(&*page.frame), address(&*page.uncorrected)]).collect();
    let new_pages =
        Replacements::of(pages.iter().flat_map(|page| [&page.frame, &page.uncorrected]), |page| {
            let has_faces = with_faces.contains(&address(&**page));
            opaque.frame(&if has_faces { new_faces.within(page) } else { page.clone() }, Mm::ZERO)
        })?;
    for page in &mut pages {
        page.frame = new_pages.get(&page.frame);
        page.uncorrected = new_pages.get(&page.uncorrected);
        page.faces.iter_mut().for_each(|face| *face = new_faces.get(face));
    }
    let all = |frames: &[Arc<Frame>]| frames.iter().map(|face| new_faces.get(face)).collect();
    Ok(Some(Faces {
        cards: all(&faces.cards),
        field: faces.field.as_ref().map(|field| new_faces.get(field)),
        tiles: faces.tiles.iter().map(|(tile, finished)| (new_faces.get(tile), *finished)).collect(),
        booklet: all(&faces.booklet),
    }))
}
