//! Puts each piece in the form that its target takes.

use std::sync::Arc;

use super::booklet::BookletSheets;
use super::cards::CardSheets;
use super::drawing::{Drawings, draw};
use super::page::DrawnDeck;
use super::pictures::{Picture, card_picture_sheets, card_pictures, field_picture, page_pictures};
use super::press_sheets::Press;
use super::shop::Trimmer;
use super::tiles::tile_page;
use super::{CutOut, CutSheet, Faces, Leaf, Page, file_stem};
use crate::booklet::Booklet;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Bookmark, Frame};
use crate::geometry::{Rect, Size, Transform};
use crate::press::carton;
use crate::press::job::{CardId, Job, Piece, PlacedKind};
use crate::press::plan::{Delivery, Home, Plan, Shop, Sides, Target};

/// One piece, ready to be written.
pub struct Imposed {
    pub piece: Piece,
    /// Of one card, the whole field, or one page.
    pub trim: Size,
    pub form: Form,
    /// For a two-sided printer, if `form` is for a one-sided one and they differ.
    pub two_sided: Option<Form>,
    /// Further forms, which are not the one to print.
    pub extras: Vec<Form>,
}

impl Imposed {
    pub fn new(piece: Piece, trim: Size, form: Form) -> Self {
        Self { piece, trim, form, two_sided: None, extras: Vec::new() }
    }

    pub fn form_for(&self, sides: Sides) -> &Form {
        self.two_sided.as_ref().filter(|_| sides == Sides::Two).unwrap_or(&self.form)
    }

    /// Whether it belongs in the file that holds every default piece.
    pub fn is_in_one_file(&self) -> bool {
        Piece::DEFAULT.contains(&self.piece) && self.cut_outs().next().is_none()
    }

    /// The pictures that a machine's own program prints.
    pub fn cut_outs(&self) -> impl Iterator<Item = &CutOut> {
        self.extras
            .iter()
            .flat_map(|form| if let Form::CutOuts(pictures) = form { &pictures[..] } else { &[] })
    }
}

pub enum Form {
    /// For a home printer.
    Sheets(Vec<Leaf>),
    /// In reading order, for a shop or a screen.
    Pages(Vec<Page>, Vec<Bookmark>),
    Pictures(Vec<Picture>),
    /// For a shop's press and guillotine.
    PressSheets(Vec<Leaf>),
    /// For a cutting machine.
    CutPaths(Vec<CutSheet>),
    CutOuts(Vec<CutOut>),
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
    pieces.extend(imposer.carton(carton));
    pieces.extend(imposer.single_pages(Piece::Leaflet, leaflet));
    Ok((pieces, faces))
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

    fn press<'a>(&'a self, shop: &'a Shop) -> Option<Press<'a>> {
        Some(Press {
            design: &self.job.design,
            sheets: shop.sheets.as_ref()?,
            bleed: shop.vendor.bleed,
            copies: self.plan.copies,
        })
    }

    /// With pictures of its pages, if it is a product of a vendor that takes those.
    fn with_pictures(&self, mut imposed: Imposed) -> Imposed {
        if let (Some(shop), Form::Pages(pages, _)) = (self.plan.target.shop(), &imposed.form)
            && let Delivery::Images { dpi } = shop.vendor.cards
            && shop.vendor.sizes_of(imposed.piece).is_some()
            && shop.can_make(imposed.piece)
        {
            imposed.extras.push(Form::Pictures(page_pictures(imposed.piece, pages, dpi)));
        }
        imposed
    }

    fn cards(&self) -> Imposed {
        let design = &*self.job.design;
        let plan = self.plan;
        let deck = DrawnDeck {
            deck: &self.job.deck,
            faces: &self.faces.cards,
            prints_backs: plan.backs.are_printed(),
        };
        let (form, extras) = match &plan.target {
            Target::Home(home) => {
                let sheets = CardSheets { design, deck, plan, home };
                let leaves = sheets.leaves();
                let cuts = sheets.cut_sheets();
                let pictures = home
                    .uploads_cards()
                    .then(|| Form::CutOuts(sheets.cut_outs(file_stem(plan, Piece::Cards), &leaves, &cuts)));
                (Form::Sheets(leaves), [Form::CutPaths(cuts)].into_iter().chain(pictures).collect())
            }
            Target::Shop(shop) => {
                let copies = |id: &CardId| std::iter::repeat_n(*id, deck.deck[*id].copies);
                let cards = Vec::from_iter(plan.cards.iter().flat_map(copies));
                let trimmer = self.trimmer(shop);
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
                let imposed = self.press(shop).map(|press| {
                    Form::PressSheets(press.cards(self.job.name_of(Piece::Cards), deck, &cards))
                });
                (form, Vec::from_iter(imposed))
            }
        };
        Imposed { extras, ..Imposed::new(Piece::Cards, plan.card.trim, form) }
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
        self.with_pictures(Imposed::new(Piece::Field, whole.size, form))
    }

