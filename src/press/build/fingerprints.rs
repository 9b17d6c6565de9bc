//! Takes the fingerprints that `check` will hold a build to, and finds the flaws of a user's art on the way.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::products::Product;
use super::roster::{self, Face};
use super::{Drawn, warnings};
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::hash::Digest;
use crate::piece::Kind;
use crate::press::fingerprint::{
    Area, Drawing, EVERYWHERE, Embedded, Fingerprint, Flattener, Flaw, Limits, TextLimit,
};
use crate::press::impose::Page;
use crate::press::job::{FaceId, Job};
use crate::press::plan::{Plan, Target};

/// Only what lies in a PDF has a fingerprint.
#[derive(Default)]
pub(super) struct Fingerprints {
    /// Each with the area in which the face shows anything.
    faces: HashMap<FaceId, (Fingerprint, Option<Area>)>,
    /// By [`page_key`].
    pages: HashMap<Digest, Fingerprint>,
    /// The checksums of the embedded fonts.
    pub fonts: Vec<u32>,
    /// Each with the name of the face or page that has it.
    pub flaws: Vec<(String, Flaw)>,
}

/// A page's fingerprint leaves out its faces, so it depends on which of its parts those are.
fn page_key(page: &Page) -> Digest {
    Digest::of((page.uncorrected.digest(), Vec::from_iter(page.faces.iter().map(|face| face.digest()))))
}

impl Fingerprints {
    /// `pieces` have their faces as the pages show them. `embedded` is `None` if no PDF is written.
    pub fn of(
        job: &Job,
        plan: &Plan,
        pieces: &[Drawn],
        products: &[Product],
        embedded: Option<&Embedded>,
    ) -> Self {
        let faces = roster::faces(plan, pieces);
        let mut taken = Self::default();
        if job.has_own_art {
            taken.flaws = text_near_cuts(plan, &faces);
        }
        if let Some(embedded) = embedded {
            let reader = Reader { plan, flattener: Flattener::new(embedded), finds_flaws: job.has_own_art };
            let shown = taken.take_faces(&reader, &faces, products);
            taken.take_pages(&reader, products, &shown);
            taken.fonts = embedded.fonts.iter().map(|font| font.checksum).collect();
        }
        taken
    }

    /// Returns the area in which each face shows anything, by the digest of its frame.
    fn take_faces(
        &mut self,
        reader: &Reader,
        faces: &[Face],
        products: &[Product],
    ) -> HashMap<Digest, Option<Area>> {
        let documents = products.iter().filter(|product| product.document().is_some());
        let in_pdfs: HashSet<&str> =
            documents.flat_map(|product| &product.sources).map(|(layout, _)| &*layout.piece.name).collect();
        let faces: Vec<&Face> = faces.iter().filter(|face| in_pdfs.contains(&*face.piece.name)).collect();
        let readings: Vec<_> = faces.par_iter().with_max_len(4).map(|face| reader.face(face)).collect();
        let mut shown = HashMap::new();
        for (face, (fingerprint, area, flaws)) in faces.into_iter().zip(readings) {
            shown.insert(face.frame.digest(), area);
            self.faces.insert(face.id, (fingerprint, area));
            self.flaws.extend(flaws.into_iter().map(|flaw| (face.label.clone(), flaw)));
        }
        shown
    }

    fn take_pages(&mut self, reader: &Reader, products: &[Product], shown: &HashMap<Digest, Option<Area>>) {
        // A piece's own file names its pages better than the one that holds every piece, so it comes first.
        let (whole, own): (Vec<_>, Vec<_>) = products.iter().partition(|it| it.piece.kind == Kind::Whole);
        let mut seen = HashSet::new();
        let mut pages = Vec::new();
        for product in own.into_iter().chain(whole) {
            let Some(document) = product.document() else { continue };
            // A die cuts a box, and a press sheet holds many pieces.
            let is_trimmed = product.piece.kind != Kind::Box && product.variant.is_none();
            for (page, number) in
                document.pages.iter().zip(1..).filter(|(page, _)| seen.insert(page_key(page)))
            {
                pages.push((page, is_trimmed, format!("page {number} of {}.pdf", document.name)));
            }
        }
        let readings: Vec<_> =
            pages.par_iter().map(|(page, is_trimmed, _)| reader.page(page, *is_trimmed, shown)).collect();
        for ((page, _, name), (fingerprint, flaws)) in pages.into_iter().zip(readings) {
            self.pages.insert(page_key(page), fingerprint);
            self.flaws.extend(flaws.into_iter().map(|flaw| (name.clone(), flaw)));
        }
    }

    pub fn of_face(&self, face: FaceId) -> Option<(Fingerprint, Option<Area>)> {
        self.faces.get(&face).cloned()
    }

    pub fn of_page(&self, page: &Page) -> Option<Fingerprint> {
        self.pages.get(&page_key(page)).cloned()
    }
}

/// The text of cards is judged whether or not they are in a PDF.
fn text_near_cuts(plan: &Plan, faces: &[Face]) -> Vec<(String, Flaw)> {
    let Some(set) = plan.sets().next() else { return Vec::new() };
    let safe = plan.target.shop().map_or(set.size.safe, |shop| shop.vendor.safe);
    let flaw = |face: &Face| {
        let flaw = warnings::text_near_cut(face.frame, face.bounds, safe, plan.sheet.units)?;
        Some((face.label.clone(), flaw))
    };
    faces.par_iter().filter(|face| face.piece.kind == Kind::Cut).filter_map(flaw).collect()
}

/// Reads frames as the marks that `check` will find in the PDF.
struct Reader<'a> {
    plan: &'a Plan,
    flattener: Flattener<'a>,
    /// Flaws in trikit's own artwork are left for `check` and the tests to find.
    finds_flaws: bool,
}

impl Reader<'_> {
    /// `trim` is where a shop cuts, and `printable` where a home printer prints, if either limits the text.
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

    fn face(&self, face: &Face) -> (Fingerprint, Option<Area>, Vec<Flaw>) {
        let kind = face.piece.kind;
        let printable = (kind == Kind::Book).then(|| face.bounds.grown(-self.plan.booklet.unprintable));
        let trim = (kind != Kind::Cut).then_some(face.bounds);
        let (drawing, flaws) = self.read(face.frame, &[], trim, printable);
        let (trace, shown) = drawing.face_trace(0..drawing.marks.len());
        (Fingerprint::of(&trace), shown, flaws)
    }

    /// Text must keep clear of the page's trim only if the page `is_trimmed` to one piece.
    fn page(
        &self,
        page: &Page,
        is_trimmed: bool,
        shown: &HashMap<Digest, Option<Area>>,
    ) -> (Fingerprint, Vec<Flaw>) {
        let faces: Vec<_> =
            page.faces.iter().filter_map(|face| Some((&**face, *shown.get(&face.digest())?))).collect();
        let trim = page.trim.filter(|_| is_trimmed);
        let (drawing, flaws) = self.read(&page.uncorrected, &faces, trim, Some(self.plan.sheet.printable()));
        (Fingerprint::of(&drawing.trace_around(&[])), flaws)
    }
}
