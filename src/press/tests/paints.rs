//! Prints and checks cards whose fronts have gradients or transparency, or are equal, at home and on a press.

use std::collections::BTreeSet;

use hayro::vello_cpu::color::palette::css::WHITE;
use lopdf::dictionary;

use super::*;
use crate::frame::{Blend, FillRule, Gradient, GradientKind, Group, Item, Layer, Mask, Shape, Stop};
use crate::geometry::Transform;
use crate::press::plan::PieceName;

const CARD: Size = Size::mm(50.0, 70.0);

pub fn color(hex: u32) -> Color {
    Color::new(hex, [0; 4]).rgb.into()
}

/// The art of the tickets, with these items as its first fronts.
struct Drawings {
    tickets: Arc<dyn CardArt>,
    fronts: Vec<Vec<Item>>,
}

impl CardArt for Drawings {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let mut faces = self.tickets.faces(size);
        for (face, items) in faces.iter_mut().zip(self.fronts.clone()) {
            let mut frame = Frame::new(size.trim);
            frame.group(
                Frame { items: items.into(), size: size.trim },
                Transform::IDENTITY,
                Some(size.trim.rect().grown(size.bleed).path()),
            );
            *face = frame.shared();
        }
        faces
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        self.tickets.miniature(face)
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        self.tickets.draw_uncut(frame, face, place);
    }

    fn samples(&self) -> Samples {
        self.tickets.samples()
    }
}

pub(super) fn printed(fronts: Vec<Vec<Item>>, method: Method) -> Printed {
    let design = design();
    let mut set = set_of_tickets(&design, Mm(0.5));
    set.cards.truncate(fronts.len());
    set.cards[0].copies = 1;
    set.art = Arc::new(Drawings { tickets: set.art, fronts });
    let job = job_of(design, vec![cut("cards", [set], true)]);
    Printed::new(
        job,
        Options { method: Some(method), pieces: vec![PieceName::One("cards".into())], ..Options::default() },
    )
}

fn block(area: Rect, hex: u32) -> Item {
    Item::Shape(Shape::filled(area.path(), color(hex)))
}

/// A gradient across the card. `opacity` is that of its second colour.
fn gradient(from: u32, to: u32, opacity: f64) -> Item {
    let stops = vec![
        Stop { offset: 0.0, color: color(from), opacity: 1.0 },
        Stop { offset: 1.0, color: color(to), opacity },
    ];
    let transform = Transform::scale(CARD.width.0);
    Item::Gradient(Gradient { area: CARD.rect(), kind: GradientKind::Linear, transform, stops }.into())
}

fn layer(layer: Layer, items: Vec<Item>) -> Item {
    Item::Group(Group {
        layer: Some(layer.into()),
        ..Group::new(Frame { items: items.into(), size: CARD }, Transform::IDENTITY)
    })
}

/// A transparent blue rectangle.
fn veil(opacity: f64, area: Rect) -> Item {
    layer(Layer::of_opacity(opacity), vec![block(area, 0x0000FF)])
}

impl Printed {
    fn cards(&self) -> lopdf::Document {
        lopdf::Document::load_mem(&self.read("cards.pdf")).unwrap()
    }

    fn pictures(&self) -> Vec<lopdf::Stream> {
        let streams =
            self.cards().objects.into_values().filter_map(|object| object.as_stream().ok().cloned());
        streams.filter(|stream| stream.dict.has(b"Width")).collect()
    }

