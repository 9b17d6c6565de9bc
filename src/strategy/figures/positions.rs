//! Diagrams of positions on a grid. All their shading and lines are worked out from the rules.

use std::collections::BTreeSet;

use crate::design::Design;
use crate::diagram::pointers::{BADGE_RADIUS, verdict};
use crate::diagram::{Board, EDGE, NOTATION, SMALLEST_CELL};
use crate::diagram::{Diagram, label};
use crate::diagram::{Spot, Step};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Path, Point, Rect, Size};
use crate::strategy::pens::Ink;
use crate::strategy::rules::{Attack, Attacks, Grid, Move, Panel, Pen, Positions};
use crate::strategy::ruling::{hatch, rule_cells};
use crate::text::{Align, Face, TextStyle};

const BEST_CELL: Mm = Mm(9.5);
/// The height of a line of text above or below a grid.
const CAPTION: Mm = Mm(5.0);
/// How strongly a pen's colour shades the cells that it protects, and those that it attacks.
const PROTECTED: f64 = 0.52;
const ATTACKED: f64 = 0.14;
/// The lighter shading of protected cells, in a diagram that is about something else.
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

/// Draws the lines and the figures. `figure_box` gives the part of a cell that its figure is drawn in.
fn draw_grid(
    design: &Design,
    frame: &mut Frame,
    board: Board,
    grid: &Grid,
    figure_box: impl Fn(Rect) -> Rect,
) {
    for (spot, figure) in &grid.destroyed {
        let square = board.square(*spot);
        let ink = Ink::of(design, figure.pen);
        Ink { color: ink.color.tint(0.55), ..ink }.draw(frame, figure.shape, figure_box(square));
        hatch(frame, square, Stroke::new(design.theme.muted, Mm(0.2)));
    }
    rule_cells(design, frame, board.rect(), board.cell, board.rect());
    frame.stroke(board.rect().path(), Stroke::new(design.theme.ink, EDGE).rounded());
    for (spot, figure) in &grid.figures {
        Ink::of(design, figure.pen).draw(frame, figure.shape, figure_box(board.square(*spot)));
    }
}

/// Names the pens along the foot of the diagram, for a reader who cannot see their colours.
fn pen_key(design: &Design, frame: &mut Frame, pens: &[Pen]) {
    const SAMPLE: Mm = Mm(3.6);
    let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.ink);
    let name = |pen: &Pen| {
        design.words.text(match pen {
            Pen::Red => "figures.pen.red",
            Pen::Black => "figures.pen.black",
            Pen::Blue => "figures.pen.blue",
        })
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
        let sample = line(at.moved(Mm(0.6), Mm::ZERO), at.moved(SAMPLE - Mm(1.2), Mm::ZERO));
        Ink::of(design, *pen).paint(frame, sample, Mm(0.6));
        at.x += SAMPLE;
        let width = name.width;
        name.draw_centred_on(frame, at, Align::Left);
        at.x += width + gap;
    }
}

