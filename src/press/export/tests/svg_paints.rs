//! Tests that other programs render the gradients, masks, blending and fill rules of an SVG as meant.

use std::process::Command;
use std::sync::Arc;

use resvg::{tiny_skia, usvg};

use super::*;
use crate::frame::{Blend, FillRule, Gradient, GradientKind, Group, Item, Layer, Mask, Shape, Stop, Stroke};
use crate::geometry::{Rect, Transform};

const BLUE: Color = Color::new(0x0000FF, [100, 100, 0, 0]);
const YELLOW: Color = Color::new(0xFFFF00, [0, 0, 100, 0]);
const WHITE: [u8; 3] = [255; 3];
const CELL: Rect = Rect::mm(0.0, 0.0, 20.0, 20.0);
const PIXELS: u32 = 10;

/// A drawing of one cell, and its colour at some points.
type Case = (Item, Vec<([u32; 2], [u8; 3])>);

fn cell(items: impl IntoIterator<Item = Item>) -> Frame {
    Frame { size: CELL.size(), items: items.into_iter().collect() }
}

fn flood(color: Color) -> Item {
    Item::Shape(Shape::filled(CELL.path(), color))
}

fn gradient(kind: GradientKind, transform: Transform, last: Color, opacity: f64) -> Item {
    let stops =
        vec![Stop { offset: 0.0, color: BLUE, opacity: 1.0 }, Stop { offset: 1.0, color: last, opacity }];
    Item::Gradient(Arc::new(Gradient { area: CELL, kind, transform, stops }))
}

fn plain(items: impl IntoIterator<Item = Item>) -> Group {
    Group::new(cell(items), Transform::IDENTITY)
}

fn layered(group: Group, layer: Layer) -> Item {
    Item::Group(Group { layer: Some(layer.into()), ..group })
}

fn cases() -> Vec<Case> {
    let mut ring = CELL.path();
    ring.extend(CELL.grown(Mm(-6.0)).path());
    let ringed = |item| Group { clip: Some(ring.clone()), clip_rule: FillRule::EvenOdd, ..plain([item]) };
    let holed = |color| vec![([10, 2], color), ([10, 10], WHITE)];
    let linear = |last, opacity| gradient(GradientKind::Linear, Transform::scale(20.0), last, opacity);
    let radial = GradientKind::Radial { focus: kurbo::Circle::new((0.0, 0.0), 0.0) };
    let centred = Transform::translate((10.0, 10.0)) * Transform::scale(8.0);
    let multiply = Layer { blend: Blend::Multiply, ..Layer::of_opacity(1.0) };
    // The group is mirrored, to show that its mask moves with it.
    let masked = |item, is_alpha| {
        let mask = Some(Mask { frame: cell([item]).shared(), is_alpha });
        let mirror = Transform::new([-1.0, 0.0, 0.0, 1.0, 20.0, 0.0]);
        layered(Group::new(cell([flood(BLACK)]), mirror), Layer { mask, ..Layer::of_opacity(1.0) })
    };
    let pen = Stroke { cap: kurbo::Cap::Square, join: kurbo::Join::Bevel, ..Stroke::new(BLUE, Mm(8.0)) };
    let path = kurbo::BezPath::from_svg("M5 5H15V15").unwrap();
    vec![
        (
            Item::Shape(Shape { rule: FillRule::EvenOdd, ..Shape::filled(ring.clone(), BLUE) }),
            holed([0, 0, 255]),
        ),
        (Item::Group(ringed(flood(BLUE))), holed([0, 0, 255])),
        (Item::Group(ringed(linear(YELLOW, 1.0))), holed([128; 3])),
        (linear(YELLOW, 0.0), vec![([10, 10], [191; 3])]),
        (gradient(radial, centred, YELLOW, 1.0), vec![([14, 10], [128; 3]), ([1, 1], [255, 255, 0])]),
        (
            layered(plain([flood(YELLOW), flood(BLUE)]), Layer::of_opacity(0.5)),
            vec![([10, 10], [128, 128, 255])],
        ),
        (
            Item::Group(plain([flood(YELLOW), layered(ringed(flood(BLUE)), multiply)])),
            vec![([10, 2], [0; 3]), ([10, 10], [255, 255, 0])],
        ),
        (masked(linear(BLUE, 0.0), true), vec![([5, 10], [191; 3]), ([15, 10], [64; 3])]),
        (masked(flood(YELLOW), false), vec![([10, 10], [18; 3])]),
        (
            Item::Shape(Shape { path, rule: FillRule::NonZero, fill: None, stroke: Some(pen) }),
            vec![([2, 2], [0, 0, 255]), ([18, 2], WHITE)],
        ),
    ]
}

/// `render` is given the file, and its width in pixels.
fn assert_rendered_as_meant(name: &str, render: impl Fn(&[u8], u32) -> image::RgbImage) {
    let cases = cases();
    let mut page = Frame::new(Size::mm(20.0 * cases.len() as f64, 20.0));
    for (index, (item, _)) in cases.iter().enumerate() {
        page.place(cell([item.clone()]), Point::new(Mm(20.0 * index as f64), Mm::ZERO));
    }
    let svg = exported(None, |batch| batch.svg("", &page, "", Layers::default())).0;
    let picture = render(&svg, cases.len() as u32 * 20 * PIXELS);
    for (index, (_, points)) in (0..).zip(cases) {
        for ([x, y], meant) in points {
            let found = picture.get_pixel((index * 20 + x) * PIXELS, y * PIXELS).0;
            let is_near = found.iter().zip(meant).all(|(found, meant)| found.abs_diff(meant) <= 5);
            assert!(is_near, "{name}, case {index} at {x}, {y}: {found:?} is not {meant:?}");
        }
    }
}

#[test]
fn resvg_shows_every_paint_as_it_is_meant() {
    assert_rendered_as_meant("resvg", |svg, width| {
        let tree = usvg::Tree::from_data(svg, &usvg::Options::default()).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(width, 20 * PIXELS).unwrap();
        let scale = width as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        image::DynamicImage::from(image::RgbaImage::from_raw(width, 20 * PIXELS, pixmap.take()).unwrap())
            .into()
    });
}

#[test]
#[ignore = "needs librsvg, Inkscape and Chromium"]
fn other_programs_show_every_paint_as_it_is_meant() {
    for command in [
        "rsvg-convert -w WIDTH -o page.png page.svg",
        "inkscape -w WIDTH -o page.png page.svg",
        "chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
         --user-data-dir=profile --disable-component-update \
         --window-size=WIDTH,600 --screenshot=page.png page.html",
    ] {
        assert_rendered_as_meant(command, |svg, width| {
            let folder = tempfile::tempdir().unwrap();
            let page = format!("<body style='margin:0'><img src='page.svg' width='{width}'>");
            std::fs::write(folder.path().join("page.html"), page).unwrap();
            std::fs::write(folder.path().join("page.svg"), svg).unwrap();
            let mut words = command.split(' ').map(|word| word.replace("WIDTH", &width.to_string()));
            let run = Command::new(words.next().unwrap()).args(words).current_dir(&folder).output().unwrap();
            assert!(run.status.success(), "{run:?}");
            image::open(folder.path().join("page.png")).unwrap().into_rgb8()
        });
    }
}
