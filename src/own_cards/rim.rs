//! Makes bleed that follows an outline, by carrying the colours at its edge outwards.

use std::sync::Arc;

use kurbo::{Point, Vec2};

use crate::frame::{Color, FillRule, Frame, Group, Item, Rgb, Shape};
use crate::geometry::outline::joined;
use crate::geometry::{Mm, Path, Polygon, Rect, Transform, straightened};
use crate::hash::{Cache, Digest};
use crate::press::export::rasterize;

/// The edge is looked at in pixels of this size, unless there would be too many.
const PIXEL: Mm = Mm(0.2);
const MOST_PIXELS: f64 = 1200.0;
/// The rim lies this far over the artwork, or a light seam would show between them.
const OVERLAP: Mm = Mm(0.12);
/// Art that runs this far past the cut keeps its own bleed, and gets a rim only beneath that.
const OWN_BLEED: Mm = Mm(1.2);
/// Levels that differ by no more than this count as one colour.
const SAME_LEVEL: u8 = 5;

/// A line from the cut outwards.
struct Ray {
    from: Point,
    outwards: Vec2,
    /// Where the colour of the edge is taken, clear of any soft pixels.
    inside: Point,
}

/// The colour that a ray is painted in, and whether that goes over the artwork or under it.
#[derive(Clone, Copy)]
struct Paint {
    color: [u8; 3],
    is_on_top: bool,
}

/// What one outline needs to give its faces their rims.
pub struct Rim {
    bleed: Mm,
    /// The box round the bleed, and the size of a pixel when that is looked at.
    area: Rect,
    pixel: Mm,
    rays: Vec<Ray>,
    /// Nothing within this matters to the edge.
    core: Polygon,
    outer_edge: Path,
    /// The band that a rim covers, by the even-odd rule.
    band: Path,
    /// The part of a frame that is near the edge, by the frame and its place. Faces share most of their frames.
    near_edge: Cache<Digest, Arc<Frame>>,
    /// What goes under a face and over it, by the part of it that is near the edge.
    rims: Cache<Digest, [Arc<Frame>; 2]>,
}

impl Rim {
    /// `outline` gives the cut, moved outwards by a margin.
    pub fn new(outline: impl Fn(Mm) -> Path, card: Rect, bleed: Mm) -> Self {
        let area = card.grown(bleed + PIXEL);
        let pixel = PIXEL.max(area.size().longer() / MOST_PIXELS);
        let sampled = Polygon::of(&outline(pixel * -1.75));
        let ray = |(from, outwards)| Some(Ray { from, outwards, inside: sampled.nearest(from)? });
        let rays =
            Polygon::of(&outline(Mm::ZERO)).rays(pixel * 2.0, bleed).into_iter().filter_map(ray).collect();
        let outer_edge = outline(bleed);
        Self {
            bleed,
            area,
            pixel,
            rays,
            core: Polygon::of(&outline(pixel * -3.0)),
            band: joined([outer_edge.clone(), outline(-OVERLAP)]),
            outer_edge,
            near_edge: Cache::default(),
            rims: Cache::default(),
        }
    }

    /// `face` with its rim, and with nothing beyond its bleed.
    pub fn around(&self, face: Frame) -> Frame {
        let near = self.part_near_edge(&face, Transform::IDENTITY);
        let [under, over] = self.rims.get(near.digest(), || self.rims_for(near.clone()));
        let mut card = Frame::new(face.size);
        for (layer, clip) in [(under, None), (face.shared(), Some(self.outer_edge.clone())), (over, None)] {
            if !layer.items.is_empty() {
                card.group(layer, Transform::IDENTITY, clip);
            }
        }
        card
    }

    /// Text is left out too, since its streaks would be plain to see after a stray cut.
    fn part_near_edge(&self, frame: &Frame, placing: Transform) -> Arc<Frame> {
        let near = |item: &Item| match item {
            Item::Text(_) => None,
            Item::Group(group) => {
                let placing = placing * group.transform;
                let key = Digest::of((group.frame.digest(), placing.as_coeffs().map(f64::to_bits)));
                let frame = self.near_edge.get(key, || self.part_near_edge(&group.frame, placing));
                (!frame.items.is_empty()).then(|| Item::Group(Group { frame, ..group.clone() }))
            }
            _ => (!self.core.holds(item.bounds()?.transformed(placing))).then(|| item.clone()),
        };
        Frame { size: frame.size, items: frame.items.iter().filter_map(near).collect() }.shared()
    }

