//! Writes glyph outlines as a TrueType font with only the tables that a PDF reader needs.

use kurbo::{CubicBez, PathEl, Point};

use super::Font;
use crate::geometry::{Path, Rect};

const UNITS_PER_EM: f64 = 2000.0;
/// Points are kept within this many ems of the origin, so that the step between any two fits in 16 bits.
const MAX_COORDINATE: f64 = 8.0;
/// How many ems the quadratic curves may stray from the cubic one that they replace.
const TOLERANCE: f64 = 0.25 / UNITS_PER_EM;

/// Left, bottom, right and top, in font units.
type Bounds = [i16; 4];

/// A point in font units, with y upwards.
#[derive(Clone, Copy, PartialEq)]
struct ContourPoint {
    position: [i16; 2],
    is_on_curve: bool,
}

impl ContourPoint {
    fn new(point: Point, is_on_curve: bool) -> Self {
        let to_units = |ems: f64| (ems.clamp(-MAX_COORDINATE, MAX_COORDINATE) * UNITS_PER_EM).round() as i16;
        Self { position: [to_units(point.x), to_units(-point.y)], is_on_curve }
    }
}

type Table = (&'static [u8; 4], Vec<u8>);

impl Font {
    /// Makes a font from an outline and an advance for each glyph, in ems. It has no character map, since
    /// a PDF needs none.
    pub fn of_outlines(glyphs: &[(Path, f32)]) -> Self {
        Self::parse(font_file(tables(glyphs))).expect("it has every table that is needed")
    }

    /// The file of a font that draws a space as nothing, and any other character as a box.
    pub fn file_of_boxes() -> Vec<u8> {
        let unknown = (Rect::mm(0.05, -0.7, 0.45, 0.7).path(), 0.55);
        let space = (Path::new(), 0.25);
        let one_unicode_map = [0, 1, 3, 1, 0, 12];
        let space_is_glyph_1 = [6, 12, 0, ' ' as i16, 1, 1];
        let mut tables = tables(&[unknown, space]);
        tables.insert(0, (b"cmap", words(&[&one_unicode_map, &space_is_glyph_1])));
        font_file(tables)
    }
}

fn tables(glyphs: &[(Path, f32)]) -> Vec<Table> {
    let mut glyf = Vec::new();
    let mut loca = vec![0; 4];
    let mut hmtx = Vec::new();
    let mut font_bounds = Bounds::default();
    let mut widest = 0;
    let mut most_points = 0;
    let mut most_contours = 0;
    for (outline, advance) in glyphs {
        let contours = contours(outline);
        let bounds = push_glyph(&mut glyf, &contours);
        let advance = (f64::from(*advance) * UNITS_PER_EM).round() as u16;
        loca.extend((glyf.len() as u32).to_be_bytes());
        hmtx.extend(words(&[&[advance as i16, bounds[0]]]));
        font_bounds = union(font_bounds, bounds);
        widest = widest.max(advance);
        most_points = most_points.max(contours.iter().map(Vec::len).sum());
        most_contours = most_contours.max(contours.len());
    }
    // Readers take an empty table for a missing one.
    glyf.extend([0; 4]);
    let count = glyphs.len() as i16;
    vec![
        (b"glyf", glyf),
        (b"head", head_table(font_bounds)),
        (b"hhea", hhea_table(font_bounds, widest, count)),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", words(&[&[1, 0, count, most_points as i16, most_contours as i16, 0, 0, 1], &[0; 8]])),
    ]
}

fn head_table(bounds: Bounds) -> Vec<u8> {
    let version_revision_and_checksum = [1, 0, 1, 0, 0, 0];
    let magic_number = [0x5F0F, 0x3CF5];
    let flags_and_em = [3, UNITS_PER_EM as i16];
    let dates = [0; 8];
    // The fourth of these says that `loca` holds 32-bit offsets.
    let style_and_formats = [0, 8, 2, 1, 0];
    words(&[
        &version_revision_and_checksum,
        &magic_number,
        &flags_and_em,
        &dates,
        &bounds,
        &style_and_formats,
    ])
}

fn hhea_table([left, bottom, right, top]: Bounds, widest: u16, glyph_count: i16) -> Vec<u8> {
    let em = UNITS_PER_EM as i16;
    let version = [1, 0];
    let ascent_descent_and_gap = [top.max(em / 5 * 4), bottom.min(-em / 5), 0];
    let extents = [widest as i16, left, 0, right];
    let caret_and_reserved = [1, 0, 0, 0, 0, 0, 0, 0];
    words(&[&version, &ascent_descent_and_gap, &extents, &caret_and_reserved, &[glyph_count]])
}

/// Joins lists of 16-bit numbers as big-endian bytes.
fn words(lists: &[&[i16]]) -> Vec<u8> {
    lists.concat().into_iter().flat_map(i16::to_be_bytes).collect()
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// Converts an outline to TrueType's contours, which have only lines and quadratic curves.
fn contours(outline: &Path) -> Vec<Vec<ContourPoint>> {
    let curve = |control, to| [ContourPoint::new(control, false), ContourPoint::new(to, true)];
    let mut contours = Vec::<Vec<_>>::new();
    let mut pen = Point::ZERO;
    for element in outline.iter() {
        match (element, contours.last_mut()) {
            (PathEl::MoveTo(to), _) => contours.push(vec![ContourPoint::new(to, true)]),
            (PathEl::LineTo(to), Some(contour)) => contour.push(ContourPoint::new(to, true)),
            (PathEl::QuadTo(control, to), Some(contour)) => contour.extend(curve(control, to)),
            (PathEl::CurveTo(first, second, to), Some(contour)) => {
                for (.., quadratic) in CubicBez::new(pen, first, second, to).to_quads(TOLERANCE) {
                    contour.extend(curve(quadratic.p1, quadratic.p2));
                }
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

/// Appends one glyph to the `glyf` table, and returns its bounds.
fn push_glyph(glyf: &mut Vec<u8>, contours: &[Vec<ContourPoint>]) -> Bounds {
    const CONTOURS_MAY_OVERLAP: u8 = 0x40;
    let points = contours.concat();
    let boxes = points.iter().map(|&ContourPoint { position: [x, y], .. }| [x, y, x, y]);
    let Some(bounds) = boxes.reduce(union) else { return Bounds::default() };

    let mut last_points = Vec::new();
    let mut count = 0;
    for contour in contours {
        count += contour.len();
        last_points.push((count - 1) as i16);
    }
    let instruction_count = [0];
    glyf.extend(words(&[&[contours.len() as i16], &bounds, &last_points, &instruction_count]));

    let first_flag = glyf.len();
    glyf.extend(points.iter().map(|point| u8::from(point.is_on_curve)));
    glyf[first_flag] |= CONTOURS_MAY_OVERLAP;

    for axis in [0, 1] {
        let mut previous = 0;
        for point in &points {
            glyf.extend((point.position[axis] - previous).to_be_bytes());
            previous = point.position[axis];
        }
    }
    glyf.resize(glyf.len().next_multiple_of(4), 0);
    bounds
}

fn table_checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(0, |sum, word| u32::from_be_bytes(*word).wrapping_add(sum))
}

/// Puts a directory before the tables, which must be sorted by their tags.
fn font_file(tables: Vec<Table>) -> Vec<u8> {
    /// The field `checksumAdjustment` of `head` makes the whole file add up to this.
    const FILE_CHECKSUM: u32 = 0xB1B0_AFBA;
    let count = tables.len() as i16;
    let search_range = 16 << count.ilog2();
    let mut file = words(&[&[1, 0, count, search_range, count.ilog2() as i16, 16 * count - search_range]]);
    let body_start = file.len() + 16 * tables.len();
    let mut body = Vec::new();
    let mut adjustment_at = 0;
    for (tag, table) in tables {
        let start = body.len();
        body.extend(&table);
        body.resize(body.len().next_multiple_of(4), 0);
        file.extend(tag);
        for number in [table_checksum(&body[start..]), (body_start + start) as u32, table.len() as u32] {
            file.extend(number.to_be_bytes());
        }
        if tag == b"head" {
            adjustment_at = body_start + start + 8;
        }
    }
    file.extend(body);
    let adjustment = FILE_CHECKSUM.wrapping_sub(table_checksum(&file));
    file[adjustment_at..][..4].copy_from_slice(&adjustment.to_be_bytes());
    file
}

#[cfg(test)]
mod tests {
    use kurbo::Shape as _;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn a_written_glyph_reads_back(
            x in -3.0..3.0, y in -3.0..3.0, radius in 0.05..2.0, advance in 0.0..9.0_f32,
        ) {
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
