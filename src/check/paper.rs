//! How paper turns over: which page lies behind which, and where.
//! It owes nothing to `impose`, so that it cannot share a mistake with it.

use super::File;
use super::report::Spot;
use crate::geometry::{Rect, Turn};
use crate::plan::{BackOrder, Flip, Method, Settings, TurnOver};

/// One side of a sheet, with whatever is known of it.
pub struct Face<'a, T> {
    pub spot: Spot<'a>,
    pub things: Vec<T>,
}

/// The file whose settings hold for all of `faces`.
pub fn first_file<'a, 'b, T>(faces: &[Face<'_, T>], files: &'b [File<'a>]) -> Option<&'b File<'a>> {
    files.iter().find(|file| faces.first().is_some_and(|face| face.spot.file == file.entry.path))
}

/// The line that the printer turns the sheet over about.
pub fn flip_line(settings: &Settings) -> TurnOver {
    match settings.flip {
        Flip::Long => TurnOver::Vertical(settings.paper.width / 2.0),
        Flip::Short => TurnOver::Horizontal(settings.paper.height / 2.0),
    }
}

/// Where something must lie, and how it must be turned, to be behind `place` with the same top edge.
pub fn behind(line: Option<TurnOver>, place: Rect, turn: Turn) -> (Rect, Turn) {
    match (line, turn) {
        (None, _) => (place, turn),
        (Some(TurnOver::Vertical(x)), _) => {
            let points_sideways = matches!(turn, Turn::Left | Turn::Right);
            (
                Rect { x: x * 2.0 - place.right(), ..place },
                if points_sideways { turn.then(Turn::Half) } else { turn },
            )
        }
        (Some(TurnOver::Horizontal(y)), _) => {
            let points_sideways = matches!(turn, Turn::Left | Turn::Right);
            (
                Rect { y: y * 2.0 - place.bottom(), ..place },
                if points_sideways { turn } else { turn.then(Turn::Half) },
            )
        }
    }
}

/// The front and the back of one sheet. The back is `None` if nothing is printed there.
pub type Leaf<'a, 'b, T> = (&'b Face<'a, T>, Option<&'b Face<'a, T>>);

/// Pairs the pages of a two-sided job as they leave the printer.
pub fn leaves<'a, 'b, T>(faces: &'b [Face<'a, T>], settings: &Settings) -> Vec<Leaf<'a, 'b, T>> {
    if settings.method == Method::ManualDuplex {
        let (mut backs, fronts): (Vec<_>, Vec<_>) =
            faces.iter().partition(|face| face.spot.file.ends_with("-backs.pdf"));
        if settings.back_order == BackOrder::Reversed {
            backs.reverse();
        }
        return fronts
            .into_iter()
            .enumerate()
            .map(|(sheet, front)| (front, backs.get(sheet).copied()))
            .collect();
    }
    let is_front = |face: &&Face<'a, T>| face.spot.page.is_some_and(|page| page.is_multiple_of(2));
    let overleaf = |front: &Face<'a, T>| {
        faces
            .iter()
            .find(|face| face.spot == Spot { page: front.spot.page.map(|page| page + 1), ..front.spot })
    };
    faces.iter().filter(is_front).map(|front| (front, overleaf(front))).collect()
}
