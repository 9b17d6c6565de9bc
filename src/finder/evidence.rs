//! Gathers what a page shows of its cards: straight lines, boxes, letters and other art.

use kurbo::{PathEl, PathSeg, Shape as _};

use crate::frame::{Color, Shape, subpaths};
use crate::geometry::{Mm, Rect, Turn};
use crate::pdf::{Content, Page, walk};

/// A line that is wider than this is part of the design.
const WIDEST_LINE: Mm = Mm(1.1);
/// An outline that is no wider than this may well be there to cut along.
const FINE_LINE: Mm = Mm(0.36);
/// A smaller box is taken for an icon or a label.
const SMALLEST_BOX: Mm = Mm(10.0);
/// A page with more boxes than this is no sheet of cards, and would take too long to sort out.
const MOST_BOXES: usize = 3000;
/// A neighbour's bleed may reach this far into an empty cell.
const INTRUSION: Mm = Mm(3.6);
/// No card has more bleed than this.
pub const MOST_BLEED: Mm = Mm(6.5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Upright,
    Level,
}

/// A thin, straight line that runs along one of the page's axes.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub direction: Direction,
    /// Its x if it is upright, or else its y.
    pub at: Mm,
    pub ends: [Mm; 2],
    pub is_dashed: bool,
    pub is_white: bool,
    pub is_side_of_box: bool,
}

/// How a box shows. The later looks say more about where to cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// A clip, or a white fill.
    Hidden,
    /// A colour or a picture.
    Filled,
    Bordered,
    /// It has a fine outline in black or grey.
    Outlined,
    Dashed,
}

pub struct Evidence {
    pub page: Page,
    pub segments: Vec<Segment>,
    /// Rectangles, perhaps with round corners.
    pub boxes: Vec<(Rect, Look)>,
    /// The box round each letter that shows, and the turn that its line has.
    pub letters: Vec<(Rect, Option<Turn>)>,
    /// The box round each other thing that is not white, nor a thin line.
    pub art: Vec<Rect>,
    pub pictures: Vec<Rect>,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Upright, Self::Level];

    pub fn other(self) -> Self {
        if self == Self::Upright { Self::Level } else { Self::Upright }
    }

    /// Where the two sides of `rect` lie that run in this direction.
    pub fn sides(self, rect: Rect) -> [Mm; 2] {
        if self == Self::Upright { [rect.x, rect.right()] } else { [rect.y, rect.bottom()] }
    }

    /// The mirror image of `rect` in the line of this direction that lies `at`.
    pub fn mirrored(self, rect: Rect, at: Mm) -> Rect {
        let start = at * 2.0 - self.sides(rect)[1];
        if self == Self::Upright { Rect { x: start, ..rect } } else { Rect { y: start, ..rect } }
    }
}

fn is_white(color: Color) -> bool {
    color.rgb.0.iter().all(|level| *level >= 250)
}

/// The box that a part of a path draws, if it is a rectangle with sharp or round corners.
fn as_box(part: &[PathEl]) -> Option<Rect> {
    let bounds = part.bounding_box();
    if !(4..40).contains(&part.len()) || Mm(bounds.size().min_side()) < SMALLEST_BOX {
        return None;
    }
    // The middle of each side is drawn, and next to nothing is missing at the corners.
    let closed = kurbo::BezPath::from_iter(part.iter().copied().chain([PathEl::ClosePath]));
    let ends = [part[0].end_point(), part[part.len() - 1].end_point()];
    let is_closed = if let [Some(start), Some(end)] = ends { start.distance(end) < 0.5 } else { true };
    (is_closed && closed.area().abs() > bounds.area() * 0.96).then(|| bounds.into())
}

