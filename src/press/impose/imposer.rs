//! Draws each piece, and puts it in the forms that its printer takes.

use std::sync::Arc;

use rayon::prelude::*;

use super::booklet::BookletSheets;
use super::faces::DrawnSet;
use super::page::numbers_of_distinct;
use super::pictures::{card_pictures, page_pictures};
use super::press_sheets::Press;
use super::shop::Trimmer;
use super::table_pictures::TablePictures;
use super::tiles::{TileSheets, tile_faces};
use super::{BoardSide, CutOut, CutSheet, Faces, FileNames, Form, Imposed, Leaf, Page, cards};
use crate::booklet::{Booklet, Subject, typeset};
use crate::design::Design;
use crate::diagnostic::{Diagnostics, Result};
use crate::frame::Frame;
use crate::geometry::{Point, Rect, Size, Transform};
use crate::piece::SheetName;
use crate::press::job::{BoardArt, BoxArt, LoosePage, LoosePages, PlacedKind};
use crate::press::plan::carton::Carton;
use crate::press::plan::{
    BoardLayout, CutLayout, Delivery, Home, Layout, LayoutBody, Plan, SetLayout, Shop, Sides, Slot, Target,
    Tiling, Wanted,
};
use crate::press::{carton, marks};

/// Imposes every piece but the guide, which is drawn from the result.
pub fn impose(design: &Design, plan: &Plan, diagnostics: &Diagnostics) -> Result<Vec<Imposed>> {
    let wanted = Vec::from_iter(plan.layouts.iter().filter(|layout| layout.wanted >= Wanted::Sheets));
    // A book comes late in the list and takes longest, so the work starts from the end.
    let results: Vec<_> = wanted
        .into_par_iter()
        .rev()
        .with_max_len(1)
        .map(|layout| {
            // Each piece collects its own warnings, so that they come in the same order on every run.
            let own = Diagnostics::default();
            (Imposer { design, plan, layout, diagnostics: &own }.impose(), own)
        })
        .collect();
    let mut pieces = Vec::new();
    for (imposed, own) in results.into_iter().rev() {
        diagnostics.warn_all(own.warnings());
        for note in own.notes() {
            diagnostics.note(note);
        }
        pieces.extend(imposed?);
    }
    Ok(pieces)
}

/// Imposes one piece.
struct Imposer<'a> {
    design: &'a Design,
    plan: &'a Plan,
    layout: &'a Arc<Layout>,
    diagnostics: &'a Diagnostics,
}

