//! Sets the instructions on the calibration sheet, each with room to write down its reading.

use std::ops::RangeInclusive;

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Rect, Size, outline};
use crate::press::plan::printer::{Edge, vernier};
use crate::text::{Align, Face, Key, Paragraph, TextStyle};

const INDENT: Mm = Mm(9.0);
const BLANK_HEIGHT: Mm = Mm(8.0);

/// The words of one step, and what is drawn under them.
struct Step {
    heading: Key,
    text: Key,
    extras: Vec<Frame>,
}

pub struct Steps<'a> {
    pub design: &'a Design,
    pub width: Mm,
}

impl Steps<'_> {
    /// Sets every step. `command` is the one that saves the readings.
    pub fn all(&self, by_hand: bool, command: &str) -> Vec<Frame> {
        let edges = Edge::ALL.map(Edge::wording);
        let print = if by_hand {
            Step {
                heading: "calibration.reload.heading",
                text: "calibration.reload.text",
                extras: vec![self.blanks(&["calibration.came-out", "calibration.went-in"])],
            }
        } else {
            Step { heading: "calibration.print.heading", text: "calibration.print.text", extras: Vec::new() }
        };
        let steps = [
            print,
            Step { heading: "calibration.flip.heading", text: "calibration.flip.text", extras: Vec::new() },
            Step {
                heading: "calibration.scales.heading",
                text: "calibration.scales.text",
                extras: vec![self.examples(), self.blanks(&edges)],
            },
            Step {
                heading: "calibration.rulers.heading",
                text: "calibration.rulers.text",
                extras: vec![self.blanks(&["calibration.across", "calibration.down"])],
            },
            Step {
                heading: "calibration.margins.heading",
                text: "calibration.margins.text",
                extras: vec![self.blanks(&edges)],
            },
            Step {
                heading: "calibration.save.heading",
                text: "calibration.save.text",
                extras: vec![self.command(command)],
            },
        ];
        steps.into_iter().enumerate().map(|(index, step)| self.step(index + 1, step)).collect()
    }

    fn words(&self, key: Key) -> &str {
        self.design.words.text(key)
    }

    fn style(&self, face: Face, points: f64) -> TextStyle {
        TextStyle::new(face, Mm::pt(points), self.design.theme.ink)
    }

    fn text_width(&self) -> Mm {
        self.width - INDENT
    }

    fn step(&self, number: usize, Step { heading, text, extras }: Step) -> Frame {
        let theme = &self.design.theme;
        let fonts = &self.design.fonts;
        let mut frame = Frame::default();
        let badge = Point::mm(3.0, 3.0);
        frame.fill(outline::circle(badge, Mm(3.0)), theme.ground);
        let numeral = TextStyle { color: theme.on_ground, ..self.style(Face::SansBold, 9.5) };
        fonts.line(&number.to_string(), numeral).draw_centred_on(&mut frame, badge, Align::Centre);
        let heading =
            fonts.line_within(self.words(heading), self.style(Face::SansBold, 11.0), self.text_width());
        heading.draw_centred_on(&mut frame, Point::new(INDENT, badge.y), Align::Left);

        let plain = self.style(Face::Serif, 8.8);
        let strong = self.style(Face::SerifBold, 8.8);
        let text = Paragraph::from_phrase(self.words(text), plain, strong).set(fonts, self.text_width());
        let mut bottom = Mm(4.2);
        for part in std::iter::once(text).chain(extras) {
            let top = bottom + Mm(1.6);
            bottom = top + part.size.height;
            frame.place(part, Point::new(INDENT, top));
        }
        frame.size = Size::new(self.width, bottom);
        frame
    }

    /// Draws a row of named boxes for the user to write in.
    fn blanks(&self, keys: &[Key]) -> Frame {
        const GAP: Mm = Mm(2.0);
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(self.text_width(), BLANK_HEIGHT));
        let pitch = (self.text_width() + GAP) / keys.len() as f64;
        for (index, key) in keys.iter().enumerate() {
            let blank = Rect::new(pitch * index as f64, Mm::ZERO, pitch - GAP, BLANK_HEIGHT);
            frame.fill(outline::rounded(blank, Mm(1.2)), theme.sand);
            let style = TextStyle { color: theme.muted, ..self.style(Face::Sans, 6.0) }.tracked(0.08);
            let name = self.words(key).to_uppercase();
            let name = self.design.fonts.line_within(&name, style, blank.width - Mm(3.0));
            name.draw(&mut frame, blank.top_left().moved(Mm(1.5), Mm(2.9)), Align::Left);
        }
        frame
    }

    /// Draws two readings as they look against the light: a plain one, and one whose bar lies between two
    /// boxes.
    fn examples(&self) -> Frame {
        let mut frame = Frame::new(Size::mm(116.0, 19.5));
        let either =
            self.design.words.fill("calibration.scales.either", &[("first", &"D4"), ("second", &"E4")]);
        frame.place(self.example("calibration.scales.example", "E2", 'E'..='E', 2), Point::ORIGIN);
        frame.place(self.example("calibration.scales.between", &either, 'D'..='E', 4), Point::mm(61.0, 0.0));
        let scale = (self.text_width() / frame.size.width).min(1.0);
        frame.scaled(scale)
    }

    /// Draws an enlarged part of a scale that reads as one of `letters` and `number`, under its caption.
    fn example(&self, caption: Key, reading: &str, letters: RangeInclusive<char>, number: u8) -> Frame {
        const WIDTH: Mm = Mm(55.0);
        const BOX: f64 = 4.8;
        let Design { theme, fonts, .. } = self.design;
        let mut frame = Frame::default();
        let reading = fonts.line_within(reading, self.style(Face::SansBold, 10.0), WIDTH * 0.4);
        let style = TextStyle { color: theme.muted, ..self.style(Face::Sans, 8.0) };
        let caption = fonts.line_within(&format!("{} ", self.words(caption)), style, WIDTH - reading.width);
        caption.then(reading).draw(&mut frame, Point::mm(0.0, 3.4), Align::Left);

        // What shows through from the back is long and grey.
        let back_line = |x: f64| outline::line(Point::mm(x, 5.5), Point::mm(x, 14.0));
        let front_line = |x: f64| outline::line(Point::mm(x, 7.0), Point::mm(x, 12.5));
        let mut boxes = Vec::new();
        for (index, letter) in ('C'..='F').enumerate() {
            let letter_box = Rect::mm(0.2 + BOX * index as f64, 7.0, BOX, 5.5);
            let fill = if index % 2 == 1 { theme.sand } else { Color::WHITE };
            frame.fill(letter_box.path(), fill);
            self.example_label(&mut frame, letter, letter_box.centre().x, letters.contains(&letter));
            boxes.push(letter_box);
        }
        let shift = vernier::STEP * f64::from(vernier::MIDDLE_LINE - number);
        let middle_of_d = boxes[1].centre().x;
        frame.stroke(
            back_line(middle_of_d.0 + BOX * (shift / vernier::BOX)),
            Stroke::new(theme.rule, Mm(1.8)),
        );
        frame.stroke(outline::joined(boxes.into_iter().map(Rect::path)), Stroke::new(theme.muted, Mm(0.25)));

        for line in 1..=5 {
            let x = 19.0 + 6.0 * f64::from(line);
            let apart = 0.55 * (f64::from(line) - f64::from(number));
            frame.stroke(back_line(x + apart), Stroke::new(theme.rule, Mm(0.5)));
            frame.stroke(front_line(x), Stroke::new(theme.ink, Mm(0.5)));
            self.example_label(&mut frame, line, Mm(x), line == number);
        }
        frame
    }

    /// Draws a letter or a number under the example. One that is part of the reading stands on a dark disc.
    fn example_label(&self, frame: &mut Frame, text: impl ToString, x: Mm, is_reading: bool) {
        let Design { theme, fonts, .. } = self.design;
        let at = Point::new(x, Mm(16.6));
        let mut style = self.style(Face::Sans, 7.5);
        if is_reading {
            frame.fill(outline::circle(at, Mm(2.1)), theme.ground);
            style = TextStyle { color: theme.on_ground, face: Face::SansBold, ..style };
        }
        fonts.line(&text.to_string(), style).draw_centred_on(frame, at, Align::Centre);
    }

    /// Sets a command on a panel. Its lines break only before a flag, so that no flag is parted from its
    /// value.
    fn command(&self, command: &str) -> Frame {
        const LEADING: Mm = Mm(4.4);
        let fonts = &self.design.fonts;
        let style = self.style(Face::Serif, 9.0).tracked(0.06);
        let room = self.text_width() - Mm(6.0);
        let mut parts = command.split(" --");
        let mut lines = vec![parts.next().unwrap_or_default().to_owned()];
        for flag in parts {
            match lines.last_mut() {
                Some(line) if fonts.line(&format!("{line} --{flag}"), style).width.fits(room) => {
                    *line += &format!(" --{flag}")
                }
                _ => lines.push(format!("--{flag}")),
            }
        }
        let height = BLANK_HEIGHT + LEADING * (lines.len() - 1) as f64;
        let mut frame = Frame::new(Size::new(self.text_width(), height));
        frame.fill(outline::rounded(frame.rect(), Mm(1.2)), self.design.theme.mist);
        for (index, line) in lines.iter().enumerate() {
            let at = Point::new(Mm(3.0), BLANK_HEIGHT / 2.0 + LEADING * index as f64);
            fonts.line_within(line, style, room).draw_centred_on(&mut frame, at, Align::Left);
        }
        frame
    }
}
