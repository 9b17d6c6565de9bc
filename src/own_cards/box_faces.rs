//! Draws the faces of the box for a user's own game, with its title and some of its cards.

use super::art::GameArt;
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::job::{BoxFace, CardArt};
use crate::text::{Face, TextStyle};

impl GameArt {
    /// `design` has the colours of the box.
    pub fn box_face(&self, design: &Design, role: BoxFace, size: Size) -> Frame {
        let mut frame = Frame::new(size);
        let room = size.rect().grown(-(size.shorter() * 0.14).min(Mm(4.5)));
        let band = |from: f64, to: f64| Rect {
            y: room.y + room.height * from,
            height: room.height * (to - from),
            ..room
        };
        let write = |frame: &mut Frame, text: &str, height: Mm, room: Rect| {
            design.write_within(
                frame,
                text,
                TextStyle::new(Face::SansBold, height, design.theme.text_on_ground()),
                room,
            );
        };
        let count = if self.count > 0 {
            design.words.count("common.cards", self.count)
        } else {
            design.title.clone()
        };
        match role {
            BoxFace::Front => {
                let hand = band(0.3, 0.98);
                frame.place(
                    design.pattern_around(size.rect(), hand.centre(), size.shorter() * 0.3),
                    Point::ORIGIN,
                );
                if let Some(set) = &self.shown {
                    set.fan(&mut frame, hand);
                }
                write(&mut frame, &design.title, size.shorter() * 0.15, band(0.02, 0.3));
            }
            BoxFace::Back => {
                if let Some(set) = &self.shown {
                    frame.place_within(set.miniature(set.samples().piles[0]), band(0.08, 0.76), Turn::None);
                }
                write(&mut frame, &count, size.shorter() * 0.075, band(0.8, 0.98));
            }
            BoxFace::Side | BoxFace::Top => {
                write(&mut frame, &design.title, (room.height * 0.7).min(Mm(7.0)), room)
            }
            BoxFace::Bottom => write(&mut frame, &count, (room.height * 0.6).min(Mm(4.5)), room),
            BoxFace::Wall => {}
        }
        frame
    }
}
