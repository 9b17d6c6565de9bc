//! The job ticket: all that a print shop needs to know about the files.

use super::sections::Column;
use super::ticket_pictures::{board_folds, card_boxes};
use crate::frame::Frame;
use crate::geometry::{Mm, Point};
use crate::press::impose::{Alternative, Faces, Printout};
use crate::press::job::{CardFace, Instruction, Piece};
use crate::press::plan::{Backs, Delivery, Plan, PressSheets, Shop, Unmade, typed_card};

pub fn sections(
    column: &Column,
    plan: &Plan,
    shop: &Shop,
    printouts: &[Printout],
    faces: &Faces,
) -> Vec<Frame> {
    let words = &column.design.words;
    let phrase = |key| words.text(key);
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
    let subtitle = if plan.copies > 1 {
        words.count("ticket.copies", plan.copies)
    } else {
        phrase("ticket.subtitle").to_owned()
    };
    let unmade = shop.unmade.iter().map(|unmade| column.text(&not_made(column, shop, unmade), column.width));
    // A vendor's own boards fold as it makes them.
    let board = faces.field.as_ref().filter(|_| shop.vendor.sizes_of(Piece::Field).is_none());
    let sections = [
        ("ticket.heading.backs", Some(backs)),
        ("ticket.heading.files", Some(files(column, plan, shop, printouts))),
        ("ticket.heading.unmade", (!shop.unmade.is_empty()).then(|| column.joined(unmade, Mm(0.8)))),
        ("ticket.heading.data", Some(data(column, plan, shop, printouts))),
        ("ticket.heading.card", Some(card_boxes(column, plan, &faces.cards))),
        ("ticket.heading.board", board.and_then(|field| board_folds(column, field))),
    ];
    let sections =
        sections.into_iter().filter_map(|(heading, body)| Some(column.section(phrase(heading), "", body?)));
    [column.banner(&subtitle)]
        .into_iter()
        .chain(sections)
        .chain([column.text(phrase("ticket.closing"), column.width)])
        .collect()
}

fn not_made(column: &Column, shop: &Shop, &Unmade { piece, with_card }: &Unmade) -> String {
    let words = &column.design.words;
    let name = column.job.name_of(piece);
    let sizes: Vec<_> =
        shop.vendor.sizes_of(piece).into_iter().flatten().map(|size| words.length(*size)).collect();
    let card = with_card.map(typed_card).unwrap_or_default();
    let key = match with_card {
        Some(_) => "ticket.unmade.with-card",
        None if sizes.is_empty() => "ticket.unmade.none",
        None => "ticket.unmade.size",
    };
    words.fill(key, &[("piece", &name), ("sizes", &sizes.join("; ")), ("card", &card)])
}

fn files(column: &Column, plan: &Plan, shop: &Shop, printouts: &[Printout]) -> Frame {
    let words = &column.design.words;
    let vendor = &shop.vendor;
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
            Piece::Box => ["common.sheets", "ticket.stock.box", "ticket.finishing.die"],
        };
        let file = match &printout.alternative {
            Some(Alternative::Pictures(pictures)) => pictures,
            _ => &printout.file,
        };
        let mut row = vec![
            file.clone(),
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
                _ if !shop.can_make(printout.piece) => phrase("ticket.finishing.elsewhere"),
                true => words.fill("ticket.rounded", &[("radius", &words.length(vendor.corner))]),
                false => phrase(finishing),
            },
        ];
        rows.push(row.clone());
        if let (Some(Alternative::PressSheets(file, count)), Some(sheets)) =
            (&printout.alternative, &shop.sheets)
        {
            row[..3].clone_from_slice(&[
                words.fill("ticket.or-file", &[("file", file)]),
                words.fill("ticket.on-sheets", &[("size", &words.length(sheets.size))]),
                words.count("common.sheets", *count),
            ]);
            row[6] = phrase(if printout.piece == Piece::Cards {
                "ticket.finishing.card-sheets"
            } else {
                "ticket.finishing.booklet-sheets"
            });
            rows.push(row);
        }
    }
    column.table(&[3.1, 3.0, 1.9, 1.1, 2.0, 4.1, 4.7], &rows, Mm(1.0))
}

fn data(
    column: &Column,
    plan: &Plan,
    Shop { vendor, crop_marks, sheets, .. }: &Shop,
    printouts: &[Printout],
) -> Frame {
    let words = &column.design.words;
    let phrase = |key| words.text(key).to_owned();
    let mut facts =
        Vec::from_iter((vendor.name != "generic").then(|| ("ticket.data.vendor", vendor.name.clone())));
    let quantity = match sheets {
        _ if plan.copies == 1 => "ticket.data.one-set",
        Some(_) => "ticket.data.sets-on-sheets",
        None => "ticket.data.sets",
    };
    facts.push((
        "ticket.data.quantity",
        words.fill(quantity, &[("sets", &words.count("guide.sets", plan.copies))]),
    ));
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
    // Press sheets have marks of their own.
    facts.retain(|(key, _)| *key != "ticket.data.marks" || *crop_marks || sheets.is_none());
    let has = |piece| printouts.iter().any(|printout| printout.piece == piece);
    let creep =
        || words.fill("ticket.data.creep", &[("thickness", &words.length(PressSheets::LEAF_THICKNESS))]);
    facts.extend(sheets.as_ref().map(|_| ("ticket.data.sheets", phrase("ticket.data.long-edge"))));
    facts.extend((sheets.is_some() && has(Piece::Booklet)).then(|| ("ticket.data.creep-name", creep())));
    facts.extend(has(Piece::Box).then(|| ("ticket.data.die", phrase("ticket.data.spot-colours"))));
    let rows = facts.into_iter().map(|(key, value)| vec![phrase(key), value]);
    column.table(&[5.6, 14.3], &[vec![]].into_iter().chain(rows).collect::<Vec<_>>(), Mm(0.6))
}
