//! Describes the things that stay on the table: boards, PDFs and the players' hands.

use serde_json::{Value, json};

use crate::design::Design;
use crate::geometry::{Point, Size};
use crate::press::impose::Picture;
use crate::press::job::BoardShape;
use crate::press::plan::Layout;

/// The shorter side of a tile at scale 1, in table units.
const TILE_SIDE: f64 = 2.0;
/// Each player's colour, with the x and z of that seat.
const SEATS: [(&str, f64, f64); 4] =
    [("White", 15.0, -20.0), ("Red", -15.0, -20.0), ("Green", -15.0, 20.0), ("Blue", 15.0, 20.0)];

/// A place on the table: x, height and z.
pub type Position = [f64; 3];

pub struct Table<'a> {
    pub design: &'a Design,
    /// The address of the build's files, with a closing slash.
    pub base_url: &'a str,
    /// Table units per millimetre.
    pub units_per_mm: f64,
}

/// The values of `CustomTile.Type`.
#[derive(Clone, Copy)]
pub enum TileShape {
    Rectangle = 0,
    Circle = 2,
}

pub fn assign_guids<'a>(objects: impl Iterator<Item = &'a mut Value>, count: &mut u32) {
    for object in objects {
        *count += 1;
        object["GUID"] = format!("{count:06x}").into();
        if let Some(Value::Array(contained)) = object.get_mut("ContainedObjects") {
            assign_guids(contained.iter_mut(), count);
        }
        if let Some(Value::Object(states)) = object.get_mut("States") {
            assign_guids(states.values_mut(), count);
        }
    }
}

/// Rounds to five decimals. Adding zero turns −0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

/// An object that lies face up, and upright for the first player.
pub fn object(kind: &str, name: &str, [x, y, z]: Position, scale: f64) -> Value {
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

/// A zone at each seat, which hides the cards in it from the other players.
pub fn hand_zones() -> [Value; 4] {
    SEATS.map(|(color, x, z)| {
        let mut zone = object("HandTrigger", "", [x, 4.5, z], 1.0);
        let facing = if z < 0.0 { 0.0 } else { 180.0 };
        for (key, value) in [("rotY", facing), ("scaleX", 12.0), ("scaleY", 7.0), ("scaleZ", 5.0)] {
            zone["Transform"][key] = value.into();
        }
        zone["FogColor"] = color.into();
        zone["Locked"] = true.into();
        zone
    })
}

impl Table<'_> {
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base_url)
    }

    /// The pictures of an object's two sides, by their paths.
    pub fn images(&self, front: &str, back: Option<&str>) -> Value {
        json!({
            "ImageURL": self.url(front),
            "ImageSecondaryURL": back.map(|back| self.url(back)).unwrap_or_default(),
            "ImageScalar": 1.0,
            "WidthScale": 0.0,
        })
    }

    pub fn tile(&self, name: &str, images: Value, size: Size, shape: TileShape, position: Position) -> Value {
        let mut tile =
            object("Custom_Tile", name, position, size.shorter().0 / TILE_SIDE * self.units_per_mm);
        tile["CustomImage"] = images;
        tile["CustomImage"]["CustomTile"] =
            json!({"Type": shape as u8, "Thickness": 0.1, "Stackable": false, "Stretch": true});
        tile
    }

    pub fn board(
        &self,
        layout: &Layout,
        front: &Picture,
        back: Option<&Picture>,
        position: Position,
    ) -> Value {
        let size = front.page.frame.size;
        let images = self.images(&front.path, back.map(|back| &*back.path));
        let mut tile = self.tile(&layout.title, images, size, TileShape::Rectangle, position);
        tile["Locked"] = true.into();
        tile["Tooltip"] = false.into();
        let unit = size.shorter() / TILE_SIDE;
        // The picture's right is the tile's own −x, and its top −z.
        let snap = |at: Point| {
            let x = rounded(-at.x / unit);
            let z = rounded(at.y / unit);
            json!({"Position": {"x": x, "y": 0.1, "z": z}})
        };
        tile["AttachedSnapPoints"] = cell_centres(layout).into_iter().map(snap).collect();
        tile
    }

    pub fn pdf(&self, layout: &Layout, position: Position) -> Value {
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