    fn tiles(&self, home: &Home) -> Vec<Leaf> {
        let Some(tiling) = &home.field else { return Vec::new() };
        let page = |(tile, (face, _)): (_, &(Arc<Frame>, Rect))| {
            Leaf::one_sided(tile_page(&self.job.design, self.plan.sheet, tiling, tile, face.clone()))
        };
        Leaf::repeated(
            &Vec::from_iter(tiling.tiles.iter().zip(&self.faces.tiles).map(page)),
            self.plan.copies,
        )
    }

    fn single_pages(&self, piece: Piece, pages: Vec<Page>) -> Option<Imposed> {
        let trim = pages.first()?.frame.size;
        let form = match &self.plan.target {
            Target::Home(_) => Form::Sheets(pages.into_iter().map(Leaf::one_sided).collect()),
            Target::Shop(shop) => self.trimmer(shop).pages(pages, Vec::new()),
        };
        Some(Imposed::new(piece, trim, form))
    }

    fn carton(&self, pages: Vec<Page>) -> Option<Imposed> {
        if self.plan.target.shop().is_some() {
            // A tray and its lid have a page each.
            let largest = pages.iter().filter_map(|page| page.trim).reduce(Rect::union)?;
            return Some(Imposed::new(Piece::Box, largest.size(), Form::Pages(pages, Vec::new())));
        }
        let mut extras = Vec::new();
        if let Some((home, carton)) = self.plan.target.home().zip(self.plan.carton.as_ref()) {
            let paths = carton::cut_paths(carton).into_iter().enumerate();
            let cuts: Vec<CutSheet> =
                paths.filter_map(|(page, paths)| Some(CutSheet { paths: paths?, page })).collect();
            let picture = |cut: &CutSheet| {
                CutOut::new(
                    (Piece::Box.name(), cut.page, cuts.len()),
                    &pages[cut.page],
                    &cut.paths,
                    Transform::IDENTITY,
                )
            };
            let pictures = home.uploads_cards().then(|| Form::CutOuts(cuts.iter().map(picture).collect()));
            extras.extend([Form::CutPaths(cuts)].into_iter().chain(pictures));
        }
        Some(Imposed { extras, ..self.single_pages(Piece::Box, pages)? })
    }

    fn booklet(&self, Booklet { pages, bookmarks, .. }: Booklet) -> Imposed {
        let pages = pages.into_iter().map(Page::from).collect();
        let imposed = |form| Imposed::new(Piece::Booklet, self.plan.booklet.page, form);
        match &self.plan.target {
            Target::Home(home) => {
                let design = &*self.job.design;
                let &Plan { sheet, copies, booklet, .. } = self.plan;
                let sheets =
                    BookletSheets { design, sheet, flip: home.flip, pages: &self.faces.booklet, copies };
                let form = |sides| {
                    Form::Sheets(if booklet.is_folded() {
                        sheets.folded(sides)
                    } else {
                        sheets.unfolded(sides)
                    })
                };
                Imposed {
                    two_sided: (home.sides() == Sides::One).then(|| form(Sides::Two)),
                    extras: vec![Form::Pages(pages, bookmarks)],
                    ..imposed(form(home.sides()))
                }
            }
            Target::Shop(shop) => {
                let name = self.job.name_of(Piece::Booklet);
                let sheets =
                    self.press(shop).map(|press| Form::PressSheets(press.booklet(name, &self.faces.booklet)));
                self.with_pictures(Imposed {
                    extras: Vec::from_iter(sheets),
                    ..imposed(self.trimmer(shop).pages(pages, bookmarks))
                })
            }
        }
    }
}

impl Form {
    /// Those that have something on them.
    pub fn pages(&self) -> Vec<&Page> {
        match self {
            Self::Sheets(leaves) | Self::PressSheets(leaves) => {
                leaves.iter().flat_map(Leaf::printed).collect()
            }
            Self::Pages(pages, _) => pages.iter().collect(),
            Self::Pictures(pictures) => pictures.iter().map(|picture| &picture.page).collect(),
            Self::CutPaths(_) | Self::CutOuts(_) => Vec::new(),
        }
    }
}
