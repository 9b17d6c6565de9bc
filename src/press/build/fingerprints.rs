//! Takes the fingerprints that `check` compares the PDFs with. The same pass finds flaws in the user's art.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::deliverables::Deliverable;
use super::roster::{self, Face};
use super::{DrawnPiece, warnings};
use crate::frame::Frame;
use crate::geometry::{Mm, Polygon, Rect};
use crate::hash::Digest;
use crate::piece::Kind;
use crate::press::fingerprint::{
    Area, ArtworkSums, Drawing, EVERYWHERE, Embedded, Fingerprint, Flattener, Flaw, Limits, TextLimit,
    narrowed,
};
use crate::press::impose::Page;
use crate::press::job::{CardFace, FaceId, Job};
use crate::press::plan::{Plan, SetLayout, Target};

/// The fingerprints of the faces and pages that are in a PDF.
pub(super) struct Fingerprints<'a> {
    faces: HashMap<FaceId, FaceFingerprint>,
    /// The fingerprint of each page, by its [`page_key`].
    pages: HashMap<Digest, Fingerprint>,
    /// The checksums of the embedded fonts.
    pub fonts: Vec<u32>,
    /// Each flaw, with the name of the face or page that has it.
    pub flaws: Vec<(String, Flaw)>,
    pub artwork: &'a ArtworkSums,
}

pub(super) struct FaceFingerprint {
    pub fingerprint: Fingerprint,
    /// The area that the face's marks take, with its clips and masks.
    extent: Option<Area>,
    /// The part of that in which it may leave ink. Only this must be visible on a page.
    pub shown: Option<Area>,
}

/// The area in which each face shows anything, by the digest of its frame.
type ShownAreas = HashMap<Digest, Option<Area>>;

struct NamedPage<'a> {
    page: &'a Page,
    /// What a warning calls the page.
    name: String,
    /// Whether a shop cuts the page to one piece, so that its text must keep clear of the trim.
    is_trimmed: bool,
}

/// A page's fingerprint leaves out its faces, so the key must also say which parts of the page are faces.
fn page_key(page: &Page) -> Digest {
    Digest::of((page.uncorrected.digest(), Vec::from_iter(page.faces.iter().map(|face| face.digest()))))
}

impl<'a> Fingerprints<'a> {
    /// `pieces` must have their faces as the PDFs show them. `embedded` is `None` if no PDF is written.
    pub fn of(
        job: &Job,
        plan: &Plan,
        pieces: &[DrawnPiece],
        deliverables: &[Deliverable],
        embedded: Option<&Embedded>,
        artwork: &'a ArtworkSums,
    ) -> Self {
        let faces = roster::faces(plan, pieces);
        let flaws = if job.has_own_art { text_near_cuts(plan, &faces) } else { Vec::new() };
        let mut taken =
            Self { faces: HashMap::new(), pages: HashMap::new(), fonts: Vec::new(), flaws, artwork };
        if let Some(embedded) = embedded {
            let reader = Reader { plan, flattener: Flattener::new(embedded), finds_flaws: job.has_own_art };
            let shown = taken.take_faces(&reader, &faces, deliverables);
            taken.take_pages(&reader, deliverables, &shown);
            taken.fonts = embedded.fonts.iter().map(|font| font.checksum).collect();
        }
        taken
    }

    fn take_faces(&mut self, reader: &Reader, faces: &[Face], deliverables: &[Deliverable]) -> ShownAreas {
        let in_pdfs: HashSet<&str> = deliverables
            .iter()
            .filter(|deliverable| deliverable.document().is_some())
            .flat_map(|deliverable| &deliverable.parts)
            .map(|part| &*part.layout.piece.name)
            .collect();
        let faces: Vec<&Face> = faces.iter().filter(|face| in_pdfs.contains(&*face.piece.name)).collect();
        let readings: Vec<_> = faces.par_iter().with_max_len(4).map(|face| reader.face(face)).collect();
        let mut shown = HashMap::new();
        for (face, (fingerprint, flaws)) in faces.into_iter().zip(readings) {
            shown.insert(face.frame.digest(), fingerprint.extent);
            self.faces.insert(face.id, fingerprint);
            self.flaws.extend(flaws.into_iter().map(|flaw| (face.label.clone(), flaw)));
        }
        shown
    }

    fn take_pages(&mut self, reader: &Reader, deliverables: &[Deliverable], shown: &ShownAreas) {
        let pages = distinct_pages(deliverables);
        let readings: Vec<_> =
            pages.par_iter().with_max_len(1).map(|page| reader.page(page, shown)).collect();
        for (NamedPage { page, name, .. }, (fingerprint, flaws)) in pages.into_iter().zip(readings) {
            self.pages.insert(page_key(page), fingerprint);
            self.flaws.extend(flaws.into_iter().map(|flaw| (name.clone(), flaw)));
        }
    }

    pub fn of_face(&self, face: FaceId) -> Option<&FaceFingerprint> {
        self.faces.get(&face)
    }

