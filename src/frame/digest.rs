//! Takes the digest of a frame's content.
//!
//! Each struct is taken apart without `..`, so that a new field does not compile until it is added here.

use std::mem::discriminant;

use kurbo::PathEl;

use super::{
    Dash, Frame, Glyph, GlyphRun, Gradient, GradientKind, Group, Item, Layer, Mask, Picture, Shape, Stop,
    Stroke,
};
use crate::geometry::Path;
use crate::hash::{Digest, DigestBuilder};

impl Frame {
    /// The same for frames with the same size and items, however they were built. Asking again is cheap.
    pub fn digest(&self) -> Digest {
        let Self { size, items } = self;
        items.digest_of_frame(*size)
    }
}

impl Gradient {
    pub fn digest(&self) -> Digest {
        let mut digest = DigestBuilder::default();
        add_gradient(&mut digest, self);
        digest.finish()
    }
}

pub(super) fn digest_of_items(items: &[Item]) -> Digest {
    let mut digest = DigestBuilder::with_capacity(1024);
    for item in items {
        digest.add(discriminant(item));
        match item {
            Item::Shape(shape) => add_shape(&mut digest, shape),
            Item::Text(run) => add_text(&mut digest, run),
            Item::Picture(picture) => add_picture(&mut digest, picture),
            Item::Gradient(gradient) => add_gradient(&mut digest, gradient),
            Item::Group(group) => add_group(&mut digest, group),
        }
    }
    digest.finish()
}

fn add_shape(digest: &mut DigestBuilder, Shape { path, rule, fill, stroke }: &Shape) {
    add_path(digest, path);
    digest.add((rule, fill, stroke.is_some()));
    if let Some(Stroke { color, width, cap, join, dash, die }) = *stroke {
        digest.add((color, cap as u8, join as u8, die, dash.is_some()));
        digest.add_floats([width.0]);
        if let Some(Dash { on, off, phase }) = dash {
            digest.add_floats([on.0, off.0, phase.0]);
        }
    }
}

fn add_path(digest: &mut DigestBuilder, path: &Path) {
    digest.add(path.elements().len());
    for element in path.elements() {
        // The first number tells the kinds of element apart.
        match *element {
            PathEl::MoveTo(to) => digest.add_floats([0.0, to.x, to.y]),
            PathEl::LineTo(to) => digest.add_floats([1.0, to.x, to.y]),
            PathEl::QuadTo(control, to) => digest.add_floats([2.0, control.x, control.y, to.x, to.y]),
            PathEl::CurveTo(first, second, to) => {
                digest.add_floats([3.0, first.x, first.y, second.x, second.y, to.x, to.y]);
            }
            PathEl::ClosePath => digest.add_floats([4.0]),
        }
    }
}

fn add_text(digest: &mut DigestBuilder, GlyphRun { origin, font, size, color, text, glyphs }: &GlyphRun) {
    digest.add((font.digest(), color, text, glyphs.len()));
    digest.add_floats([origin.x.0, origin.y.0, size.0]);
    for Glyph { id, advance, offset: (right, down), text } in glyphs {
        digest.add([
            u32::from(*id),
            advance.to_bits(),
            right.to_bits(),
            down.to_bits(),
            text.start,
            text.end,
        ]);
    }
}

fn add_picture(digest: &mut DigestBuilder, Picture { image, rect, backdrop }: &Picture) {
    digest.add((image.digest(), backdrop));
    digest.add_floats((*rect).into());
}

fn add_gradient(digest: &mut DigestBuilder, Gradient { area, kind, transform, stops }: &Gradient) {
    digest.add_floats((*area).into());
    digest.add_floats(transform.as_coeffs());
    digest.add((discriminant(kind), stops.len()));
    if let GradientKind::Radial { focus } = kind {
        digest.add_floats([focus.center.x, focus.center.y, focus.radius]);
    }
    for Stop { offset, color, opacity } in stops {
        digest.add(color);
        digest.add_floats([*offset, *opacity]);
    }
}

