//! The job ticket: all that a print shop needs to know about the files.

use super::sections::{Column, Step};
use super::sketch::without_edge;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{line, rounded};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::kit::{DeckId, GroupId, Suit, Value};
use crate::plan::{CardFace, CardSize, Delivery, Piece, Printout, Settings, Vendor};

pub fn sections(column: &Column, settings: &Settings, vendor: &Vendor, printouts: &[Printout]) -> Vec<Frame> {
    let words = &column.art.words;
    let phrase = |key: &str| words.text(&format!("ticket.{key}"));
    let order = match vendor.cards {
        Delivery::Pdf { first: CardFace::Front } => "front-first",
        Delivery::Pdf { first: CardFace::Back } => "back-first",
        Delivery::Images { .. } => "images",
        Delivery::Sheets { .. } => "sheets",
    };
    let warning = format!("{} {}", phrase("warning"), phrase(&format!("order.{order}")));
    let mut backs = column.steps(vec![Step { picture: column.sketch().pairs(), text: String::new() }]);
    backs.place(column.large_text(&warning, column.width - Mm(56.0)), Point::mm(56.0, 0.5));
    vec![
        column.banner(phrase("subtitle")),
        column.section(phrase("heading.backs"), "", backs),
        column.section(phrase("heading.files"), "", files(column, vendor, printouts)),
        column.section(phrase("heading.data"), "", data(column, settings, vendor)),
        column.section(phrase("heading.card"), "", card_boxes(column, settings.card)),
        column.text(phrase("closing"), column.width),
    ]
}

fn files(column: &Column, vendor: &Vendor, printouts: &[Printout]) -> Frame {
    let words = &column.art.words;
    let phrase = |key: &str| words.text(&format!("ticket.{key}")).to_owned();
    let header = ["file", "trim", "count", "sides", "colour", "stock", "finishing"];
    let mut rows = vec![header.map(|key| phrase(&format!("column.{key}"))).to_vec()];
    for printout in printouts.iter().filter(|printout| printout.piece != Piece::Guide) {
        let piece = printout.piece.name();
        let count = match printout.piece {
            Piece::Cards => "common.cards",
            Piece::Booklet => "ticket.pages",
            _ => "common.sheets",
        };
        let finishing = match printout.piece {
            Piece::Cards if vendor.corner > Mm::ZERO => {
                words.fill("ticket.rounded", &[("radius", &words.millimetres(vendor.corner))])
            }
            _ => phrase(&format!("finishing.{piece}")),
        };
        rows.push(vec![
            [Some(&printout.file), printout.backs.as_ref()]
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
                .join(", "),
            words.millimetres(printout.trim),
            words.count(count, printout.count),
            phrase(if printout.two_sided { "sides.two" } else { "sides.one" }),
            phrase(match (&vendor.press, printout.two_sided) {
                (None, _) => "colour.rgb",
                (Some(_), true) => "colour.both",
                (Some(_), false) => "colour.front",
            }),
            phrase(&format!("stock.{piece}")),
            finishing,
        ]);
    }
    column.table(&[2.6, 3.0, 2.2, 1.6, 2.1, 4.0, 4.4], &rows, Mm(1.8))
}

fn data(column: &Column, settings: &Settings, vendor: &Vendor) -> Frame {
    let words = &column.art.words;
    let phrase = |key: &str| words.text(&format!("ticket.data.{key}")).to_owned();
    let fill =
        |key: &str, value: &dyn std::fmt::Display| words.fill(&format!("ticket.data.{key}"), &[("n", value)]);
    let mut facts = Vec::from_iter((vendor.name != "generic").then(|| ("vendor", vendor.name.clone())));
    match &vendor.press {
        Some(press) => facts.extend([
            ("format", phrase("pdf-x")),
            ("condition", press.condition.clone()),
            ("ink", fill("ink-limit", &press.ink_limit)),
            ("black", phrase("black-alone")),
        ]),
        None => facts.push(("format", phrase("rgb"))),
    }
    if let Delivery::Images { dpi } = vendor.cards {
        facts.push(("resolution", fill("dpi", &dpi)));
    }
    facts.extend([
        ("bleed", words.millimetres(settings.card.bleed)),
        ("marks", phrase(if settings.crop_marks { "with-marks" } else { "without-marks" })),
        ("scale", phrase("full-size")),
    ]);
    let rows = facts.into_iter().map(|(key, value)| vec![phrase(key), value]);
    column.table(&[5.6, 14.3], &[vec![]].into_iter().chain(rows).collect::<Vec<_>>(), Mm(1.2))
}

/// Both faces of a card with its bleed, cut and safe area marked, and the size of each.
fn card_boxes(column: &Column, size: CardSize) -> Frame {
    const ROOM: Size = Size::mm(44.0, 40.0);
    let (art, theme) = (column.art, &column.art.theme);
    let trim = size.trim.rect();
    let boxes = [
        ("bleed", trim.grown(size.bleed), Stroke::new(theme.muted, Mm(0.25))),
        ("cut", trim, Stroke::new(theme.ink, Mm(0.4))),
        (
            "safe",
            trim.grown(-size.safe),
            Stroke::new(theme.suit(Suit::Red), Mm(0.3)).dashed(Mm(1.0), Mm(0.8)),
        ),
    ];
    let scale = boxes[0].1.size().scale_to_fit(ROOM);
    let card = art.kit.card(DeckId::new(1), GroupId::new(1), Value::new(1));
    let faces = [
        (art.miniatures().front(card), Color::WHITE),
        (art.miniatures().back(card.deck, card.group), theme.back),
    ];

    let mut frame = Frame::new(Size::new(column.width, ROOM.height));
    let width = boxes[0].1.width * scale + Mm(5.0);
    for (index, (face, ground)) in faces.into_iter().enumerate() {
        let centre = Point::new(width * (index as f64 + 0.5) - Mm(2.2), ROOM.height / 2.0);
        let placed = |rect: Rect| Rect::around(centre, rect.size().scaled(scale));
        frame.fill(placed(boxes[0].1).path(), ground);
        let side = placed(boxes[2].1).size().shorter().max(Mm(8.0));
        without_edge(&mut frame, face, Rect::around(centre, Size::square(side)));
        for (name, rect, stroke) in boxes {
            let corner = if name == "cut" { size.corner * scale } else { Mm::ZERO };
            frame.stroke(rounded(placed(rect), corner), stroke);
        }
    }
    for (index, (name, rect, stroke)) in boxes.into_iter().enumerate() {
        let at = Point::new(width * 2.0 + Mm(4.0), ROOM.height / 2.0 + Mm(8.0) * (index as f64 - 1.0));
        frame.stroke(line(at, at.moved(Mm(9.0), Mm::ZERO)), stroke);
        let text =
            art.words.fill(&format!("ticket.card.{name}"), &[("size", &art.words.millimetres(rect.size()))]);
        frame.place(column.text(&text, column.width - at.x - Mm(12.0)), at.moved(Mm(12.0), Mm(-2.0)));
    }
    frame
}
