//! Draws the pages of the box: its nets, with their artwork and the lines to cut and fold along.

mod instructions;
mod picture;

use std::sync::Arc;

pub use self::instructions::{boards_in_words, inner_size};
use super::job::{BoxArt, BoxFace};
use super::marks::{self, Caption, SheetMargins};
use crate::design::Design;
use crate::frame::{Color, Die, Frame, Stroke};
use crate::geometry::outline::{joined, line, polygon, rounded};
use crate::geometry::{Insets, Mm, Path, Point, Rect, Size, Turn};
use crate::piece::SheetName;
use crate::press::plan::Tiling;
use crate::press::plan::carton::{BoxKind, Carton, Net, NetPage, beside, length};
use crate::text::{Face, Key, TextStyle};

/// The box's pages for a home printer, one for each of the `names`. They are one-sided, and portrait.
pub fn pages(art: &dyn BoxArt, carton: &Carton, names: &[SheetName]) -> Vec<Frame> {
    let mut painter = NetPainter::new(art);
    carton.layouts.iter().zip(names).map(|(layout, name)| painter.page(carton, layout, name)).collect()
}

/// Each net that is printed in tiles, with its bleed, and what it is called.
pub fn nets_to_tile(art: &dyn BoxArt, carton: &Carton) -> Vec<(Key, Arc<Frame>)> {
    let mut painter = NetPainter::new(art);
    let with_bleed = |(net, tiling): (&Net, &Tiling)| {
        let mut frame = Frame::new(tiling.whole);
        frame.place(painter.net(net), Point::new(Carton::BLEED, Carton::BLEED));
        (name_of_part(net), frame.shared())
    };
    carton.nets().iter().zip(&carton.tilings).map(with_bleed).collect()
}

fn name_of_part(net: &Net) -> Key {
    if net.panels[0].role == BoxFace::Front { "box.lid" } else { "box.tray" }
}

/// For a print shop, two frames for each net: its artwork with `bleed` all round, and the lines that the die
/// follows.
pub fn die_cut(art: &dyn BoxArt, carton: &Carton, bleed: Mm) -> Vec<[Frame; 2]> {
    let mut painter = NetPainter::new(art);
    let frames = |net: &Net| {
        let mut die = Frame::new(net.size);
        die.stroke(folds(net), Die::Crease.stroke());
        die.stroke(net.cut.clone(), Die::Cut.stroke());
        // The glue flaps get no ink, since glue holds better on bare board.
        [painter.artwork(net, net.unglued(), bleed), die]
    };
    carton.nets().iter().map(frames).collect()
}

fn folds(net: &Net) -> Path {
    joined(net.folds.iter().map(|[from, to]| line(*from, *to)))
}

/// The paths for a cutting machine on each page. A page that has only the instructions has none.
pub fn cut_paths(carton: &Carton) -> Vec<Option<marks::CutPaths>> {
    let paths = |layout: &NetPage| {
        let mut cuts = Vec::new();
        let mut scores = Vec::new();
        for placed in &layout.nets {
            cuts.push(placed.placing() * placed.net.cut.clone());
            scores.extend(placed.net.folds.iter().map(|[from, to]| placed.placing() * line(*from, *to)));
        }
        (!cuts.is_empty()).then_some(marks::CutPaths { paper: carton.paper, cuts, scores })
    };
    carton.layouts.iter().map(paths).collect()
}

/// The grey of the cut and fold lines, which must show both on the box's ground colour and on paper.
fn line_color(design: &Design) -> Color {
    let theme = &design.theme;
    if theme.ink_saver {
        theme.muted
    } else if theme.ground.rgb.luminance() < 0.12 {
        theme.rule
    } else {
        theme.ink
    }
}

fn cut_line(design: &Design) -> Stroke {
    Stroke::new(line_color(design), Mm(0.25)).rounded()
}

/// A fold's line is thin, because it stays on the edges of the finished box.
fn fold_line(design: &Design) -> Stroke {
    Stroke::new(line_color(design), marks::LINE).dashed(Mm(1.2), Mm(1.2))
}

/// Glue holds better on bare paper, so its place is only hatched.
fn hatch(design: &Design, frame: &mut Frame, area: Path) {
    marks::hatch(frame, area, [Color::WHITE, design.theme.rule]);
}

struct NetPainter<'a> {
    design: &'a Design,
    art: &'a dyn BoxArt,
    /// The faces drawn so far, so that those that are alike are drawn once.
    faces: Vec<((BoxFace, Insets), Arc<Frame>)>,
}

impl<'a> NetPainter<'a> {
    fn new(art: &'a dyn BoxArt) -> Self {
        Self { design: art.design(), art, faces: Vec::new() }
    }

