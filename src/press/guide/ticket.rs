//! The job ticket: all that a print shop needs to know about the files.

use std::sync::Arc;

use super::sections::Column;
use super::thumbnail::Thumbnails;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::press::impose::Printout;
use crate::press::job::{CardFace, Instruction, Piece};
use crate::press::plan::{Backs, Delivery, Plan, Shop, Vendor};

pub fn sections(
    column: &Column,
    plan: &Plan,
    shop: &Shop,
    printouts: &[Printout],
    faces: &[Arc<Frame>],
) -> Vec<Frame> {
    let phrase = |key| column.design.words.text(key);
    let order = match shop.vendor.cards {
        Delivery::Pdf { .. } if !plan.backs.are_printed() => "ticket.order.front-pages",
        _ if !plan.backs.are_printed() => "ticket.order.front-images",
        Delivery::Pdf { first: CardFace::Front } => "ticket.order.front-first",
        Delivery::Pdf { first: CardFace::Back } => "ticket.order.back-first",
        Delivery::Images { .. } => "ticket.order.images",
        Delivery::Sheets { .. } => "ticket.order.sheets",
    };
    let about_backs = column.samples.about_backs.as_deref().unwrap_or(phrase(match plan.backs {
        Backs::None => "ticket.backs.none",
        Backs::Blank => "ticket.backs.blank",
        Backs::Common => "ticket.backs.common",
        Backs::Differing => "ticket.backs.differing",
    }));
    let warning = format!("{about_backs} {}", phrase(order));
    let picture = column.sketch().pairs(&column.job.deck, column.samples);
    let mut backs = column.row(vec![Instruction { picture, text: String::new() }]);
    backs.place(column.large_text(&warning, column.width - Mm(56.0)), Point::mm(56.0, 0.5));
    vec![
        column.banner(phrase("ticket.subtitle")),
        column.section(phrase("ticket.heading.backs"), "", backs),
        column.section(phrase("ticket.heading.files"), "", files(column, plan, &shop.vendor, printouts)),
        column.section(phrase("ticket.heading.data"), "", data(column, shop)),
        column.section(phrase("ticket.heading.card"), "", card_boxes(column, plan, faces)),
        column.text(phrase("ticket.closing"), column.width),
    ]
}

fn files(column: &Column, plan: &Plan, vendor: &Vendor, printouts: &[Printout]) -> Frame {
    let words = &column.design.words;
    let phrase = |key| words.text(key).to_owned();
    let header = [
        "ticket.column.file",
        "ticket.column.trim",
        "ticket.column.count",
        "ticket.column.sides",
        "ticket.column.colour",
        "ticket.column.stock",
        "ticket.column.finishing",
    ];
    let mut rows = vec![header.map(phrase).to_vec()];
    for printout in printouts {
        let [count, stock, finishing] = match printout.piece {
            Piece::Guide => continue,
            Piece::Cards => ["common.cards", "ticket.stock.cards", "ticket.finishing.cards"],
            Piece::Field => ["common.sheets", "ticket.stock.field", "ticket.finishing.field"],
            Piece::Grids | Piece::Leaflet => {
                ["common.sheets", "ticket.stock.grids", "ticket.finishing.grids"]
            }
            Piece::Booklet => ["ticket.pages", "ticket.stock.booklet", "ticket.finishing.booklet"],
            Piece::Box => ["common.sheets", "ticket.stock.box", "ticket.finishing.box"],
        };
        rows.push(vec![
            printout.file.clone(),
            words.length(printout.trim),
            words.count(count, printout.count),
            phrase(if printout.two_sided { "ticket.sides.two" } else { "ticket.sides.one" }),
            phrase(match (&vendor.press, printout.two_sided) {
                _ if plan.is_mono => "ticket.colour.black",
                (None, _) => "ticket.colour.rgb",
                (Some(_), true) => "ticket.colour.both",
                (Some(_), false) => "ticket.colour.front",
            }),
            phrase(stock),
            match printout.piece == Piece::Cards && vendor.corner > Mm::ZERO {
                true => words.fill("ticket.rounded", &[("radius", &words.length(vendor.corner))]),
                false => phrase(finishing),
            },
        ]);
    }
    column.table(&[2.6, 3.0, 2.2, 1.6, 2.1, 4.0, 4.4], &rows, Mm(1.8))
}