impl Evidence {
    pub fn of(page: Page) -> Self {
        let mut found = Collector::default();
        let mut letters = Vec::new();
        let mut pictures = Vec::new();
        // Marks on the very edge of the page count too.
        walk(&page.marks, page.size.rect().grown(Mm(0.5)), &mut |mark, open| match &mark.content {
            Content::Shape(shape) => found.shape(shape, open),
            Content::Letters(run) => {
                let [x, y, ..] = run.scale.as_coeffs();
                let runs_along = |turn: &Turn| {
                    turn.transform().as_coeffs()[..2].iter().zip([x, y]).map(|(a, b)| a * b).sum::<f64>()
                        > 0.98 * x.hypot(y)
                };
                let turn = Turn::ALL.into_iter().find(runs_along);
                letters.extend(run.inks().filter_map(|ink| Some((ink.overlap(open)?, turn))));
            }
            Content::Placed(..) => {
                let shown = mark.bounds.intersection(open);
                found.art.push(shown);
                found.add_box(shown, Look::Filled, open);
                pictures.extend(mark.is_picture().then_some(shown));
            }
            Content::Nest(nest) => {
                for part in nest.clip.iter().flat_map(|(clip, _)| subpaths(clip.elements())) {
                    if let Some(rect) = as_box(part) {
                        found.add_box(rect, Look::Hidden, open);
                    }
                }
            }
        });
        if found.boxes.len() > MOST_BOXES {
            found.boxes.clear();
        }
        let Collector { segments, boxes, art } = found;
        Self { page, segments, boxes, letters, art, pictures }
    }

    pub fn is_blank(&self) -> bool {
        self.letters.is_empty() && self.art.is_empty()
    }

    /// Whether a cell holds a card. A cut line round it, or a colour all over the page, makes none.
    pub fn fills(&self, cell: Rect) -> bool {
        let middle = cell.grown(-INTRUSION.min(cell.size().shorter() / 4.0));
        let is_ground = |art: &Rect| {
            art.grown(Mm(1.0)).contains(self.page.size.rect()) && art.size().area() > 2.0 * cell.size().area()
        };
        let is_own =
            |art: &Rect| art.overlap(middle).is_some() && (!is_ground(art) || self.pictures.contains(art));
        let runs_inside = |line: &Segment| {
            let [from, to] = line.direction.sides(cell.grown(Mm(-1.0)));
            let [start, end] = line.direction.other().sides(middle);
            !line.is_white && (from..to).contains(&line.at) && line.ends[0] < end && start < line.ends[1]
        };
        self.letters.iter().any(|(ink, _)| ink.overlap(cell.grown(Mm(-0.5))).is_some())
            || self.art.iter().any(is_own)
            || self.segments.iter().any(runs_inside)
    }

    /// Whether cuts round these cells would run through more of the page's letters than a design would allow.
    pub fn has_cut_text(&self, cells: &[Rect]) -> bool {
        let is_cut = |ink: &Rect| {
            cells.iter().any(|cell| {
                ink.overlap(cell.grown(Mm(-0.2))).is_some() && !cell.grown(Mm(0.2)).contains(*ink)
            })
        };
        let cut = self.letters.iter().filter(|(ink, _)| is_cut(ink)).count();
        cut > 2 && cut * 150 > self.letters.len()
    }

    /// Whether something on these cells runs on far beyond them, as it does if they are only parts of cards.
    pub fn spills_from(&self, cells: &[Rect]) -> bool {
        let Some(block) = cells.iter().copied().reduce(Rect::union) else { return false };
        let frames = self.boxes.iter().filter(|(_, look)| *look > Look::Filled).map(|(rect, _)| rect);
        self.art.iter().chain(frames).any(|art| {
            let is_ground = art.grown(Mm(0.5)).contains(block);
            art.overlap(block.grown(-INTRUSION)).is_some()
                && !block.grown(MOST_BLEED + Mm(0.5)).contains(*art)
                && !is_ground
        })
    }

    /// The letters and the art that lie on none of these cells, nor in its bleed.
    pub fn strays<'a>(&'a self, cells: &'a [Rect]) -> impl Iterator<Item = Rect> + 'a {
        let is_off = |ink: &Rect, slack: Mm| cells.iter().all(|cell| !cell.grown(slack).contains(*ink));
        let lies_under = |art: &Rect| cells.iter().any(|cell| art.grown(Mm(0.5)).contains(*cell));
        let letters = self.letters.iter().map(|(ink, _)| *ink).filter(move |ink| is_off(ink, Mm(0.5)));
        letters.chain(self.art.iter().copied().filter(move |art| is_off(art, MOST_BLEED) && !lies_under(art)))
    }

