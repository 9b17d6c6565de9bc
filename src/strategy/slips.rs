//! Draws the slips on which each player secretly buys special moves, to be cut apart.

use super::page_parts::{banner, blank, caption};
use crate::design::{Design, LARGE_PRINT};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::job::{LoosePage, Sheet};
use crate::press::marks::{self, Caption, SheetMargins};
use crate::press::plan::{CutMarks, Slot};
use crate::strategy::rules::{BUDGET, Pen, Phrases, SpecialMove};
use crate::text::{Align, Face, TextStyle};

const SMALLEST_SLIP: Size = Size::mm(82.0, 84.0);
const LARGEST_SLIP: Size = Size::mm(100.0, 104.0);
/// The space between the cut and what is printed.
const PADDING: Mm = Mm(3.0);
/// The heights of a slip's banner, of the heading above each set of moves, and of its foot.
const BANNER: Mm = Mm(7.0);
const SUBHEADING: Mm = Mm(3.9);
const FOOT: Mm = Mm(5.0);
/// There is a row for each special move, and one for a move that the players invent.
const ROWS: usize = SpecialMove::BASIC.len() + SpecialMove::EXTRA.len() + 1;
const SMALLEST_TYPE: Mm = Mm::pt(6.5);
const PRICE_COLUMN: Mm = Mm(9.0);
/// The width of the column for moves bought, and of that for moves played.
const TALLY_COLUMN: Mm = Mm(12.5);

/// Fills a page with slips, and repeats it until every player of this many `games` has one.
pub fn pages(design: &Design, sheet: Sheet, games: usize) -> Vec<LoosePage> {
    let players = Pen::ALL.len() * games;
    if design.large_print {
        return vec![full_page(design, sheet); players];
    }
    let room = sheet.printable().grown(-marks::BAND - Mm(1.0));
    let columns = (room.width / SMALLEST_SLIP.width).floor();
    let rows = (room.height / SMALLEST_SLIP.height).floor();
    let size = Size::new(
        (room.width / columns).min(LARGEST_SLIP.width),
        (room.height / rows).min(LARGEST_SLIP.height),
    );
    let block = Rect::around(room.centre(), Size::new(size.width * columns, size.height * rows));
    let columns = columns as usize;
    let rows = rows as usize;

    let slip = slip(design, size).shared();
    let mut frame = Frame::new(sheet.size);
    let slot = |index: usize| {
        let corner = block
            .top_left()
            .moved(size.width * (index % columns) as f64, size.height * (index / columns) as f64);
        Slot { rect: Rect::at(corner, size), turn: Turn::None }
    };
    let slots: Vec<Slot> = (0..columns * rows).map(slot).collect();
    for slot in &slots {
        frame.place(slip.clone(), slot.rect.top_left());
    }
    marks::card_cuts(design, &mut frame, &slots, CutMarks::Dashed, block.grown(marks::LINE));
    let heading = design.words.text("grids.slip.sheet").to_owned();
    let details = design.words.text("grids.slip.how").to_owned();
    SheetMargins::new(sheet.printable(), block).draw(design, &mut frame, &Caption { heading, details });
    vec![LoosePage { frame: frame.shared(), items: Vec::new() }; players.div_ceil(slots.len())]
}

/// One slip that needs no cutting, in large print if the paper has room for that.
fn full_page(design: &Design, sheet: Sheet) -> LoosePage {
    let room = sheet.printable();
    let mut frame = Frame::new(sheet.size);
    let most = SMALLEST_SLIP.scale_to_fit(room.size());
    let zoom = (most * 0.9).max(LARGE_PRINT / SMALLEST_TYPE).min(most);
    frame.place(slip(design, room.size().scaled(1.0 / zoom)).scaled(zoom), room.top_left());
    LoosePage { frame: frame.shared(), items: Vec::new() }
}

fn slip(design: &Design, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    let inner = frame.rect().grown(-PADDING);
    let band = Rect { height: BANNER, ..inner };
    heading(design, &mut frame, band);

    let height = (inner.bottom() - FOOT - band.bottom() - SUBHEADING * 2.0) / ROWS as f64;
    let mut row = Rect::new(inner.x, band.bottom(), inner.width, height);
    column_heads(design, &mut frame, row);
    for (key, moves) in [("grids.slip.basic", SpecialMove::BASIC), ("grids.slip.extra", SpecialMove::EXTRA)] {
        row.y += SUBHEADING;
        let room = Columns::of(row).price.x - row.x - Mm(2.0);
        let name = design.fonts.line_within(&design.words.text(key).to_uppercase(), caption(design), room);
        name.draw(&mut frame, row.top_left().moved(Mm(1.5), Mm(-0.9)), Align::Left);
        for (index, special) in moves.into_iter().enumerate() {
            if index % 2 == 0 && !design.theme.ink_saver {
                frame.fill(rounded(row, Mm(1.0)), design.theme.sand);
            }
            move_row(design, &mut frame, row, Some(special));
            row.y += height;
        }
    }
    move_row(design, &mut frame, row, None);
    foot(design, &mut frame, inner);
    frame
}

