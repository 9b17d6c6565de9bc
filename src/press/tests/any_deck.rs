//! Tests what a deck of the user's own may bring: no backs, a picture for a board, and careless art.

use super::*;
use crate::frame::{Image, Item, Picture};
use crate::press::job::paper::parse_margins;
use crate::press::job::{BoardArt, BoardShape, BoardSize};
use crate::press::plan::Plan;

/// Faces that are drawn already, each on one card.
struct ReadyFaces(Vec<Arc<Frame>>);

impl CardArt for ReadyFaces {
    fn faces(&self, _: CardSize) -> Vec<Arc<Frame>> {
        self.0.clone()
    }

    fn miniature(&self, _: FaceId) -> Arc<Frame> {
        Frame::new(TRIM).shared()
    }

    fn draw_uncut(&self, _: &mut Frame, _: FaceId, _: Rect) {}

    fn samples(&self) -> Samples {
        Samples::default()
    }
}

const TRIM: Size = Size::POKER;

/// The tickets without backs, with `draw` on the front of each.
fn one_sided(draw: impl Fn(&Design, &mut Frame, usize)) -> Job {
    first_one_sided(FRONTS, draw)
}

/// Like [`one_sided`], with only the first `count` cards.
fn first_one_sided(count: usize, draw: impl Fn(&Design, &mut Frame, usize)) -> Job {
    let design = design();
    let front = |index| {
        let mut frame = Frame::new(TRIM);
        frame.fill(TRIM.rect().grown(Mm(4.0)).path(), BACKS[index % 3]);
        draw(&design, &mut frame, index);
        frame.shared()
    };
    let art = Arc::new(ReadyFaces((0..FRONTS).map(front).chain([Frame::new(TRIM).shared()]).collect()));
    let mut set = Set { size: Some(TRIM), fronts_bleed: true, art, ..set_of_tickets(&design, Mm(0.5)) };
    set.cards.truncate(count);
    for card in &mut set.cards {
        card.back = FaceId(FRONTS);
    }
    job_of(design, vec![cut("cards", [set], false)])
}

struct Map(Size);

impl BoardArt for Map {
    fn shape(&self) -> BoardShape {
        BoardShape::Picture(self.0)
    }

    fn draw(&self, size: BoardSize) -> Arc<Frame> {
        let mut frame = Frame::new(self.0);
        frame.fill(frame.rect().grown(size.bleed).path(), BACKS[0]);
        frame.shared()
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        frame.fill(area.path(), BACKS[0]);
    }
}

fn messages(printed: &Printed) -> Vec<&str> {
    printed.warnings.iter().map(|warning| &*warning.message).collect()
}

#[test]
fn a_deck_without_backs_or_samples_and_with_a_board_passes_by_every_method() {
    for method in METHODS {
        let mut job = one_sided(|_, _, _| {});
        job.components.push(Component::new(
            "field",
            "Field",
            Body::Board(Arc::new(Map(Size::mm(500.0, 300.0)))),
        ));
        let printed = Printed::new(job, Options { method: Some(method), ..Options::default() });
        let pages = |path| printed.summary.files.iter().find(|file| file.path == path).map(|file| file.pages);
        let expected =
            if method == Method::Shop { [Some(CARDS), Some(1), None] } else { [4, 4, 10].map(Some) };
        assert_eq!(["cards.pdf", "field.pdf", "kit.pdf"].map(pages), expected, "{method:?}");
        let report = printed.check();
        assert_eq!((report.errors, report.warnings), (vec![], vec![]), "{method:?}");
        let broken = printed.broken(("cards.pdf", 2), |pdf| pdf.rewrite(2, |_| String::new()));
        assert!(broken.contains(&Rule::CardMissing), "{method:?}");
    }
}

#[test]
fn the_gap_narrows_to_keep_a_column_but_not_to_nothing() {
    let packed = |margin: &str| {
        let job = first_one_sided(25, |_, _, _| {});
        let options = Options { margin: parse_margins(margin).ok(), ..Options::default() };
        let plan = Plan::new(&Memory::default(), &job, &options, &Diagnostics::default()).unwrap();
        let packing = &plan.sets().next().unwrap().home.as_ref().unwrap().packing;
        (packing.gap, packing.sheets.len())
    };
    assert_eq!(["7", "8", "8.6"].map(packed), [(Mm(2.0), 3), (Mm(1.5), 3), (Mm(1.0), 3)]);
    let (gap, sheets) = packed("9.5");
    assert!(gap >= Mm(2.0) && sheets == 4, "{gap}, {sheets}");
}

#[test]
fn text_near_the_cut_is_one_warning_in_any_format() {
    for (format, method) in
        [(Format::Pdf, Method::Duplex), (Format::Svg, Method::Fold), (Format::Pdf, Method::Shop)]
    {
        let job = one_sided(|design, frame, index| {
            let left = Mm(if index < 27 { 4.1 } else { 2.0 });
            let line = design.fonts.line("Hull", TextStyle::new(Face::Sans, Mm(5.0), BLACK));
            line.draw(frame, Point::new(left, Mm(8.5)), Align::Left);
        });
        let options = Options { method: Some(method), ..Options::default() };
        let printed = Printed::in_formats(job, options, &[format]);
        let [message] = messages(&printed)[..] else { panic!("{:?}", printed.warnings) };
        assert!(
            message.starts_with("on ticket 27, text") && message.ends_with("(and 2 more like it)"),
            "{message}"
        );
    }
}

#[test]
fn many_soft_pictures_are_one_warning_that_names_the_softest() {
    let job = one_sided(|_, frame, index| {
        let side = if index == 7 { 10 } else { 20 };
        let pixels = image::RgbaImage::from_pixel(side, side, image::Rgba([index as u8, 0, 0, 255]));
        let mut file = std::io::Cursor::new(Vec::new());
        pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
        let image =
            Image::embedded(format!("{index}.png").as_ref(), &file.into_inner().into()).unwrap().into();
        frame.items.push(Item::Picture(Picture { image, rect: TRIM.rect(), backdrop: None }));
    });
    let printed = Printed::new(job, Options::default());
    let [message] = messages(&printed)[..] else { panic!("{:?}", printed.warnings) };
    assert!(message.contains("29 more pictures"), "{message}");
    assert_eq!(printed.warnings[0].file, Some("7.png".into()));
}
