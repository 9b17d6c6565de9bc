//! Positions on a grid. All their shading and lines come from the rules.

use crate::design::Design;
use crate::diagram::pointers::{BADGE_RADIUS, verdict};
use crate::diagram::{Board, EDGE, NOTATION, SMALLEST_CELL};
use crate::diagram::{Diagram, label};
use crate::diagram::{Spot, Step};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::strategy::pens::Ink;
use crate::strategy::rules::{Attack, Grid, Move, Panel, Pen, Positions};
use crate::strategy::ruling::{hatch, rule_cells};
use crate::text::{Align, Face, TextStyle};

const BEST_CELL: Mm = Mm(9.5);
/// The height of the line of names under a diagram.
const NAMES: Mm = Mm(5.0);
/// How strongly a pen's colour shades the cells that it protects, and those that it attacks.
const PROTECTED: f64 = 0.52;
const ATTACKED: f64 = 0.14;
/// Protection as a background to something else.
const HINTED: f64 = 0.26;

fn shade(frame: &mut Frame, board: Board, spots: impl IntoIterator<Item = Spot>, color: Color) {
    frame.fill(joined(spots.into_iter().map(|spot| board.square(spot).path())), color);
}

fn shade_protected(design: &Design, frame: &mut Frame, board: Board, grid: &Grid, strength: f64) {
    for pen in Pen::ALL {
        let spots = grid.area.spots().filter(|spot| grid.protectors(*spot).contains(&pen));
        shade(frame, board, spots, Ink::of(design, pen).color.tint(strength));
    }
}

/// The ruling and the figures, each drawn in the part of its cell that `seat` gives it.
fn draw_grid(design: &Design, frame: &mut Frame, board: Board, grid: &Grid, seat: impl Fn(Rect) -> Rect) {
    for (spot, figure) in &grid.destroyed {
        let square = board.square(*spot);
        let ink = Ink::of(design, figure.pen);
        Ink { color: ink.color.tint(0.55), ..ink }.draw(frame, figure.shape, seat(square));
        hatch(frame, square, Stroke::new(design.theme.muted, Mm(0.2)));
    }
    rule_cells(design, frame, board.rect(), board.cell, board.rect());
    frame.stroke(board.rect().path(), Stroke::new(design.theme.ink, EDGE).rounded());
    for (spot, figure) in &grid.figures {
        Ink::of(design, figure.pen).draw(frame, figure.shape, seat(board.square(*spot)));
    }
}

/// Names the pens along the foot of the figure, for a reader who cannot see their colours.
fn pen_key(design: &Design, frame: &mut Frame, pens: &[Pen]) {
    const SAMPLE: Mm = Mm(3.6);
    let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.ink);
    let name = |pen: &Pen| {
        design.words.text(["figures.pen.red", "figures.pen.black", "figures.pen.blue"][*pen as usize])
    };
    let natural: Mm = pens.iter().map(|pen| design.fonts.line(name(pen), style).width).sum();
    let scale = ((frame.size.width - (SAMPLE + Mm(1.0)) * pens.len() as f64) / natural).min(1.0);
    let set = |text| design.fonts.line_within(text, style, design.fonts.line(text, style).width * scale);
    let names: Vec<_> = pens.iter().map(|pen| set(name(pen))).collect();
    let taken: Mm = names.iter().map(|name| SAMPLE + name.width).sum();
    let gap = ((frame.size.width - taken) / pens.len() as f64).min(Mm(4.0));
    let left = (frame.size.width - taken - gap * (pens.len() - 1) as f64) / 2.0;
    let mut at = Point::new(left, frame.size.height - Mm(1.7));
    for (pen, name) in pens.iter().zip(names) {
        Ink::of(design, *pen).paint(
            frame,
            line(at.moved(Mm(0.6), Mm::ZERO), at.moved(SAMPLE - Mm(1.2), Mm::ZERO)),
            Mm(0.6),
        );
        at.x += SAMPLE;
        let width = name.width;
        name.draw_level(frame, at, Align::Left);
        at.x += width + gap;
    }
}

