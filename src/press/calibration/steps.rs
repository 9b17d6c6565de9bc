//! The instructions on the calibration sheet, each with room to write down what it shows.

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Rect, Size, Transform, outline};
use crate::press::plan::printer::Edge;
use crate::text::{Align, Face, Key, Paragraph, TextStyle};

const INDENT: Mm = Mm(9.0);
const BLANK_HEIGHT: Mm = Mm(8.0);

pub struct Steps<'a> {
    pub design: &'a Design,
    pub width: Mm,
}

impl Steps<'_> {
    /// `command` is what saves the readings.
    pub fn all(&self, by_hand: bool, command: &str) -> Vec<Frame> {
        let edges = Edge::ALL.map(Edge::wording);
        let first = if by_hand {
            (
                ["calibration.reload.heading", "calibration.reload.text"],
                vec![self.blanks(&["calibration.came-out", "calibration.went-in"])],
            )
        } else {
            (["calibration.print.heading", "calibration.print.text"], Vec::new())
        };
        let steps = [
            first,
            (["calibration.flip.heading", "calibration.flip.text"], Vec::new()),
            (
                ["calibration.scales.heading", "calibration.scales.text"],
                vec![self.example(), self.blanks(&edges)],
            ),
            (
                ["calibration.rulers.heading", "calibration.rulers.text"],
                vec![self.blanks(&["calibration.across", "calibration.down"])],
            ),
            (["calibration.margins.heading", "calibration.margins.text"], vec![self.blanks(&edges)]),
            (["calibration.save.heading", "calibration.save.text"], vec![self.command(command)]),
        ];
        steps.into_iter().zip(1..).map(|((keys, extras), number)| self.step(number, keys, extras)).collect()
    }

    fn words(&self, key: Key) -> &str {
        self.design.words.text(key)
    }

    fn style(&self, face: Face, points: f64) -> TextStyle {
        TextStyle::new(face, Mm::pt(points), self.design.theme.ink)
    }

    fn column(&self) -> Mm {
        self.width - INDENT
    }

    fn step(&self, number: usize, [heading, text]: [Key; 2], extras: Vec<Frame>) -> Frame {
        let theme = &self.design.theme;
        let fonts = &self.design.fonts;
        let mut frame = Frame::default();
        let badge = Point::mm(3.0, 3.0);
        frame.fill(outline::circle(badge, Mm(3.0)), theme.ground);
        let numeral = TextStyle { color: theme.on_ground, ..self.style(Face::SansBold, 9.5) };
        fonts.line(&number.to_string(), numeral).draw_level(&mut frame, badge, Align::Centre);
        let heading = self.words(heading);
        let heading = fonts.line_within(heading, self.style(Face::SansBold, 11.0), self.column());
        heading.draw_level(&mut frame, Point::new(INDENT, badge.y), Align::Left);

        let plain = self.style(Face::Serif, 8.8);
        let strong = self.style(Face::SerifBold, 8.8);
        let text = Paragraph::marked(self.words(text), plain, strong).set(fonts, self.column());
        let mut bottom = Mm(4.2);
        for part in std::iter::once(text).chain(extras) {
            let top = bottom + Mm(1.6);
            bottom = top + part.size.height;
            frame.place(part, Point::new(INDENT, top));
        }
        frame.size = Size::new(self.width, bottom);
        frame
    }

    fn blanks(&self, keys: &[Key]) -> Frame {
        const GAP: Mm = Mm(2.0);
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(self.column(), BLANK_HEIGHT));
        let pitch = (self.column() + GAP) / keys.len() as f64;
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

    /// Part of a scale as it looks against the light, enlarged.
    fn example(&self) -> Frame {
        let theme = &self.design.theme;
        let fonts = &self.design.fonts;
        let mut frame = Frame::new(Size::mm(112.0, 14.0));
        let upright = |x: f64, top: f64, bottom: f64| outline::line(Point::mm(x, top), Point::mm(x, bottom));
        let label = |frame: &mut Frame, text: String, x: f64, chosen: bool| {
            let at = Point::mm(x, 11.6);
            let mut style = self.style(Face::Sans, 7.5);
            if chosen {
                frame.fill(outline::circle(at, Mm(2.1)), theme.ground);
                style = TextStyle { color: theme.on_ground, face: Face::SansBold, ..style };
            }
            fonts.line(&text, style).draw_level(frame, at, Align::Centre);
        };
        for (index, letter) in ('B'..='F').enumerate() {
            let cell = Rect::mm(0.2 + 4.5 * index as f64, 2.0, 4.5, 5.5);
            let fill = if index % 2 == 0 { theme.sand } else { Color::WHITE };
            frame.shape(cell.path(), Some(fill), Some(Stroke::new(theme.muted, Mm(0.25))));
            label(&mut frame, letter.into(), cell.centre().x.0, letter == 'E');
        }
        frame.stroke(upright(14.6, 0.5, 9.0), Stroke::new(theme.rule, Mm(2.0)));
        for number in 1..=6 {
            let x = 24.0 + 6.8 * f64::from(number);
            frame.stroke(
                upright(x + 0.55 * f64::from(number - 2), 0.5, 9.0),
                Stroke::new(theme.rule, Mm(0.5)),
            );
            frame.stroke(upright(x, 2.0, 7.5), Stroke::new(theme.ink, Mm(0.5)));
            label(&mut frame, number.to_string(), x, number == 2);
        }
        let caption = TextStyle { color: theme.muted, ..self.style(Face::Sans, 8.0) };
        fonts.line_within(self.words("calibration.scales.example"), caption, Mm(37.0)).draw(
            &mut frame,
            Point::mm(75.0, 4.0),
            Align::Left,
        );
        fonts.line("E2", self.style(Face::SansBold, 15.0)).draw(
            &mut frame,
            Point::mm(75.0, 10.0),
            Align::Left,
        );

        let scale = (self.column() / frame.size.width).min(1.0);
        let mut fitted = Frame::new(frame.size.scaled(scale));
        fitted.group(frame, Transform::scale(scale), None);
        fitted
    }

    /// Broken only before a flag, so that it can be typed as it stands.
    fn command(&self, command: &str) -> Frame {
        const LEADING: Mm = Mm(4.4);
        let fonts = &self.design.fonts;
        let style = self.style(Face::Serif, 9.0).tracked(0.06);
        let room = self.column() - Mm(6.0);
        let mut lines: Vec<String> = Vec::new();
        let mut parts = command.split(" --");
        lines.extend(parts.next().map(str::to_owned));
        for flag in parts {
            match lines.last_mut() {
                Some(line) if fonts.line(&format!("{line} --{flag}"), style).width.fits(room) => {
                    *line += &format!(" --{flag}")
                }
                _ => lines.push(format!("--{flag}")),
            }
        }
        let mut frame =
            Frame::new(Size::new(self.column(), BLANK_HEIGHT + LEADING * (lines.len() - 1) as f64));
        frame.fill(outline::rounded(frame.rect(), Mm(1.2)), self.design.theme.mist);
        for (index, line) in lines.iter().enumerate() {
            let at = Point::new(Mm(3.0), BLANK_HEIGHT / 2.0 + LEADING * index as f64);
            fonts.line_within(line, style, room).draw_level(&mut frame, at, Align::Left);
        }
        frame
    }
}
