//! Lays the whole game out on a table, as a save file of Tabletop Simulator.
//!
//! The table's x runs to the first player's right, and z away from that player.

mod objects;
mod piles;

use std::sync::Arc;

use serde_json::{Value, json};

use self::objects::{Table, assign_guids, hand_zones};
use self::piles::{CARD_HEIGHT, TableCard};
use super::deliverables::Deliverable;
use crate::checksum::crc32;
use crate::design::Design;
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::export::MAKERS_MARK;
use crate::press::fingerprint::ArtworkSums;
use crate::press::impose::{Form, Imposed, Picture};
use crate::press::job::{CardFace, Job, PlacedKind};
use crate::press::plan::{Layout, Plan};

/// The width and depth of the part of the table that the boards may take, in table units.
const BOARD_ROOM: [f64; 2] = [36.0, 28.0];
const BETWEEN_BOARDS: Mm = Mm(10.0);
const TABLE_TOP: f64 = 1.0;
const PILES_TO_A_COLUMN: usize = 6;
/// The z of each place in a column of PDFs.
const PDF_PLACES: [f64; 3] = [7.0, -7.0, 0.0];

/// Ends the name of each picture in a checksum, since the game keeps a picture while its address stays the same.
pub fn add_checksums(plan: &Plan, pieces: &mut [Imposed]) {
    let sums = ArtworkSums::default();
    for piece in pieces {
        let Form::Pictures(pictures) = &mut piece.form else { continue };
        let mut next_path = None;
        // A picture of backs follows that of their fronts.
        for picture in pictures.iter_mut().rev() {
            let outline = picture.outline.as_ref().map(|outline| outline.to_svg());
            let facts = json!([sums.of([&picture.page.frame]), picture.pixels, outline, plan.is_mono]);
            let checksum = crc32([facts.to_string().as_bytes()]);
            picture.path = format!("{}-{checksum:08x}.png", picture.path.trim_end_matches(".png"));
            picture.backs = picture.backs.take().and(next_path);
            next_path = Some(picture.path.clone());
        }
    }
}

/// The piece that the save counts as a file of. There is none if this build is to write no save.
pub fn owner<'a>(job: &Job, plan: &'a Plan) -> Option<&'a Arc<Layout>> {
    let kind = if job.cards().next().is_some() { Kind::Cut } else { Kind::Board };
    plan.built().find(|layout| layout.piece.kind == kind)
}

/// `base_url` is the address of the build's files. PDFs are on the table only if they are written.
pub fn save(
    design: &Design,
    plan: &Plan,
    deliverables: &[Deliverable],
    base_url: &str,
    has_pdfs: bool,
) -> Vec<u8> {
    let sides: Vec<_> = pictures(deliverables, Kind::Board).collect();
    let boards: Vec<_> = sides.chunk_by(|(a, _), (b, _)| a.piece == b.piece).collect();
    let cards = table_cards(plan, deliverables);
    let board_sizes: Vec<Size> = boards.iter().map(|sides| sides[0].1.page.frame.size).collect();
    let pile_room = cards.iter().map(|card| card.set.size.trim).reduce(Size::holding).unwrap_or(Size::POKER);
    let row = size_of_row(&board_sizes).unwrap_or(pile_room);
    let units_per_mm =
        (CARD_HEIGHT / pile_room.height.0).min(BOARD_ROOM[0] / row.width.0).min(BOARD_ROOM[1] / row.height.0);
    let boards_edge = row.width.0 * units_per_mm / 2.0;
    let table = Table { design, base_url, units_per_mm };

    // The boards lie side by side in the middle of the table.
    let mut objects = Vec::new();
    let mut left = -row.width / 2.0;
    for (sides, size) in boards.iter().zip(board_sizes) {
        let position = [(left + size.width / 2.0).0 * units_per_mm, TABLE_TOP, 0.0];
        objects.push(table.board(sides[0].0, sides[0].1, sides.get(1).map(|(_, back)| *back), position));
        left += size.width + BETWEEN_BOARDS;
    }
    // Decks and bags lie in columns to the right of the boards.
    let piles: Vec<&[TableCard]> = cards.chunk_by(TableCard::shares_pile_with).collect();
    let [across, away] = <[f64; 2]>::from(pile_room).map(|side| side * units_per_mm * 1.25);
    let middle = piles.len().min(PILES_TO_A_COLUMN).saturating_sub(1) as f64 / 2.0;
    for (index, pile) in piles.iter().enumerate() {
        let [column, row] = [index / PILES_TO_A_COLUMN, index % PILES_TO_A_COLUMN].map(|place| place as f64);
        let position = [boards_edge + across * (column + 0.7), TABLE_TOP + 1.0, away * (middle - row)];
        let is_whole_piece =
            piles.iter().filter(|other| other[0].layout.piece == pile[0].layout.piece).count() == 1;
        objects.push(table.pile(pile, is_whole_piece, position));
    }
    // PDFs lie in columns to the left.
    let of_kind = |kind| plan.built().filter(move |layout| has_pdfs && layout.piece.kind == kind);
    for (index, layout) in of_kind(Kind::Book).chain(of_kind(Kind::Pages)).enumerate() {
        let x = -boards_edge - 5.5 - 9.0 * (index / PDF_PLACES.len()) as f64;
        objects.push(table.pdf(layout, [x, TABLE_TOP, PDF_PLACES[index % PDF_PLACES.len()]]));
    }
    objects.extend(hand_zones());
    assign_guids(objects.iter_mut(), &mut 0);

    let save: Value = json!({
        "SaveName": design.title,
        "GameMode": design.title,
        "Tags": [MAKERS_MARK],
        "Gravity": 0.5,
        "PlayArea": 1.0,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "ObjectStates": objects,
    });
    format!("{save:#}\n").into_bytes()
}

/// The size of boards that lie side by side, or `None` if there are none.
fn size_of_row(boards: &[Size]) -> Option<Size> {
    let join = |row: Size, next: Size| {
        Size::new(row.width + BETWEEN_BOARDS + next.width, row.height.max(next.height))
    };
    boards.iter().copied().reduce(join)
}

fn pictures(deliverables: &[Deliverable], kind: Kind) -> impl Iterator<Item = (&Layout, &Picture)> {
    let of_kind = deliverables.iter().filter(move |deliverable| deliverable.piece.kind == kind);
    of_kind.filter_map(|deliverable| deliverable.layout().zip(deliverable.picture()))
}

/// Every card, once for each of its copies.
fn table_cards<'a>(plan: &'a Plan, deliverables: &'a [Deliverable]) -> Vec<TableCard<'a>> {
    let mut cards = Vec::new();
    let sheets = pictures(deliverables, Kind::Cut).filter(|(_, picture)| picture.backs.is_some());
    for ((layout, fronts), sheet) in sheets.zip(1..) {
        for (slot, item) in fronts.page.items.iter().enumerate() {
            if let PlacedKind::Card { face: CardFace::Front, id: Some(id), .. } = item.kind {
                let (set, id) = plan.find_card(id);
                let card = TableCard { card: &set.set[id], set, layout, sheet, slot, fronts };
                cards.extend(std::iter::repeat_n(card, fronts.page.run.unwrap_or(1)));
            }
        }
    }
    cards
}