    fn face(&mut self, role: BoxFace, size: Size, bleed: Insets) -> Arc<Frame> {
        let is_same = |other: Size| {
            ((other.width - size.width).abs() + (other.height - size.height).abs()).fits(Mm::ZERO)
        };
        if let Some((_, face)) =
            self.faces.iter().find(|(own, face)| *own == (role, bleed) && is_same(face.size))
        {
            return face.clone();
        }
        let face = self.art.face(role, size, bleed).shared();
        self.faces.push(((role, bleed), face.clone()));
        face
    }

    fn page(&mut self, carton: &Carton, layout: &NetPage, name: &SheetName) -> Frame {
        let design = self.design;
        let mut page = Frame::new(carton.paper);
        for placed in &layout.nets {
            page.group(self.net(&placed.net), placed.placing(), None);
        }
        let bounds = layout.nets.iter().map(|placed| placed.bounds());
        if let Some(content) = bounds.reduce(Rect::union) {
            let part = match (carton.kind(), layout.nets.as_slice()) {
                (BoxKind::Tuck, _) => "box.tuck.title",
                (_, [only]) => name_of_part(&only.net),
                _ => "box.two-piece.title",
            };
            let content = content.grown(Carton::BLEED);
            let registration = carton.machine.and_then(|machine| machine.registration(content));
            let details = registration.map_or_else(
                || design.words.text("box.actual-size").to_owned(),
                |marks| marks::marks_in_words(design, marks),
            );
            let room = registration.map_or(layout.room, |marks| layout.room.intersection(marks.free_area));
            let details = format!("{name}{}{details}", marks::BETWEEN);
            let caption = Caption { heading: design.words.text(part).to_owned(), details };
            SheetMargins::new(room, content).draw(design, &mut page, &caption);
            if let Some(marks) = registration {
                marks::registration_marks(&mut page, marks);
            }
        } else {
            marks::name_at_foot(design, &mut page, name, layout.room);
        }
        if let Some(room) = layout.instructions {
            instructions::draw(self, &mut page, carton, room);
        }
        page
    }

    /// Draws a net's ground colour within `inked`, with `bleed` beyond it, and the artwork of each panel.
    fn artwork(&mut self, net: &Net, inked: Path, bleed: Mm) -> Frame {
        let design = self.design;
        let mut frame = Frame::new(net.size);
        if !design.theme.ink_saver {
            let edge = (bleed > Mm::ZERO).then(|| Stroke::new(design.theme.ground, bleed * 2.0).rounded());
            frame.shape(inked, Some(design.theme.ground), edge);
            // The thumb notch cuts into a panel, whose pattern needs its ground there too.
            let panels = net.panels.iter().map(|panel| rounded(panel.rect.grown(bleed), bleed));
            frame.fill(joined(panels), design.theme.ground);
        }
        for panel in &net.panels {
            let face = self.face(panel.role, panel.face_size(), net.bleed_of(panel, bleed));
            frame.place_within(face, panel.rect, panel.turn);
        }
        frame
    }

    /// Draws a net to be cut out at home, with its lines and the places for glue.
    fn net(&mut self, net: &Net) -> Frame {
        let design = self.design;
        let mut frame = self.artwork(net, net.cut.clone(), Carton::BLEED);
        for flap in &net.glue_flaps {
            glue_mark(design, &mut frame, flap.edge, flap.depth);
        }
        frame.stroke(folds(net), fold_line(design));
        frame.stroke(net.cut.clone(), cut_line(design));
        frame
    }
}

/// Hatches a glue flap, and names it if there is room. The hatching keeps clear of the fold, so that no white
/// shows at the seam.
fn glue_mark(design: &Design, frame: &mut Frame, edge: [Point; 2], depth: Mm) {
    let span = length(edge);
    let near = (depth * 0.2).min(Mm(1.8));
    let far = depth - Mm(0.8).min(depth * 0.1);
    let inset = |out: Mm| (depth * 0.2).min(span * 0.2) * (out / depth) + Mm(0.8);
    let corners =
        [(inset(near), near), (inset(far), far), (span - inset(far), far), (span - inset(near), near)];
    hatch(design, frame, polygon(corners.map(|(along, out)| beside(edge, along, out))));

    let style =
        TextStyle::new(Face::SansBold, Mm::pt(6.0).min((far - near) * 0.6), design.theme.ink).tracked(0.1);
    let word = design.fonts.line(&design.words.text("box.glue").to_uppercase(), style).into_frame();
    let plate = word.rect().grown(Mm(0.6));
    if plate.width.fits(span - inset(far) * 2.0) {
        let mut label = Frame::new(word.size);
        label.fill(plate.path(), Color::WHITE);
        label.place(word, Point::ORIGIN);
        let turn = if (edge[0].x - edge[1].x).abs().fits(Mm::ZERO) { Turn::Left } else { Turn::None };
        let transform = turn.placing(label.size, beside(edge, span / 2.0, (near + far) / 2.0));
        frame.group(label, transform, None);
    }
}
