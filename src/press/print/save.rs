//! The whole game as a save file of Tabletop Simulator.
//!
//! The table's x runs to the first player's right, and z away from that player.

use serde_json::{Map, Value, json};

use super::products::{Contents, Product};
use crate::geometry::{Mm, Point, Size};
use crate::press::export::MAKERS_MARK;
use crate::press::files::Part;
use crate::press::impose::Picture;
use crate::press::job::{CardFace, CardId, FieldShape, Job, Piece, PlacedKind};
use crate::press::plan::Plan;

/// In the program's units at scale 1, as players have measured them.
const CARD_HEIGHT: f64 = 3.1;
const TILE_SHORT_SIDE: f64 = 2.0;
/// What the field may take of the table, across and away.
const FIELD_ROOM: [f64; 2] = [36.0, 28.0];
const TABLE_TOP: f64 = 1.0;
const DECKS_TO_A_COLUMN: usize = 6;

struct Table<'a> {
    job: &'a Job,
    plan: &'a Plan,
    /// Ends with a slash.
    folder: &'a str,
    /// Of a millimetre.
    units: f64,
    /// From the table's middle to the field's side.
    beside: f64,
}

/// A card, and where it is on which pair of sheets.
struct Dealt<'a> {
    id: CardId,
    sheet: usize,
    slot: usize,
    fronts: &'a Picture,
}

/// `folder` is the address of the build's files. PDFs are on the table only if they are written.
pub fn save(job: &Job, plan: &Plan, products: &[Product], folder: &str, has_pdfs: bool) -> Vec<u8> {
    let pictures = |part| {
        products.iter().filter(move |it| it.part == part).filter_map(|product| match &product.contents {
            Contents::Picture(picture) => Some(picture),
            _ => None,
        })
    };
    let field = pictures(Part::Field).next();
    let size = field.map_or(plan.card.trim, |field| field.page.frame.size);
    let units = (CARD_HEIGHT / plan.card.trim.height.0)
        .min(FIELD_ROOM[0] / size.width.0)
        .min(FIELD_ROOM[1] / size.height.0);
    let table = Table { job, plan, folder, units, beside: size.width.0 * units / 2.0 };

    let mut objects = Vec::from_iter(field.map(|field| table.field(field)));
    let cards = pictures(Part::Cards).filter(|picture| picture.backs.is_some()).zip(1..).flat_map(
        |(fronts, sheet)| {
            fronts.page.items.iter().enumerate().filter_map(move |(slot, item)| match item.kind {
                PlacedKind::Card { face: CardFace::Front, id, .. } => {
                    Some(Dealt { id: id?, sheet, slot, fronts })
                }
                _ => None,
            })
        },
    );
    let cards: Vec<Dealt> = cards.collect();
    let decks: Vec<&[Dealt]> = cards.chunk_by(|a, b| job.deck[a.id].batch == job.deck[b.id].batch).collect();
    objects.extend(decks.iter().enumerate().map(|(index, deck)| table.deck(deck, index, decks.len())));
    let papers = [Piece::Booklet, Piece::Grids, Piece::Leaflet]
        .into_iter()
        .filter(|piece| has_pdfs && plan.pieces.builds(*piece));
    objects.extend(papers.enumerate().map(|(index, piece)| table.paper(piece, index)));
    name_uniquely(&mut objects, &mut 0);

    let save = json!({
        "SaveName": job.design.title,
        "GameMode": job.design.title,
        "Tags": [MAKERS_MARK],
        "Gravity": 0.5,
        "PlayArea": 1.0,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "ObjectStates": objects,
    });
    format!("{save:#}\n").into_bytes()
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

    fn field(&self, picture: &Picture) -> Value {
        let whole = picture.page.frame.rect();
        let unit = whole.size().shorter() / TILE_SHORT_SIDE;
        let mut tile = object(
            "Custom_Tile",
            self.job.name_of(Piece::Field),
            [0.0, TABLE_TOP, 0.0],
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
        tile["AttachedSnapPoints"] = self.cell_centres().into_iter().map(snap).collect();
        tile
    }

    /// From the middle of the field.
    fn cell_centres(&self) -> Vec<Point> {
        let Some((FieldShape::Cells(cells), size)) = self.plan.field else { return Vec::new() };
        let along =
            |count: usize| (0..count).map(move |index| size.cell * (index as f64 - (count - 1) as f64 / 2.0));
        along(cells.rows).flat_map(|y: Mm| along(cells.columns).map(move |x| Point::new(x, y))).collect()
    }

    fn sheets_of(&self, cards: &[Dealt]) -> Value {
        let sheet = |Dealt { sheet, fronts, .. }: &Dealt| {
            let Size { width, height } = fronts.page.frame.size;
            let card = self.plan.card.trim;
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

    /// Face down, in columns to the right of the field.
    fn deck(&self, cards: &[Dealt], index: usize, decks: usize) -> Value {
        let [across, away] = <[f64; 2]>::from(self.plan.card.trim).map(|side| side * self.units * 1.25);
        let column = index / DECKS_TO_A_COLUMN;
        let row = index % DECKS_TO_A_COLUMN;
        let middle = (decks.min(DECKS_TO_A_COLUMN) - 1) as f64 / 2.0;
        let place =
            [self.beside + across * (column as f64 + 0.7), TABLE_TOP + 1.0, away * (middle - row as f64)];
        let lying = |kind, name: &str, cards: &[Dealt]| {
            let mut lying =
                object(kind, name, place, self.plan.card.trim.height.0 * self.units / CARD_HEIGHT, true);
            lying["HideWhenFaceDown"] = true.into();
            lying["Hands"] = (cards.len() == 1).into();
            lying["CustomDeck"] = self.sheets_of(cards);
            lying
        };
        let number = |card: &Dealt| card.sheet * 100 + card.slot;
        let card = |card: &Dealt| {
            let mut lying = lying("Card", &self.job.deck[card.id].label, std::slice::from_ref(card));
            lying["CardID"] = number(card).into();
            lying
        };
        if let [only] = cards {
            return card(only);
        }
        let name = match decks {
            1 => self.job.name_of(Piece::Cards).to_owned(),
            _ => self.job.design.words.fill("common.deck", &[("n", &self.job.deck[cards[0].id].batch)]),
        };
        let mut deck = lying("DeckCustom", &name, cards);
        deck["DeckIDs"] = cards.iter().map(number).collect();
        deck["ContainedObjects"] = cards.iter().map(card).collect();
        deck
    }

    /// In a column to the left of the field.
    fn paper(&self, piece: Piece, index: usize) -> Value {
        let place = [-self.beside - 5.5, TABLE_TOP, [7.0, -7.0, 0.0][index]];
        let mut paper = object("Custom_PDF", self.job.name_of(piece), place, 2.0, false);
        paper["CustomPDF"] = json!({"PDFUrl": self.url(&format!("{}.pdf", piece.name())), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0});
        paper
    }
}