    fn rims_for(&self, near_edge: Arc<Frame>) -> [Arc<Frame>; 2] {
        let mut view = Frame::new(self.area.size());
        view.group(near_edge, self.area.top_left().translation().inverse(), None);
        let [columns, rows] =
            [self.area.width, self.area.height].map(|side| (side / self.pixel).ceil() as u32);
        // A picture that cannot be decoded is reported by the export.
        let Ok(pixels) = rasterize(&view, [columns, rows]) else { return Default::default() };
        let color_at = |at: Point| {
            let place = |along: f64, start: Mm, side: Mm, count: u32| {
                (((along - start.0) / side.0 * f64::from(count)) as u32).min(count - 1)
            };
            let column = place(at.x, self.area.x, self.area.width, columns);
            let row = place(at.y, self.area.y, self.area.height, rows);
            pixels.as_chunks::<3>().0[(row * columns + column) as usize]
        };
        let is_bare = |color: [u8; 3]| are_alike(color, [u8::MAX; 3]);
        let paint = |ray: &Ray| {
            let color = Some(color_at(ray.inside)).filter(|color| !is_bare(*color))?;
            let mut distances =
                (1..).map(|step| self.pixel * f64::from(step) * 1.5).take_while(|it| *it < self.bleed);
            let first_bare = distances.find(|it| is_bare(color_at(ray.from + ray.outwards * it.0)))?;
            Some(Paint { color, is_on_top: first_bare < OWN_BLEED })
        };
        let paints: Vec<Option<Paint>> = self.rays.iter().map(paint).collect();
        [false, true].map(|is_on_top| {
            let color =
                |paint: &Option<Paint>| paint.filter(|it| it.is_on_top == is_on_top).map(|it| it.color);
            self.painted(&Vec::from_iter(paints.iter().map(color))).shared()
        })
    }

    /// Paints the band in the colour of each ray that has one.
    fn painted(&self, colors: &[Option<[u8; 3]>]) -> Frame {
        let mut wedges = Frame::default();
        let mut start = 0;
        while start < colors.len() {
            let is_same = |other: &&Option<[u8; 3]>| match (colors[start], other) {
                (Some(first), Some(other)) => are_alike(first, *other),
                (first, other) => first == **other,
            };
            let length = colors[start..].iter().take_while(is_same).count();
            if let Some(color) = colors[start + length / 2].map(|rgb| Color::from(Rgb(rgb))) {
                if length == colors.len() {
                    let band = Shape { rule: FillRule::EvenOdd, ..Shape::filled(self.band.clone(), color) };
                    return Frame { items: vec![Item::Shape(band)].into(), ..wedges };
                }
                wedges.fill(self.wedge(start, length), color);
            }
            start += length;
        }
        let mut rim = Frame::default();
        if !wedges.items.is_empty() {
            let group = Group::new(wedges, Transform::IDENTITY);
            rim.items.push(Item::Group(Group {
                clip: Some(self.band.clone()),
                clip_rule: FillRule::EvenOdd,
                ..group
            }));
        }
        rim
    }

    /// The area that `length` rays sweep, from the one at `start`. It runs under its neighbours, so no seam shows.
    fn wedge(&self, start: usize, length: usize) -> Path {
        let count = self.rays.len();
        let rays = Vec::from_iter(
            (start + count - 1..=start + count + length).map(|index| &self.rays[index % count]),
        );
        let along = |ray: &Ray, distance: Mm| ray.from + ray.outwards * distance.0;
        let inner = rays.iter().map(|ray| along(ray, OVERLAP * -2.0));
        let outer = rays.iter().rev().map(|ray| along(ray, self.bleed + OVERLAP));
        straightened(&Vec::from_iter(inner.chain(outer)))
    }
}

fn are_alike(first: [u8; 3], second: [u8; 3]) -> bool {
    first.into_iter().zip(second).all(|(ours, theirs)| ours.abs_diff(theirs) <= SAME_LEVEL)
}
