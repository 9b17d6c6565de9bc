//! Builds and checks a made-up deck of tickets in memory, to show that the press needs no particular game.

mod any_deck;
mod components;
// These two are shared with the integration tests, which use more of them.
#[allow(dead_code)]
#[path = "../../../tests/it/support/spoil.rs"]
mod spoil;
#[allow(dead_code)]
#[path = "../../../tests/it/support/tamper.rs"]
mod tamper;

mod paints;
mod scribbles;

use std::sync::Arc;

use serde_json::{Value, json};

use self::spoil::Spoil;
use self::tamper::Tampered;
use super::build::{Request, Summary, build};
use super::check::{Fault, Rule, check};
use super::export::Format;
use super::files::{Manifest, MemorySink};
use super::job::{
    BatchId, Body, Card, CardArt, CardId, CardSize, Cards, Component, Description, FaceId, Job, Samples, Set,
};
use super::plan::{Method, Options};
use super::progress::Progress;
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::text::{Align, Face, TextStyle, Wording};
use crate::world::Memory;

/// How many different cards each batch has. The first card comes three times.
const BATCHES: [usize; 3] = [5, 23, 2];
const FRONTS: usize = 30;
const CARDS: usize = 32;
const METHODS: [Method; 5] = [Method::Duplex, Method::ManualDuplex, Method::Glue, Method::Fold, Method::Shop];
const BLACK: Color = Color::new(0x000000, [0, 0, 0, 100]);
const BACKS: [Color; 3] = [
    Color::new(0x0099DD, [80, 20, 0, 0]),
    Color::new(0xDD4488, [0, 80, 20, 0]),
    Color::new(0xEECC22, [0, 15, 90, 0]),
];

/// Numbered tickets, with a back for each batch.
struct Tickets {
    design: Arc<Design>,
    /// The width of the ring on each front.
    line: Mm,
}

impl Tickets {
    fn face(&self, FaceId(index): FaceId, trim: Size, bleed: Mm) -> Arc<Frame> {
        let mut frame = Frame::new(trim);
        let centre = trim.rect().centre();
        if let Some(batch) = index.checked_sub(FRONTS) {
            frame.fill(trim.rect().grown(bleed).path(), BACKS[batch]);
            frame.fill(circle(Point::new(centre.x, centre.y - Mm(9.0)), Mm(3.0)), Color::WHITE);
        } else {
            frame.stroke(circle(centre, Mm(12.0)), Stroke::new(BLACK, self.line));
            let number =
                self.design.fonts.line(&format!("No. {index}"), TextStyle::new(Face::Sans, Mm(5.0), BLACK));
            number.draw_centred_on(&mut frame, centre, Align::Centre);
        }
        frame.shared()
    }
}

impl CardArt for Tickets {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        (0..FRONTS + BACKS.len()).map(|index| self.face(FaceId(index), size.trim, size.bleed)).collect()
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        Self { design: self.design.clone(), line: Mm(2.0) }.face(face, Size::square(Mm(30.0)), Mm::ZERO)
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        frame.place_within(self.miniature(face), place, Turn::None);
    }

    fn samples(&self) -> Samples {
        Samples {
            colors: BACKS.to_vec(),
            hand: vec![CardId(0), CardId(5)],
            piles: vec![FaceId(FRONTS), FaceId(FRONTS + 1)],
            pairs: vec![CardId(0), CardId(5), CardId(28)],
            how_to_sort: None,
            ..Samples::default()
        }
    }
}

fn design() -> Arc<Design> {
    Arc::new(Design::plain(Wording::load(&Memory::default(), "en".as_ref(), &Default::default()).unwrap()))
}

fn job_of(design: Arc<Design>, components: Vec<Component>) -> Job {
    let description = Description::of(json!({ "name": "tickets" }));
    Job {
        design,
        description,
        options: Description::default(),
        sources: Vec::new(),
        has_own_art: true,
        components,
    }
}

fn cut(name: &str, sets: impl IntoIterator<Item = Set>, has_backs: bool) -> Component {
    Component::new(name, name, Body::Cut(Cards { sets: sets.into_iter().map(Arc::new).collect(), has_backs }))
}