/// A diagram of one grid with its coordinates, above the names of the pens that it shows.
fn one_grid<'a>(design: &'a Design, grid: &'a Grid, paint: impl Fn(&mut Frame, Board) + 'a) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, cell| {
        let board = Board::new(grid.area, cell, Point::ORIGIN);
        paint(frame, board);
        board.draw_labels(design, frame);
        let is_shown = |pen: &Pen| grid.figures.values().any(|figure| figure.pen == *pen);
        pen_key(design, frame, &Pen::ALL.into_iter().filter(is_shown).collect::<Vec<_>>());
    };
    Diagram {
        fixed: Size::new(Board::FIXED.width, Board::FIXED.height + CAPTION),
        units: Board::units(grid.area),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

/// Shows what a square, a cross and an arrow each protect and attack.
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
                let color = Ink::of(design, figure.pen).color.tint(ATTACKED);
                shade(frame, board, grid.attacked_from(*spot), color);
                let name = design.words.text(figure.shape.phrases().name);
                let at = board.rect().point_at(0.5, 1.0).moved(Mm::ZERO, CAPTION * 0.55);
                label(design, frame, name, at, Align::Centre, board.rect().width);
            }
            shade_protected(design, frame, board, grid, PROTECTED);
            draw_grid(design, frame, board, grid, |square| square);
        }
    };
    Diagram {
        fixed: Size::new(GAP * (count - 1.0) + EDGE * 2.0, CAPTION + EDGE),
        units: (columns * count, rows),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

/// Shows which attacks on an arrow succeed.
pub fn attack(design: &Design) -> Diagram<'_> {
    let Attacks { grid, attacks } = &Positions::built_in().attack;
    // A line of attack ends on its target, or on whatever blocks it.
    let end_of = |attack: &Attack| {
        let attacked = grid.attacked_from(attack.from);
        attack.from.between(attack.at).chain([attack.at]).take_while(|spot| attacked.contains(spot)).last()
    };
    let color = |attack: &Attack| Ink::of(design, grid.figures[&attack.from].pen).color;
    one_grid(design, grid, move |frame, board| {
        draw_grid(design, frame, board, grid, |square| square);
        for attack in attacks {
            let Some(end) = end_of(attack) else { continue };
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

/// Shows a base, with a line round it.
pub fn base(design: &Design) -> Diagram<'_> {
    let grid = &Positions::built_in().base;
    one_grid(design, grid, move |frame, board| {
        shade_protected(design, frame, board, grid, HINTED);
        draw_grid(design, frame, board, grid, |square| square);
        for base in grid.bases() {
            frame.stroke(outline_of(board, &base), Stroke::new(design.theme.ink, Mm(0.5)).rounded());
        }
    })
}

/// The sides of these cells that they do not share with each other.
fn outline_of(board: Board, cells: &BTreeSet<Spot>) -> Path {
    let mut outline = Path::new();
    for spot in cells {
        // Both the corners and the steps go clockwise, and both start with the top side.
        let corners = board.square(*spot).corners();
        for (side, step) in Step::SIDES.into_iter().enumerate() {
            if !cells.contains(&spot.stepped(step)) {
                outline.extend(line(corners[side], corners[(side + 1) % 4]));
            }
        }
    }
    outline
}

/// Shows the example game, in panels side by side.
pub fn game(design: &Design) -> Diagram<'_> {
    const GAP: Mm = Mm(2.0);
    let panels = &Positions::built_in().game;
    let (columns, rows) = Board::units(panels[0].grid.area);
    let count = panels.len() as f64;
    let paint = move |frame: &mut Frame, cell: Mm| {
        for (index, panel) in panels.iter().enumerate() {
            let corner = Point::new((NOTATION + EDGE + cell * columns + GAP) * index as f64, CAPTION);
            game_panel(design, frame, Board::new(panel.grid.area, cell, corner), panel);
        }
        pen_key(design, frame, &Pen::ALL);
    };
    Diagram {
        fixed: Size::new((Board::FIXED.width + GAP) * count - GAP, Board::FIXED.height + CAPTION * 2.0),
        units: (columns * count, rows),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(paint),
    }
}

/// Draws the position after a stretch of the example game, with its moves numbered.
fn game_panel(design: &Design, frame: &mut Frame, board: Board, panel: &Panel) {
    let figure_box = |square: Rect| Rect::around(square.point_at(0.58, 0.6), square.size().scaled(0.8));
    shade_protected(design, frame, board, &panel.grid, HINTED);
    if let Some((pen, circles)) = panel.grid.win() {
        let [from, to] =
            [circles[0], circles[circles.len() - 1]].map(|spot| figure_box(board.square(spot)).centre());
        frame.stroke(line(from, to), Stroke::new(Ink::of(design, pen).color, Mm(0.5)).rounded());
    }
    draw_grid(design, frame, board, &panel.grid, figure_box);
    board.draw_labels(design, frame);
    for (number, played) in (panel.first_number..).zip(&panel.moves) {
        number_move(design, frame, board, &panel.grid, number, *played);
    }
    let first = panel.first_number;
    let last = first + panel.moves.len() - 1;
    let heading = design.words.fill("figures.moves", &[("first", &first), ("last", &last)]);
    let at = board.rect().point_at(0.5, 0.0).moved(Mm::ZERO, CAPTION * -0.55);
    label(design, frame, &heading, at, Align::Centre, board.rect().width);
}

/// Writes a move's number in its cell: at the top left if it draws a figure, and in white at the bottom right
/// if it destroys one.
fn number_move(design: &Design, frame: &mut Frame, board: Board, grid: &Grid, number: usize, played: Move) {
    let square = board.square(played.spot());
    let (face, color, backing) = match played {
        Move::Draw(..) => (Face::Sans, design.theme.ink, Color::WHITE),
        Move::Destroy(_) => (Face::SansBold, Color::WHITE, design.theme.ink),
    };
    let text = design.fonts.line(&number.to_string(), TextStyle::new(face, Mm::pt(7.0), color));
    let size = Size::new(text.width + Mm(0.9), Mm(2.5));
    let tag = match played {
        Move::Draw(..) => Rect::at(square.top_left(), size),
        Move::Destroy(_) => Rect::at(square.point_at(1.0, 1.0).moved(-size.width, -size.height), size),
    };
    // A dead cell is hatched, so a number needs a backing there.
    if grid.destroyed.contains_key(&played.spot()) {
        frame.fill(rounded(tag.grown(Mm(-0.1)), Mm(0.4)), backing);
    }
    text.draw_centred_on(frame, tag.centre(), Align::Centre);
}
