//! Tests that PDF and PNG show gradients, layers, fill rules and dots in the right colours.

use kurbo::{Cap, Circle};

use super::*;
use crate::frame::{Blend, FillRule, Gradient, GradientKind, Group, Item, Layer, Mask, Shape, Stop, Stroke};
use crate::geometry::{Path, Transform};

const PURE_RED: Color = Color::new(0xFF0000, [0, 100, 100, 0]);
const BLUE: Color = Color::new(0x0000FF, [100, 100, 0, 0]);
const GREY: Color = Color::new(0x404040, [0, 0, 0, 75]);
const WHITE: [u8; 3] = [255; 3];

/// The side of the page, in pixels and in points.
///
/// A pixel shows the colour at its middle, and hayro shifts a gradient by half a pixel more, so a sample lies
/// up to 1.4 pixels from the point that it stands for. The steepest gradient here changes by 510 levels over
/// half the page. On a page of this size, that puts a sample up to 2 levels out.
const SIDE: usize = 800;
const PAGE: Size = Size::square(Mm::pt(SIDE as f64));

/// Asserts the colours at the page's left edge, a quarter of the way across it, and at its centre.
#[track_caller]
fn assert_shows(items: Vec<Item>, colors: [[u8; 3]; 3]) {
    let page = Frame { size: PAGE, items: items.into() };
    for rgb in [rasterize(&page, [SIDE as u32; 2]).unwrap(), rendered(&pdf(&document([page])).unwrap())] {
        let seen = [0, SIDE / 4, SIDE / 2].map(|x| rgb.as_chunks::<3>().0[SIDE / 2 * SIDE + x]);
        let is_near = seen.as_flattened().iter().zip(colors.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 6);
        assert!(is_near, "{seen:?} is not {colors:?}");
    }
}

/// Reads SVG path data whose unit is a hundredth of the page.
fn path(data: &str) -> Path {
    Transform::scale(PAGE.width.0 / 100.0) * Path::from_svg(data).unwrap()
}

/// Fills the page from `x` hundredths of its width to its right edge.
fn right_of(x: u8, color: Color) -> Item {
    Item::Shape(Shape::filled(path(&format!("M{x} 0H100V100H{x}Z")), color))
}

fn layer(opacity: f64, blend: Blend, mask: Option<(Item, bool)>, items: Vec<Item>) -> Item {
    let frame = |items: Vec<Item>| Frame { size: PAGE, items: items.into() }.shared();
    let mask = mask.map(|(item, is_alpha)| Mask { frame: frame(vec![item]), is_alpha });
    let layer = Some(Layer { opacity, blend, mask }.into());
    Item::Group(Group { layer, ..Group::new(frame(items), Transform::IDENTITY) })
}

#[test]
fn gradients_change_colour_and_opacity_each_by_itself() {
    let gradient = |kind, stops: &[(f64, Color, f64)]| {
        let stops = stops.iter().map(|&(offset, color, opacity)| Stop { offset, color, opacity }).collect();
        let transform = PAGE.rect().centre().translation() * Transform::scale(PAGE.width.0 / -2.0);
        vec![Item::Gradient(Gradient { area: PAGE.rect(), kind, transform, stops }.into())]
    };
    let radial = GradientKind::Radial { focus: Circle::new((0.0, 0.0), 0.0) };
    for kind in [GradientKind::Linear, radial] {
        let red = PURE_RED.rgb.0;
        let blue = BLUE.rgb.0;
        assert_shows(gradient(kind, &[(0.0, PURE_RED, 1.0), (1.0, BLUE, 1.0)]), [blue, [128, 0, 128], red]);
        assert_shows(
            gradient(kind, &[(0.0, PURE_RED, 1.0), (1.0, BLUE, 0.0)]),
            [WHITE, [191, 128, 191], red],
        );
        assert_shows(gradient(kind, &[(0.6, PURE_RED, 1.0), (0.6, BLUE, 1.0)]), [blue, red, red]);
    }
}

#[test]
fn a_layer_is_painted_by_itself_and_then_laid_on() {
    let pair = || vec![right_of(20, PURE_RED), right_of(40, BLUE)];
    assert_shows(vec![layer(0.5, Blend::Normal, None, pair())], [WHITE, [255, 128, 128], [128, 128, 255]]);
    let lone = layer(0.5, Blend::Normal, None, vec![right_of(20, BLUE)]);
    assert_shows(vec![lone, right_of(40, PURE_RED)], [WHITE, [128, 128, 255], [255, 0, 0]]);
    let multiplied = layer(1.0, Blend::Multiply, None, pair());
    assert_shows(vec![right_of(0, GREY), multiplied], [[64; 3], [64, 0, 0], [0, 0, 64]]);
    for (is_alpha, shown) in [(true, [0, 0, 255]), (false, [191, 191, 255])] {
        assert_shows(
            vec![layer(1.0, Blend::Normal, Some((right_of(40, GREY), is_alpha)), pair())],
            [WHITE, WHITE, shown],
        );
    }
}

#[test]
fn the_even_odd_rule_leaves_holes_in_shapes_and_clips() {
    let rings = path("M20 20H80V80H20ZM40 40H60V60H40Z");
    let rule = FillRule::EvenOdd;
    let filled = Group::new(Frame { size: PAGE, items: vec![right_of(0, BLUE)].into() }, Transform::IDENTITY);
    let clipped = Item::Group(Group { clip: Some(rings.clone()), clip_rule: rule, ..filled });
    for item in [Item::Shape(Shape { rule, ..Shape::filled(rings, BLUE) }), clipped] {
        assert_shows(vec![item], [WHITE, BLUE.rgb.0, WHITE]);
    }
}

#[test]
fn a_line_of_no_length_is_a_dot_unless_its_caps_are_flat() {
    for (cap, dot) in [(Cap::Round, BLUE.rgb.0), (Cap::Square, BLUE.rgb.0), (Cap::Butt, WHITE)] {
        let mut frame = Frame::new(PAGE);
        frame.stroke(path("M25 50ZM50 50L50 50"), Stroke { cap, ..Stroke::new(BLUE, Mm(4.0)) });
        assert_shows(frame.items.to_vec(), [WHITE, dot, dot]);
    }
}
