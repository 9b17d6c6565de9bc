//! Removes transparency from the faces and pages of PDF/X files, which may have none.
//!
//! This must happen before their fingerprints are taken.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::DrawnPiece;
use super::deliverables::Deliverable;
use crate::diagnostic::Result;
use crate::frame::{Frame, Group, Item};
use crate::geometry::Mm;
use crate::hash::Digest;
use crate::press::export::{Opaque, PdfX};
use crate::press::impose::Page;

/// The opaque form of some frames, by the digests of the originals.
struct Replacements(HashMap<Digest, Arc<Frame>>);

impl Replacements {
    fn of<'a>(
        frames: impl Iterator<Item = &'a Arc<Frame>>,
        replace: impl Fn(&Arc<Frame>) -> Result<Arc<Frame>> + Sync,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let distinct: Vec<_> = frames.filter(|frame| seen.insert(frame.digest())).collect();
        let entry = |frame: &Arc<Frame>| Ok((frame.digest(), replace(frame)?));
        // All are finished before the first error is picked, so that it is the same one on every run.
        let entries: Vec<Result<_>> = distinct.into_par_iter().with_max_len(1).map(entry).collect();
        entries.into_iter().collect::<Result<_>>().map(Self)
    }

    fn apply(&self, frame: &mut Arc<Frame>) {
        if let Some(opaque) = self.0.get(&frame.digest()) {
            *frame = opaque.clone();
        }
    }

    /// A copy of `frame` with the replacements made at any depth, or `None` if there is nothing to replace.
    fn applied_within(&self, frame: &Frame) -> Option<Arc<Frame>> {
        if let Some(opaque) = self.0.get(&frame.digest()) {
            return Some(opaque.clone());
        }
        let mut copy: Option<Frame> = None;
        for (index, item) in frame.items.iter().enumerate() {
            if let Item::Group(group) = item
                && let Some(inner) = self.applied_within(&group.frame)
            {
                let copy = copy.get_or_insert_with(|| frame.clone());
                copy.items[index] = Item::Group(Group { frame: inner, ..group.clone() });
            }
        }
        copy.map(Frame::shared)
    }
}

pub(super) fn remove_transparency(
    pieces: &mut [DrawnPiece],
    deliverables: &mut [Deliverable],
    bleed: Mm,
    pdfx: &PdfX,
) -> Result<()> {
    let documents = deliverables.iter_mut().filter(|deliverable| deliverable.document().is_some());
    let pages: Vec<&mut Page> = documents.flat_map(Deliverable::pages_mut).collect();
    if !Opaque::is_needed_by(pages.iter().map(|page| &*page.frame)) {
        return Ok(());
    }
    let opaque = Opaque::new(pdfx);
    let new_faces =
        Replacements::of(pages.iter().flat_map(|page| &page.faces), |face| opaque.frame(face, bleed))?;
    // Opaque faces go only onto the pages that impose them. Where a box or a ticket merely pictures a card,
    // the card may lie on colour, so it is made opaque together with that page.
    let pages_with_faces: HashSet<Digest> = pages
        .iter()
        .filter(|page| !page.faces.is_empty())
        .flat_map(|page| [page.frame.digest(), page.uncorrected.digest()])
        .collect();
    let opaque_page = |page: &Arc<Frame>| {
        if pages_with_faces.contains(&page.digest())
            && let Some(with_new_faces) = new_faces.applied_within(page)
        {
            return opaque.frame(&with_new_faces, Mm::ZERO);
        }
        opaque.frame(page, Mm::ZERO)
    };
    let new_pages =
        Replacements::of(pages.iter().flat_map(|page| [&page.frame, &page.uncorrected]), opaque_page)?;
    for page in pages {
        new_pages.apply(&mut page.frame);
        new_pages.apply(&mut page.uncorrected);
        for face in &mut page.faces {
            new_faces.apply(face);
        }
    }
    for face in pieces.iter_mut().flat_map(|piece| piece.faces.frames_mut()) {
        new_faces.apply(face);
    }
    Ok(())
}
