//! Checks that each tile of a board shows its own part, and that together they make the whole board.

use super::File;
use super::expected::Holds;
use super::paper::{self, Slot};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use super::search::offset;
use crate::geometry::{Mm, Point, Rect, Size};
use crate::piece::Kind;
use crate::press::files::Roster;
use crate::press::fingerprint::TOLERANCE;
use crate::press::job::FaceId;

/// How far a tile's artwork must run on under its neighbour.
const GLUE_STRIP: Mm = Mm(3.0);

struct PrintedTile<'a> {
    location: Location<'a>,
    slot: &'a Slot<'a>,
    /// Its part of the board.
    source: Rect,
}

pub fn faults(files: &[File<'_>], roster: &Roster, piece: Option<&str>) -> Vec<Fault> {
    [false, true].into_iter().flat_map(|is_back| faults_of_side(files, roster, piece, is_back)).collect()
}

fn faults_of_side(files: &[File<'_>], roster: &Roster, piece: Option<&str>, is_back: bool) -> Vec<Fault> {
    let is_of_side = |tile: &FaceId| roster.faces[tile].is_back == is_back;
    let first_tile = roster.tiles.iter().find(|tile| roster.piece_of(**tile) == piece && is_of_side(tile));
    let Some(whole) = first_tile.and_then(|tile| roster.faces[tile].board.or(roster.board)) else {
        return Vec::new();
    };
    let pages = paper::pages_holding(files, roster, piece, |holds| matches!(holds, Holds::Tile));
    let mut tiles = Vec::new();
    for page in &pages {
        for slot in page.slots.iter().filter(|slot| is_of_side(&slot.place.face)) {
            let source = roster.faces[&slot.place.face].bounds;
            tiles.push(PrintedTile { location: page.location(), slot, source });
        }
    }
    // A reprint has only some of the tiles.
    if files[0].record().piece.kind == Kind::Reprint {
        return tiles.iter().filter_map(|tile| content_fault(tile, &tiles, whole.rect(), roster)).collect();
    }
    let copies = pages.first().map_or(1, paper::PrintedPage::copies);
    let mut faults = Vec::new();
    let boards: Vec<_> = tiles.chunks(tiles.len().div_ceil(copies).max(1)).collect();
    if boards.len() != copies {
        let message = if tiles.is_empty() {
            "it has no tile of the board".to_owned()
        } else {
            format!("it does not hold {copies} boards")
        };
        faults.push(files[0].location().fault(Rule::TileJoin, message));
    }
    for board in boards {
        faults.extend(coverage_faults(whole.rect(), board));
        faults.extend(board.iter().filter_map(|tile| content_fault(tile, board, whole.rect(), roster)));
    }
    faults
}

/// Checks that the tiles cover the board with no overlap and no gap.
fn coverage_faults(whole: Rect, tiles: &[PrintedTile<'_>]) -> Vec<Fault> {
    let slack = Mm(TOLERANCE / 2.0);
    let mut faults = Vec::new();
    let dot = |at: Point| Rect::at(at, Size::default());
    for (index, tile) in tiles.iter().enumerate() {
        let overlaps =
            |other: &&PrintedTile<'_>| tile.source.intersection(other.source).size().shorter() > slack;
        if let Some(other) = tiles[..index].iter().find(overlaps) {
            let message = format!("it repeats part of the tile on {}", other.location);
            faults.push(tile.location.fault(Rule::TileJoin, message));
        }
        // Any gap touches the corner of some tile, so it is enough to probe round the corners.
        let mut probes =
            tile.source.corners().into_iter().flat_map(|corner| dot(corner).grown(slack).corners());
        let is_gap = |at: &Point| {
            whole.contains(dot(*at))
                && !tiles.iter().any(|tile| tile.source.grown(slack / 10.0).contains(dot(*at)))
        };
        if let Some(gap) = probes.find(is_gap) {
            let message = format!("no tile joins it at {:.0}, {:.0} mm of the board", gap.x.0, gap.y.0);
            faults.push(tile.location.fault(Rule::TileJoin, message));
        }
    }
    faults
}

fn content_fault(
    tile: &PrintedTile<'_>,
    all: &[PrintedTile<'_>],
    whole: Rect,
    roster: &Roster,
) -> Option<Fault> {
    let place = tile.slot.place;
    let misplaced = |message: String| Some(tile.location.fault(Rule::TileMisplaced, message));
    let Some(found) = tile.slot.found.filter(|found| found.is_whole(roster)) else {
        return misplaced("it does not show its part of the board, or not all of it".into());
    };
    if found.face != place.face
        && let Some(other) = all.iter().find(|other| other.slot.place.face == found.face)
    {
        return misplaced(format!("it shows the tile that belongs on {}", other.location));
    } else if let Some(scaled) = scaled(tile.location, found.scale) {
        return Some(scaled);
    } else if found.turn != place.turn {
        return misplaced("the tile is turned round".into());
    } else if let Some(shift) = shift_in_words(offset(place.bounds, found.bounds)) {
        return misplaced(format!("the tile lies {shift} from its place"));
    }
    let Rect { width, height, .. } = tile.source;
    let with_strips =
        Rect { width: width + GLUE_STRIP, height: height + GLUE_STRIP, ..tile.source }.intersection(whole);
    let message = || format!("its glue strip does not repeat {GLUE_STRIP} mm of the next tile");
    (!found.shows(with_strips, roster)).then(|| tile.location.fault(Rule::TileJoin, message()))
}
