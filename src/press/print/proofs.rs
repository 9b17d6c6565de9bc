//! Takes the roster and the fingerprints that `check` will hold a build to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::products::Product;
use super::warnings;
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::press::export::address;
use crate::press::files::{ArtWarning, FaceRecord, Part, Roster, RosterCard};
use crate::press::impose::{Faces, Page};
use crate::press::job::{CardId, FaceId, Job, Piece};
use crate::press::plan::{Plan, Target};
use crate::press::proof::{
    Area, Drawing, EVERYWHERE, Embedded, Fingerprint, Flattener, Flaw, Limits, TextLimit,
};

pub struct Proofs {
    pub roster: Roster,
    /// By the address of the page's uncorrected frame.
    pages: HashMap<usize, Fingerprint>,
}

struct BuiltFace<'a> {
    id: FaceId,
    piece: Piece,
    label: String,
    frame: &'a Frame,
    bounds: Rect,
}

/// The faces of the pieces that are built. Tiles and pages are numbered on from the deck's faces.
fn built_faces<'a>(job: &Job, plan: &Plan, drawn: &'a Faces) -> Vec<BuiltFace<'a>> {
    let mut faces = Vec::new();
    if plan.pieces.builds(Piece::Cards) {
        let used: BTreeSet<FaceId> =
            plan.cards.iter().flat_map(|id| [job.deck[*id].front, job.deck[*id].back]).collect();
        faces.extend(used.into_iter().map(|id| {
            let label = job.deck.face_labels[id.0].clone();
            let frame = &*drawn.cards[id.0];
            BuiltFace { id, piece: Piece::Cards, label, frame, bounds: plan.card.trim.rect() }
        }));
    }
    let tiles = drawn
        .tiles
        .iter()
        .zip(1..)
        .map(|((frame, bounds), n)| (Piece::Field, format!("tile {n} of the field"), frame, *bounds));
    let pages = drawn
        .booklet
        .iter()
        .zip(1..)
        .map(|(frame, n)| (Piece::Booklet, format!("page {n} of the booklet"), frame, frame.rect()));
    let others =
        tiles.chain(pages).filter(|(piece, ..)| plan.pieces.builds(*piece)).zip(job.deck.face_labels.len()..);
    faces.extend(others.map(|((piece, label, frame, bounds), id)| BuiltFace {
        id: FaceId(id),
        piece,
        label,
        frame,
        bounds,
    }));
    faces
}

struct Prover<'a> {
    plan: &'a Plan,
    flattener: Flattener<'a>,
    /// Whether to look for flaws. In trikit's own artwork they are for `check` and the tests to find.
    has_own_art: bool,
}