fn data(column: &Column, Shop { vendor, crop_marks }: &Shop) -> Frame {
    let words = &column.design.words;
    let phrase = |key| words.text(key).to_owned();
    let mut facts =
        Vec::from_iter((vendor.name != "generic").then(|| ("ticket.data.vendor", vendor.name.clone())));
    match &vendor.press {
        Some(press) => facts.extend([
            ("ticket.data.format", phrase("ticket.data.pdf-x")),
            ("ticket.data.condition", press.condition.clone()),
            ("ticket.data.ink", words.fill("ticket.data.ink-limit", &[("n", &press.ink_limit)])),
            ("ticket.data.black", phrase("ticket.data.black-alone")),
        ]),
        None => facts.push(("ticket.data.format", phrase("ticket.data.rgb"))),
    }
    if let Delivery::Images { dpi } = vendor.cards {
        facts.push(("ticket.data.resolution", words.fill("ticket.data.dpi", &[("n", &dpi)])));
    }
    facts.extend([
        ("ticket.data.bleed", words.length(vendor.bleed)),
        (
            "ticket.data.marks",
            phrase(if *crop_marks { "ticket.data.with-marks" } else { "ticket.data.without-marks" }),
        ),
        ("ticket.data.scale", phrase("ticket.data.full-size")),
    ]);
    let rows = facts.into_iter().map(|(key, value)| vec![phrase(key), value]);
    column.table(&[5.6, 14.3], &[vec![]].into_iter().chain(rows).collect::<Vec<_>>(), Mm(1.2))
}

/// The faces of a card with its bleed, cut and safe area marked, and the size of each.
fn card_boxes(column: &Column, plan: &Plan, drawn: &[Arc<Frame>]) -> Frame {
    const ROOM: Size = Size::mm(44.0, 40.0);
    let (design, theme) = (column.design, &column.design.theme);
    let (size, trim) = (plan.card, plan.card.trim.rect());
    let boxes = [
        ("ticket.card.bleed", trim.grown(size.bleed), Stroke::new(theme.muted, Mm(0.25))),
        ("ticket.card.cut", trim, Stroke::new(theme.ink, Mm(0.4))),
        (
            "ticket.card.safe",
            trim.grown(-size.safe),
            Stroke::new(theme.alert, Mm(0.3)).dashed(Mm(1.0), Mm(0.8)),
        ),
    ];
    let scale = boxes[0].1.size().scale_to_fit(ROOM);
    let deck = &column.job.deck;
    let faces = [(deck.cards[0].front, Color::WHITE), (deck.cards[0].back, theme.back)];
    let faces = &faces[..if deck.has_backs { 2 } else { 1 }];

    let mut frame = Frame::new(Size::new(column.width, ROOM.height));
    let width = boxes[0].1.width * scale + Mm(5.0);
    for (index, &(face, ground)) in faces.iter().enumerate() {
        let centre = Point::new(width * (index as f64 + 0.5) - Mm(2.2), ROOM.height / 2.0);
        let placed = |rect: Rect| Rect::around(centre, rect.size().scaled(scale));
        if column.job.has_own_art {
            // Only the face itself tells how a user's art meets these lines.
            let shrink = placed(trim).top_left().translation() * Transform::scale(scale);
            frame.group(
                Thumbnails::default().of(&drawn[face.0], scale),
                shrink,
                Some(placed(boxes[0].1).path()),
            );
        } else {
            frame.fill(placed(boxes[0].1).path(), ground);
            let side = placed(boxes[2].1).size().shorter().max(Mm(8.0));
            deck.art.draw_uncut(&mut frame, face, Rect::around(centre, Size::square(side)));
        }
        for ((_, rect, stroke), corner) in boxes.into_iter().zip([Mm::ZERO, size.corner * scale, Mm::ZERO]) {
            if column.job.has_own_art {
                frame
                    .stroke(rounded(placed(rect), corner), Stroke::new(Color::WHITE, stroke.width + Mm(0.3)));
            }
            frame.stroke(rounded(placed(rect), corner), stroke);
        }
    }
    for (index, (name, rect, stroke)) in boxes.into_iter().enumerate() {
        let at = Point::new(
            width * faces.len() as f64 + Mm(4.0),
            ROOM.height / 2.0 + Mm(8.0) * (index as f64 - 1.0),
        );
        frame.stroke(line(at, at.moved(Mm(9.0), Mm::ZERO)), stroke);
        let text = design.words.fill(name, &[("size", &design.words.length(rect.size()))]);
        frame.place(column.text(&text, column.width - at.x - Mm(12.0)), at.moved(Mm(12.0), Mm(-2.0)));
    }
    frame
}