/// Draws the banner, with the slip's title and the points that may be spent.
fn heading(design: &Design, frame: &mut Frame, band: Rect) {
    let color = banner(design, frame, band);
    let budget = design.words.fill("grids.slip.budget", &[("n", &BUDGET)]);
    let budget =
        design.fonts.line_within(&budget, TextStyle::new(Face::Sans, Mm::pt(9.0), color), band.width * 0.3);
    let title = design.words.text("grids.slip.title").to_uppercase();
    let style = TextStyle::new(Face::SansBold, Mm::pt(10.0), color).tracked(0.1);
    let title = design.fonts.line_within(&title, style, band.width - BANNER - budget.width - Mm(6.0));
    title.draw_centred_on(frame, band.point_at(0.0, 0.5).moved(BANNER + Mm(0.8), Mm::ZERO), Align::Left);
    budget.draw_centred_on(frame, band.point_at(1.0, 0.5).moved(Mm(-3.0), Mm::ZERO), Align::Right);
}

fn column_heads(design: &Design, frame: &mut Frame, row: Rect) {
    let Columns { price, bought, played } = Columns::of(row);
    let style = TextStyle::new(Face::Sans, SMALLEST_TYPE, design.theme.muted);
    for (key, column) in
        [("grids.slip.price", price), ("grids.slip.bought", bought), ("grids.slip.played", played)]
    {
        let head = design.fonts.line_within(design.words.text(key), style, column.width - Mm(0.6));
        head.draw(frame, column.point_at(0.5, 0.0).moved(Mm::ZERO, SUBHEADING - Mm(0.9)), Align::Centre);
    }
}

/// Draws the lines for the player's name and for the points spent, at the bottom of `inner`.
fn foot(design: &Design, frame: &mut Frame, inner: Rect) {
    let Columns { price, played, .. } = Columns::of(inner);
    for (key, left, right) in [
        ("grids.slip.name", inner.x + Mm(1.5), price.x - Mm(2.0)),
        ("grids.slip.spent", price.x, played.right() - Mm(1.0)),
    ] {
        let name = design.words.text(key).to_uppercase();
        let name = design.fonts.line_within(&name, caption(design), (right - left) * 0.6);
        let start = Point::new(left, inner.bottom() - Mm(0.3));
        blank(design, frame, start.moved(name.width + Mm(1.0), Mm::ZERO), right);
        name.draw(frame, start, Align::Left);
    }
}

/// The three cells at the right of a row.
struct Columns {
    price: Rect,
    bought: Rect,
    played: Rect,
}

impl Columns {
    fn of(row: Rect) -> Self {
        let column = |from_right: Mm, width: Mm| Rect { x: row.right() - from_right, width, ..row };
        Self {
            price: column(PRICE_COLUMN + TALLY_COLUMN * 2.0, PRICE_COLUMN),
            bought: column(TALLY_COLUMN * 2.0, TALLY_COLUMN),
            played: column(TALLY_COLUMN, TALLY_COLUMN),
        }
    }
}

/// Draws a special move's name and effect, its price on a coin, and two boxes for tally marks. With no
/// `special`, it leaves room to write in a move of one's own.
fn move_row(design: &Design, frame: &mut Frame, row: Rect, special: Option<SpecialMove>) {
    let theme = &design.theme;
    let Columns { price: coin, bought, played } = Columns::of(row);
    let start = row.point_at(0.0, 0.5).moved(Mm(1.5), Mm::ZERO);
    let line = |key, face, size| {
        let style = TextStyle::new(face, size, theme.ink);
        design.fonts.line_within(design.words.text(key), style, coin.x + Mm(1.0) - start.x)
    };
    frame.shape(
        circle(coin.centre(), Mm(2.1)),
        Some(Color::WHITE),
        Some(Stroke::new(theme.brass, Mm(0.45)).rounded()),
    );
    if let Some(special) = special {
        let Phrases { name, effect } = special.phrases();
        line(name, Face::SansBold, Mm::pt(7.5)).draw(frame, start.moved(Mm::ZERO, Mm(-0.4)), Align::Left);
        line(effect, Face::Sans, SMALLEST_TYPE).draw(frame, start.moved(Mm::ZERO, Mm(1.95)), Align::Left);
        let price = design
            .fonts
            .line(&special.price().to_string(), TextStyle::new(Face::SansBold, Mm::pt(8.5), theme.ink));
        price.draw_centred_on(frame, coin.centre(), Align::Centre);
    } else {
        let name = line("grids.slip.own", Face::SansBold, Mm::pt(7.5));
        let baseline = start.moved(Mm::ZERO, Mm(1.4));
        blank(design, frame, baseline.moved(name.width + Mm(1.0), Mm::ZERO), coin.x);
        name.draw(frame, baseline, Align::Left);
    }
    let boxes = [bought, played].map(|column| rounded(column.grown(Mm(-0.8)), Mm(0.7)));
    frame.shape(joined(boxes), Some(Color::WHITE), Some(Stroke::new(theme.rule, marks::LINE).rounded()));
}
