//! Has the pieces drawn side by side, and puts each in the form that its target takes.

use std::sync::Arc;

use super::booklet::{booklet_sheets, unfolded_sheets};
use super::cards::CardSheets;
use super::page::DrawnDeck;
use super::pictures::{Picture, card_picture_sheets, card_pictures, field_picture};
use super::shop::Trimmer;
use super::tiles::{tile_faces, tile_page};
use super::{Leaf, Page};
use crate::booklet::{Booklet, typeset};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Bookmark, Frame};
use crate::geometry::{Rect, Size};
use crate::press::carton;
use crate::press::job::{CardId, Job, Piece, PlacedKind};
use crate::press::plan::{Delivery, Home, Plan, Shop, Target};

/// One piece, ready to be written.
pub struct Imposed {
    pub piece: Piece,
    /// Of one card, the whole field, or one page.
    pub trim: Size,
    pub form: Form,
    /// A second form that is not the one to print.
    pub extra: Option<Form>,
}

pub enum Form {
    /// For a home printer.
    Sheets(Vec<Leaf>),
    /// In reading order, for a shop or a screen.
    Pages(Vec<Page>, Vec<Bookmark>),
    Pictures(Vec<Picture>),
    /// For a cutting machine, one drawing for each sheet.
    CutPaths(Vec<Frame>),
}

/// What is imposed, as the job drew it.
#[derive(Default)]
pub struct Faces {
    /// By their ids.
    pub cards: Vec<Arc<Frame>>,
    pub field: Option<Arc<Frame>>,
    /// What shows of the field on each tile, in the field's coordinates, with the tile's finished part.
    pub tiles: Vec<(Arc<Frame>, Rect)>,
    pub booklet: Vec<Arc<Frame>>,
}

/// The pieces of a plan, as single pages and faces.
#[derive(Default)]
struct Drawings {
    faces: Faces,
    loose_pages: Vec<Page>,
    booklet: Option<Booklet>,
    carton: Vec<Page>,
    leaflet: Vec<Page>,
}

/// Every piece but the guide, in order.
pub fn impose(job: &Job, plan: &Plan, warnings: &mut Vec<Diagnostic>) -> Result<(Vec<Imposed>, Faces)> {
    let Drawings { faces, loose_pages, booklet, carton, leaflet } = draw(job, plan)?;
    let imposer = Imposer { job, plan, faces: &faces };
    let mut pieces = Vec::from_iter(plan.pieces.imposes(Piece::Cards).then(|| imposer.cards()));
    pieces.extend(faces.field.as_ref().map(|field| imposer.field(field)));
    pieces.extend(imposer.single_pages(Piece::Grids, loose_pages));
    if let Some(mut booklet) = booklet {
        warnings.extend(booklet.warnings.drain(..).filter(|_| plan.pieces.builds(Piece::Booklet)));
        pieces.push(imposer.booklet(booklet));
    }
    pieces.extend(imposer.single_pages(Piece::Box, carton));
    pieces.extend(imposer.single_pages(Piece::Leaflet, leaflet));
    Ok((pieces, faces))
}

fn draw(job: &Job, plan: &Plan) -> Result<Drawings> {
    let wanted = |piece| plan.pieces.imposes(piece);
    let (mut drawn, mut booklet) = (Drawings::default(), None);
    let mut loose = [Piece::Grids, Piece::Leaflet].map(|piece| (piece, Ok(Vec::new())));
    let Drawings { faces: Faces { cards, field, tiles, .. }, carton: nets, .. } = &mut drawn;
    rayon::scope(|scope| {
        if let Some(subject) = job.booklet.as_deref().filter(|_| wanted(Piece::Booklet)) {
            scope.spawn(|_| booklet = Some(typeset(subject, plan.booklet)));
        }
        if wanted(Piece::Cards) {
            scope.spawn(|_| *cards = job.deck.art.faces(plan.card));
        }
        if let Some((art, (_, size))) = job.field.as_deref().zip(plan.field).filter(|_| wanted(Piece::Field))
        {
            scope.spawn(move |_| {
                let whole = field.insert(art.draw(size));
                *tiles = match plan.target.home().and_then(|home| home.field.as_ref()) {
                    Some(tiling) => tile_faces(whole, tiling),
                    None => vec![(whole.clone(), whole.rect())],
                };
            });
        }
        for (piece, drawn) in &mut loose {
            if let Some(pages) = job.pages_of(*piece).filter(|_| wanted(*piece)) {
                scope.spawn(|_| *drawn = pages.draw(plan.sheet));
            }
        }
        if let Some((art, carton)) = job.box_art.as_deref().zip(plan.carton.as_ref()) {
            let corrected = |frame| Page::new(frame).corrected(carton.correction.front(plan.sheet.size));
            scope.spawn(move |_| {
                nets.extend(carton::pages(&job.design, art, carton).into_iter().map(corrected))
            });
        }
    });
    let [grids, leaflet] =
        loose.map(|(_, pages)| pages.map(|pages| pages.into_iter().map(Page::from).collect()));
    (drawn.loose_pages, drawn.leaflet) = (grids?, leaflet?);
    // A faulty text is no reason to refuse a guide, which only mentions the booklet.
    drawn.booklet = booklet.filter(|set| set.is_ok() || plan.pieces.builds(Piece::Booklet)).transpose()?;
    drawn.faces.booklet =
        drawn.booklet.iter().flat_map(|booklet| &booklet.pages).map(|page| page.frame.clone()).collect();
    Ok(drawn)
}

