//! Builds and checks a made-up game with two sets of different sizes and two boards.

use std::collections::BTreeMap;

use super::*;
use crate::press::job::{BoardArt, BoardShape, BoardSize, Built};
use crate::press::plan::{Cutter, Flip, PieceName};

const COIN: Size = Size::square(Mm(32.0));
/// A tile is so tall that its sheets fold along a different line from those of the coins.
const TILE: Size = Size::mm(70.0, 120.0);
const SEA: Size = Size::mm(360.0, 250.0);

/// Numbered pieces, each with a back of its own. They can be drawn at any size, and fill it.
struct Numbered {
    design: Arc<Design>,
    letter: char,
    count: usize,
}

impl Numbered {
    fn face(&self, FaceId(index): FaceId, trim: Size, bleed: Mm) -> Arc<Frame> {
        let is_back = index >= self.count;
        let mut frame = Frame::new(trim);
        frame.fill(trim.rect().grown(bleed).path(), if is_back { BACKS[2] } else { BACKS[0] });
        frame.fill(trim.rect().grown(Mm(-5.0)).path(), Color::WHITE);
        let text = format!("{}{}", self.letter, index % self.count);
        let line = self.design.fonts.line(&text, TextStyle::new(Face::Sans, Mm(6.0), BLACK));
        line.draw_centred_on(&mut frame, trim.rect().centre(), Align::Centre);
        frame.shared()
    }
}

impl CardArt for Numbered {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        (0..self.count * 2).map(|index| self.face(FaceId(index), size.trim, size.bleed)).collect()
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        self.face(face, COIN, Mm::ZERO)
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        frame.place_within(self.miniature(face), place, Turn::None);
    }

    fn samples(&self) -> Samples {
        Samples::default()
    }
}

fn set(design: &Arc<Design>, letter: char, count: usize, size: Size) -> Set {
    let card = |index| Card {
        label: format!("{letter}{index}"),
        names: vec![format!("marker {index}")],
        file_name: format!("{letter}{index}"),
        description: Description::of(json!({ "name": format!("{letter}{index}") })),
        batch: BatchId(letter as u8),
        copies: 1,
        front: FaceId(index),
        back: FaceId(count + index),
        color: BLACK,
    };
    let fronts = (0..count).map(|index| format!("{letter}{index}"));
    let backs = (0..count).map(|index| format!("the back of {letter}{index}"));
    let art = Arc::new(Numbered { design: design.clone(), letter, count });
    let set = Set::new((0..count).map(card).collect(), fronts.chain(backs).collect(), art);
    Set { size: Some(size), needs_gap: true, fronts_bleed: true, ..set }
}

/// A plain board with one spot of its own colour.
struct Chart(Color);

impl BoardArt for Chart {
    fn shape(&self) -> BoardShape {
        BoardShape::Picture(SEA)
    }

    fn draw(&self, size: BoardSize) -> Arc<Frame> {
        let mut frame = Frame::new(SEA);
        frame.fill(frame.rect().grown(size.bleed).path(), BACKS[2]);
        frame.fill(circle(frame.rect().centre(), Mm(90.0)), self.0);
        frame.shared()
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        frame.fill(area.path(), self.0);
    }
}

/// The boards have one size, so that only their names tell their tiles apart.
fn harbour_with(coin: Size) -> Job {
    let design = design();
    let components = vec![
        cut("pieces", [set(&design, 'C', 40, coin), set(&design, 'T', 5, TILE)], true),
        Component::new("day", "Day", Body::Board(Arc::new(Chart(BACKS[0])))),
        Component::new("night", "Night", Body::Board(Arc::new(Chart(BACKS[1])))),
    ];
    job_of(design, components)
}

fn harbour() -> Job {
    harbour_with(COIN)
}

fn by(method: Method) -> Options {
    Options { method: Some(method), ..Options::default() }
}

impl Printed {
    #[track_caller]
    fn assert_sound(&self) {
        let Checked { errors, warnings } = self.check();
        assert_eq!((errors, warnings, &self.warnings), (vec![], vec![], &vec![]));
    }

    /// The width and height of each front in the files of this piece, as the card is held upright.
    fn sizes_of_fronts(&self, piece: &str) -> BTreeMap<String, [f64; 2]> {
        let mut sizes = BTreeMap::new();
        for file in self.manifest()["files"].as_array().unwrap().iter().filter(|file| file["piece"] == piece)
        {
            let items =
                file["pages"].as_array().unwrap().iter().flat_map(|page| page["items"].as_array().unwrap());
            for item in items.filter(|item| item["face"] == "front") {
                let [width, height] = [2, 3].map(|at| item["box_mm"][at].as_f64().unwrap());
                let is_sideways = item["rotation"].as_u64().unwrap() / 90 % 2 == 1;
                let size = if is_sideways { [height, width] } else { [width, height] };
                sizes.insert(item["name"].as_str().unwrap().to_owned(), size);
            }
        }
        sizes
    }
}

