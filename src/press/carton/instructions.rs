//! The legend, the steps, and a picture of the finished box.

use super::{NetPainter, cut_line, fold_line, hatch};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, line};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::BoxFace;
use crate::press::marks;
use crate::press::plan::carton::{Carton, Kind};
use crate::text::{Align, Face, Paragraph, TextStyle};

/// The panel is set at least this wide, and shrunk to fit small paper.
const NARROWEST: Mm = Mm(130.0);
const WIDEST: Mm = Mm(184.0);
/// Narrower panels have no picture.
const ILLUSTRATED: Mm = Mm(165.0);
const PICTURE: Size = Size::mm(46.0, 48.0);
const BODY: Mm = Mm::pt(8.5);

pub fn draw(painter: &mut NetPainter, page: &mut Frame, carton: &Carton, room: Rect) {
    let design = painter.design;
    let room = room.grown(Mm(-1.0));
    let width = room.width.max(NARROWEST).min(WIDEST);
    let text_width = if width >= ILLUSTRATED { width - PICTURE.width - Mm(8.0) } else { width };
    let [title, glue, finish] = match carton.kind() {
        Kind::Tuck => ["box.tuck.title", "box.tuck.glue", "box.tuck.finish"],
        Kind::TwoPiece => ["box.two-piece.title", "box.two-piece.glue", "box.two-piece.finish"],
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
    for (index, key) in ["box.score", "box.cut-out", glue, finish].into_iter().enumerate() {
        let mut text = design.words.text(key).to_owned();
        if index == 3 && carton.kind() == Kind::TwoPiece {
            let manner = if carton.cards_stand_upright() { "box.rows" } else { "box.piles" };
            text += &format!(" {}", design.words.count(manner, carton.piles()));
        }
        bottom = step(
            design,
            &mut panel,
            index + 1,
            &text,
            Rect::new(Mm::ZERO, bottom + Mm(1.6), text_width, Mm::ZERO),
        );
    }
    if width >= ILLUSTRATED {
        let place = Rect::at(Point::new(width - PICTURE.width, Mm(6.0)), PICTURE);
        finished_box(painter, &mut panel, carton, place);
        bottom = bottom.max(place.bottom());
    }
    panel.size = Size::new(width, bottom);
    let size = panel.size.scaled(panel.size.scale_to_fit(room.size()).min(1.0));
    let centre = Point::new(room.centre().x, room.y + size.height / 2.0);
    page.place_within(panel, Rect::around(centre, size), Turn::None);
}

fn summary(design: &Design, carton: &Carton) -> String {
    let tenths = |side: Mm| Mm((side.0 * 10.0).round() / 10.0);
    let size = design.words.length(carton.inner().map(tenths)).replace(' ', "\u{A0}");
    let cards = design.words.count("common.cards", carton.count);
    let thickness = design.words.length(carton.thickness);
    design.words.fill("box.summary", &[("size", &size), ("cards", &cards), ("thickness", &thickness)])
}

/// Set from right to left, so that it ends at `end`.
fn legend(design: &Design, panel: &mut Frame, mut end: Point) {
    const SAMPLE: Size = Size::mm(8.4, 3.4);
    let style = TextStyle::new(Face::Sans, BODY, design.theme.ink);
    for (key, stroke) in
        [("box.glue", None), ("box.fold", Some(fold_line(design))), ("box.cut", Some(cut_line(design)))]
    {
        let name = design.fonts.line_within(design.words.text(key), style, Mm(12.0));
        let sample = Rect::around(end.moved(-name.width - Mm(1.2) - SAMPLE.width / 2.0, Mm::ZERO), SAMPLE);
        name.draw_level(panel, end, Align::Right);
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

/// Returns where the step ends.
fn step(design: &Design, panel: &mut Frame, number: usize, text: &str, room: Rect) -> Mm {
    const INDENT: Mm = Mm(6.5);
    let style = |face| TextStyle::new(face, BODY, design.theme.ink);
    let words = Paragraph::marked(text, style(Face::Serif), style(Face::SerifBold))
        .set(&design.fonts, room.width - INDENT);
    let badge = room.top_left().moved(Mm(2.2), BODY * 0.65);
    panel.fill(circle(badge, Mm(2.2)), design.theme.sand);
    design.fonts.line(&number.to_string(), style(Face::SansBold)).draw_level(panel, badge, Align::Centre);
    let bottom = room.y + words.size.height;
    panel.place(words, room.top_left().moved(INDENT, Mm::ZERO));
    bottom
}

/// A tuck box stands facing the reader; a two-piece box lies with its lid up.
fn finished_box(painter: &mut NetPainter, panel: &mut Frame, carton: &Carton, place: Rect) {
    // Where a millimetre to the right, towards the reader and down goes on the page.
    const RIGHT: [f64; 2] = [0.9, 0.24];
    const NEAR: [f64; 2] = [-0.52, 0.42];
    const DOWN: [f64; 2] = [0.0, 0.9];
    const AWAY: [f64; 2] = [-NEAR[0], -NEAR[1]];
    let theme = &painter.design.theme;
    let [width, height, depth] = carton.inner();
    let cover = carton.cover_depth();
    let (length, tall) = if carton.kind() == Kind::Tuck { (depth, height) } else { (height, depth) };
    let near_left = Point::new(length * NEAR[0], length * NEAR[1]);
    let near_right = near_left.moved(width * RIGHT[0], width * RIGHT[1]);
    let top = |role| (role, Size::new(width, length), Point::ORIGIN, [RIGHT, NEAR], Turn::None);
    let facing = |role, tall| (role, Size::new(width, tall), near_left, [RIGHT, DOWN], Turn::None);
    let flank = |role, tall, turn| (role, Size::new(length, tall), near_right, [AWAY, DOWN], turn);
    let sides = match carton.kind() {
        Kind::Tuck => vec![
            top(Some(BoxFace::Top)),
            facing(Some(BoxFace::Front), tall),
            flank(Some(BoxFace::Side), tall, Turn::Right),
        ],
        Kind::TwoPiece => vec![
            facing(None, tall),
            flank(None, tall, Turn::None),
            top(Some(BoxFace::Front)),
            facing(Some(BoxFace::Side), cover),
            flank(Some(BoxFace::Side), cover, Turn::None),
        ],
    };
    let right = near_right.x + length * AWAY[0];
    let whole = Rect::new(near_left.x, Mm::ZERO, right - near_left.x, near_right.y + tall * DOWN[1]);
    let scale = whole.size().scale_to_fit(place.size());
    let onto_page =
        place.centre().translation() * Transform::scale(scale) * whole.centre().translation().inverse();
    let fill = if theme.ink_saver { Color::WHITE } else { theme.ground };
    let edge = Stroke::new(if theme.ink_saver { theme.muted } else { theme.on_ground }, Mm(0.2)).rounded();
    for (role, size, corner, [across, down], turn) in sides {
        let transform =
            onto_page * Transform::new([across[0], across[1], down[0], down[1], corner.x.0, corner.y.0]);
        panel.fill(transform * size.rect().path(), fill);
        if let Some(role) = role {
            let face = painter.face(role, turn.size(size));
            let upright = turn.placing(face.size, size.rect().centre());
            panel.group(face, transform * upright, None);
        }
        panel.stroke(transform * size.rect().path(), edge);
    }
}
