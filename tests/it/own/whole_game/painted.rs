//! A game of every kind of piece, whose faces can be found and told apart by their pixels alone.
//!
//! Each face has a dark ground and three dots: in its middle, above that, and to its right. Their colours give the
//! piece's number and its side, and their places give its size and how it lies.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Size, Vec2};

use crate::support::Sandbox;
use crate::support::pdf::Picture;

/// Ten pixels to a millimetre.
pub const DPI: f64 = 254.0;
/// The green of a front's dots, and that of a back's.
pub const FRONT: u8 = 41;
pub const BACK: u8 = 201;
/// The blue of each dot.
const DOTS: [u8; 3] = [51, 151, 251];
/// How far the dots lie apart, as a share of the piece's side.
const SPREAD: f64 = 0.3;
const PIECES_OF_A_KIND: u8 = 4;

pub struct Kind {
    pub piece: &'static str,
    keys: &'static str,
    pub size: Size,
}

pub const KINDS: [Kind; 6] = [
    Kind { piece: "cards", keys: "", size: Size::new(63.5, 88.9) },
    Kind { piece: "cards", keys: "", size: Size::new(88.9, 63.5) },
    Kind { piece: "coins", keys: "shape = 'circle'\nsize = '18mm'", size: Size::new(18.0, 18.0) },
    Kind { piece: "lands", keys: "shape = 'hexagon'", size: Size::new(40.0, 34.641) },
    Kind { piece: "ships", keys: "shape = 'outline'", size: Size::new(36.0, 32.0) },
    Kind { piece: "heroes", keys: "stand = true", size: Size::new(24.0, 36.0) },
];

impl Kind {
    pub fn of(number: u8) -> &'static Self {
        &KINDS[usize::from((number - 1) / PIECES_OF_A_KIND)]
    }

    pub fn is_rectangle(&self) -> bool {
        ["cards", "heroes"].contains(&self.piece)
    }

    /// The edge of one `side`, about its middle.
    pub fn outline(&self, side: u8) -> BezPath {
        let front = match self.piece {
            "coins" => Circle::new(Point::ZERO, 9.0).to_path(0.001),
            "lands" => BezPath::from_svg("M20,0 10,17.32 -10,17.32 -20,0 -10,-17.32 10,-17.32Z").unwrap(),
            "ships" => BezPath::from_svg("M-18,-16 18,-10 18,16 4,10 -12,16Z").unwrap(),
            _ => Rect::from_center_size(Point::ZERO, self.size).to_path(0.001),
        };
        if side == FRONT { front } else { Affine::FLIP_X * front }
    }

    /// The art stops at the cut, so all bleed is trikit's own.
    fn template(&self, side: u8) -> String {
        let Size { width, height } = self.size;
        let places = [(0.0, 0.0), (0.0, -height * SPREAD), (width * SPREAD, 0.0)];
        let dot = |((x, y), blue)| {
            format!("<circle cx='{x}' cy='{y}' r='1.5' fill='rgb({{{{ n * 10 }}}},{side},{blue})'/>")
        };
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}mm' height='{height}mm' viewBox='{} {} {width} {height}'>
            <path id='cut' d='{}' fill='rgb(0,{{{{ n * 8 }}}},{side})'/>{}</svg>",
            -width / 2.0,
            -height / 2.0,
            self.outline(side).to_svg(),
            String::from_iter(places.into_iter().zip(DOTS).map(dot)),
        )
    }
}

pub fn ground(number: u8, side: u8) -> [u8; 3] {
    [0, number * 8, side]
}

pub fn numbers() -> impl Iterator<Item = u8> {
    1..=PIECES_OF_A_KIND * KINDS.len() as u8
}

pub fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut kit = "title = 'Dots'\n".to_owned();
    for (index, (kind, numbers)) in
        KINDS.iter().zip(Vec::from_iter(numbers()).chunks(PIECES_OF_A_KIND.into())).enumerate()
    {
        let rows = String::from_iter(numbers.iter().map(|number| format!("Piece {number},{number}\n")));
        sandbox.write(&format!("{index}.csv"), format!("name,n\n{rows}"));
        sandbox.write(&format!("{index}.svg"), kind.template(FRONT));
        sandbox.write(&format!("{index}-back.svg"), kind.template(BACK));
        let Kind { piece, keys, .. } = kind;
        kit += &format!(
            "[[cards]]\npiece = '{piece}'\ndata = '{index}.csv'\nfront = '{index}.svg'\nback = '{index}-back.svg'\n{keys}\n"
        );
    }
    sandbox.write("kit.toml", kit);
    sandbox
}

/// What maps each face of this `side` onto the page, by the piece's number.
pub fn faces_on(page: &Picture, side: u8) -> BTreeMap<u8, Affine> {
    let mut sums = BTreeMap::<u8, [(Vec2, f64); 3]>::new();
    for (x, y, pixel) in page.pixels.as_rgb8().unwrap().enumerate_pixels() {
        let [red, green, blue] = pixel.0;
        if green == side
            && red % 10 == 0
            && let Some(dot) = DOTS.iter().position(|dot| *dot == blue)
        {
            let (sum, count) = &mut sums.entry(red / 10).or_default()[dot];
            *sum += Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            *count += 1.0;
        }
    }
    // A soft pixel may have a dot's colour by chance.
    sums.retain(|_, dots| dots.iter().all(|(_, count)| *count > 100.0));
    let placing = |(number, dots): (u8, [(Vec2, f64); 3])| {
        let [middle, above, right] = dots.map(|(sum, count)| sum / count * 25.4 / DPI);
        let size = Kind::of(number).size * SPREAD;
        let [across, down] = [(right - middle) / size.width, (middle - above) / size.height];
        (number, Affine::new([across.x, across.y, down.x, down.y, middle.x, middle.y]))
    };
    sums.into_iter().map(placing).collect()
}
