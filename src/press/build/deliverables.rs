//! Sorts imposed pieces into deliverables: the documents, pictures and cut paths that a build writes.

use std::sync::Arc;

use super::DrawnPiece;
use crate::design::Design;
use crate::frame::{Bookmark, Frame};
use crate::piece::{Kind, Piece};
use crate::press::files::Variant;
use crate::press::impose::{
    CutOut, CutSheet, Document, FileNames, Form, Imposed, Leaf, Page, Picture, press_file,
};
use crate::press::plan::{BackOrder, Flip, Home, HomeMethod, Layout, Plan, Sides};

/// Something that a build writes, before it is given a format. A document may become a PDF, SVGs and PNGs.
pub struct Deliverable {
    pub piece: Piece,
    /// Only a file of a mixed kind has more than one part.
    pub parts: Vec<Part>,
    pub variant: Option<Variant>,
    pub contents: Contents,
}

/// A run of pages that come from one layout.
pub struct Part {
    pub layout: Arc<Layout>,
    pub page_count: usize,
}

pub enum Contents {
    Document {
        document: Document,
        /// The name of the document that holds its backs, if they are printed separately.
        backs: Option<String>,
    },
    Picture(Picture),
    CutPaths {
        /// Each sheet's paths, with a drawing of them.
        sheets: Vec<(CutSheet, Frame)>,
        printed: PrintedIn,
    },
    CutOut(CutOut),
    /// A save for Tabletop Simulator.
    Save(Vec<u8>),
}

/// The PDF from which a piece's sheets are printed.
pub struct PrintedIn {
    pub file: String,
    /// How many sheets of other pieces come first.
    pub leaves_before: usize,
    /// Whether each sheet takes two pages.
    pub is_duplex: bool,
}

impl Deliverable {
    pub fn new(plan: &Plan, layout: &Arc<Layout>, variant: Option<Variant>, contents: Contents) -> Self {
        let mut deliverable = Self { piece: plan.piece_of(layout), parts: Vec::new(), variant, contents };
        deliverable.parts.push(Part { layout: layout.clone(), page_count: deliverable.pages().len() });
        deliverable
    }

    /// `None` for a file of several pieces.
    pub fn layout(&self) -> Option<&Layout> {
        (!self.piece.kind.is_mixed()).then(|| &*self.parts[0].layout)
    }

    pub fn pages(&self) -> &[Page] {
        match &self.contents {
            Contents::Document { document, .. } => &document.pages,
            Contents::Picture(Picture { page, .. }) | Contents::CutOut(CutOut { page, .. }) => {
                std::slice::from_ref(page)
            }
            Contents::CutPaths { .. } | Contents::Save(_) => &[],
        }
    }

    pub fn pages_mut(&mut self) -> &mut [Page] {
        match &mut self.contents {
            Contents::Document { document, .. } => &mut document.pages,
            Contents::Picture(Picture { page, .. }) | Contents::CutOut(CutOut { page, .. }) => {
                std::slice::from_mut(page)
            }
            Contents::CutPaths { .. } | Contents::Save(_) => &mut [],
        }
    }

    pub fn document(&self) -> Option<&Document> {
        if let Contents::Document { document, .. } = &self.contents { Some(document) } else { None }
    }

    pub fn picture(&self) -> Option<&Picture> {
        if let Contents::Picture(picture) = &self.contents { Some(picture) } else { None }
    }
}

/// Takes the pieces apart into their deliverables and their faces.
pub(super) fn sort(
    design: &Design,
    plan: &Plan,
    pieces: Vec<Imposed>,
) -> (Vec<Deliverable>, Vec<DrawnPiece>) {
    let mut deliverables = Vec::new();
    if let Some(home) = plan.target.home()
        && plan.allows_one_file()
        && plan.is_complete
    {
        for (name, sides) in home.whole_files() {
            deliverables.push(whole_file(design, home, name, sides, &pieces));
        }
    }
    let mut drawn = Vec::new();
    for Imposed { layout, faces, form, two_sided, extras, .. } in pieces {
        let mut add = |form, sides, variant| {
            for contents in contents_of(design, plan, &layout, form, sides) {
                deliverables.push(Deliverable::new(plan, &layout, variant, contents));
            }
        };
        match two_sided {
            Some(two_sided) => {
                add(form, Sides::One, Some(Variant::OneSided));
                add(two_sided, Sides::Two, None);
            }
            None => add(form, plan.sides(), None),
        }
        for form in extras {
            let variant = matches!(form, Form::PressSheets(_)).then_some(Variant::PressSheets);
            add(form, plan.sides(), variant);
        }
        drawn.push(DrawnPiece { layout, faces });
    }
    (deliverables, drawn)
}