    /// The turn of each letter in a cell that lies square to the page.
    pub fn turns_in(&self, cell: Rect) -> impl Iterator<Item = Turn> {
        self.letters.iter().filter(move |(ink, _)| cell.contains(*ink)).filter_map(|(_, turn)| *turn)
    }
}

#[derive(Default)]
struct Collector {
    segments: Vec<Segment>,
    boxes: Vec<(Rect, Look)>,
    art: Vec<Rect>,
}

impl Collector {
    fn add_box(&mut self, rect: Rect, look: Look, open: Rect) {
        let shown = rect.overlap(open).filter(|shown| shown.size().shorter() >= SMALLEST_BOX);
        self.boxes.extend(
            shown
                .filter(|shown| look == Look::Filled || shown.size().distance(rect.size()) < WIDEST_LINE)
                .map(|shown| (shown, look)),
        );
    }

    fn shape(&mut self, shape: &Shape, open: Rect) {
        let Some(color) = shape.fill.or(shape.stroke.map(|stroke| stroke.color)) else { return };
        let parts = || subpaths(shape.path.elements()).filter(|part| part.len() > 1);
        let is_thin_bar = |part: &[PathEl]| {
            let size = Rect::from(part.bounding_box()).size();
            size.shorter() <= WIDEST_LINE / 2.0 && size.longer() > size.shorter() * 1.5
        };
        // A pattern may have some thin parts too, but marks have no others.
        let is_thin_bar = parts().all(is_thin_bar);
        // Browsers draw each dash as a bar of its own.
        let is_row_of_bars = is_thin_bar
            && parts().count() > 5
            && Mm(shape.path.bounding_box().size().min_side()) < WIDEST_LINE;
        let is_dashed = is_row_of_bars || shape.stroke.is_some_and(|stroke| stroke.dash.is_some());
        for part in parts() {
            let bounds = Rect::from(part.bounding_box());
            let as_box = as_box(part)
                .or_else(|| shape.fill.and_then(|_| as_box(&[part, &[PathEl::ClosePath]].concat())));
            let is_grey = color.rgb.0.iter().all(|level| level.abs_diff(color.rgb.0[0]) < 16);
            let look = match shape.stroke {
                _ if is_white(color) => Look::Hidden,
                None => Look::Filled,
                Some(_) if is_dashed => Look::Dashed,
                Some(stroke) if stroke.width <= FINE_LINE && is_grey => Look::Outlined,
                Some(_) => Look::Bordered,
            };
            if let Some(rect) = as_box {
                self.add_box(rect, look, open);
            }
            let line = |bounds: kurbo::Rect| {
                let direction =
                    if bounds.width() < bounds.height() { Direction::Upright } else { Direction::Level };
                let [near, far] = direction.sides(bounds.into());
                let ([from, to], [start, end]) =
                    (direction.other().sides(bounds.into()), direction.other().sides(open));
                let [least, most] = direction.sides(open.grown(Mm(0.05)));
                let (at, ends) = ((near + far) / 2.0, [from.max(start), to.min(end)]);
                let is_side_of_box = as_box.is_some();
                ((least..most).contains(&at) && ends[1] - ends[0] > Mm(0.4)).then_some(Segment {
                    direction,
                    at,
                    ends,
                    is_dashed,
                    is_white: is_white(color),
                    is_side_of_box,
                })
            };
            let is_square = |segment: &PathSeg| {
                matches!(segment, PathSeg::Line(_)) && segment.bounding_box().size().min_side() < 0.1
            };
            let segments = || kurbo::segments(part.iter().copied());
            match shape.stroke {
                Some(stroke)
                    if stroke.width <= WIDEST_LINE
                        && (is_dashed || as_box.is_some() || segments().all(|it| is_square(&it))) =>
                {
                    self.segments
                        .extend(segments().filter(is_square).filter_map(|it| line(it.bounding_box())));
                }
                None if is_thin_bar && segments().all(|it| is_square(&it)) => {
                    self.segments.extend(line(bounds.into()))
                }
                _ if is_white(color) => {}
                _ => self.art.extend(bounds.grown(Mm(0.01)).overlap(open)),
            }
        }
    }
}
