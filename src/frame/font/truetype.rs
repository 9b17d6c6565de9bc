//! Writes outlines as the least TrueType font that readers take.

use kurbo::{CubicBez, PathEl, Point};

use super::Font;
use crate::geometry::Path;

const EM: f64 = 2000.0;
/// In ems. Within it, the step from one point to the next fits the 16 bits that it has.
const REACH: f64 = 8.0;
/// In ems: how far quadratic curves may stray from a cubic one.
const TOLERANCE: f64 = 0.25 / EM;

/// Left, bottom, right and top.
type Bounds = [i16; 4];

impl Font {
    /// Each glyph is an outline and an advance, in ems. It has no character map, which a PDF does not need.
    pub fn of_outlines(glyphs: &[(Path, f32)]) -> Self {
        let mut glyf = Vec::new();
        let mut loca = vec![0; 4];
        let mut hmtx = Vec::new();
        let mut all = Bounds::default();
        let mut widest = 0;
        let mut most = [0, 0];
        for (outline, advance) in glyphs {
            let contours = contours(outline);
            let bounds = push_glyph(&mut glyf, &contours);
            let advance = (f64::from(*advance) * EM).round() as u16;
            loca.extend((glyf.len() as u32).to_be_bytes());
            hmtx.extend(words([advance as i16, bounds[0]]));
            all = union(all, bounds);
            widest = widest.max(advance);
            most = [most[0].max(contours.iter().map(Vec::len).sum()), most[1].max(contours.len())];
        }
        // A table without a byte counts as none.
        glyf.extend([0; 4]);
        let count = glyphs.len() as i16;
        let em = EM as i16;
        let [left, bottom, right, top] = all;
        let head = words(
            [[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, em].as_slice(), &[0; 8], &all, &[0, 8, 2, 1, 0]].concat(),
        );
        let line = [top.max(em / 5 * 4), bottom.min(-em / 5), 0];
        let hhea = words(
            [[1, 0].as_slice(), &line, &[widest as i16, left, 0, right, 1], &[0; 7], &[count]].concat(),
        );
        let maxp =
            words([[1, 0, count, most[0] as i16, most[1] as i16, 0, 0, 1].as_slice(), &[0; 8]].concat());
        let tables = [
            (b"glyf", glyf),
            (b"head", head),
            (b"hhea", hhea),
            (b"hmtx", hmtx),
            (b"loca", loca),
            (b"maxp", maxp),
        ];
        Self::parse(file(tables.into())).expect("it has every table that is needed")
    }
}

fn words(numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
    numbers.into_iter().flat_map(i16::to_be_bytes).collect()
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// Each point in the font's units, with whether it lies on the curve.
fn contours(outline: &Path) -> Vec<Vec<([i16; 2], bool)>> {
    let units = |at: Point| [at.x, -at.y].map(|ems| (ems.clamp(-REACH, REACH) * EM).round() as i16);
    let mut contours = Vec::<Vec<_>>::new();
    let mut pen = Point::ZERO;
    for element in outline.iter() {
        let curve = |control, to| [(units(control), false), (units(to), true)];
        match (element, contours.last_mut()) {
            (PathEl::MoveTo(to), _) => contours.push(vec![(units(to), true)]),
            (PathEl::LineTo(to), Some(contour)) => contour.push((units(to), true)),
            (PathEl::QuadTo(control, to), Some(contour)) => contour.extend(curve(control, to)),
            (PathEl::CurveTo(first, second, to), Some(contour)) => {
                let cubic = CubicBez::new(pen, first, second, to);
                let quadratics = cubic.to_quads(TOLERANCE);
                contour.extend(quadratics.flat_map(|(.., quadratic)| curve(quadratic.p1, quadratic.p2)));
            }
            (PathEl::ClosePath, Some(contour)) if contour.len() > 1 && contour.first() == contour.last() => {
                contour.pop();
            }
            _ => {}
        }
        pen = element.end_point().unwrap_or(pen);
    }
    contours
}

fn push_glyph(table: &mut Vec<u8>, contours: &[Vec<([i16; 2], bool)>]) -> Bounds {
    let points = || contours.iter().flatten();
    let Some(bounds) = points().map(|&([x, y], _)| [x, y, x, y]).reduce(union) else {
        return Bounds::default();
    };
    let ends = contours.iter().scan(0, |end, contour| {
        *end += contour.len();
        Some((*end - 1) as i16)
    });
    let no_instructions = [0];
    table.extend(words([contours.len() as i16].into_iter().chain(bounds).chain(ends).chain(no_instructions)));
    // Overlapping contours are flagged on the first point.
    table
        .extend(points().enumerate().map(|(index, (_, is_on))| u8::from(*is_on) | u8::from(index == 0) << 6));
    for axis in [0, 1] {
        let steps = points().scan(0, |last, (at, _)| Some(at[axis] - std::mem::replace(last, at[axis])));
        table.extend(words(steps));
    }
    table.resize(table.len().next_multiple_of(4), 0);
    bounds
}

/// `tables` are in the order of their tags.
fn file(tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let sum = |bytes: &[u8]| {
        bytes.as_chunks().0.iter().fold(0, |sum, it| u32::from_be_bytes(*it).wrapping_add(sum))
    };
    let count = tables.len() as i16;
    let mut body = Vec::new();
    let mut adjustment = 0;
    let searched = 16 << count.ilog2();
    let mut file = words([1, 0, count, searched, count.ilog2() as i16, 16 * count - searched]);
    let start = file.len() + 16 * tables.len();
    for (tag, table) in tables {
        let at = body.len();
        let length = table.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        file.extend(tag);
        file.extend(
            [sum(&body[at..]), (start + at) as u32, length as u32].into_iter().flat_map(u32::to_be_bytes),
        );
        adjustment = if tag == b"head" { start + at + 8 } else { adjustment };
    }
    file.extend(body);
    let rest = 0xB1B0_AFBA_u32.wrapping_sub(sum(&file));
    file[adjustment..adjustment + 4].copy_from_slice(&rest.to_be_bytes());
    file
}

#[cfg(test)]
mod tests {
    use kurbo::Shape as _;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_written_glyph_reads_back(x in -3.0..3.0, y in -3.0..3.0, radius in 0.05..2.0, advance in 0.0..9.0_f32) {
            let disc = kurbo::Circle::new((x, y), radius).to_path(1e-5);
            let font = Font::of_outlines(&[(Path::new(), 0.0), (Path::new(), 1.0), (disc.clone(), advance)]);
            let read = font.outline(2).bounding_box();
            let meant = disc.bounding_box();
            prop_assert!(read.origin().distance(meant.origin()) < 1e-3);
            prop_assert!((font.outline(2).area() - disc.area()).abs() < radius * 5e-3);
            prop_assert!((font.advance(2) - advance).abs() < 1e-3 && font.ink(1).is_none());
        }
    }
}
