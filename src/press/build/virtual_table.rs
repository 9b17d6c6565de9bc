//! Lays the whole game out on a table, as a save file of Tabletop Simulator.
//!
//! The table's x runs to the first player's right, and z away from that player.

use serde_json::{Map, Value, json};

use super::deliverables::{Contents, Deliverable};
use crate::design::Design;
use crate::geometry::{Mm, Point, Size};
use crate::piece::Kind;
use crate::press::export::MAKERS_MARK;
use crate::press::impose::Picture;
use crate::press::job::{BoardShape, Card, CardFace, PlacedKind};
use crate::press::plan::{Layout, Plan};

/// The height of a card at scale 1, in table units, as players have measured it.
const CARD_HEIGHT: f64 = 3.1;
/// The shorter side of a board at scale 1, in table units.
const BOARD_SHORT_SIDE: f64 = 2.0;
/// The width and depth of the part of the table that the boards may take, in table units.
const BOARD_ROOM: [f64; 2] = [36.0, 28.0];
const BETWEEN_BOARDS: Mm = Mm(10.0);
const TABLE_TOP: f64 = 1.0;
const DECKS_TO_A_COLUMN: usize = 6;
/// The z of each place in a column of PDFs.
const PDF_PLACES: [f64; 3] = [7.0, -7.0, 0.0];

struct Table<'a> {
    design: &'a Design,
    /// The address of the build's files, with a closing slash.
    base_url: &'a str,
    /// Table units per millimetre.
    units_per_mm: f64,
    /// The x of the right edge of the boards. Their left edge is as far to the left.
    boards_edge: f64,
    /// The room that each deck gets, which is enough for a card of any set.
    deck_room: Size,
}

/// A card, and where its pictures are.
struct TableCard<'a> {
    card: &'a Card,
    size: Size,
    /// The title of its piece.
    title: &'a str,
    /// The number of its sheet, counted from 1.
    sheet: usize,
    /// Its place on that sheet, counted from 0.
    slot: usize,
    fronts: &'a Picture,
}

impl TableCard<'_> {
    /// The number by which Tabletop Simulator finds the card's pictures.
    fn id(&self) -> usize {
        self.sheet * 100 + self.slot
    }
}

