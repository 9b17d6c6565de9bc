//! Has the job draw its pieces, side by side.

use std::sync::Arc;

use super::Page;
use super::shop::Trimmer;
use super::tiles::tile_faces;
use crate::booklet::{Booklet, typeset};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Rect, Size};
use crate::press::carton;
use crate::press::job::{Job, Piece};
use crate::press::plan::Plan;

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
pub(super) struct Drawings {
    pub faces: Faces,
    pub loose_pages: Vec<Page>,
    pub booklet: Option<Booklet>,
    pub carton: Vec<Page>,
    pub leaflet: Vec<Page>,
}

pub(super) fn draw(job: &Job, plan: &Plan) -> Result<Drawings> {
    let wanted = |piece| plan.pieces.imposes(piece);
    let mut drawn = Drawings::default();
    let mut booklet = None;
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
                let board = plan.target.shop().and_then(|shop| shop.board);
                let whole = field.insert(board.into_iter().fold(art.draw(size), on_board));
                *tiles = match plan.target.home().and_then(|home| home.field.as_ref()) {
                    Some(tiling) => tile_faces(whole, tiling),
                    None => vec![(whole.clone(), whole.rect())],
                };
            });
        }
        for (piece, drawn) in &mut loose {
            if let Some(pages) = job.pages_of(*piece).filter(|_| wanted(*piece)) {
                scope.spawn(|_| *drawn = pages.draw(plan.sheet, plan.copies_in_files()));
            }
        }
        if let Some((art, carton)) = job.box_art.as_deref().zip(plan.carton.as_ref()) {
            let corrected = |frame| Page::new(frame).corrected(carton.correction.front(plan.sheet.size));
            scope.spawn(move |_| match plan.target.shop() {
                None => nets.extend(carton::pages(&job.design, art, carton).into_iter().map(corrected)),
                Some(shop) => {
                    let trimmer = Trimmer { design: &job.design, shop };
                    nets.extend(
                        carton::die_cut(&job.design, art, carton, shop.vendor.bleed)
                            .into_iter()
                            .map(|net| trimmer.die_cut(net)),
                    );
                }
            });
        }
    });
    let [grids, leaflet] =
        loose.map(|(_, pages)| pages.map(|pages| pages.into_iter().map(Page::from).collect()));
    drawn.loose_pages = grids?;
    drawn.leaflet = leaflet?;
    // A faulty text is no reason to refuse a guide, which only mentions the booklet.
    drawn.booklet = booklet.filter(|set| set.is_ok() || plan.pieces.builds(Piece::Booklet)).transpose()?;
    drawn.faces.booklet =
        drawn.booklet.iter().flat_map(|booklet| &booklet.pages).map(|page| page.frame.clone()).collect();
    Ok(drawn)
}

/// The field's bleed fills what it leaves of the board.
fn on_board(field: Arc<Frame>, board: Size) -> Arc<Frame> {
    let mut frame = Frame::new(board);
    let place = Rect::around(board.rect().centre(), field.size);
    frame.place(field, place.top_left());
    frame.shared()
}