fn add_group(digest: &mut DigestBuilder, Group { frame, transform, clip, clip_rule, layer }: &Group) {
    digest.add((frame.digest(), clip_rule, clip.is_some(), layer.is_some()));
    digest.add_floats(transform.as_coeffs());
    if let Some(clip) = clip {
        add_path(digest, clip);
    }
    if let Some(Layer { opacity, blend, mask }) = layer.as_deref() {
        digest.add_floats([*opacity]);
        digest.add(discriminant(blend));
        digest.add(mask.as_ref().map(|Mask { frame, is_alpha }| (frame.digest(), is_alpha)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Arc;

    use super::*;
    use crate::frame::{Blend, Color, Die, FillRule, Font, Image};
    use crate::geometry::{Mm, Point, Rect, Size, Transform};

    fn dot(level: u8) -> Image {
        Image::painted("dot.svg".as_ref(), image::RgbImage::from_pixel(1, 1, [level; 3].into()))
    }

    fn font(advance: f32) -> Font {
        Font::of_outlines(&[(Path::new(), advance)])
    }

    /// One item of each kind. Two calls share no allocation.
    struct Sample {
        shape: Shape,
        run: GlyphRun,
        picture: Picture,
        gradient: Gradient,
        group: Group,
        layer: Layer,
    }

    impl Sample {
        fn new() -> Self {
            let square = Rect::mm(0.0, 0.0, 5.0, 5.0);
            let stop = |offset| Stop { offset, color: Color::BLACK, opacity: 1.0 };
            let stroke = Some(Stroke::new(Color::BLACK, Mm(1.0)).dashed(Mm(1.0), Mm(2.0)));
            Self {
                shape: Shape { stroke, ..Shape::filled(square.path(), Color::BLACK) },
                run: GlyphRun {
                    origin: Point::ORIGIN,
                    font: font(1.0),
                    size: Mm(3.0),
                    color: Color::BLACK,
                    text: "a".into(),
                    glyphs: vec![Glyph { id: 0, advance: 1.0, offset: (0.0, 0.0), text: 0..1 }],
                },
                picture: Picture { image: dot(0).into(), rect: square, backdrop: None },
                gradient: Gradient {
                    area: square,
                    kind: GradientKind::Linear,
                    transform: Transform::IDENTITY,
                    stops: vec![stop(0.0), stop(1.0)],
                },
                group: Group::new(Frame::default(), Transform::IDENTITY),
                layer: Layer::of_opacity(0.5),
            }
        }

        fn stroke(&mut self) -> &mut Stroke {
            self.shape.stroke.as_mut().unwrap()
        }

        fn frame(self) -> Frame {
            let items = vec![
                Item::Shape(self.shape),
                Item::Text(self.run),
                Item::Picture(self.picture),
                Item::Gradient(self.gradient.into()),
                Item::Group(Group { layer: Some(self.layer.into()), ..self.group }),
            ];
            Frame { size: Size::mm(9.0, 9.0), items: items.into() }
        }
    }

    #[test]
    fn frames_that_are_built_apart_have_one_digest() {
        assert_eq!(Sample::new().frame().digest(), Sample::new().frame().digest());
    }

    #[test]
    fn any_difference_gives_another_digest() {
        fn mask(width: f64, is_alpha: bool) -> Option<Mask> {
            Some(Mask { frame: Frame::new(Size::mm(width, 1.0)).shared(), is_alpha })
        }
        let changes: &[fn(&mut Sample)] = &[
            |_| {},
            |sample| sample.shape.path.apply_affine(Transform::translate((1e-9, 0.0))),
            |sample| sample.shape.rule = FillRule::EvenOdd,
            |sample| sample.shape.fill = Some(Color::new(0, [60, 0, 0, 100])),
            |sample| sample.stroke().color = Color::WHITE,
            |sample| sample.stroke().width = Mm(2.0),
            |sample| sample.stroke().cap = kurbo::Cap::Round,
            |sample| sample.stroke().join = kurbo::Join::Round,
            |sample| sample.stroke().dash.as_mut().unwrap().phase = Mm(1.0),
            |sample| sample.stroke().die = Some(Die::Cut),
            |sample| sample.run.origin.y = Mm(1.0),
            |sample| sample.run.font = font(2.0),
            |sample| sample.run.size = Mm(4.0),
            |sample| sample.run.color = Color::WHITE,
            |sample| sample.run.text = "b".into(),
            |sample| sample.run.glyphs[0].id = 1,
            |sample| sample.run.glyphs[0].advance = 2.0,
            |sample| sample.run.glyphs[0].offset.1 = 1.0,
            |sample| sample.run.glyphs[0].text = 0..0,
            |sample| sample.picture.image = dot(1).into(),
            |sample| sample.picture.image = dot(0).in_grey().unwrap().into(),
            |sample| sample.picture.image = dot(0).with_inks(image::RgbaImage::new(1, 1)).into(),
            |sample| sample.picture.rect.x = Mm(1.0),
            |sample| sample.picture.backdrop = Some(Color::WHITE),
            |sample| sample.gradient.area.x = Mm(1.0),
            |sample| {
                sample.gradient.kind = GradientKind::Radial { focus: kurbo::Circle::new((0.0, 0.0), 0.0) }
            },
            |sample| {
                sample.gradient.kind = GradientKind::Radial { focus: kurbo::Circle::new((0.0, 0.0), 0.5) }
            },
            |sample| sample.gradient.transform = Transform::scale(2.0),
            |sample| sample.gradient.stops[1].offset = 0.5,
            |sample| sample.gradient.stops[1].color = Color::WHITE,
            |sample| sample.gradient.stops[1].opacity = 0.5,
            |sample| sample.group.frame = Sample::new().frame().shared(),
            |sample| sample.group.transform = Transform::scale(2.0),
            |sample| sample.group.clip = Some(Path::new()),
            |sample| sample.group.clip = Some(sample.shape.path.clone()),
            |sample| sample.group.clip_rule = FillRule::EvenOdd,
            |sample| sample.layer.opacity = 1.0,
            |sample| sample.layer.blend = Blend::Multiply,
            |sample| sample.layer.mask = mask(1.0, false),
            |sample| sample.layer.mask = mask(2.0, false),
            |sample| sample.layer.mask = mask(1.0, true),
        ];
        let mut seen = HashSet::new();
        for (index, change) in changes.iter().enumerate() {
            let mut sample = Sample::new();
            change(&mut sample);
            assert!(seen.insert(sample.frame().digest()), "change {index}");
        }
    }

    #[test]
    fn a_digest_that_was_taken_does_not_outlast_a_change() {
        let changes: [fn(&mut Frame); 4] = [
            |frame| frame.size.width = Mm(1.0),
            |frame| frame.items.swap(0, 1),
            |frame| frame.place(Frame::default(), Point::ORIGIN),
            |frame| {
                for item in &mut frame.items {
                    if let Item::Group(group) = item {
                        Arc::make_mut(&mut group.frame).place(Frame::default(), Point::ORIGIN);
                    }
                }
            },
        ];
        for change in changes {
            let mut asked = Sample::new().frame();
            let mut never_asked = Sample::new().frame();
            let before = asked.digest();
            change(&mut asked);
            change(&mut never_asked);
            assert_ne!(asked.digest(), before);
            assert_eq!(asked.digest(), never_asked.digest());
        }
    }
}
