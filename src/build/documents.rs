//! Sorts drawn pages into the files of a build.

use super::drawing::Drawings;
use crate::art::booklet::Booklet;
use crate::art::{Artwork, Bookmark, Page};
use crate::frame::Frame;
use crate::impose::{
    CardSheets, Document, Leaf, Picture, Trimmer, booklet_sheets, card_picture_sheets, card_pictures,
    field_picture,
};
use crate::plan::printer::Correction;
use crate::plan::{BackOrder, Delivery, Home, Piece, Plan, Settings, Vendor};

/// The manifest's name for `kit.pdf`, which holds every default piece.
pub const WHOLE_KIT: &str = "kit";

/// What becomes one file, or one file and pictures of its pages.
pub struct Product {
    /// A build removes the leftovers of the pieces that it writes.
    pub piece: &'static str,
    pub settings: Settings,
    pub form: Form,
}

pub enum Form {
    Document(Document),
    Picture(Picture),
    /// One drawing for each card sheet.
    CutPaths {
        name: String,
        title: String,
        sheets: Vec<Frame>,
    },
}

pub fn products(art: &Artwork, plan: &Plan, drawings: Drawings) -> Vec<Product> {
    let mut shelf = Shelf { art, plan, carton_correction: drawings.carton_correction, products: Vec::new() };
    match (&plan.home, &plan.settings.vendor) {
        (Some(home), _) => shelf.fill_for_home(home, drawings),
        (None, Some(vendor)) => shelf.fill_for_shop(vendor, drawings),
        (None, None) => unreachable!("a plan is for home or for a shop"),
    }
    shelf.products
}

struct Shelf<'a> {
    art: &'a Artwork,
    plan: &'a Plan,
    carton_correction: Correction,
    products: Vec<Product>,
}

