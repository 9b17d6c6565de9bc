//! Draws the instructions for making the box: a key to its lines, and the numbered steps.

use super::{NetPainter, cut_line, fold_line, hatch, picture};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{circle, line};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::job::paper::smallest_mount;
use crate::press::marks;
use crate::press::plan::carton::{BoxKind, Carton};
use crate::text::{Align, Face, Paragraph, TextStyle};

/// The panel is set at least this wide, and shrunk to fit small paper.
const NARROWEST: Mm = Mm(130.0);
const WIDEST: Mm = Mm(184.0);
/// A panel narrower than this has no picture of the box.
const ILLUSTRATED: Mm = Mm(165.0);
const TALLEST_SHARED: Mm = Mm(70.0);
const PICTURE: Size = Size::mm(46.0, 48.0);
const BODY: Mm = Mm::pt(8.5);

pub fn draw(painter: &mut NetPainter, page: &mut Frame, carton: &Carton, room: Rect) {
    let design = painter.design;
    let room = room.grown(Mm(-1.0));
    // With a page to itself, the panel is set narrow and enlarged.
    let (widest, most_scale) = if room.height > TALLEST_SHARED { (ILLUSTRATED, 1.2) } else { (WIDEST, 1.0) };
    let width = room.width.max(NARROWEST).min(widest);
    let text_width = if width >= ILLUSTRATED { width - PICTURE.width - Mm(8.0) } else { width };
    let title = match carton.kind() {
        BoxKind::Tuck => "box.tuck.title",
        BoxKind::TwoPiece => "box.two-piece.title",
        BoxKind::Game => "box.game.title",
    };
    let mut panel = Frame::default();
    panel.stroke(
        line(Point::ORIGIN, Point::new(width, Mm::ZERO)),
        Stroke::new(design.theme.rule, marks::LINE),
    );

    let heading = TextStyle::new(Face::SansBold, Mm::pt(15.0), design.theme.ink);
    let heading = design.fonts.line_within(design.words.text(title), heading, text_width * 0.5);
    heading.draw(&mut panel, Point::mm(0.0, 9.0), Align::Left);
    legend(design, &mut panel, Point::new(text_width, Mm(7.6)));
    let muted = TextStyle::new(Face::Sans, BODY, design.theme.muted);
    let summary = Paragraph::plain(&summary(design, carton), muted).set(&design.fonts, text_width);
    let mut bottom = Mm(11.5) + summary.size.height + Mm(1.0);
    panel.place(summary, Point::mm(0.0, 11.5));
    for (number, text) in (1..).zip(steps(design, carton)) {
        bottom = draw_step(design, &mut panel, number, &text, bottom + Mm(1.6), text_width);
    }
    if width >= ILLUSTRATED {
        let place = Rect::at(Point::new(width - PICTURE.width, Mm(6.0)), PICTURE);
        picture::finished_box(painter, &mut panel, carton, place);
        bottom = bottom.max(place.bottom());
    }
    panel.size = Size::new(width, bottom);
    let size = panel.size.scaled(panel.size.scale_to_fit(room.size()).min(most_scale));
    let centre = Point::new(room.centre().x, room.y + size.height / 2.0);
    page.place_within(panel, Rect::around(centre, size), Turn::None);
}

fn steps(design: &Design, carton: &Carton) -> Vec<String> {
    let text = |key| design.words.text(key).to_owned();
    let key = if carton.cards_stand_upright() { "box.rows" } else { "box.piles" };
    let filling = |finish| format!("{} {}", text(finish), design.words.count(key, carton.piles()));
    match carton.kind() {
        BoxKind::Tuck => ["box.score", "box.cut-out", "box.tuck.glue", "box.tuck.finish"].map(text).into(),
        BoxKind::TwoPiece => {
            let making = ["box.score", "box.cut-out", "box.two-piece.glue"].map(text);
            making.into_iter().chain([filling("box.two-piece.finish")]).collect()
        }
        BoxKind::Game => {
            let is_in_parts = carton.tilings.iter().any(|tiling| tiling.tiles.len() > 1);
            let making = ["box.game.paste", "box.game.score", "box.game.cut-out", "box.two-piece.glue"];
            let keys = is_in_parts.then_some("box.game.join").into_iter().chain(making);
            keys.map(text).chain([filling("box.game.finish")]).collect()
        }
    }
}

/// Says how large the box is inside, and what it holds or is made of.
fn summary(design: &Design, carton: &Carton) -> String {
    let words = &design.words;
    let size = inner_size(design, carton);
    if carton.kind() == BoxKind::Game {
        return words
            .fill("box.game.summary", &[("size", &size), ("boards", &boards_in_words(design, carton))]);
    }
    let cards = words.count("common.cards", carton.count);
    let thickness = words.length(carton.thickness);
    words.fill("box.summary", &[("size", &size), ("cards", &cards), ("thickness", &thickness)])
}

pub fn inner_size(design: &Design, carton: &Carton) -> String {
    let tenths = |side: Mm| Mm((side.0 * 10.0).round() / 10.0);
    design.words.length(carton.inner().map(tenths)).replace(' ', "\u{A0}")
}

/// The two boards that the nets of a game's box are pasted on.
pub fn boards_in_words(design: &Design, carton: &Carton) -> String {
    let words = &design.words;
    let tray = carton.nets()[0].size;
    let size = words.length(smallest_mount(tray.grown(Carton::BLEED), words.units));
    words.fill("box.game.boards", &[("size", &size), ("thickness", &words.length(Carton::BOARD))])
}

/// Draws the key to the cut, fold and glue marks. It is set from right to left, so that it ends at `end`.
fn legend(design: &Design, panel: &mut Frame, mut end: Point) {
    const SAMPLE: Size = Size::mm(8.4, 3.4);
    let style = TextStyle::new(Face::Sans, BODY, design.theme.ink);
    for (key, stroke) in
        [("box.glue", None), ("box.fold", Some(fold_line(design))), ("box.cut", Some(cut_line(design)))]
    {
        let name = design.fonts.line_within(design.words.text(key), style, Mm(12.0));
        let sample = Rect::around(end.moved(-name.width - Mm(1.2) - SAMPLE.width / 2.0, Mm::ZERO), SAMPLE);
        name.draw_centred_on(panel, end, Align::Right);
        match stroke {
            Some(stroke) => {
                let stroke = Stroke { color: design.theme.ink, ..stroke };
                panel.stroke(line(sample.point_at(0.0, 0.5), sample.point_at(1.0, 0.5)), stroke);
            }
            None => hatch(design, panel, sample.path()),
        }
        end.x = sample.x - Mm(3.5);
    }
}

/// Draws one numbered step, and returns the y at which it ends.
fn draw_step(design: &Design, panel: &mut Frame, number: usize, text: &str, top: Mm, width: Mm) -> Mm {
    const INDENT: Mm = Mm(6.5);
    let style = |face| TextStyle::new(face, BODY, design.theme.ink);
    let words = Paragraph::from_phrase(text, style(Face::Serif), style(Face::SerifBold))
        .set(&design.fonts, width - INDENT);
    let badge = Point::new(Mm(2.2), top + BODY * 0.65);
    panel.fill(circle(badge, Mm(2.2)), design.theme.sand);
    design.fonts.line(&number.to_string(), style(Face::SansBold)).draw_centred_on(
        panel,
        badge,
        Align::Centre,
    );
    let bottom = top + words.size.height;
    panel.place(words, Point::new(INDENT, top));
    bottom
}
