//! Tests that random drawings, as wild as clip art, pass `check` once they are printed.

use kurbo::{Cap, Circle, Join, PathEl};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::paints::{color, printed};
use super::*;
use crate::frame::{
    Blend, Dash, FillRule, Gradient, GradientKind, Group, Image, Item, Layer, Mask, Picture, Shape, Stop,
};
use crate::geometry::{Path, Transform};

/// Many coordinates are equal or nearly so, and a few lie very far away.
fn coordinate() -> impl Strategy<Value = f64> {
    let near = (select(&[0.0, 10.0, 40.0]), select(&[0.0, 0.0, 0.0, 0.0004, 0.001, 0.003, 0.01]));
    prop_oneof![20 => -10.0..70.0, 20 => near.prop_map(|(at, off)| at + off), 1 => -3e6..3e6]
}

fn path() -> impl Strategy<Value = Path> {
    let point = || (coordinate(), coordinate()).prop_map(kurbo::Point::from);
    let element = prop_oneof![
        1 => point().prop_map(PathEl::MoveTo),
        4 => point().prop_map(PathEl::LineTo),
        1 => [point(), point()].prop_map(|[a, b]| PathEl::QuadTo(a, b)),
        2 => [point(), point(), point()].prop_map(|[a, b, c]| PathEl::CurveTo(a, b, c)),
        1 => Just(PathEl::ClosePath),
    ];
    let any = (point(), prop::collection::vec(element, 0..7))
        .prop_map(|(start, rest)| [PathEl::MoveTo(start)].into_iter().chain(rest).collect());
    prop_oneof![3 => any, 1 => rect().prop_map(Rect::path)]
}

fn rect() -> impl Strategy<Value = Rect> {
    [coordinate(), coordinate(), coordinate(), coordinate()]
        .prop_map(|[a, b, c, d]| kurbo::Rect::new(a, b, c, d).abs().into())
}

fn transform() -> impl Strategy<Value = Transform> {
    let any = (-3.2..3.2, [0.05..2.0, 0.05..2.0], -20.0..50.0).prop_map(|(angle, [x, y], shift)| {
        Transform::rotate(angle).then_scale_non_uniform(x, y).then_translate((shift, 20.0).into())
    });
    prop_oneof![Just(Transform::IDENTITY), any]
}

fn rule() -> impl Strategy<Value = FillRule> {
    select(&[FillRule::NonZero, FillRule::EvenOdd])
}

fn opacity() -> impl Strategy<Value = f64> {
    prop_oneof![2 => Just(1.0), 1 => Just(0.0), 2 => 0.0..1.0]
}

fn any_color() -> impl Strategy<Value = Color> {
    (0..0x100_0000_u32).prop_map(color)
}

/// Any item but a group.
fn leaf() -> impl Strategy<Value = Item> {
    let ends =
        (select(&[Cap::Butt, Cap::Round, Cap::Square]), select(&[Join::Miter, Join::Round, Join::Bevel]));
    let dash = (select(&[0.0, 2.5]), 0.0..9.0).prop_map(|(on, phase)| Dash {
        on: Mm(on),
        off: Mm(3.0),
        phase: Mm(phase),
    });
    let stroke = (any_color(), select(&[0.0, 0.0005, 0.3, 4.0]), ends, prop::option::weighted(0.2, dash))
        .prop_map(|(color, width, (cap, join), dash)| Stroke {
            die: None,
            color,
            width: Mm(width),
            cap,
            join,
            dash,
        });
    let shape = (path(), rule(), prop::option::of(any_color()), prop::option::of(stroke)).prop_map(
        |(path, rule, fill, stroke)| {
            // A million dashes would only make the test slow.
            let is_short = path.control_box().size().max_side() < 1000.0;
            let stroke = stroke.map(|stroke| Stroke { dash: stroke.dash.filter(|_| is_short), ..stroke });
            Item::Shape(Shape { path, rule, fill, stroke })
        },
    );

    let stop = (prop_oneof![0.0..1.0, select(&[0.0, 0.5, 1.0])], any_color(), opacity())
        .prop_map(|(offset, color, opacity)| Stop { offset, color, opacity });
    let focus = prop::option::of((-1.2..1.2, 0.0..0.5).prop_map(|(x, radius)| Circle::new((x, 0.1), radius)));
    let gradient = (rect(), focus, transform(), prop::collection::vec(stop, 2..5)).prop_map(
        |(area, focus, transform, mut stops)| {
            stops.sort_by(|a, b| a.offset.total_cmp(&b.offset));
            let kind = focus.map_or(GradientKind::Linear, |focus| GradientKind::Radial { focus });
            Item::Gradient(Gradient { area, kind, transform: transform.pre_scale(20.0), stops }.into())
        },
    );
    let picture = (rect(), any::<[u8; 4]>()).prop_map(|(rect, pixel)| {
        let image = Image::painted("".as_ref(), image::RgbaImage::from_pixel(3, 2, pixel.into()));
        Item::Picture(Picture { image: image.into(), rect, backdrop: None })
    });
    prop_oneof![6 => shape, 2 => gradient, 1 => picture]
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    let frame = |items: Vec<Item>| Frame { items: items.into(), ..Frame::default() }.shared();
    prop::collection::vec(leaf(), 0..4).prop_recursive(3, 24, 3, move |inner| {
        let mask = (inner.clone(), any::<bool>())
            .prop_map(move |(items, is_alpha)| Mask { frame: frame(items), is_alpha });
        let blend = select(&[Blend::Normal, Blend::Normal, Blend::Multiply, Blend::ColorDodge, Blend::Hue]);
        let layer = (opacity(), blend, prop::option::weighted(0.3, mask))
            .prop_map(|(opacity, blend, mask)| Arc::new(Layer { opacity, blend, mask }));
        let placing = (transform(), prop::option::of(path()), rule(), prop::option::of(layer));
        // A frame that is placed more than once becomes a form.
        let groups =
            (inner.clone(), prop::collection::vec(placing, 1..4)).prop_map(move |(items, placings)| {
                let frame = frame(items);
                let group = |(transform, clip, clip_rule, layer)| Group {
                    frame: frame.clone(),
                    transform,
                    clip,
                    clip_rule,
                    layer,
                };
                Vec::from_iter(placings.into_iter().map(group).map(Item::Group))
            });
        (groups, inner).prop_map(|(groups, rest)| [groups, rest].concat())
    })
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("TRIKIT_SWEEP").ok().and_then(|cases| cases.parse().ok()).unwrap_or(12),
        rng_seed: RngSeed::Fixed(13), failure_persistence: None, max_shrink_iters: 400, ..Config::default()
    })]

    #[test]
    fn random_drawings_are_read_back_as_they_were_drawn(
        fronts in prop::collection::vec(items(), 1..7),
        method in select(&[Method::Duplex, Method::Fold, Method::Shop]),
    ) {
        prop_assert_eq!(printed(fronts, method).check().errors, []);
    }
}