#[test]
fn two_sets_and_two_boards_pass_by_every_method_and_keep_their_sizes() {
    let mut all = Vec::from(METHODS.map(by));
    all.extend([
        Options { flip: Some(Flip::Short), back_offset: Some([Mm(1.0), Mm(-0.5)]), ..Options::default() },
        Options { cutter: Some(Cutter::Silhouette), copies: 2.into(), ..by(Method::Fold) },
        Options { cutter: Some(Cutter::Silhouette4), ..by(Method::Glue) },
        Options { sheet: Some(Size::mm(320.0, 450.0)), copies: 3.into(), ..Options::default() },
        Options { vendor: Some("tabletop-simulator".into()), dpi: Some(40), ..Options::default() },
    ]);
    for options in all {
        println!("{options:?}");
        let printed = Printed::in_formats(harbour(), options, &[Format::Pdf, Format::Svg, Format::Html]);
        printed.assert_sound();
        let sizes = printed.sizes_of_fronts("pieces");
        assert_eq!(sizes.len(), 45);
        for (name, size) in sizes {
            assert_eq!(size, <[f64; 2]>::from(if name.starts_with('C') { COIN } else { TILE }), "{name}");
        }
        assert!(["day", "night"].iter().all(|name| printed.summary.has_written(name)));
    }
}

#[test]
fn each_set_has_its_own_fold_line() {
    let printed = Printed::new(harbour(), by(Method::Fold));
    let folds: Vec<_> =
        printed.summary.plan.sets().map(|set| set.home.as_ref().unwrap().fold().unwrap()).collect();
    assert_ne!(folds[0], folds[1]);
}

#[test]
fn check_catches_a_card_printed_at_the_size_of_the_other_set() {
    for method in METHODS {
        let printed = Printed::new(harbour(), by(method));
        let file = if method == Method::ManualDuplex { "pieces-fronts.pdf" } else { "pieces.pdf" };
        let coins_as_tiles = Printed::new(harbour_with(TILE), by(method)).read(file);
        let pages = printed.summary.files.iter().find(|written| written.path == file).unwrap().pages;
        // The file keeps its length, so that only its cards can give it away.
        let wrong = Tampered::of(&coins_as_tiles).reorder(|order| order.truncate(pages));
        let broken = printed.broken((file, 1), |_| wrong);
        let expected = if method == Method::Shop { Rule::PageSize } else { Rule::CardMissing };
        assert!(broken.contains(&expected), "{method:?}: {broken:?}");
    }
}

#[test]
fn check_catches_a_tile_of_the_other_board() {
    let printed = Printed::new(harbour(), Options::default());
    let night = Tampered::of(&printed.read("night.pdf"));
    assert!(!printed.broken(("day.pdf", 1), |_| night).is_empty());

    let first_page = |name: &str| {
        let printout = printed.summary.printouts.iter().find(|printout| printout.file == name).unwrap();
        *printout.kit_pages.as_ref().unwrap().start()
    };
    let [day, night] = ["day.pdf", "night.pdf"].map(first_page);
    assert!(!printed.broken(("kit.pdf", day as u32), |pdf| pdf.swap(day, night)).is_empty());
}

#[test]
fn a_further_component_needs_nothing_but_its_name() {
    let with_markers = |built| {
        let mut job = harbour();
        job.components.push(cut("markers", [set(&job.design, 'M', 3, COIN)], false).built(built));
        job
    };
    for method in METHODS {
        for (built, in_whole_file) in [(Built::ByDefault, 48), (Built::WithAll, 45)] {
            let printed =
                Printed::new(with_markers(built), Options { pieces: vec![PieceName::All], ..by(method) });
            printed.assert_sound();
            assert_eq!(printed.sizes_of_fronts("markers").len(), 3);
            if printed.summary.plan.allows_one_file() {
                assert_eq!(printed.sizes_of_fronts("kit").len(), in_whole_file);
            }
        }
    }
}

#[test]
fn a_game_may_have_no_cards() {
    for method in METHODS {
        let mut job = harbour();
        job.components.remove(0);
        Printed::new(job, by(method)).assert_sound();
    }
}
