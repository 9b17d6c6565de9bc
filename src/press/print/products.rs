//! Sorts imposed pieces into the files of a build.

use crate::frame::{Bookmark, Frame};
use crate::press::files::{Layout, Part};
use crate::press::impose::{
    CutOut, CutSheet, Document, Form, Imposed, Leaf, Page, Picture, file_names, file_stem, press_file,
};
use crate::press::job::{Job, Piece};
use crate::press::plan::{BackOrder, Flip, Home, Plan, Sides};

/// What becomes one file, or one file and pictures of its pages.
pub struct Product {
    pub part: Part,
    pub layout: Option<Layout>,
    pub contents: Contents,
}

pub enum Contents {
    /// With the name of the document that holds its backs, if they come apart.
    Document(Document, Option<String>),
    Picture(Picture),
    /// A drawing of each sheet's paths with those paths, and the file that has the pages of those sheets.
    CutPaths {
        name: &'static str,
        title: String,
        sheets: Vec<(Frame, CutSheet)>,
        printed: String,
    },
    CutOut(CutOut),
    /// For Tabletop Simulator.
    Save(Vec<u8>),
}

pub fn products(job: &Job, plan: &Plan, mut pieces: Vec<Imposed>) -> Vec<Product> {
    pieces.retain(|imposed| plan.pieces.builds(imposed.piece));
    let home = plan.target.home().filter(|_| plan.allows_one_file() && plan.pieces.are_all);
    let wholes = home
        .iter()
        .flat_map(|home| home.whole_files().into_iter().map(|file| in_one_file(job, home, file, &pieces)));
    let mut products: Vec<Product> = wholes.collect();
    for Imposed { piece, form, two_sided, extras, .. } in pieces {
        let part = Part::of(piece, plan.reprint.is_some());
        // The guide for a two-sided printer is only the first page of that printer's file.
        let layout = (piece == Piece::Booklet && two_sided.is_some()).then_some(Layout::OneSided);
        let two_sided = two_sided.filter(|_| piece != Piece::Guide).map(|form| (form, Sides::Two, None));
        let on_press = |form: &Form| matches!(form, Form::PressSheets(_)).then_some(Layout::PressSheets);
        let extras = extras
            .into_iter()
            .map(|form| (on_press(&form), form))
            .map(|(layout, form)| (form, plan.sides(), layout));
        for (form, sides, layout) in [(form, plan.sides(), layout)].into_iter().chain(two_sided).chain(extras)
        {
            products.extend(contents(job, plan, piece, form, sides).into_iter().map(|contents| Product {
                part,
                layout,
                contents,
            }));
        }
    }
    products
}

fn document(job: &Job, name: &str, title: &str, pages: Vec<Page>) -> Document {
    let name = name.to_owned();
    let title = title.to_owned();
    let language = job.design.words.code().to_owned();
    Document { name, title, language, pages, bookmarks: Vec::new(), duplex: None }
}

fn contents(job: &Job, plan: &Plan, piece: Piece, form: Form, sides: Sides) -> Vec<Contents> {
    let stem = file_stem(plan, piece);
    let name = job.name_of(piece);
    let title =
        if piece == Piece::Leaflet { name.to_owned() } else { format!("{} — {name}", job.design.title) };
    let named = |name: &str, pages| document(job, name, &title, pages);
    let home = plan.target.home();
    let in_one_job = |name: &str, leaves: Vec<Leaf>, flip: Option<Flip>| {
        let duplex = flip.filter(|_| leaves.iter().any(|leaf| leaf.back.is_some()));
        let pages = leaves.into_iter().flat_map(|leaf| [leaf.front].into_iter().chain(leaf.back)).collect();
        vec![Contents::Document(Document { duplex, ..named(name, pages) }, None)]
    };
    match (form, file_names(plan, piece, sides)) {
        (Form::Sheets(leaves), (name, None)) => in_one_job(&name, leaves, home.map(|home| home.flip)),
        (Form::PressSheets(leaves), _) => in_one_job(&press_file(plan, piece), leaves, Some(Flip::Long)),
        (Form::Sheets(leaves), (name, Some(backs_name))) => {
            let (fronts, mut backs): (Vec<_>, Vec<_>) =
                leaves.into_iter().map(|leaf| leaf.both_sides().into()).unzip();
            if home.is_some_and(|home| home.back_order == BackOrder::Reversed) {
                backs.reverse();
            }
            let backs = Contents::Document(named(&backs_name, backs), None);
            vec![Contents::Document(named(&name, fronts), Some(backs_name)), backs]
        }
        (Form::Pages(pages, bookmarks), _) => {
            vec![Contents::Document(Document { bookmarks, ..named(stem, pages) }, None)]
        }
        (Form::Pictures(pictures), _) => pictures.into_iter().map(Contents::Picture).collect(),
        (Form::CutPaths(sheets), (printed, _)) => {
            let sheets = sheets.into_iter().map(|sheet| (sheet.paths.frame(), sheet));
            vec![Contents::CutPaths {
                name: stem,
                title: title.clone(),
                sheets: sheets.collect(),
                printed: printed + ".pdf",
            }]
        }
        (Form::CutOuts(pictures), _) => pictures.into_iter().map(Contents::CutOut).collect(),
    }
}

/// For a two-sided printer every sheet takes two pages, so that one job prints them all.
fn in_one_file(job: &Job, home: &Home, (name, sides): (&str, Sides), pieces: &[Imposed]) -> Product {
    let mut whole = Document {
        duplex: (sides == Sides::Two).then_some(home.flip),
        ..document(job, name, &job.design.title, Vec::new())
    };
    for imposed in pieces.iter().filter(|imposed| imposed.is_in_one_file()) {
        let Form::Sheets(leaves) = imposed.form_for(sides) else { continue };
        let title = job.name_of(imposed.piece).to_owned();
        let page = whole.pages.len();
        whole.bookmarks.push(Bookmark { title, page, children: Vec::new() });
        match sides {
            Sides::Two => whole.pages.extend(leaves.iter().cloned().flat_map(Leaf::both_sides)),
            Sides::One => whole.pages.extend(leaves.iter().map(|leaf| leaf.front.clone())),
        }
    }
    let layout = (name != Home::WHOLE_FILE).then_some(Layout::OneSided);
    Product { part: Part::Whole, layout, contents: Contents::Document(whole, None) }
}

impl Product {
    pub fn pages_mut(&mut self) -> &mut [Page] {
        match &mut self.contents {
            Contents::Document(document, _) => &mut document.pages,
            Contents::Picture(picture) => std::slice::from_mut(&mut picture.page),
            Contents::CutOut(picture) => std::slice::from_mut(&mut picture.page),
            Contents::CutPaths { .. } | Contents::Save(_) => &mut [],
        }
    }

    pub fn document(&self) -> Option<&Document> {
        if let Contents::Document(document, _) = &self.contents { Some(document) } else { None }
    }
}