impl Imposer<'_> {
    fn impose(&self) -> Result<Option<Imposed>> {
        match &self.layout.body {
            LayoutBody::Guide(_) => Ok(None),
            LayoutBody::Cut(cut) => Ok(self.cards(cut)),
            LayoutBody::Board(board) => Ok(Some(self.board(board))),
            LayoutBody::Pages(pages) => self.loose_pages(&**pages),
            LayoutBody::Book { subject, on_press } => self.book(&**subject, on_press),
            LayoutBody::Box { art, carton } => Ok(Some(self.carton(&**art, carton))),
        }
    }

    fn imposed(&self, trim: Size, form: Form) -> Imposed {
        Imposed::new(self.layout, trim, form)
    }

    fn trimmer<'a>(&'a self, shop: &'a Shop) -> Trimmer<'a> {
        Trimmer { design: self.design, shop, bleed: shop.vendor.bleed }
    }

    fn sheet_name(&self, number: usize) -> SheetName {
        SheetName { piece: self.layout.piece.name.clone(), number }
    }

    fn press(&self, shop: &Shop) -> Option<Press<'_>> {
        Some(Press {
            design: self.design,
            title: &self.layout.title,
            sheet: shop.press_sheet?,
            bleed: shop.vendor.bleed,
            copies: self.layout.repeats,
            has_forms: shop.has_forms,
        })
    }

    /// The piece's title, if the job has another piece of its kind that its sheets could be taken for.
    fn distinguishing_title(&self) -> Option<&str> {
        let alike = self.plan.layouts.iter().filter(|other| other.piece.kind == self.layout.piece.kind);
        (alike.count() > 1).then_some(&self.layout.title)
    }

    /// Pictures of `pages`, if the piece is a product of a vendor that takes pictures.
    fn pictures_for(&self, shop: &Shop, pages: &[Page]) -> Option<Form> {
        let Delivery::Images { dpi } = shop.vendor.cards else { return None };
        let is_product =
            shop.vendor.sizes_of(self.layout.piece.kind).is_some() && self.layout.unmade.is_none();
        is_product.then(|| Form::Pictures(page_pictures(&self.layout.piece, pages, dpi)))
    }

    /// Returns `None` if a reprint has none of these cards.
    fn cards(&self, cut: &CutLayout) -> Option<Imposed> {
        let trim = cut.printed_sets().next()?.size.trim;
        let faces: Vec<_> = cut.sets.iter().map(|set| self.draw_set(set)).collect();
        let lines_of = |set: &SetLayout| match &set.home {
            Some(sheets) => marks::scissor_lines(self.design, set, sheets.cut_marks),
            None => marks::die_lines(set),
        };
        let lines: Vec<_> = cut.sets.iter().map(lines_of).collect();
        let drawn = cut.sets.iter().zip(&faces).zip(&lines);
        let sets: Vec<DrawnSet> =
            drawn.map(|((layout, faces), lines)| DrawnSet { layout, faces, lines: lines.as_ref() }).collect();
        let name = self.plan.piece_of(self.layout).name;
        let (form, extras) = match &self.plan.target {
            Target::Home(home) => {
                let title = self.distinguishing_title();
                let sheets = cards::at_home(self.design, self.plan, home, self.layout, &sets, title);
                let cut_outs = home
                    .uploads()
                    .then(|| Form::CutOuts(sheets.cut_outs(&self.plan.machine_name_of(self.layout))));
                let extras = [Form::CutPaths(sheets.cuts)].into_iter().chain(cut_outs).collect();
                (Form::Sheets(sheets.leaves), extras)
            }
            Target::Shop(shop) => {
                let on_press =
                    self.press(shop).map(|press| Form::PressSheets(press.cards(&sets, &cut.on_press)));
                (self.cards_for_shop(shop, &name, &sets), Vec::from_iter(on_press))
            }
        };
        Some(Imposed { faces: Faces::Cards(faces), extras, ..self.imposed(trim, form) })
    }

    /// Draws the faces of a set, unless none of its cards is printed.
    fn draw_set(&self, layout: &SetLayout) -> Vec<Arc<Frame>> {
        if layout.cards.is_empty() {
            return Vec::new();
        }
        let faces = layout.set.art.faces(layout.size);
        if self.layout.is_built() {
            layout.set.art.warn_of_size(layout.size, self.diagnostics);
        }
        faces
    }

    fn cards_for_shop(&self, shop: &Shop, name: &str, sets: &[DrawnSet]) -> Form {
        let trimmer = self.trimmer(shop);
        match shop.vendor.cards {
            Delivery::Pdf { first } => {
                Form::Pages(sets.iter().flat_map(|set| trimmer.cards(*set, first)).collect(), Vec::new())
            }
            Delivery::Images { dpi } => Form::Pictures(card_pictures(&trimmer, name, sets, dpi)),
            Delivery::Sheets { columns, rows, pixels } => {
                Form::Pictures(self.table_pictures(pixels).of_cards(name, sets, [columns, rows]))
            }
        }
    }

    fn table_pictures(&self, most_pixels: u32) -> TablePictures<'_> {
        TablePictures { design: self.design, most_pixels, dpi: self.plan.dpi }
    }

    fn board(&self, board: &BoardLayout) -> Imposed {
        let draw = |art: &dyn BoardArt| {
            let drawn = art.draw(board.size);
            let whole = board.product.map_or(drawn.clone(), |product| centred_on(product, drawn));
            let tiles =
                board.tiling.as_ref().map_or(vec![whole.clone()], |tiling| tile_faces(&whole, tiling));
            BoardSide { whole, tiles }
        };
        let sides: Vec<BoardSide> = [&*board.art].into_iter().chain(board.art.back()).map(draw).collect();
        let mut extras = Vec::new();
        let form = match &self.plan.target {
            Target::Shop(shop) => {
                let trimmer = Trimmer { bleed: shop.vendor.wrap + shop.vendor.bleed, ..self.trimmer(shop) };
                let page = |(BoardSide { whole, .. }, is_back): (&BoardSide, bool)| {
                    trimmer.face((whole.clone(), PlacedKind::Tile { source: whole.rect(), is_back }))
                };
                let pages: Vec<Page> = sides.iter().zip([false, true]).map(page).collect();
                extras.extend(self.pictures_for(shop, &pages));
                match shop.vendor.cards {
                    Delivery::Sheets { pixels, .. } => {
                        Form::Pictures(self.table_pictures(pixels).of_board(&self.layout.piece, pages))
                    }
                    _ => Form::Pages(pages, Vec::new()),
                }
            }
            Target::Home(_) => {
                let tiling = board.tiling.as_ref().expect("at home every board is tiled");
                Form::Sheets(self.tile_sheets(tiling, &sides))
            }
        };
        let imposed = self.imposed(sides[0].whole.size, form);
        Imposed { faces: Faces::Board(sides), extras, ..imposed }
    }

    /// The tiles of a back follow those of its front, to be pasted on the other side of the mount.
    fn tile_sheets(&self, tiling: &Tiling, sides: &[BoardSide]) -> Vec<Leaf> {
        let Self { design, plan, layout, .. } = *self;
        let back_title = design.words.fill("screen.back-of", &[("name", &layout.title)]);
        let mut leaves = Vec::new();
        for (side, is_back) in sides.iter().zip([false, true]) {
            let has_own_name = layout.title != design.words.text("common.piece.field");
            let front_title = if has_own_name { Some(&*layout.title) } else { self.distinguishing_title() };
            let title = if is_back { Some(&*back_title) } else { front_title };
            let sheets = TileSheets {
                design,
                sheet: plan.sheet,
                title,
                outer_cut: "sheets.tile.outer",
                tiling,
                is_back,
            };
            for (tile, face) in tiling.tiles.iter().zip(&side.tiles) {
                leaves.push(sheets.leaf(tile, face, self.sheet_name(leaves.len() + 1)));
            }
        }
        Leaf::repeated(&leaves, layout.repeats)
    }

    fn loose_pages(&self, pages: &dyn LoosePages) -> Result<Option<Imposed>> {
        let pages = pages.draw(self.plan.loose_sheet, self.plan.repeats_in_file(self.layout))?;
        let Some(trim) = pages.first().map(|page| page.frame.size) else { return Ok(None) };
        let form = match &self.plan.target {
            Target::Home(_) => {
                let numbers = numbers_of_distinct(pages.iter().map(|page| page.frame.digest()));
                Form::Sheets(
                    pages.into_iter().zip(numbers).map(|(page, it)| self.loose_sheet(page, it)).collect(),
                )
            }
            Target::Shop(shop) => {
                Form::Pages(self.trimmer(shop).pages(pages.into_iter().map(Page::from)), Vec::new())
            }
        };
        Ok(Some(self.imposed(trim, form)))
    }

    fn loose_sheet(&self, page: LoosePage, number: usize) -> Leaf {
        let name = self.sheet_name(number);
        let mut frame = Frame::new(page.frame.size);
        frame.place(page.frame, Point::ORIGIN);
        marks::name_at_foot(self.design, &mut frame, &name, self.plan.sheet.printable());
        Leaf::one_sided(Page { items: page.items, ..Page::new(frame) }).named(Some(name))
    }

    fn carton(&self, art: &dyn BoxArt, carton: &Carton) -> Imposed {
        if self.layout.is_built() {
            for panel in carton.nets().iter().flat_map(|net| &net.panels) {
                art.warn_of_size(panel.role, panel.face_size(), &self.layout.piece.name, self.diagnostics);
            }
        }
        match &self.plan.target {
            Target::Home(_) if !carton.tilings.is_empty() => self.carton_in_tiles(art, carton),
            Target::Home(home) => self.carton_at_home(home, art, carton),
            Target::Shop(shop) => self.carton_for_shop(shop, art, carton),
        }
    }

    fn carton_for_shop(&self, shop: &Shop, art: &dyn BoxArt, carton: &Carton) -> Imposed {
        let nets = carton::die_cut(art, carton, shop.vendor.bleed);
        let pages: Vec<Page> = nets.into_iter().map(|net| self.trimmer(shop).die_cut(net)).collect();
        // A tray and its lid have a page each.
        let largest = pages.iter().filter_map(|page| page.trim).reduce(Rect::union).unwrap_or_default();
        self.imposed(largest.size(), Form::Pages(pages, Vec::new()))
    }

    /// The sheets of the box that hold whole nets or instructions, numbered from 1.
    fn carton_sheets(&self, art: &dyn BoxArt, carton: &Carton) -> Vec<Leaf> {
        let names = Vec::from_iter((1..=carton.layouts.len()).map(|number| self.sheet_name(number)));
        let correction = carton.correction.front(self.plan.sheet.size);
        let leaf = |(frame, name)| Leaf::one_sided(Page::new(frame).corrected(correction)).named(Some(name));
        carton::pages(art, carton, &names).into_iter().zip(names).map(leaf).collect()
    }

    /// The instructions come once, before the tiles of every copy.
    fn carton_in_tiles(&self, art: &dyn BoxArt, carton: &Carton) -> Imposed {
        let Self { design, plan, .. } = *self;
        let mut leaves = self.carton_sheets(art, carton);
        let mut tiles = Vec::new();
        for ((part, net), tiling) in carton::nets_to_tile(art, carton).iter().zip(&carton.tilings) {
            let title = Some(design.words.text(part));
            let sheets = TileSheets {
                design,
                sheet: plan.sheet,
                title,
                outer_cut: "box.game.outer",
                tiling,
                is_back: false,
            };
            for tile in &tiling.tiles {
                tiles.push(sheets.leaf(tile, net, self.sheet_name(leaves.len() + tiles.len() + 1)));
            }
        }
        leaves.extend(Leaf::repeated(&tiles, self.layout.repeats));
        self.imposed(plan.sheet.size, Form::Sheets(leaves))
    }

    fn carton_at_home(&self, home: &Home, art: &dyn BoxArt, carton: &Carton) -> Imposed {
        let leaves = self.carton_sheets(art, carton);
        // A page that holds only instructions has no paths.
        let paths = carton::cut_paths(carton).into_iter().enumerate();
        let cuts: Vec<CutSheet> =
            paths.filter_map(|(leaf, paths)| Some(CutSheet { paths: paths?, leaf })).collect();
        let cut_out = |cut: &CutSheet| {
            let path = CutOut::path(&self.layout.piece.name, cut.leaf, cuts.len());
            CutOut::new(path, &leaves[cut.leaf].front, &cut.paths, Transform::IDENTITY)
        };
        let cut_outs = home.uploads().then(|| Form::CutOuts(cuts.iter().map(cut_out).collect()));
        let extras = [Form::CutPaths(cuts)].into_iter().chain(cut_outs).collect();
        Imposed { extras, ..self.imposed(self.plan.sheet.size, Form::Sheets(leaves)) }
    }

    fn book(&self, subject: &dyn Subject, on_press: &[Slot]) -> Result<Option<Imposed>> {
        let size = self.plan.booklet;
        let Booklet { pages, bookmarks, warnings } = match typeset(subject, size) {
            Ok(booklet) => booklet,
            Err(error) if self.layout.is_built() => return Err(error),
            // An error in the text is no reason to refuse a guide, which only mentions the book.
            Err(_) => return Ok(None),
        };
        if self.layout.is_built() {
            self.diagnostics.warn_all(warnings);
        }
        let frames: Vec<Arc<Frame>> = pages.iter().map(|page| page.frame.clone()).collect();
        let pages = pages.into_iter().map(Page::from);
        let imposed = match &self.plan.target {
            Target::Home(home) => {
                let form = |sides| {
                    // The edition for another printer has other sheets, which go by the name of its file.
                    let is_other = sides != home.sides();
                    let name = is_other.then(|| FileNames::of(self.plan, self.layout, sides).fronts.into());
                    let sheets = BookletSheets {
                        design: self.design,
                        sheet: self.plan.sheet,
                        flip: home.flip,
                        pages: &frames,
                        copies: self.layout.repeats,
                        name: name.unwrap_or_else(|| self.layout.piece.name.clone()),
                    };
                    Form::Sheets(if size.is_folded() { sheets.folded(sides) } else { sheets.unfolded(sides) })
                };
                Imposed {
                    two_sided: (home.sides() == Sides::One).then(|| form(Sides::Two)),
                    extras: vec![Form::Pages(pages.collect(), bookmarks)],
                    ..self.imposed(size.page, form(home.sides()))
                }
            }
            Target::Shop(shop) => {
                let pages = self.trimmer(shop).pages(pages);
                let sheets =
                    self.press(shop).map(|press| Form::PressSheets(press.booklet(&frames, on_press)));
                let extras = sheets.into_iter().chain(self.pictures_for(shop, &pages)).collect();
                Imposed { extras, ..self.imposed(size.page, Form::Pages(pages, bookmarks)) }
            }
        };
        Ok(Some(Imposed { faces: Faces::Book(frames), ..imposed }))
    }
}

/// Centres a board on a vendor's product. The board's bleed fills the rest.
fn centred_on(product: Size, board: Arc<Frame>) -> Arc<Frame> {
    let mut frame = Frame::new(product);
    let place = Rect::around(product.rect().centre(), board.size);
    frame.place(board, place.top_left());
    frame.shared()
}