    pub fn of_page(&self, page: &Page) -> Option<Fingerprint> {
        self.pages.get(&page_key(page)).cloned()
    }
}

/// The pages of all PDFs. A page that occurs several times is listed once.
fn distinct_pages(deliverables: &[Deliverable]) -> Vec<NamedPage<'_>> {
    // The file that holds every piece comes last, so that a page is named after its piece's own file.
    let (whole, own): (Vec<_>, Vec<_>) = deliverables.iter().partition(|it| it.piece.kind == Kind::Whole);
    let mut seen = HashSet::new();
    let mut pages = Vec::new();
    for deliverable in own.into_iter().chain(whole) {
        let Some(document) = deliverable.document() else { continue };
        // A box is cut by a die instead, and a press sheet holds many pieces.
        let is_trimmed = deliverable.piece.kind != Kind::Box && deliverable.variant.is_none();
        for (page, number) in document.pages.iter().zip(1..) {
            if seen.insert(page_key(page)) {
                let name = format!("page {number} of {}.pdf", document.name);
                pages.push(NamedPage { page, name, is_trimmed });
            }
        }
    }
    pages
}

/// Finds the cards whose text is too near the cut. This needs no PDF, so it is done for every format.
fn text_near_cuts(plan: &Plan, faces: &[Face]) -> Vec<(String, Flaw)> {
    let is_alike = |a: &Face, b: &Face| a.set.map(SetLayout::first_card) == b.set.map(SetLayout::first_card);
    let mut flaws = Vec::new();
    for of_set in faces.chunk_by(is_alike) {
        let Some(layout) = of_set[0].set else { continue };
        let safe = plan.target.shop().map_or(layout.size.safe, |shop| shop.vendor.safe.min(layout.size.safe));
        // A vendor's safe margin allows for its round corners already.
        let corner = layout.set.corner.map_or(Mm::ZERO, |_| layout.size.corner);
        let shapes = [layout.set.shape.clone(), layout.set.shape.mirrored()];
        let [front, back] = shapes.map(|shape| Polygon::of(&shape.path(layout.size.trim, corner, Mm::ZERO)));
        let flaw = |face: &Face| {
            let cut = if face.side == CardFace::Front { &front } else { &back };
            Some((face.label.clone(), warnings::text_near_cut(face.frame, cut, safe, plan.sheet.units)?))
        };
        flaws.par_extend(of_set.par_iter().filter_map(flaw));
    }
    flaws
}

/// Reads frames as the marks that `check` will find in the PDF.
struct Reader<'a> {
    plan: &'a Plan,
    flattener: Flattener<'a>,
    /// Flaws in trikit's own artwork are left for `check` and the tests to find.
    finds_flaws: bool,
}

impl Reader<'_> {
    /// Text must keep inside `trim` at a shop, and inside `printable` at home. `None` sets no limit.
    fn read(
        &self,
        frame: &Frame,
        faces: &[(&Frame, Option<Area>)],
        trim: Option<Rect>,
        printable: Option<Rect>,
    ) -> (Drawing, Vec<Flaw>) {
        if !self.finds_flaws {
            return (self.flattener.flatten(frame, faces, EVERYWHERE), Vec::new());
        }
        let limits = match &self.plan.target {
            Target::Home(_) => Limits { text: printable.map(TextLimit::Printable), ink: None },
            Target::Shop(shop) => Limits {
                text: trim.map(|trim| TextLimit::SafeArea { trim, safe: shop.vendor.safe }),
                ink: shop.vendor.press.as_ref().map(|press| press.ink_limit),
            },
        };
        let drawing = self.flattener.flatten(frame, faces, limits.text.map_or(EVERYWHERE, TextLimit::area));
        let flaws = drawing.flaws(limits);
        (drawing, flaws)
    }

    fn face(&self, face: &Face) -> (FaceFingerprint, Vec<Flaw>) {
        let kind = face.piece.kind;
        let printable = (kind == Kind::Book).then(|| face.bounds.grown(-self.plan.booklet.unprintable));
        let trim = (kind != Kind::Cut).then_some(face.bounds);
        let (drawing, flaws) = self.read(face.frame, &[], trim, printable);
        let (trace, extent) = drawing.face_trace(0..drawing.marks.len());
        let inked = face.frame.bounds().map_or(EVERYWHERE, Area::from);
        let shown = extent.map(|extent| narrowed(inked, extent));
        (FaceFingerprint { fingerprint: Fingerprint::of(&trace), extent, shown }, flaws)
    }

    fn page(&self, named: &NamedPage, shown: &ShownAreas) -> (Fingerprint, Vec<Flaw>) {
        let page = named.page;
        let faces: Vec<_> =
            page.faces.iter().filter_map(|face| Some((&**face, *shown.get(&face.digest())?))).collect();
        let trim = page.trim.filter(|_| named.is_trimmed);
        let printable = self.plan.sheet.room_under(page.correction);
        let (drawing, flaws) = self.read(&page.uncorrected, &faces, trim, Some(printable));
        (Fingerprint::of(&drawing.trace_around(&[])), flaws)
    }
}