/// `base_url` is the address of the build's files. PDFs are on the table only if they are written.
pub fn save(
    design: &Design,
    plan: &Plan,
    deliverables: &[Deliverable],
    base_url: &str,
    has_pdfs: bool,
) -> Deliverable {
    let boards: Vec<_> = pictures(deliverables, Kind::Board).collect();
    let cards = table_cards(plan, deliverables);
    let board_sizes: Vec<Size> = boards.iter().map(|(_, picture)| picture.page.frame.size).collect();
    let deck_room =
        cards.iter().map(|card| card.size.rect()).reduce(|a, b| a.union(b)).unwrap_or_default().size();
    let row = size_of_row(&board_sizes).unwrap_or(deck_room);
    let units_per_mm =
        (CARD_HEIGHT / deck_room.height.0).min(BOARD_ROOM[0] / row.width.0).min(BOARD_ROOM[1] / row.height.0);
    let boards_edge = row.width.0 * units_per_mm / 2.0;
    let table = Table { design, base_url, units_per_mm, boards_edge, deck_room };

    // The boards lie side by side in the middle of the table.
    let mut objects = Vec::new();
    let mut left = -row.width / 2.0;
    for ((layout, picture), size) in boards.iter().zip(board_sizes) {
        objects.push(table.board(layout, picture, left + size.width / 2.0));
        left += size.width + BETWEEN_BOARDS;
    }
    let is_one_deck =
        |a: &TableCard, b: &TableCard| (a.card.batch, a.size, a.title) == (b.card.batch, b.size, b.title);
    let decks: Vec<&[TableCard]> = cards.chunk_by(is_one_deck).collect();
    objects.extend(decks.iter().enumerate().map(|(index, deck)| table.deck(deck, index, decks.len())));
    if has_pdfs {
        let of_kind = |kind| plan.built().filter(move |layout| layout.piece.kind == kind);
        let documents = of_kind(Kind::Book).chain(of_kind(Kind::Pages));
        objects.extend(documents.enumerate().map(|(index, layout)| table.pdf(layout, index)));
    }
    assign_guids(&mut objects, &mut 0);

    let save = json!({
        "SaveName": design.title,
        "GameMode": design.title,
        "Tags": [MAKERS_MARK],
        "Gravity": 0.5,
        "PlayArea": 1.0,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "ObjectStates": objects,
    });
    // The save counts as a file of the cards, since it is written whenever they are.
    let owner = plan.built().find(|layout| layout.piece.kind == Kind::Cut).expect("a save needs cards");
    Deliverable::new(plan, owner, None, Contents::Save(format!("{save:#}\n").into_bytes()))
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

fn table_cards<'a>(plan: &'a Plan, deliverables: &'a [Deliverable]) -> Vec<TableCard<'a>> {
    let mut cards = Vec::new();
    let sheets = pictures(deliverables, Kind::Cut).filter(|(_, picture)| picture.backs.is_some());
    for ((layout, fronts), sheet) in sheets.zip(1..) {
        for (slot, item) in fronts.page.items.iter().enumerate() {
            if let PlacedKind::Card { face: CardFace::Front, id: Some(id), .. } = item.kind {
                let (set, id) = plan.find_card(id);
                cards.push(TableCard {
                    card: &set.set[id],
                    size: set.size.trim,
                    title: &layout.title,
                    sheet,
                    slot,
                    fronts,
                });
            }
        }
    }
    cards
}

fn assign_guids(objects: &mut [Value], count: &mut u32) {
    for object in objects {
        *count += 1;
        object["GUID"] = format!("{count:06x}").into();
        if let Some(Value::Array(contained)) = object.get_mut("ContainedObjects") {
            assign_guids(contained, count);
        }
    }
}

/// Rounds to five decimals. Adding zero turns −0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

/// An object that lies face up, and upright for the first player.
fn object(kind: &str, name: &str, [x, y, z]: [f64; 3], scale: f64) -> Value {
    json!({
        "Name": kind,
        "Nickname": name,
        "Transform": {
            "posX": rounded(x), "posY": y, "posZ": rounded(z),
            "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0,
            "scaleX": rounded(scale), "scaleY": 1.0, "scaleZ": rounded(scale),
        },
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
        "Locked": false, "Grid": true, "Snap": true, "Autoraise": true, "Sticky": true, "Tooltip": true,
    })
}

impl Table<'_> {
    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base_url)
    }

    /// `middle` is how far the board's middle lies to the right of the table's middle.
    fn board(&self, layout: &Layout, picture: &Picture, middle: Mm) -> Value {
        let whole = picture.page.frame.rect();
        let unit = whole.size().shorter() / BOARD_SHORT_SIDE;
        let position = [middle.0 * self.units_per_mm, TABLE_TOP, 0.0];
        let mut tile = object("Custom_Tile", &layout.title, position, unit.0 * self.units_per_mm);
        tile["Locked"] = true.into();
        tile["Tooltip"] = false.into();
        tile["CustomImage"] = json!({
            "ImageURL": self.url(&picture.path),
            "ImageSecondaryURL": "",
            "ImageScalar": 1.0,
            "WidthScale": 0.0,
            "CustomTile": {"Type": 0, "Thickness": 0.1, "Stackable": false, "Stretch": true},
        });
        // The picture's right is the tile's own −x, and its top −z.
        let snap = |at: Point| {
            let x = rounded(-at.x / unit);
            let z = rounded(at.y / unit);
            json!({"Position": {"x": x, "y": 0.1, "z": z}})
        };
        tile["AttachedSnapPoints"] = cell_centres(layout).into_iter().map(snap).collect();
        tile
    }

    /// Describes the sheets that have the pictures of these cards, by their numbers.
    fn sheets_of(&self, cards: &[TableCard]) -> Value {
        let sheet = |TableCard { sheet, fronts, size: card, .. }: &TableCard| {
            let Size { width, height } = fronts.page.frame.size;
            let pictures = json!({
                "FaceURL": self.url(&fronts.path),
                "BackURL": fronts.backs.as_deref().map(|backs| self.url(backs)),
                "NumWidth": (width / card.width).round() as usize,
                "NumHeight": (height / card.height).round() as usize,
                // Other players see the back of a card in a hand, since a back may tell them something.
                "BackIsHidden": true,
                "UniqueBack": true,
                "Type": 0,
            });
            (sheet.to_string(), pictures)
        };
        cards.iter().map(sheet).collect::<Map<_, _>>().into()
    }

    /// The deck at `index`, out of `deck_count`. A deck of one card is just that card.
    fn deck(&self, cards: &[TableCard], index: usize, deck_count: usize) -> Value {
        let position = self.deck_position(index, deck_count);
        if let [only] = cards {
            return self.card(only, position);
        }
        let name = match deck_count {
            1 => cards[0].title.to_owned(),
            _ => self.design.words.fill("common.deck", &[("n", &cards[0].card.batch)]),
        };
        let mut deck = self.face_down("DeckCustom", &name, cards, position);
        deck["DeckIDs"] = cards.iter().map(TableCard::id).collect();
        deck["ContainedObjects"] = cards.iter().map(|card| self.card(card, position)).collect();
        deck
    }

    /// Decks lie in columns to the right of the boards.
    fn deck_position(&self, index: usize, deck_count: usize) -> [f64; 3] {
        let [across, away] = <[f64; 2]>::from(self.deck_room).map(|side| side * self.units_per_mm * 1.25);
        let column = index / DECKS_TO_A_COLUMN;
        let row = index % DECKS_TO_A_COLUMN;
        let middle = (deck_count.min(DECKS_TO_A_COLUMN) - 1) as f64 / 2.0;
        [self.boards_edge + across * (column as f64 + 0.7), TABLE_TOP + 1.0, away * (middle - row as f64)]
    }

    fn card(&self, card: &TableCard, position: [f64; 3]) -> Value {
        let mut value = self.face_down("Card", &card.card.label, std::slice::from_ref(card), position);
        value["CardID"] = card.id().into();
        value
    }

    /// What a card and a deck have in common.
    fn face_down(&self, kind: &str, name: &str, cards: &[TableCard], position: [f64; 3]) -> Value {
        let scale = cards[0].size.height.0 * self.units_per_mm / CARD_HEIGHT;
        let mut value = object(kind, name, position, scale);
        value["Transform"]["rotZ"] = 180.0.into();
        value["HideWhenFaceDown"] = true.into();
        value["Hands"] = (cards.len() == 1).into();
        value["CustomDeck"] = self.sheets_of(cards);
        value
    }

    /// PDFs lie in columns to the left of the boards.
    fn pdf(&self, layout: &Layout, index: usize) -> Value {
        let column = (index / PDF_PLACES.len()) as f64;
        let position =
            [-self.boards_edge - 5.5 - 9.0 * column, TABLE_TOP, PDF_PLACES[index % PDF_PLACES.len()]];
        let url = self.url(&format!("{}.pdf", layout.piece.name));
        let mut pdf = object("Custom_PDF", &layout.title, position, 2.0);
        pdf["CustomPDF"] = json!({"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0});
        pdf
    }
}

/// The middles of a board's cells, from the middle of the board.
fn cell_centres(layout: &Layout) -> Vec<Point> {
    let Some(board) = layout.board() else { return Vec::new() };
    let BoardShape::Cells(cells) = board.shape else { return Vec::new() };
    let cell = board.size.cell;
    let along = |count: usize| (0..count).map(move |index| cell * (index as f64 - (count - 1) as f64 / 2.0));
    along(cells.rows).flat_map(|y| along(cells.columns).map(move |x| Point::new(x, y))).collect()
}