    /// The colours of a shop's first page at these places on the card.
    fn colors_at<const N: usize>(&self, places: [(f64, f64); N]) -> [[u8; 3]; N] {
        let pdf = hayro::hayro_syntax::Pdf::new(self.read("cards.pdf")).unwrap();
        let settings = hayro::PixmapSettings { bg_color: WHITE, ..Default::default() };
        let page = hayro::render(
            &pdf.pages()[0],
            &Default::default(),
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let waste = (f64::from(page.width()) - CARD.width.to_pt()) / 2.0;
        let pixels =
            places.map(|(x, y)| page.sample((waste + Mm(x).to_pt()) as u16, (waste + Mm(y).to_pt()) as u16));
        pixels.map(|pixel| [pixel.r, pixel.g, pixel.b])
    }
}

#[test]
fn faces_that_differ_only_in_their_paints_are_told_apart() {
    let whole = CARD.rect();
    let half = Rect::mm(0.0, 0.0, 25.0, 70.0);
    let pair = || vec![block(whole, 0xFF0000), block(half, 0x00FF00)];
    let masked = |mask, is_alpha| {
        let mask = Some(Mask { frame: Frame { items: vec![mask].into(), size: CARD }.shared(), is_alpha });
        layer(Layer { mask, ..Layer::of_opacity(1.0) }, pair())
    };
    let ruled = |rule| Item::Shape(Shape { rule, ..Shape::filled(circle(whole.centre(), Mm(9.0)), BLACK) });
    let fronts = [
        gradient(0xFF0000, 0x0000FF, 1.0),
        gradient(0xFF0000, 0x0001FD, 1.0),
        gradient(0xFF0000, 0x0000FF, 0.5),
        gradient(0xFF0000, 0x0000FF, 0.52),
        veil(0.5, whole),
        veil(0.51, whole),
        layer(Layer::of_opacity(0.5), pair()),
        layer(Layer::of_opacity(0.51), pair()),
        layer(Layer { blend: Blend::Multiply, ..Layer::of_opacity(0.5) }, pair()),
        masked(block(half, 0x808080), false),
        masked(block(half, 0x808080), true),
        masked(block(half, 0x818181), false),
        ruled(FillRule::NonZero),
        ruled(FillRule::EvenOdd),
    ];
    let count = fronts.len();
    let printed = printed(fronts.map(|item| vec![item]).into(), Method::Duplex);
    assert_eq!(printed.check().errors, []);
    let manifest = printed.files.manifest();
    let faces = &manifest.rosters.values().next().unwrap().faces;
    let facts = |face| faces[&FaceId(face)].fingerprint.as_ref().unwrap().facts;
    assert_eq!((0..count).map(facts).collect::<BTreeSet<_>>().len(), count);
    let opaque = printed.broken(("cards.pdf", 1), |pdf| pdf.without("ca"));
    assert!(opaque.contains(&Rule::CardMissing), "{opaque:?}");
}

#[test]
fn equal_and_blank_faces_pass_and_are_still_missed_when_they_are_gone() {
    let discs = || {
        let disc =
            |step| Shape::filled(circle(Point::mm(25.0, 10.0 + f64::from(step) * 8.0), Mm(3.0)), BLACK);
        Vec::from_iter((0..6).map(disc).map(Item::Shape))
    };
    let holding_a_copy = vec![layer(Layer::of_opacity(1.0), discs()), block(Rect::mm(5.0, 5.0, 5.0, 5.0), 0)];
    let fronts = vec![discs(), Vec::new(), holding_a_copy, discs(), Vec::new()];
    for method in METHODS {
        let printed = printed(fronts.clone(), method);
        assert_eq!(printed.check().errors, [], "{method:?}");
        let file = if method == Method::ManualDuplex { "cards-fronts.pdf" } else { "cards.pdf" };
        let broken = printed.broken((file, 1), |pdf| pdf.rewrite(1, |_| String::new()));
        assert!(broken.contains(&Rule::CardMissing), "{method:?}: {broken:?}");
    }
}

#[test]
fn on_a_press_a_gradient_stays_a_shading_and_must_be_cmyk() {
    let printed = printed(vec![vec![gradient(0x000000, 0x0040FF, 1.0)]], Method::Shop);
    assert_eq!((printed.check().errors, printed.pictures().len()), (vec![], 0));
    let [dark, light] = printed.colors_at([(2.0, 35.0), (48.0, 35.0)]);
    assert!(dark[2] < 60 && light[2] > 120 && light[0] < 80, "{dark:?} and {light:?}");
    let in_rgb = |pdf: &mut lopdf::Document| {
        let shadings = pdf.objects.values_mut().filter_map(|object| object.as_dict_mut().ok());
        for shading in shadings.filter(|dictionary| dictionary.has(b"ShadingType")) {
            let levels = |level: i64| vec![lopdf::Object::from(level); 3];
            let whole = vec![lopdf::Object::from(0), 1.into()];
            let function = dictionary! {
                "FunctionType" => 2, "Domain" => whole, "C0" => levels(0), "C1" => levels(1), "N" => 1,
            };
            shading.set("ColorSpace", "DeviceRGB");
            shading.set("Function", function);
        }
    };
    assert!(printed.broken(("cards.pdf", 1), |pdf| pdf.edit(in_rgb)).contains(&Rule::PdfxColor));
}

#[test]
fn on_a_press_only_what_is_see_through_becomes_a_picture_and_cards_share_it() {
    let front = |x| {
        vec![
            block(CARD.rect(), 0x000000),
            veil(0.5, Rect::mm(10.0, 10.0, 20.0, 10.0)),
            block(Rect::mm(x, 14.0, 4.0, 20.0), 0xFFFFFF),
        ]
    };
    let printed = printed(vec![front(14.0), front(22.0)], Method::Shop);
    assert_eq!((printed.check().errors, &printed.warnings), (vec![], &vec![]));
    let [patch] = &printed.pictures()[..] else { panic!("there is not just one patch") };
    assert!((355..=357).contains(&patch.dict.get(b"Width").unwrap().as_i64().unwrap()), "20 mm at 450 dpi");
    let inks = patch.decompressed_content().unwrap();
    let middle = inks.as_chunks::<4>().0[356 * 90 + 178].map(|ink| (f64::from(ink) / 2.55).round() as u8);
    assert_eq!(middle, color(0x000080).cmyk.0);
    assert_eq!(printed.colors_at([(16.0, 17.0)]), [[255; 3]]);
}

#[test]
fn on_a_press_many_see_through_things_share_a_patch_and_what_lies_above_stays_sharp() {
    let veils = (0..200).map(|step| veil(0.01, Rect::mm(5.0, 5.0, 40.0 - f64::from(step) / 100.0, 30.0)));
    let under = block(Rect::mm(5.0, 5.0, 10.0, 60.0), 0x000000);
    let above = block(Rect::mm(30.0, 10.0, 10.0, 10.0), 0xFFFF00);
    let last = veil(0.5, Rect::mm(20.0, 50.0, 9.0, 9.0));
    let printed =
        printed(vec![[under].into_iter().chain(veils).chain([above, last]).collect()], Method::Shop);
    assert_eq!(printed.check().errors, []);
    let patches = printed.pictures();
    let has_yellow =
        |patch: &lopdf::Stream| patch.decompressed_content().unwrap().chunks(4).any(|inks| inks[2] > 0);
    assert_eq!((patches.len(), patches.iter().any(has_yellow)), (2, false));
    let [blue, yellow, black] = printed.colors_at([(22.0, 28.0), (35.0, 15.0), (10.0, 55.0)]);
    assert!(
        blue[0] < 120 && yellow[0] > 240 && yellow[2] < 60 && black < [50; 3],
        "{blue:?} {yellow:?} {black:?}"
    );
}
