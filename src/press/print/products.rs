//! Sorts imposed pieces into the files of a build.

use crate::frame::{Bookmark, Frame};
use crate::press::files::Part;
use crate::press::impose::{Document, Form, Imposed, Leaf, Page, Picture, file_names, file_stem};
use crate::press::job::{Job, Piece};
use crate::press::plan::{BackOrder, Home, Plan};

/// What becomes one file, or one file and pictures of its pages.
pub struct Product {
    pub part: Part,
    pub contents: Contents,
}

pub enum Contents {
    /// With the name of the document that holds its backs, if they come apart.
    Document(Document, Option<String>),
    Picture(Picture),
    CutPaths {
        name: &'static str,
        title: String,
        sheets: Vec<Frame>,
    },
}

pub fn products(job: &Job, plan: &Plan, mut pieces: Vec<Imposed>) -> Vec<Product> {
    pieces.retain(|imposed| plan.pieces.builds(imposed.piece));
    let home = plan.target.home();
    let whole = home
        .filter(|_| plan.allows_one_file() && plan.pieces.are_all)
        .map(|home| in_one_file(job, home, &pieces));
    let mut products = Vec::from_iter(whole);
    for Imposed { piece, form, extra, .. } in pieces {
        let part = Part::of(piece, plan.reprint.is_some());
        let contents = [form].into_iter().chain(extra).flat_map(|form| contents(job, plan, piece, form));
        products.extend(contents.map(|contents| Product { part, contents }));
    }
    products
}

fn document(job: &Job, name: &str, title: &str, pages: Vec<Page>) -> Document {
    let (name, title, language) = (name.to_owned(), title.to_owned(), job.design.words.code().to_owned());
    Document { name, title, language, pages, bookmarks: Vec::new(), duplex: None }
}

fn contents(job: &Job, plan: &Plan, piece: Piece, form: Form) -> Vec<Contents> {
    let (stem, name) = (file_stem(plan, piece), job.name_of(piece));
    let title =
        if piece == Piece::Leaflet { name.to_owned() } else { format!("{} — {name}", job.design.title) };
    let (named, home) = (|name: &str, pages| document(job, name, &title, pages), plan.target.home());
    match (form, file_names(plan, piece)) {
        (Form::Sheets(leaves), (name, None)) => {
            let duplex = home.filter(|_| leaves.iter().any(|leaf| leaf.back.is_some())).map(|home| home.flip);
            let pages =
                leaves.into_iter().flat_map(|leaf| [leaf.front].into_iter().chain(leaf.back)).collect();
            vec![Contents::Document(Document { duplex, ..named(&name, pages) }, None)]
        }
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
        (Form::CutPaths(sheets), _) => vec![Contents::CutPaths { name: stem, title: title.clone(), sheets }],
    }
}

/// If any sheet has two sides, every sheet takes two pages, so that one two-sided job prints them all.
fn in_one_file(job: &Job, home: &Home, pieces: &[Imposed]) -> Product {
    let mut whole = Document {
        duplex: home.is_two_sided.then_some(home.flip),
        ..document(job, "kit", &job.design.title, Vec::new())
    };
    for Imposed { piece, form, .. } in pieces.iter().filter(|imposed| Part::Whole.holds(imposed.piece)) {
        let Form::Sheets(leaves) = form else { continue };
        let (title, page) = (job.name_of(*piece).to_owned(), whole.pages.len());
        whole.bookmarks.push(Bookmark { title, page, children: Vec::new() });
        match home.is_two_sided {
            true => whole.pages.extend(leaves.iter().cloned().flat_map(Leaf::both_sides)),
            false => whole.pages.extend(leaves.iter().map(|leaf| leaf.front.clone())),
        }
    }
    Product { part: Part::Whole, contents: Contents::Document(whole, None) }
}

impl Product {
    pub fn document(&self) -> Option<&Document> {
        if let Contents::Document(document, _) = &self.contents { Some(document) } else { None }
    }
}