pub(super) fn document(design: &Design, name: String, title: &str, pages: Vec<Page>) -> Document {
    let language = design.words.code().to_owned();
    Document { name, title: title.to_owned(), language, pages, bookmarks: Vec::new(), duplex: None }
}

/// The files that one form of a piece makes, for a printer that prints so many `sides`.
pub(super) fn contents_of(
    design: &Design,
    plan: &Plan,
    layout: &Layout,
    form: Form,
    sides: Sides,
) -> Vec<Contents> {
    let home = plan.target.home();
    let language =
        if layout.piece.kind == Kind::Guide { design.words.code() } else { design.words.game_code() };
    let named = |name: String, pages| Document {
        language: language.to_owned(),
        ..document(design, name, &layout.file_title, pages)
    };
    let alone = |document| Contents::Document { document, backs: None };
    let interleaved = |name: String, leaves: Vec<Leaf>, flip: Option<Flip>| {
        let duplex = flip.filter(|_| leaves.iter().any(|leaf| leaf.back.is_some()));
        let mut pages = Vec::new();
        for Leaf { front, back } in leaves {
            // A blank page behind a one-sided sheet keeps the later sheets in step.
            if duplex.is_some() && pages.len() % 2 == 1 {
                pages.push(Page::new(Frame::new(front.frame.size)));
            }
            pages.push(front);
            pages.extend(back);
        }
        alone(Document { duplex, ..named(name, pages) })
    };
    let names = FileNames::of(plan, layout, sides);
    match (form, names.backs) {
        (Form::Sheets(leaves), None) => vec![interleaved(names.fronts, leaves, home.map(|home| home.flip))],
        (Form::Sheets(leaves), Some(backs_name)) => {
            let (fronts, mut backs): (Vec<_>, Vec<_>) =
                leaves.into_iter().map(|leaf| leaf.both_sides().into()).unzip();
            if home.is_some_and(|home| home.back_order == BackOrder::Reversed) {
                backs.reverse();
            }
            let fronts =
                Contents::Document { document: named(names.fronts, fronts), backs: Some(backs_name.clone()) };
            vec![fronts, alone(named(backs_name, backs))]
        }
        (Form::PressSheets(leaves), _) => {
            vec![interleaved(press_file(plan, layout), leaves, Some(Flip::Long))]
        }
        (Form::Pages(pages, bookmarks), _) => {
            vec![alone(Document { bookmarks, ..named(plan.piece_of(layout).name.to_string(), pages) })]
        }
        (Form::Pictures(pictures), _) => pictures.into_iter().map(Contents::Picture).collect(),
        (Form::CutPaths(sheets), _) => {
            let drawings: Vec<Frame> = sheets.iter().map(|sheet| sheet.paths.frame()).collect();
            let sheets = sheets.into_iter().zip(drawings).collect();
            let mut runs = layout.cut().into_iter().flat_map(|cut| &cut.at_home);
            let is_duplex = runs.any(|run| run.method == Some(HomeMethod::Duplex));
            let printed = PrintedIn { file: names.fronts + ".pdf", leaves_before: 0, is_duplex };
            vec![Contents::CutPaths { sheets, printed }]
        }
        (Form::CutOuts(pictures), _) => pictures.into_iter().map(Contents::CutOut).collect(),
    }
}

/// The file that holds every piece. For a two-sided printer every sheet takes two pages, even if its back is
/// blank, so that the file can be printed in one go.
fn whole_file(design: &Design, home: &Home, name: String, sides: Sides, pieces: &[Imposed]) -> Deliverable {
    let piece = Piece::whole();
    let variant = (*name != *piece.name).then_some(Variant::OneSided);
    let mut document = document(design, name, &design.title, Vec::new());
    document.duplex = (sides == Sides::Two).then_some(home.flip);
    let mut parts = Vec::new();
    for imposed in pieces.iter().filter(|imposed| imposed.is_in_one_file()) {
        let leaves = imposed.leaves_in_whole_file(sides);
        let page = document.pages.len();
        document.bookmarks.push(Bookmark { title: imposed.layout.title.clone(), page, children: Vec::new() });
        match sides {
            Sides::Two => document.pages.extend(leaves.iter().cloned().flat_map(Leaf::both_sides)),
            Sides::One => document.pages.extend(leaves.iter().map(|leaf| leaf.front.clone())),
        }
        parts.push(Part { layout: imposed.layout.clone(), page_count: document.pages.len() - page });
    }
    Deliverable { piece, parts, variant, contents: Contents::Document { document, backs: None } }
}