fn tickets(line: Mm) -> Job {
    let design = design();
    let set = set_of_tickets(&design, line);
    job_of(design, vec![cut("cards", [set], true)])
}

fn set_of_tickets(design: &Arc<Design>, line: Mm) -> Set {
    let batches = BATCHES.into_iter().enumerate().flat_map(|(batch, count)| vec![batch; count]);
    let card = |(index, batch): (usize, usize)| Card {
        label: format!("ticket {index}"),
        names: vec![format!("ticket {index}")],
        file_name: format!("ticket-{index}"),
        description: Description::of(json!({ "name": format!("ticket {index}") })),
        batch: BatchId(batch as u8 + 1),
        copies: if index == 0 { 3 } else { 1 },
        front: FaceId(index),
        back: FaceId(FRONTS + batch),
        color: BACKS[batch],
    };
    let fronts = (0..FRONTS).map(|index| format!("ticket {index}"));
    let backs = ["blue", "pink", "yellow"].map(|name| format!("the {name} back"));
    let art = Arc::new(Tickets { design: design.clone(), line });
    let set = Set::new(batches.enumerate().map(card).collect(), fronts.chain(backs).collect(), art);
    Set { size: Some(Size::mm(50.0, 70.0)), needs_gap: true, ..set }
}

/// How many times a page of the manifest is to be printed.
fn quantity(page: &Value) -> usize {
    page["run"].as_u64().unwrap_or(1) as usize
}

struct NoProgress;

impl Progress for NoProgress {
    fn start(&self, _: usize) {}

    fn advance(&self) {}
}

/// A build that lies in memory.
struct Printed {
    files: MemorySink,
    summary: Summary,
    warnings: Vec<Diagnostic>,
}

struct Checked {
    errors: Vec<Fault>,
    warnings: Vec<Diagnostic>,
}

impl Printed {
    fn new(job: Job, options: Options) -> Self {
        Self::in_formats(job, options, &[Format::Pdf])
    }

    fn in_formats(job: Job, options: Options, formats: &[Format]) -> Self {
        let request = Request {
            options: &options,
            flags: &[],
            typed_flags: &[],
            formats,
            is_watched: false,
            is_draft: false,
            progress: &NoProgress,
        };
        let mut files = MemorySink::default();
        let diagnostics = &Diagnostics::default();
        let summary = build(&Memory::default(), &job, &request, &mut files, diagnostics).unwrap();
        Self { files, summary, warnings: diagnostics.warnings() }
    }

    fn read(&self, path: &str) -> Vec<u8> {
        self.files.read(path).unwrap()
    }

    fn manifest(&self) -> Value {
        serde_json::from_slice(&self.read(Manifest::FILE_NAME)).unwrap()
    }

    fn by(method: Method) -> Self {
        Self::new(tickets(Mm(0.5)), Options { method: Some(method), ..Options::default() })
    }

    fn check(&self) -> Checked {
        let diagnostics = &Diagnostics::default();
        let report =
            check(&|path| self.files.read(path), &self.files.manifest(), &NoProgress, diagnostics).unwrap();
        Checked { errors: report.errors, warnings: diagnostics.warnings() }
    }

    /// The rules that a page breaks after `change` to its file. The file is then restored.
    fn broken(&self, (file, page): (&str, u32), change: impl FnOnce(Tampered) -> Tampered) -> Vec<Rule> {
        let sound = self.read(file);
        self.files.put(file, change(Tampered::of(&sound)).bytes());
        let faults = self.check().errors;
        self.files.put(file, sound);
        faults
            .iter()
            .filter(|fault| fault.file == file && fault.page == Some(page as usize))
            .map(|fault| fault.rule)
            .collect()
    }

    /// The names of the fronts on each page of the cards that has any.
    fn fronts(&self) -> Vec<Vec<String>> {
        let manifest = self.manifest();
        let files = manifest["files"].as_array().unwrap().iter().filter(|file| file["piece"] == "cards");
        let names = |page: &Value| -> Vec<String> {
            let fronts = page["items"].as_array().unwrap().iter().filter(|item| item["face"] == "front");
            fronts.flat_map(|item| vec![item["name"].as_str().unwrap().to_owned(); quantity(page)]).collect()
        };
        files
            .flat_map(|file| file["pages"].as_array().unwrap())
            .map(names)
            .filter(|names| !names.is_empty())
            .collect()
    }
}

