//! The field's tiles: each shows its own part, and together they make the whole.

use super::likeness::{Neighbourhood, Overlay, TOLERANCE, mapping, offset, scaled, shift_in_words};
use super::marks::Mark;
use super::report::{Fault, Rule, Spot};
use super::{Content, File};
use crate::geometry::{Mm, Rect, Turn};
use crate::plan::{self, Placed};

/// The least that a tile runs on under its neighbour.
const GLUE_STRIP: Mm = Mm(3.0);
/// How many other tiles a stranger is compared with.
const SEARCH_LIMIT: usize = 40;

struct Tile<'a> {
    spot: Spot<'a>,
    item: &'a Placed,
    source: Rect,
    content: Option<&'a Content>,
    number: usize,
}

impl Tile<'_> {
    /// Across and down the page.
    fn scales(&self) -> [f64; 2] {
        let (source, place) = (self.item.rotation.size(self.source.size()), self.item.bounds);
        [place.width / source.width, place.height / source.height]
    }
}

pub fn faults(file: &File<'_>) -> Vec<Fault> {
    let mut tiles = Vec::new();
    for (index, page) in file.entry.pages.iter().enumerate() {
        for (number, item) in page.items.iter().enumerate() {
            if let plan::Content::Tile { source } = item.content {
                let (spot, content) = (file.spot().page(index), file.read.pages.get(index));
                tiles.push(Tile { spot, item, source, content, number });
            }
        }
    }
    let mut faults = coverage(file, &tiles);
    for tile in &tiles {
        faults.extend(match tile.content {
            Some(Content::Marks(marks)) => content_fault(file, tile, &tiles, marks),
            Some(Content::Recognised(items)) if !items[tile.number] => Some(unknown(tile)),
            _ => None,
        });
    }
    faults
}

fn unknown(tile: &Tile<'_>) -> Fault {
    tile.spot.fault(Rule::TileMisplaced, "it does not show its part of the field, or not all of it")
}

/// The parts must cover the field once, at its true size.
fn coverage(file: &File<'_>, tiles: &[Tile<'_>]) -> Vec<Fault> {
    let (whole, slack) = (file.redrawn.whole_field(), Mm(TOLERANCE / 2.0));
    let wanted = file.entry.settings.field_correction.stretch;
    let mut faults = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        faults.extend(
            tile.scales()
                .into_iter()
                .zip(wanted)
                .find_map(|(scale, wanted)| scaled(tile.spot, scale / wanted)),
        );
        let overlaps = |other: &&Tile<'_>| tile.source.intersection(other.source).size().shorter() > slack;
        if let Some(other) = tiles[..index].iter().find(overlaps) {
            faults.push(
                tile.spot.fault(Rule::TileJoin, format!("it repeats part of the tile on {}", other.spot)),
            );
        }
        // If just outside every corner lies another tile or the table, there is no gap anywhere.
        let probes = tile
            .source
            .corners()
            .into_iter()
            .flat_map(|corner| Rect::at(corner, Default::default()).grown(slack).corners());
        let is_gap = |probe: &crate::geometry::Point| {
            let is_in = |rect: Rect| rect.contains(Rect::at(*probe, Default::default()));
            is_in(whole) && !tiles.iter().any(|tile| is_in(tile.source))
        };
        if let Some(gap) = probes.into_iter().find(is_gap) {
            let message = format!("no tile joins it at {:.0}, {:.0} mm of the field", gap.x.0, gap.y.0);
            faults.push(tile.spot.fault(Rule::TileJoin, message));
        }
    }
    faults
}

fn content_fault(file: &File<'_>, tile: &Tile<'_>, all: &[Tile<'_>], marks: &[Mark]) -> Option<Fault> {
    let (place, turn, field) = (tile.item.bounds, tile.item.rotation, file.redrawn.field());
    let there = Neighbourhood::new(marks, place);
    let own = field.part(tile.source.grown(GLUE_STRIP));
    if own.is_at(tile.source, turn, &there, Overlay::Guides).is_some() {
        let whole = file.redrawn.whole_field();
        let strips = [
            Rect { x: tile.source.right(), width: GLUE_STRIP, ..tile.source },
            Rect { y: tile.source.bottom(), height: GLUE_STRIP, ..tile.source },
        ];
        let mut strips = strips
            .into_iter()
            .map(|strip| strip.intersection(whole))
            .filter(|strip| strip.size().shorter() > Mm(1.0));
        let placing = mapping(tile.source, turn, place);
        strips.find(|strip| !own.shows(*strip, placing, &there, TOLERANCE, Overlay::Guides))?;
        let message = format!("its glue strip does not repeat {GLUE_STRIP} mm of the next tile");
        return Some(tile.spot.fault(Rule::TileJoin, message));
    }
    let others = all.iter().filter(|other| other.spot != tile.spot).take(SEARCH_LIMIT);
    let found = std::iter::once(tile).chain(others).find_map(|other| {
        let (part, there) = (field.part(other.source), Neighbourhood::new(marks, other.item.bounds));
        let turns = [other.item.rotation, other.item.rotation.then(Turn::Half)];
        Some((
            other,
            turns.into_iter().find_map(|turn| part.is_near(other.source, turn, &there, Overlay::Guides))?,
        ))
    });
    let Some((other, at)) = found else { return Some(unknown(tile)) };
    let message = match shift_in_words(offset(place, at.bounds)) {
        _ if other.spot != tile.spot => format!("it shows the tile that belongs on {}", other.spot),
        _ if at.turn != turn => "the tile is upside down".into(),
        Some(shift) => format!("the tile lies {shift} from its place"),
        None => "the tile is out of true".into(),
    };
    scaled(tile.spot, at.scale).or_else(|| Some(tile.spot.fault(Rule::TileMisplaced, message)))
}
