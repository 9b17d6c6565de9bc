//! Writes the guide for Tabletop Simulator: what its save holds, and how to load it.

use super::parts::counted;
use super::sections::Column;
use super::thumbnail::Thumbnails;
use crate::frame::Frame;
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::press::impose::Imposed;
use crate::press::plan::Shop;
use crate::text::{Align, Face, TextStyle};

/// The folder for saves on each system.
const SAVES: [[&str; 2]; 3] = [
    ["Windows", "Documents\\My Games\\Tabletop Simulator\\Saves"],
    ["macOS", "~/Library/Tabletop Simulator/Saves"],
    ["Linux", "~/.local/share/Tabletop Simulator/Saves"],
];

pub fn sections(column: &Column, shop: &Shop, pieces: &[Imposed]) -> Vec<Frame> {
    let words = &column.design.words;
    vec![
        column.banner(words.text("ticket.table.subtitle")),
        column.section(words.text("ticket.table.contents"), "", contents(column, pieces)),
        column.section(words.text("ticket.table.load"), "", loading(column)),
        column.section(words.text("ticket.table.share"), "", sharing(column, shop)),
    ]
}

fn contents(column: &Column, pieces: &[Imposed]) -> Frame {
    let words = &column.design.words;
    let mut cards = counted(words, column.job.sets().map(|set| (&**set, set.count())));
    if cards.is_empty() {
        cards = words.count("common.cards", 0);
    }
    let about = column.large_text(&words.fill("ticket.table.about", &[("cards", &cards)]), column.width);
    column.joined([tabletop(column, pieces), about], Mm(3.0))
}

fn loading(column: &Column) -> Frame {
    let words = &column.design.words;
    let mut parts = Vec::new();
    let steps = ["ticket.table.copy", "ticket.table.start", "ticket.table.pick"];
    for (key, number) in steps.into_iter().zip(1..) {
        parts.push(step(column, number, words.text(key)));
    }
    let header = ["ticket.table.system", "ticket.table.folder"].map(|key| words.text(key));
    let rows: Vec<_> = [header].into_iter().chain(SAVES).map(|row| row.map(str::to_owned).to_vec()).collect();
    parts.push(column.table(&[1.0, 5.0], &rows, Mm(1.0)));
    column.joined(parts, Mm(3.0))
}

fn sharing(column: &Column, shop: &Shop) -> Frame {
    let key = if shop.base_url.is_some() { "ticket.table.hosted" } else { "ticket.table.local" };
    let mut parts = vec![column.large_text(column.design.words.text(key), column.width)];
    if let Some(url) = &shop.base_url {
        // A table's text is plain, so no star in the address is taken for markup.
        parts.push(column.table(&[1.0], &[Vec::new(), vec![url.clone()]], Mm::ZERO));
    }
    column.joined(parts, Mm(1.0))
}

fn step(column: &Column, number: usize, text: &str) -> Frame {
    const INDENT: Mm = Mm(8.5);
    let design = column.design;
    let text = column.large_text(text, column.width - INDENT);
    let mut frame = Frame::new(Size::new(column.width, text.size.height));
    let badge = Point::mm(3.0, 2.6);
    frame.fill(circle(badge, Mm(2.9)), design.theme.sand);
    let style = TextStyle::new(Face::SansBold, Mm::pt(11.0), design.theme.ink);
    design.fonts.line(&number.to_string(), style).draw_centred_on(&mut frame, badge, Align::Centre);
    frame.place(text, Point::new(INDENT, Mm::ZERO));
    frame
}

/// A picture of the first board, with the first decks beside it.
fn tabletop(column: &Column, pieces: &[Imposed]) -> Frame {
    let board = pieces.iter().find_map(|piece| piece.faces.board());
    let mut frame = Frame::new(Size::new(column.width, Mm(if board.is_some() { 92.0 } else { 34.0 })));
    let area = frame.rect();
    let mut piles = frame.rect().centre();
    column.design.sand_panel(&mut frame, area, Mm(2.0));
    if let Some(board) = board {
        let scale = board.size.scale_to_fit(Size::new(area.width - Mm(64.0), area.height - Mm(10.0)));
        let place = Rect::around(area.centre().moved(Mm(-24.0), Mm::ZERO), board.size.scaled(scale));
        let shrink = place.top_left().translation() * Transform::scale(scale);
        frame.group(Thumbnails::default().of(board, scale), shrink, Some(rounded(place, Mm(0.8))));
        piles.x = (place.right() + area.right()) / 2.0;
    }
    if let Some(cards) = column.job.cards().next() {
        frame.group(column.sketch().piles(&cards.sets[0], cards.has_backs), piles.translation(), None);
    }
    frame
}
