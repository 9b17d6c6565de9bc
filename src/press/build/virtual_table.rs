//! The whole game as a save file of Tabletop Simulator.
//!
//! The table's x runs to the first player's right, and z away from that player.

use serde_json::{Map, Value, json};

use super::products::{Contents, Product};
use crate::design::Design;
use crate::geometry::{Mm, Point, Size};
use crate::piece::Kind;
use crate::press::export::MAKERS_MARK;
use crate::press::impose::Picture;
use crate::press::job::{BoardShape, Card, CardFace, PlacedKind};
use crate::press::plan::{Layout, Plan};

/// The height of a card at scale 1, in the program's units, as players have measured it.
const CARD_HEIGHT: f64 = 3.1;
/// The same for the shorter side of a board.
const TILE_SHORT_SIDE: f64 = 2.0;
/// What the boards may take of the table, across and away.
const BOARD_ROOM: [f64; 2] = [36.0, 28.0];
const BETWEEN_BOARDS: Mm = Mm(10.0);
const TABLE_TOP: f64 = 1.0;
const DECKS_TO_A_COLUMN: usize = 6;
/// How far away each PDF of a column lies.
const PAPER_PLACES: [f64; 3] = [7.0, -7.0, 0.0];

struct Table<'a> {
    design: &'a Design,
    /// The address of the build's files, with a closing slash.
    folder: &'a str,
    /// The program's units to a millimetre.
    units: f64,
    /// How far it is from the table's middle to the side of the boards.
    beside: f64,
    /// Room for a card of any set, which is what each deck gets.
    deck_room: Size,
}

/// A card, and where it is on which pair of sheets.
struct Dealt<'a> {
    card: &'a Card,
    size: Size,
    /// The title of its piece.
    title: &'a str,
    sheet: usize,
    slot: usize,
    fronts: &'a Picture,
}

/// `folder` is the address of the build's files. PDFs are on the table only if they are written.
pub fn save(design: &Design, plan: &Plan, products: &[Product], folder: &str, has_pdfs: bool) -> Product {
    let boards: Vec<_> = pictures(products, Kind::Board).collect();
    let cards = dealt(plan, products);
    let deck_room =
        cards.iter().map(|card| card.size.rect()).reduce(|a, b| a.union(b)).unwrap_or_default().size();
    // The boards lie side by side in the middle of the table.
    let sizes = || boards.iter().map(|(_, picture)| picture.page.frame.size);
    let row = sizes()
        .reduce(|row, next| Size::new(row.width + BETWEEN_BOARDS + next.width, row.height.max(next.height)));
    let row = row.unwrap_or(deck_room);
    let units =
        (CARD_HEIGHT / deck_room.height.0).min(BOARD_ROOM[0] / row.width.0).min(BOARD_ROOM[1] / row.height.0);
    let table = Table { design, folder, units, beside: row.width.0 * units / 2.0, deck_room };

    let mut objects = Vec::new();
    let mut left = -row.width / 2.0;
    for ((layout, picture), size) in boards.iter().zip(sizes()) {
        objects.push(table.board(layout, picture, left + size.width / 2.0));
        left += size.width + BETWEEN_BOARDS;
    }
    let is_one_deck =
        |a: &Dealt, b: &Dealt| (a.card.batch, a.size, a.title) == (b.card.batch, b.size, b.title);
    let decks: Vec<&[Dealt]> = cards.chunk_by(is_one_deck).collect();
    objects.extend(decks.iter().enumerate().map(|(index, deck)| table.deck(deck, index, decks.len())));
    if has_pdfs {
        let of_kind = |kind| plan.built().filter(move |layout| layout.piece.kind == kind);
        let papers = of_kind(Kind::Book).chain(of_kind(Kind::Pages));
        objects.extend(papers.enumerate().map(|(index, layout)| table.paper(layout, index)));
    }
    name_uniquely(&mut objects, &mut 0);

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
    Product::new(plan, owner, None, Contents::Save(format!("{save:#}\n").into_bytes()))
}

fn pictures(products: &[Product], kind: Kind) -> impl Iterator<Item = (&Layout, &Picture)> {
    let of_kind = products.iter().filter(move |product| product.piece.kind == kind);
    of_kind.filter_map(|product| product.layout().zip(product.picture()))
}

