//! Finds cards by the frames, clips and pictures that repeat, and decides which of a card's boxes is its cut.

use super::evidence::{Evidence, Look, MOST_BLEED};
use super::sizes::{is_card_sized, is_usual, is_usual_pitch, rounded, without_bleed};
use super::{Doubt, in_reading_order};
use crate::geometry::{Mm, Rect, Size};

/// Boxes that differ by less than this are one. An outline and the fill within it may not quite agree.
pub const SAME_BOX: Mm = Mm(0.6);

/// A clip that is only this much larger than a drawing is its padding.
const PADDING: Mm = Mm(2.0);

/// All the boxes of one size on a page.
#[derive(Clone)]
pub struct Repeat {
    pub size: Size,
    pub places: Vec<Rect>,
    pub look: Look,
}

pub fn apart(first: Rect, second: Rect) -> Mm {
    let [a, b] = [first, second].map(Rect::centre);
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

/// Sorts the page's boxes by size, with the largest first. The look that says most gives the measures.
pub fn repeats(evidence: &Evidence) -> Vec<Repeat> {
    let is_page = |rect: &Rect| rect.size().distance(evidence.page.size) < Mm(2.0);
    let mut boxes = Vec::from_iter(
        evidence.boxes.iter().filter(|(rect, _)| is_card_sized(rect.size()) && !is_page(rect)),
    );
    boxes.sort_by_key(|(_, look)| std::cmp::Reverse(*look));
    let mut found: Vec<Repeat> = Vec::new();
    for &(rect, look) in boxes {
        match found.iter_mut().find(|known| known.size.distance(rect.size()) < SAME_BOX) {
            Some(known) if known.places.iter().any(|place| apart(*place, rect) < SAME_BOX) => {}
            Some(known) => known.places.push(rect),
            None => found.push(Repeat { size: rect.size(), places: vec![rect], look }),
        }
    }
    found.sort_by(|a, b| b.size.area().total_cmp(&a.size.area()));
    found
}

impl Repeat {
    pub fn cells(&self, size: Size) -> Vec<Rect> {
        self.places.iter().map(|place| Rect::around(place.centre(), size)).collect()
    }

    /// Whether this is `size` with an even margin added or taken away, as a bleed or an inner frame is.
    pub fn is_concentric_with(&self, size: Size) -> bool {
        let [across, down] = [self.size.width - size.width, self.size.height - size.height];
        (across - down).abs() < SAME_BOX && across.abs() <= MOST_BLEED * 2.0 + SAME_BOX
    }

    /// How many of `inner` lie in each of these boxes, if that is the same for all.
    fn holds(&self, inner: &Self) -> Option<usize> {
        let count =
            |outer: &Rect| inner.places.iter().filter(|it| outer.grown(SAME_BOX).contains(**it)).count();
        let first = count(&self.places[0]);
        self.places.iter().all(|outer| count(outer) == first).then_some(first)
    }

    /// Whether these boxes each hold several cards, as the clip round a row does.
    fn are_containers(&self, others: &[Self]) -> bool {
        let is_tiled_by = |inner: &Self| {
            let count = self.holds(inner).unwrap_or(0);
            count > 1
                && inner.size.area() * count as f64 > self.size.area() * 0.8
                && (is_usual(inner.size) || self.look == Look::Hidden)
        };
        !is_usual(self.size) && others.iter().any(is_tiled_by)
    }

    /// The size of cells that touch, if the boxes lie in a grid of several rows and columns.
    fn pitch(&self) -> Option<Size> {
        let first = self.places[0];
        let least = |distance: fn(Rect, Rect) -> Mm| {
            self.places
                .iter()
                .map(|place| distance(first, *place).abs())
                .filter(|it| *it > Mm(5.0))
                .reduce(Mm::min)
        };
        Some(Size::new(least(|a, b| a.x - b.x)?, least(|a, b| a.y - b.y)?))
    }
}

fn overlap(cells: &[Rect], slack: Mm) -> bool {
    let shrunk = |cell: &Rect| cell.grown(-slack / 2.0);
    cells
        .iter()
        .enumerate()
        .any(|(index, cell)| cells[..index].iter().any(|it| shrunk(it).overlap(shrunk(cell)).is_some()))
}

/// Whether the cells leave out something that half of them have beside them, such as the text under a picture.
fn are_only_parts(evidence: &Evidence, cells: &[Rect], others: &[Rect]) -> bool {
    let all = [cells, others].concat();
    let strays = Vec::from_iter(evidence.strays(&all));
    // A stray belongs to the cell that it is nearest to.
    let nearest = |stray: &Rect| {
        let distance = |index: &usize| apart(cells[*index], *stray);
        let index = (0..cells.len()).min_by(|a, b| distance(a).0.total_cmp(&distance(b).0))?;
        cells[index].grown(cells[index].size().longer() * 0.6).overlap(*stray).map(|_| index)
    };
    let with_strays = std::collections::BTreeSet::from_iter(strays.iter().filter_map(nearest));
    let block = cells.iter().copied().reduce(Rect::union).unwrap_or_default();
    // A heading above the cards, or a line below them, is the page's own.
    let is_beside = |stray: &Rect| {
        stray.overlap(Rect { x: Mm::ZERO, width: evidence.page.size.width, ..block }).is_some()
    };
    let has_two_rows = block.height > cells[0].height * 1.5;
    with_strays.len() * 2 >= cells.len()
        && (!has_two_rows || strays.iter().any(is_beside))
        && (cells.len() > 1 || strays.iter().any(is_beside))
}

/// Picks the cut among boxes that lie one within another. Returns its box, and the size to cut round that.
fn pick(nested: &[&Repeat]) -> Result<(usize, Size), Doubt> {
    let outer = nested[0];
    let own = |index: usize| (index, rounded(nested[index].size));
    let find = |is_it: fn(&Repeat) -> bool| nested.iter().position(|repeat| is_it(repeat));
    let margin_of = |size: Size| outer.is_concentric_with(size) && size.width > outer.size.width;
    let touching = outer.pitch().filter(|pitch| is_usual_pitch(*pitch) && margin_of(*pitch));
    let picked = if let Some(index) = find(|it| is_usual(it.size))
        .filter(|index| *index == 0 || outer.look < Look::Outlined || without_bleed(outer.size).is_some())
    {
        own(index)
    } else if let Some(size) = touching.or(without_bleed(outer.size).filter(|_| outer.look <= Look::Filled)) {
        (0, rounded(size))
    } else if outer.look > Look::Filled {
        own(0)
    } else if outer.look == Look::Hidden
        && nested.get(1).is_some_and(|it| it.size.distance(outer.size) < PADDING)
    {
        own(1)
    } else if let Some(index) = find(|it| it.look == Look::Dashed) {
        own(index)
    } else if let Some(index) =
        find(|it| it.look == Look::Outlined).or((outer.look == Look::Hidden && nested.len() > 1).then_some(1))
    {
        return Err(Doubt::TwoSizes([0, index].map(|index| own(index).1)));
    } else {
        own(0)
    };
    Ok(picked)
}

/// What has been decided for the file: the size of an outermost box, that of the cut's box, and that of the cut.
#[derive(Default)]
pub struct Decisions(Vec<[Size; 3]>);

impl Decisions {
    /// The cells of each size on a page. `recurs` says whether the file has a box of some size more than once.
    pub fn cells(
        &mut self,
        evidence: &Evidence,
        repeats: &[Repeat],
        recurs: impl Fn(Size) -> bool,
    ) -> Result<Vec<Rect>, Doubt> {
        // The boxes of the outermost size, which may have bleed, and then those of any other cards.
        let mut outermost: Vec<Repeat> = Vec::new();
        for repeat in repeats.iter().filter(|it| recurs(it.size) && !it.are_containers(repeats)) {
            let is_free = |place: &Rect| {
                outermost
                    .iter()
                    .flat_map(|it| &it.places)
                    .all(|taken| taken.grown(-SAME_BOX).overlap(*place).is_none())
            };
            let places = Vec::from_iter(
                repeat.places.iter().copied().filter(|place| is_free(place) && evidence.fills(*place)),
            );
            let is_like_first = outermost.first().is_none_or(|first| {
                repeat.look > Look::Hidden && repeat.size.shorter() * 4.0 > first.size.shorter()
            });
            if !places.is_empty() && is_like_first && !overlap(&places, MOST_BLEED * 2.0) {
                outermost.push(Repeat { places, ..*repeat });
            }
        }
        let all = Vec::from_iter(outermost.iter().flat_map(|repeat| repeat.places.iter().copied()));
        // Boxes of two sizes that alternate are the parts of one card.
        let interleave = |first: &Repeat, second: &Repeat| {
            let [first, second] =
                [first, second].map(|it| it.places.iter().copied().reduce(Rect::union).unwrap_or_default());
            first.grown(-SAME_BOX).overlap(second).is_some()
        };
        let come_in_pairs = |pair: &[Repeat]| {
            pair[0].places.len() == pair[1].places.len()
                && (interleave(&pair[0], &pair[1]) || !is_usual(pair[0].size))
        };
        // Sizes that differ so little are one card with more or less bleed.
        let are_near = |pair: &[Repeat]| {
            pair[0].size.distance(pair[1].size) < MOST_BLEED && !pair.iter().all(|it| is_usual(it.size))
        };
        if outermost.windows(2).any(|pair| come_in_pairs(pair) || are_near(pair))
            || outermost.iter().any(|it| are_only_parts(evidence, &it.places, &all))
        {
            return Ok(Vec::new());
        }
        let mut cells = Vec::new();
        for outer in &outermost {
            cells.extend(self.cut(evidence, outer, repeats)?);
        }
        if overlap(&cells, SAME_BOX * 2.0) || evidence.has_cut_text(&cells) {
            return Ok(Vec::new());
        }
        Ok(in_reading_order(cells))
    }

    fn cut(&mut self, evidence: &Evidence, outer: &Repeat, repeats: &[Repeat]) -> Result<Vec<Rect>, Doubt> {
        let within = |inner: &Repeat| {
            let places = inner
                .places
                .iter()
                .copied()
                .filter(|place| outer.places.iter().any(|it| it.grown(SAME_BOX).contains(*place)));
            let places = Vec::from_iter(places);
            // On a folded page, only the fronts may have an outline.
            let is_on_half = places.len() * 2 == outer.places.len() && inner.look >= Look::Outlined;
            let is_on_all = is_on_half && outer.is_concentric_with(inner.size);
            Repeat { places: if is_on_all { outer.cells(inner.size) } else { places }, ..*inner }
        };
        let holds_all_text = |inner: &Repeat| {
            let lies_in = |repeat: &Repeat, ink: &Rect| {
                repeat.places.iter().any(|place| place.grown(SAME_BOX).contains(*ink))
            };
            evidence.letters.iter().all(|(ink, _)| !lies_in(outer, ink) || lies_in(inner, ink))
        };
        let is_nearly_as_large = |inner: &Repeat| {
            inner.size.distance(outer.size) <= MOST_BLEED * 2.0 + SAME_BOX
                || (outer.look == Look::Hidden && inner.size.area() > outer.size.area() / 2.0)
        };
        let inner = repeats
            .iter()
            .filter(|inner| inner.size.area() < outer.size.area() && is_nearly_as_large(inner))
            .map(within);
        let inner =
            Vec::from_iter(inner.filter(|inner| outer.holds(inner) == Some(1) && holds_all_text(inner)));
        let nested = Vec::from_iter([outer].into_iter().chain(&inner));

        let decided = self.0.iter().find(|[known, ..]| known.distance(outer.size) < SAME_BOX);
        let decided = decided.and_then(|[_, own, size]| {
            Some((nested.iter().position(|it| it.size.distance(*own) < SAME_BOX)?, *size))
        });
        let (index, size) = decided.map_or_else(|| pick(&nested), Ok)?;
        if decided.is_none() {
            self.0.push([outer.size, nested[index].size, size]);
        }
        Ok(nested[index].cells(size))
    }
}