#[test]
fn every_method_and_vendor_prints_each_copy_and_passes() {
    let methods = METHODS.map(|method| Options { method: Some(method), ..Options::default() });
    let vendors = [("drivethrucards", None), ("makeplayingcards", None), ("tabletop-simulator", Some(40))]
        .map(|(vendor, dpi)| Options {
            vendor: Some(vendor.into()),
            card_size: "poker".parse().ok(),
            dpi,
            ..Options::default()
        });
    for options in methods.into_iter().chain(vendors) {
        let printed = Printed::new(tickets(Mm(0.5)), options.clone());
        let mut expected =
            Vec::from_iter([0, 0].into_iter().chain(0..FRONTS).map(|index| format!("ticket {index}")));
        let mut found = printed.fronts().concat();
        found.sort();
        expected.sort();
        assert_eq!((found.len(), found), (CARDS, expected), "{options:?}");
        let report = printed.check();
        assert_eq!((report.errors, report.warnings), (vec![], vec![]), "{options:?}");
    }
}

#[test]
fn batches_keep_to_their_own_sheets_where_that_takes_no_more() {
    let on_each_sheet = |width, height| {
        let options =
            Options { card_size: Some(Size::mm(width, height)), gap: Some(Mm::ZERO), ..Options::default() };
        Printed::new(tickets(Mm(0.5)), options).fronts().iter().map(Vec::len).collect::<Vec<_>>()
    };
    // The batches have 7, 23 and 2 cards. A sheet takes 15 of the first size, and 16 of the second.
    assert_eq!(on_each_sheet(60.0, 52.0), [7, 15, 10]);
    assert_eq!(on_each_sheet(46.0, 66.0), [16, 16]);
}

#[test]
fn each_kind_of_tampering_is_reported_on_its_page() {
    for method in METHODS {
        let printed = Printed::by(method);
        let (front, back, last_back) = match method {
            Method::ManualDuplex => (("cards-fronts.pdf", 1), ("cards-backs.pdf", 1), 3),
            Method::Fold => (("cards.pdf", 1), ("cards.pdf", 1), 3),
            Method::Shop => (("cards.pdf", 1), ("cards.pdf", 2), 64),
            _ => (("cards.pdf", 1), ("cards.pdf", 2), 6),
        };
        for (how, choice) in Spoil::ALL.into_iter().zip([700, 11, 8, 3, 5]) {
            let broken = printed.broken(front, |pdf| pdf.spoil(front.1, how, choice).unwrap());
            assert!(!broken.is_empty(), "{method:?}, {how:?}");
        }
        let breaks = |page, rule, change: &dyn Fn(Tampered) -> Tampered| {
            let broken = printed.broken(page, change);
            assert!(broken.contains(&rule), "{method:?}: {broken:?} and not {rule}");
        };
        breaks(front, Rule::CardMissing, &|pdf| pdf.rewrite(front.1, |_| String::new()));
        breaks(front, Rule::CardMisplaced, &|pdf| pdf.shift(front.1, 0.0, 0.2));
        breaks(back, Rule::PageScaled, &|pdf| pdf.scale(back.1, 0.97));
        if method != Method::Fold {
            breaks(back, Rule::BackMismatch, &|pdf| pdf.swap(back.1 as usize, last_back));
            breaks(back, Rule::BackShifted, &|pdf| pdf.shift(back.1, 0.2, 0.0));
        }
    }
}

#[test]
fn a_hairline_in_own_art_is_the_same_warning_from_build_and_from_check() {
    for method in [Method::Duplex, Method::Shop] {
        let printed = Printed::new(tickets(Mm(0.03)), Options { method: Some(method), ..Options::default() });
        let report = printed.check();
        assert_eq!((&report.errors, &report.warnings), (&vec![], &printed.warnings));
        assert!(
            report.warnings.len() == 1 && report.warnings[0].message.contains("ticket 0"),
            "{:?}",
            report.warnings
        );
    }
}