impl Prover<'_> {
    /// `trim` is where a shop cuts, and `printable` where a home printer prints, if either limits the text.
    fn draw(
        &self,
        frame: &Frame,
        faces: &[(&Frame, Option<Area>)],
        trim: Option<Rect>,
        printable: Option<Rect>,
    ) -> (Drawing, Vec<Flaw>) {
        let limits = match &self.plan.target {
            _ if !self.has_own_art => return (self.flattener.flatten(frame, faces, EVERYWHERE), Vec::new()),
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

    fn face(&self, face: &BuiltFace) -> (Fingerprint, Option<Area>, Vec<Flaw>) {
        let printable =
            (face.piece == Piece::Booklet).then(|| face.bounds.grown(-self.plan.booklet.unprintable));
        // The text of cards is judged apart, whether or not they are in a PDF.
        let trim = (face.piece != Piece::Cards).then_some(face.bounds);
        let (drawing, flaws) = self.draw(face.frame, &[], trim, printable);
        let (trace, shown) = drawing.face_trace(0..drawing.marks.len());
        (Fingerprint::of(&trace), shown, flaws)
    }

    /// Text keeps clear of the trim only where a page `is_trimmed` to that.
    fn page(
        &self,
        page: &Page,
        is_trimmed: bool,
        shown: &HashMap<usize, Option<Area>>,
    ) -> (Fingerprint, Vec<Flaw>) {
        let faces: Vec<_> =
            page.faces.iter().filter_map(|face| Some((&**face, *shown.get(&address(&**face))?))).collect();
        let (drawing, flaws) = self.draw(
            &page.uncorrected,
            &faces,
            page.trim.filter(|_| is_trimmed),
            Some(self.plan.sheet.printable()),
        );
        (Fingerprint::of(&drawing.trace_around(&[])), flaws)
    }
}

impl Proofs {
    /// `printed` are the `drawn` faces as the pages have them. `embedded` is `None` if no PDF is written.
    pub fn of(
        job: &Job,
        plan: &Plan,
        drawn: &Faces,
        printed: &Faces,
        products: &[Product],
        embedded: Option<&Embedded>,
    ) -> Self {
        let prover = embedded.map(|embedded| Prover {
            plan,
            flattener: Flattener::new(embedded),
            has_own_art: job.has_own_art,
        });
        let documents: Vec<_> =
            products.iter().filter_map(|product| Some((product.part, product.document()?))).collect();
        let in_pdf = |piece| prover.as_ref().filter(|_| documents.iter().any(|(part, _)| part.holds(piece)));
        let faces = built_faces(job, plan, printed);
        let proved: Vec<_> =
            faces.par_iter().with_max_len(4).map(|face| Some(in_pdf(face.piece)?.face(face))).collect();

        let mut records = BTreeMap::new();
        let mut shown = HashMap::new();
        let safe = plan.target.shop().map_or(plan.card.safe, |shop| shop.vendor.safe);
        let own_cards = faces.par_iter().filter(|face| job.has_own_art && face.piece == Piece::Cards);
        let mut flaws: Vec<_> = own_cards
            .filter_map(|face| {
                Some((
                    face.label.clone(),
                    warnings::text_near_cut(face.frame, face.bounds, safe, plan.sheet.units)?,
                ))
            })
            .collect();
        for (face, proved) in faces.iter().zip(proved) {
            let (fingerprint, area, own_flaws) =
                proved.map_or_else(Default::default, |(it, area, flaws)| (Some(it), area, flaws));
            shown.insert(address(face.frame), area);
            flaws.extend(own_flaws.into_iter().map(|flaw| (face.label.clone(), flaw)));
            let record = FaceRecord {
                label: face.label.clone(),
                bounds: face.bounds,
                shown: area.map(Rect::from),
                fingerprint,
            };
            records.insert(face.id, record);
        }

        // A piece's own file names its pages better than the one that holds every piece.
        let (whole, own): (Vec<_>, Vec<_>) = documents.iter().partition(|(part, _)| *part == Part::Whole);
        let all = own
            .into_iter()
            .chain(whole)
            .flat_map(|&(_, it)| it.pages.iter().zip(1..).map(move |(page, n)| (page, &it.name, n)));
        let untrimmed = products
            .iter()
            .filter(|it| it.part == Part::Box || it.layout.is_some())
            .filter_map(Product::document);
        let untrimmed: BTreeSet<&String> = untrimmed.map(|document| &document.name).collect();
        let mut seen = BTreeSet::new();
        let distinct: Vec<_> = all.filter(|(page, ..)| seen.insert(address(&*page.uncorrected))).collect();
        let proved: Vec<_> = distinct
            .par_iter()
            .filter_map(|(page, name, _)| {
                Some(prover.as_ref()?.page(page, !untrimmed.contains(name), &shown))
            })
            .collect();
        let mut pages = HashMap::new();
        for ((page, name, number), (fingerprint, own_flaws)) in distinct.into_iter().zip(proved) {
            pages.insert(address(&*page.uncorrected), fingerprint);
            flaws.extend(own_flaws.into_iter().map(|flaw| (format!("page {number} of {name}.pdf"), flaw)));
        }

        let ids_of = |piece| faces.iter().filter(|face| face.piece == piece).map(|face| face.id).collect();
        let field = drawn.field.as_deref().filter(|_| plan.pieces.builds(Piece::Field));
        // The whole field, since a tile shows only a part of its picture.
        let as_drawn = built_faces(job, plan, drawn);
        let pictured =
            as_drawn.iter().filter(|face| face.piece != Piece::Field).map(|face| face.frame).chain(field);
        let warnings = [
            warnings::soft_pictures(pictured.filter(|_| job.has_own_art), plan.sheet.units),
            warnings::flaws(flaws),
        ]
        .concat();
        let roster = Roster {
            cards: plan
                .cards
                .iter()
                .filter(|_| plan.pieces.builds(Piece::Cards))
                .map(|id| roster_card(job, *id))
                .collect(),
            field: field.map(|field| field.size),
            tiles: ids_of(Piece::Field),
            booklet: ids_of(Piece::Booklet),
            faces: records,
            fonts: embedded.iter().flat_map(|embedded| &embedded.fonts).map(|font| font.checksum).collect(),
            has_own_art: job.has_own_art,
            warnings: warnings.iter().map(ArtWarning::from).collect(),
            ..Roster::default()
        };
        Self { roster, pages }
    }

    pub fn of_page(&self, page: &Page) -> Option<Fingerprint> {
        self.pages.get(&address(&*page.uncorrected)).cloned()
    }
}

fn roster_card(job: &Job, id: CardId) -> RosterCard {
    let card = &job.deck[id];
    let label = card.label.clone();
    let description = card.description.clone();
    RosterCard { id, label, copies: card.copies, front: card.front, back: card.back, description }
}