/// One grid with its notation, over the names of the pens that it shows.
fn single<'a>(design: &'a Design, grid: &'a Grid, paint: impl Fn(&mut Frame, Board) + 'a) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, cell| {
        let board = Board::new(grid.area, cell, Point::ORIGIN);
        paint(frame, board);
        board.notation(design, frame);
        let is_shown = |pen: &Pen| grid.figures.values().any(|figure| figure.pen == *pen);
        pen_key(design, frame, &Pen::ALL.into_iter().filter(is_shown).collect::<Vec<_>>());
    };
    Diagram {
        fixed: Size::new(Board::FIXED.width, Board::FIXED.height + NAMES),
        units: Board::units(grid.area),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

pub fn protection(design: &Design) -> Diagram<'_> {
    const GAP: Mm = Mm(2.0);
    let grids = &Positions::built_in().protection;
    let (columns, rows) = Board::units(grids[0].area);
    let count = grids.len() as f64;
    let paint = move |frame: &mut Frame, cell: Mm| {
        for (index, grid) in grids.iter().enumerate() {
            let top_left = Point::new(EDGE + (cell * columns + GAP) * index as f64, EDGE);
            let board = Board { area: grid.area, cell, top_left };
            for (spot, figure) in &grid.figures {
                shade(
                    frame,
                    board,
                    grid.attacked_from(*spot),
                    Ink::of(design, figure.pen).color.tint(ATTACKED),
                );
                let name = design.words.text(figure.shape.wording()[0]);
                let at = board.rect().point_at(0.5, 1.0).moved(Mm::ZERO, NAMES * 0.55);
                label(design, frame, name, at, Align::Centre, board.rect().width);
            }
            shade_protected(design, frame, board, grid, PROTECTED);
            draw_grid(design, frame, board, grid, |square| square);
        }
    };
    Diagram {
        fixed: Size::new(GAP * (count - 1.0) + EDGE * 2.0, NAMES + EDGE),
        units: (columns * count, rows),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

pub fn attack(design: &Design) -> Diagram<'_> {
    let (grid, attacks) = &Positions::built_in().attack;
    let reached = |attack: &Attack| -> Vec<Spot> {
        let lines = grid.attacked_from(attack.from);
        attack.from.between(attack.at).chain([attack.at]).filter(|spot| lines.contains(spot)).collect()
    };
    let color = |attack: &Attack| Ink::of(design, grid.figures[&attack.from].pen).color;
    single(design, grid, move |frame, board| {
        draw_grid(design, frame, board, grid, |square| square);
        for attack in attacks {
            let Some(end) = reached(attack).pop() else { continue };
            let from = board.centre(attack.from);
            let to = board.centre(end);
            let degrees = (to.x - from.x).0.atan2((from.y - to.y).0).to_degrees();
            let stop = to.towards(degrees, -board.cell * 0.38 - BADGE_RADIUS);
            let sight = Stroke::new(color(attack), Mm(0.35)).dashed(Mm(0.9), Mm(0.7));
            frame.stroke(line(from.towards(degrees, board.cell * 0.5), stop), sight);
            verdict(frame, stop, BADGE_RADIUS, attack.fault.is_none());
        }
    })
}

pub fn base(design: &Design) -> Diagram<'_> {
    let grid = &Positions::built_in().base;
    single(design, grid, move |frame, board| {
        shade_protected(design, frame, board, grid, HINTED);
        draw_grid(design, frame, board, grid, |square| square);
        for base in grid.bases() {
            // A side of a cell is on the outline unless another cell of the base lies beyond it.
            let sides = base.iter().flat_map(|spot| {
                let corners = board.square(*spot).corners();
                let outer = (0..4).filter(|side| !base.contains(&spot.stepped(Step::SIDES[*side])));
                outer.map(move |side| line(corners[side], corners[(side + 1) % 4]))
            });
            frame.stroke(joined(sides), Stroke::new(design.theme.ink, Mm(0.5)).rounded());
        }
    })
}

pub fn game(design: &Design) -> Diagram<'_> {
    const GAP: Mm = Mm(2.0);
    let panels = &Positions::built_in().game;
    let (columns, rows) = Board::units(panels[0].grid.area);
    let count = panels.len() as f64;
    let paint = move |frame: &mut Frame, cell: Mm| {
        for (index, panel) in panels.iter().enumerate() {
            let corner = Point::new((NOTATION + EDGE + cell * columns + GAP) * index as f64, NAMES);
            game_panel(design, frame, Board::new(panel.grid.area, cell, corner), panel);
        }
        pen_key(design, frame, &Pen::ALL);
    };
    Diagram {
        fixed: Size::new((Board::FIXED.width + GAP) * count - GAP, Board::FIXED.height + NAMES * 2.0),
        units: (columns * count, rows),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

/// The position after a stretch of moves. A figure's number is at the top left of its cell, and
/// that of the move that destroyed it at the bottom right.
fn game_panel(design: &Design, frame: &mut Frame, board: Board, panel: &Panel) {
    let seat = |square: Rect| Rect::around(square.point_at(0.58, 0.6), square.size().scaled(0.8));
    shade_protected(design, frame, board, &panel.grid, HINTED);
    if let Some((pen, circles)) = panel.grid.win() {
        let [from, to] =
            [circles[0], circles[circles.len() - 1]].map(|spot| seat(board.square(spot)).centre());
        frame.stroke(line(from, to), Stroke::new(Ink::of(design, pen).color, Mm(0.5)).rounded());
    }
    draw_grid(design, frame, board, &panel.grid, seat);
    board.notation(design, frame);
    for (number, played) in &panel.moves {
        let square = board.square(played.spot());
        let is_drawn = matches!(played, Move::Draw(..));
        let (face, color) =
            if is_drawn { (Face::Sans, design.theme.ink) } else { (Face::SansBold, Color::WHITE) };
        let text = design.fonts.line(&number.to_string(), TextStyle::new(face, Mm::pt(7.0), color));
        let size = Size::new(text.width + Mm(0.9), Mm(2.5));
        let tag = if is_drawn {
            Rect::at(square.top_left(), size)
        } else {
            Rect::at(square.point_at(1.0, 1.0).moved(-size.width, -size.height), size)
        };
        if panel.grid.destroyed.contains_key(&played.spot()) {
            frame.fill(
                rounded(tag.grown(Mm(-0.1)), Mm(0.4)),
                if is_drawn { Color::WHITE } else { design.theme.ink },
            );
        }
        text.draw_level(frame, tag.centre(), Align::Centre);
    }
    let first = panel.moves[0].0;
    let last = panel.moves[panel.moves.len() - 1].0;
    let heading = design.words.fill("figures.moves", &[("first", &first), ("last", &last)]);
    let at = board.rect().point_at(0.5, 0.0).moved(Mm::ZERO, NAMES * -0.55);
    label(design, frame, &heading, at, Align::Centre, board.rect().width);
}