fn dealt<'a>(plan: &'a Plan, products: &'a [Product]) -> Vec<Dealt<'a>> {
    let mut cards = Vec::new();
    let sheets = pictures(products, Kind::Cut).filter(|(_, picture)| picture.backs.is_some());
    for ((layout, fronts), sheet) in sheets.zip(1..) {
        for (slot, item) in fronts.page.items.iter().enumerate() {
            if let PlacedKind::Card { face: CardFace::Front, id: Some(id), .. } = item.kind {
                let (set, id) = plan.find_card(id);
                cards.push(Dealt {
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

fn name_uniquely(objects: &mut [Value], count: &mut u32) {
    for object in objects {
        *count += 1;
        object["GUID"] = format!("{count:06x}").into();
        if let Some(Value::Array(contained)) = object.get_mut("ContainedObjects") {
            name_uniquely(contained, count);
        }
    }
}

fn rounded(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

/// An object that faces the first player.
fn object(kind: &str, name: &str, [x, y, z]: [f64; 3], scale: f64, is_face_down: bool) -> Value {
    json!({
        "Name": kind,
        "Nickname": name,
        "Transform": {
            "posX": rounded(x), "posY": y, "posZ": rounded(z),
            "rotX": 0.0, "rotY": 180.0, "rotZ": if is_face_down { 180.0 } else { 0.0 },
            "scaleX": rounded(scale), "scaleY": 1.0, "scaleZ": rounded(scale),
        },
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
        "Locked": false, "Grid": true, "Snap": true, "Autoraise": true, "Sticky": true, "Tooltip": true,
    })
}

impl Table<'_> {
    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.folder)
    }

    /// `middle` is how far it lies to the right of the table's middle.
    fn board(&self, layout: &Layout, picture: &Picture, middle: Mm) -> Value {
        let whole = picture.page.frame.rect();
        let unit = whole.size().shorter() / TILE_SHORT_SIDE;
        let mut tile = object(
            "Custom_Tile",
            &layout.title,
            [middle.0 * self.units, TABLE_TOP, 0.0],
            unit.0 * self.units,
            false,
        );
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
        let snap = |at: Point| json!({"Position": {"x": rounded(-at.x / unit), "y": 0.1, "z": rounded(at.y / unit)}});
        tile["AttachedSnapPoints"] = cell_centres(layout).into_iter().map(snap).collect();
        tile
    }

    fn sheets_of(&self, cards: &[Dealt]) -> Value {
        let sheet = |Dealt { sheet, fronts, size: card, .. }: &Dealt| {
            let Size { width, height } = fronts.page.frame.size;
            let pictures = json!({
                "FaceURL": self.url(&fronts.path),
                "BackURL": fronts.backs.as_deref().map(|backs| self.url(backs)),
                "NumWidth": (width / card.width).round() as usize,
                "NumHeight": (height / card.height).round() as usize,
                // What a back tells is for all players to see.
                "BackIsHidden": true,
                "UniqueBack": true,
                "Type": 0,
            });
            (sheet.to_string(), pictures)
        };
        cards.iter().map(sheet).collect::<Map<_, _>>().into()
    }

    /// Decks lie face down, in columns to the right of the boards.
    fn deck(&self, cards: &[Dealt], index: usize, decks: usize) -> Value {
        let [across, away] = <[f64; 2]>::from(self.deck_room).map(|side| side * self.units * 1.25);
        let column = index / DECKS_TO_A_COLUMN;
        let row = index % DECKS_TO_A_COLUMN;
        let middle = (decks.min(DECKS_TO_A_COLUMN) - 1) as f64 / 2.0;
        let place =
            [self.beside + across * (column as f64 + 0.7), TABLE_TOP + 1.0, away * (middle - row as f64)];
        let lying = |kind, name: &str, cards: &[Dealt]| {
            let mut lying =
                object(kind, name, place, cards[0].size.height.0 * self.units / CARD_HEIGHT, true);
            lying["HideWhenFaceDown"] = true.into();
            lying["Hands"] = (cards.len() == 1).into();
            lying["CustomDeck"] = self.sheets_of(cards);
            lying
        };
        let number = |card: &Dealt| card.sheet * 100 + card.slot;
        let card = |card: &Dealt| {
            let mut lying = lying("Card", &card.card.label, std::slice::from_ref(card));
            lying["CardID"] = number(card).into();
            lying
        };
        if let [only] = cards {
            return card(only);
        }
        let name = match decks {
            1 => cards[0].title.to_owned(),
            _ => self.design.words.fill("common.deck", &[("n", &cards[0].card.batch)]),
        };
        let mut deck = lying("DeckCustom", &name, cards);
        deck["DeckIDs"] = cards.iter().map(number).collect();
        deck["ContainedObjects"] = cards.iter().map(card).collect();
        deck
    }

    /// PDFs lie in columns to the left of the boards.
    fn paper(&self, layout: &Layout, index: usize) -> Value {
        let column = (index / PAPER_PLACES.len()) as f64;
        let place = [-self.beside - 5.5 - 9.0 * column, TABLE_TOP, PAPER_PLACES[index % PAPER_PLACES.len()]];
        let url = self.url(&format!("{}.pdf", layout.piece.name));
        let mut paper = object("Custom_PDF", &layout.title, place, 2.0, false);
        paper["CustomPDF"] = json!({"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0});
        paper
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