struct Imposer<'a> {
    job: &'a Job,
    plan: &'a Plan,
    faces: &'a Faces,
}

impl Imposer<'_> {
    fn trimmer<'a>(&'a self, shop: &'a Shop) -> Trimmer<'a> {
        Trimmer { design: &self.job.design, shop }
    }

    fn cards(&self) -> Imposed {
        let (design, plan) = (&*self.job.design, self.plan);
        let deck = DrawnDeck {
            deck: &self.job.deck,
            faces: &self.faces.cards,
            prints_backs: plan.backs.are_printed(),
        };
        let (form, extra) = match &plan.target {
            Target::Home(home) => {
                let sheets = CardSheets { design, deck, plan, home };
                (Form::Sheets(sheets.leaves()), Some(Form::CutPaths(sheets.cut_paths())))
            }
            Target::Shop(shop) => {
                let copies = |id: &CardId| std::iter::repeat_n(*id, deck.deck[*id].copies);
                let (cards, trimmer) =
                    (Vec::from_iter(plan.cards.iter().flat_map(copies)), self.trimmer(shop));
                let form = match shop.vendor.cards {
                    Delivery::Pdf { first } => Form::Pages(trimmer.cards(deck, &cards, first), Vec::new()),
                    Delivery::Images { dpi } => Form::Pictures(card_pictures(&trimmer, deck, &cards, dpi)),
                    Delivery::Sheets { columns, rows, pixels } => Form::Pictures(card_picture_sheets(
                        design,
                        deck,
                        &cards,
                        [columns, rows],
                        pixels,
                        plan.dpi,
                    )),
                };
                (form, None)
            }
        };
        Imposed { piece: Piece::Cards, trim: plan.card.trim, form, extra }
    }

    fn field(&self, whole: &Arc<Frame>) -> Imposed {
        let form = match &self.plan.target {
            Target::Home(home) => Form::Sheets(self.tiles(home)),
            Target::Shop(shop) => {
                let page =
                    self.trimmer(shop).face((whole.clone(), PlacedKind::Tile { source: whole.rect() }));
                match shop.vendor.cards {
                    Delivery::Sheets { pixels, .. } => {
                        Form::Pictures(vec![field_picture(page, pixels, self.plan.dpi)])
                    }
                    _ => Form::Pages(vec![page], Vec::new()),
                }
            }
        };
        Imposed { piece: Piece::Field, trim: whole.size, form, extra: None }
    }

    fn tiles(&self, home: &Home) -> Vec<Leaf> {
        let Some(tiling) = &home.field else { return Vec::new() };
        let page = |(tile, (face, _)): (_, &(Arc<Frame>, Rect))| {
            Leaf::one_sided(tile_page(&self.job.design, self.plan.sheet, tiling, tile, face.clone()))
        };
        tiling.tiles.iter().zip(&self.faces.tiles).map(page).collect()
    }

    fn single_pages(&self, piece: Piece, pages: Vec<Page>) -> Option<Imposed> {
        let trim = pages.first()?.frame.size;
        let form = match &self.plan.target {
            Target::Home(_) => Form::Sheets(pages.into_iter().map(Leaf::one_sided).collect()),
            Target::Shop(shop) => self.trimmer(shop).pages(pages, Vec::new()),
        };
        Some(Imposed { piece, trim, form, extra: None })
    }

    fn booklet(&self, Booklet { pages, bookmarks, .. }: Booklet) -> Imposed {
        let pages = pages.into_iter().map(Page::from).collect();
        let (form, extra) = match &self.plan.target {
            Target::Home(home) => {
                let (sheet, faces) = (self.plan.sheet, &self.faces.booklet);
                let sheets = match self.plan.booklet.is_folded() {
                    true => booklet_sheets(&self.job.design, sheet, home.flip, faces),
                    false => unfolded_sheets(sheet, home.flip, faces),
                };
                (Form::Sheets(sheets), Some(Form::Pages(pages, bookmarks)))
            }
            Target::Shop(shop) => (self.trimmer(shop).pages(pages, bookmarks), None),
        };
        Imposed { piece: Piece::Booklet, trim: self.plan.booklet.page, form, extra }
    }
}

impl Form {
    /// Those that have something on them.
    pub fn pages(&self) -> Vec<&Page> {
        match self {
            Self::Sheets(leaves) => leaves.iter().flat_map(Leaf::printed).collect(),
            Self::Pages(pages, _) => pages.iter().collect(),
            Self::Pictures(pictures) => pictures.iter().map(|picture| &picture.page).collect(),
            Self::CutPaths(_) => Vec::new(),
        }
    }
}
