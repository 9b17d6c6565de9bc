//! A cell's marks: its suit inside a dial with a segment for each point of its value, and both
//! again in two corners, where a card leaves them in sight.

use std::sync::Arc;

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, circle, joined, rounded};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::press::job::FieldSize;
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::silhouette;
use crate::threefold::kit::{Cell, Suit, Value};

pub struct CellPainter<'a> {
    art: &'a Artwork,
    cell: Mm,
    /// The width of the strip that the corner marks lie in.
    strip: Mm,
    gems: [Arc<Frame>; 3],
    pips: [Arc<Frame>; 3],
    /// For each value.
    numerals: Vec<Arc<Frame>>,
}

impl<'a> CellPainter<'a> {
    pub fn new(art: &'a Artwork, size: FieldSize) -> Self {
        let (cell, theme) = (size.cell, &art.theme);
        let strip = ((cell - size.card) / 2.0).max(cell * 0.07).max(Mm(4.0)).min(cell * 0.14);
        let style = |suit| art.kit.style.suit(suit);
        let line = (cell * 0.005).max(Mm(0.1));
        let numeral = |value: Value| {
            Numeral::plain(value.number(), strip * 0.58, theme.ink).draw(&art.fonts, strip * 0.85).shared()
        };
        Self {
            art,
            cell,
            strip,
            gems: Suit::ALL.map(|suit| silhouette::faceted(style(suit), theme, cell * 0.135, line).shared()),
            pips: Suit::ALL.map(|suit| {
                silhouette::plain(style(suit), theme, strip * 0.34, (line * 0.8).max(Mm(0.1))).shared()
            }),
            numerals: art.kit.values().map(numeral).collect(),
        }
    }

    pub fn draw(&self, cell: Cell) -> Frame {
        let (theme, mut frame) = (&self.art.theme, Frame::default());
        let tone = theme.cell(cell.contrast, cell.dark);
        let pictured = self.art.kit.style.field_art.is_some();
        let radius = self.cell * 0.235;
        if pictured {
            // The picture takes the place of the chequering, so a rim tells dark cells from light.
            let rim = Stroke::new(if cell.dark { theme.ink } else { Color::WHITE }, radius * 0.16);
            frame.shape(circle(Point::ORIGIN, radius * 1.24), Some(tone), Some(rim));
        }
        if !theme.ink_saver {
            frame.fill(circle(Point::ORIGIN, radius * 0.83), tone.mixed(Color::WHITE, 0.62));
        }
        let dial = match (theme.ink_saver, cell.contrast) {
            (true, _) => Stroke::new(theme.rule, self.cell * 0.008),
            (false, true) => Stroke::new(tone.mixed(theme.ground, 0.5), self.cell * 0.024),
            (false, false) => Stroke::new(theme.brass, self.cell * 0.024),
        };
        let step = 360.0 / f64::from(cell.value.number());
        let gap = (step * 0.6).min(18.0);
        let segment = |index| arc(Point::ORIGIN, radius, step * f64::from(index) + gap / 2.0, step - gap);
        frame.stroke(
            joined((0..cell.value.number()).map(segment)),
            Stroke { width: dial.width.max(Mm(0.18)), ..dial.rounded() },
        );
        frame.place(self.gems[cell.suit as usize].clone(), Point::ORIGIN);

        let mark = self.corner_mark(cell, pictured.then_some(tone)).shared();
        for turn in [Turn::None, Turn::Half] {
            frame.group(mark.clone(), turn.transform(), None);
        }
        frame
    }

    /// In the bottom left corner.
    fn corner_mark(&self, cell: Cell, plate: Option<Color>) -> Frame {
        let (strip, mut frame) = (self.strip, Frame::default());
        let corner = Point::new(-self.cell / 2.0, self.cell / 2.0);
        if let Some(tone) = plate {
            let room = Rect::new(corner.x, corner.y - strip * 1.05, strip * 2.0, strip * 1.05);
            frame.fill(rounded(room, strip * 0.15), tone);
        }
        let numeral = &self.numerals[cell.value.index()];
        let at = corner.moved(strip * 0.6, strip * -0.57);
        frame.place(numeral.clone(), at);
        frame.place(
            self.pips[cell.suit as usize].clone(),
            at.moved(numeral.size.width.max(strip * 0.5) / 2.0 + strip * 0.48, Mm::ZERO),
        );
        frame
    }
}