impl Shelf<'_> {
    fn add(&mut self, piece: Piece, form: Form) {
        let is_left_out = matches!(&form, Form::Document(document) if document.pages.is_empty());
        if is_left_out || !self.plan.builds(piece) {
            return;
        }
        let mut settings = self.plan.settings.clone();
        match piece {
            Piece::Cards => {}
            Piece::Field => settings.correction = settings.field_correction,
            Piece::Box => settings.correction = self.carton_correction,
            _ => settings.correction = Correction::NONE,
        }
        if let Form::Picture(picture) = &form {
            settings.dpi = picture.dpi;
        }
        self.products.push(Product { piece: self.plan.file_stem(piece), settings, form });
    }

    fn name_of(&self, piece: Piece) -> &str {
        self.art.words.text(&format!("common.piece.{}", piece.name()))
    }

    fn title_of(&self, piece: Piece) -> String {
        format!("{} — {}", self.art.title(), self.name_of(piece))
    }

    fn document(&self, piece: Piece, name: &str, pages: Vec<Page>) -> Document {
        let language = self.plan.settings.language.clone();
        Document {
            name: name.to_owned(),
            title: self.title_of(piece),
            language,
            pages,
            bookmarks: Vec::new(),
            duplex: None,
        }
    }

    fn add_booklet(&mut self, Booklet { pages, bookmarks, .. }: Booklet) {
        let document = self.document(Piece::Booklet, Piece::Booklet.name(), pages);
        self.add(Piece::Booklet, Form::Document(Document { bookmarks, ..document }));
    }

    /// As one file, or for manual duplex as the fronts and the backs.
    fn add_leaves(&mut self, piece: Piece, leaves: Vec<Leaf>) {
        let Settings { flip, back_order, .. } = self.plan.settings;
        match self.plan.file_names(piece) {
            (name, None) => {
                let duplex = leaves.iter().any(|leaf| leaf.back.is_some()).then_some(flip);
                let pages = leaves.into_iter().flat_map(Leaf::printed).collect();
                self.add(piece, Form::Document(Document { duplex, ..self.document(piece, &name, pages) }));
            }
            (name, Some(backs_name)) => {
                let (fronts, mut backs): (Vec<_>, Vec<_>) =
                    leaves.into_iter().map(|leaf| leaf.both_sides().into()).unzip();
                if back_order == BackOrder::Reversed {
                    backs.reverse();
                }
                self.add(piece, Form::Document(self.document(piece, &name, fronts)));
                self.add(piece, Form::Document(self.document(piece, &backs_name, backs)));
            }
        }
    }

    fn fill_for_home(&mut self, home: &Home, drawings: Drawings) {
        let (art, settings) = (self.art, &self.plan.settings);
        let sheets =
            drawings.cards.as_ref().map(|faces| CardSheets { art, faces, settings, packing: &home.cards });
        let one_sided = |pages: Vec<Page>| pages.into_iter().map(Leaf::one_sided).collect();
        let booklet = drawings.booklet.as_ref().map(|booklet| booklet_sheets(art, settings, &booklet.pages));
        let parts = [
            (Piece::Guide, one_sided(drawings.guide)),
            (Piece::Cards, sheets.as_ref().map(CardSheets::leaves).unwrap_or_default()),
            (Piece::Field, one_sided(drawings.field)),
            (Piece::Grids, one_sided(drawings.grids)),
            (Piece::Booklet, booklet.unwrap_or_default()),
        ];
        if self.plan.suits_one_file() && self.plan.builds_whole_kit() {
            self.add_whole_kit(&parts);
        }
        for (piece, leaves) in parts.into_iter().chain([(Piece::Box, one_sided(drawings.carton))]) {
            self.add_leaves(piece, leaves);
        }
        if let Some(booklet) = drawings.booklet {
            self.add_booklet(booklet);
        }
        if let Some(sheets) = sheets {
            let name = self.plan.file_stem(Piece::Cards).to_owned();
            self.add(
                Piece::Cards,
                Form::CutPaths { name, title: self.title_of(Piece::Cards), sheets: sheets.cut_paths() },
            );
        }
    }

    /// Every sheet takes two pages, so that one two-sided job prints them all.
    fn add_whole_kit(&mut self, parts: &[(Piece, Vec<Leaf>)]) {
        let settings = self.plan.settings.clone();
        let mut document = Document {
            title: self.art.title().to_owned(),
            duplex: Some(settings.flip),
            ..self.document(Piece::Guide, WHOLE_KIT, Vec::new())
        };
        for (piece, leaves) in parts.iter().filter(|(_, leaves)| !leaves.is_empty()) {
            let (title, page) = (self.name_of(*piece).to_owned(), document.pages.len());
            document.bookmarks.push(Bookmark { title, page, children: Vec::new() });
            document.pages.extend(leaves.iter().cloned().flat_map(Leaf::both_sides));
        }
        self.products.push(Product { piece: WHOLE_KIT, settings, form: Form::Document(document) });
    }

    fn add_pages(&mut self, piece: Piece, pages: Vec<Page>) {
        self.add(piece, Form::Document(self.document(piece, self.plan.file_stem(piece), pages)));
    }

    fn fill_for_shop(&mut self, vendor: &Vendor, drawings: Drawings) {
        let (art, settings) = (self.art, &self.plan.settings);
        let trimmer = Trimmer::new(art, settings);
        let trimmed = |pages: Vec<Page>| pages.into_iter().map(|page| trimmer.page(page)).collect();
        self.add_pages(Piece::Guide, drawings.guide);
        if let Some(faces) = &drawings.cards {
            let cards = self.plan.cards(&art.kit);
            let pictures = match vendor.cards {
                Delivery::Pdf { first } => {
                    self.add_pages(Piece::Cards, trimmer.cards(faces, &cards, first));
                    Vec::new()
                }
                Delivery::Images { dpi } => card_pictures(&trimmer, faces, &cards, dpi),
                Delivery::Sheets { columns, rows, pixels } => {
                    card_picture_sheets(art, faces, &cards, [columns, rows], pixels, settings.dpi)
                }
            };
            pictures.into_iter().for_each(|picture| self.add(Piece::Cards, Form::Picture(picture)));
        }
        match vendor.cards {
            Delivery::Sheets { pixels, .. } => {
                for field in drawings.field {
                    self.add(Piece::Field, Form::Picture(field_picture(field, pixels, settings.dpi)));
                }
            }
            _ => self.add_pages(Piece::Field, drawings.field),
        }
        self.add_pages(Piece::Grids, trimmed(drawings.grids));
        if let Some(booklet) = drawings.booklet {
            self.add_booklet(Booklet { pages: trimmed(booklet.pages), ..booklet });
        }
        self.add_pages(Piece::Box, trimmed(drawings.carton));
    }
}
