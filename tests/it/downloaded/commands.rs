//! What a user does with a downloaded file: builds it, answers a question, or edits what `init --from` wrote.

use kurbo::{Rect, Size};
use lopdf::dictionary;

use super::layout::{Deck, Marks, printed_faces};
use super::making::{A4, file, rectangle, rules, text};
use super::{build, build_singly, with_game};
use crate::support::{Sandbox, assert_says};

#[track_caller]
fn assert_comes_back(deck: &Deck, sandbox: &Sandbox) {
    assert_eq!(deck.fault_in(sandbox), None);
}

#[test]
fn rules_are_left_out_and_each_size_is_a_set() {
    let small = Deck { count: 5, card: Size::new(45.0, 68.0), ..Deck::default() };
    let pages = [vec![rules()], Deck::default().pages(), small.pages()].concat();
    let sandbox = with_game(file(A4, &pages).bytes());
    let summary = sandbox.run("build --kit game.pdf --format pdf --backs none").expect(0).stdout;
    assert_says(&summary, "11 cards of 63 × 88 mm on pages 2-3, by their crop marks");
    assert_says(&summary, "5 cards of 45 × 68 mm on page 4");
    assert_says(&summary, "no cards were found there: page 1.");
    let names = Vec::from_iter(printed_faces(&sandbox).into_iter().map(|face| face.name));
    assert_eq!(names[8..12], ["p2-9", "p3-1", "p3-2", "p4-1"]);
    sandbox.run("check output").expect(0);

    build(&sandbox, "--pages 4").expect(0);
    assert_comes_back(&small, &sandbox);
    assert_says(&build(&sandbox, "--pages 3-9").expect(2).stderr, "there is no page 9");
}

#[test]
fn a_doubt_about_backs_gets_the_commands_that_settle_it() {
    let deck = Deck { count: 18, backs: "duplex", are_backs_marked: true, ..Deck::default() };
    let sandbox = with_game(deck.pdf());
    let question = build(&sandbox, "").expect(2).stderr;
    assert!(!sandbox.path("output").exists());
    assert_says(&question, "trikit build --kit game.pdf --backs none");
    let command = question.lines().find_map(|line| line.trim().strip_prefix("trikit ")).unwrap();
    sandbox.run(command).expect(0);
    assert_comes_back(&deck, &sandbox);
}

#[test]
fn one_back_behind_every_page_needs_no_flag() {
    for backs in ["duplex", "duplex-short", "fold"] {
        let deck = Deck { backs, has_one_back: true, ..Deck::default() };
        let sandbox = with_game(deck.pdf());
        assert_says(&build(&sandbox, "").expect(0).stdout, &format!("with --backs {backs}:"));
        assert_comes_back(&deck, &sandbox);
    }
}

#[test]
fn backs_may_come_from_another_file() {
    let deck = Deck { backs: "duplex", ..Deck::default() };
    let side =
        |index: usize| file(A4, &Vec::from_iter(deck.sides().iter().map(|it| it[index].clone()))).bytes();
    let sandbox = with_game(side(0));
    sandbox.write("backs.pdf", side(1));
    build(&sandbox, "--backs backs.pdf").expect(0);
    assert_comes_back(&deck, &sandbox);

    sandbox.write("one.pdf", file(deck.card, &[text(8.0, 13.0, "B")]).bytes());
    build(&sandbox, "--backs one.pdf").expect(0);
    assert_comes_back(&Deck { has_one_back: true, ..deck.clone() }, &sandbox);
    sandbox.run("check output").expect(0);
    sandbox.run("reprint --cards p2-1").expect(0);

    image::RgbImage::from_pixel(744, 1039, [0, 90, 0].into()).save(sandbox.path("back.png")).unwrap();
    build(&sandbox, "--backs back.png").expect(0);
    let place = &sandbox.manifest_entry("cards.pdf")["pages"][1]["items"][0]["box_mm"];
    let [x, y] = [0, 1].map(|index| place[index].as_f64().unwrap() + 20.0);
    assert_eq!(sandbox.pdf("cards.pdf").render(2, 25.4).color_at(x, y), [0, 90, 0]);
}

#[test]
fn a_file_without_marks_builds_from_an_edited_init() {
    let deck = Deck { marks: Marks::None, ..Deck::default() };
    let sandbox = with_game(deck.pdf());
    assert_says(&build(&sandbox, "").expect(2).stderr, "trikit init my-copy --from game.pdf");
    sandbox.run("init my-copy --from game.pdf").expect(0);
    let keys = "grid = '3x3'\ncell = '63x88'\ngap = 0\norigin = '9,16.5'\nbacks = 'none'\n";
    let kit = sandbox.read_text("my-copy/kit.toml") + keys;
    sandbox.write("my-copy/kit.toml", &kit);
    sandbox.run("build --kit my-copy --format pdf").expect(0);
    assert_comes_back(&deck, &sandbox);

    sandbox.write("my-copy/kit.toml", format!("{kit}skip = ['p2-2']"));
    sandbox.run("build --kit my-copy --format pdf").expect(0);
    assert_comes_back(&Deck { count: 10, ..deck }, &sandbox);
    sandbox.write("my-copy/kit.toml", format!("{kit}skip = ['p2-3']"));
    assert_says(&sandbox.run("build --kit my-copy").expect(2).stderr, "there is no card `p2-3`");
    sandbox.write("my-copy/kit.toml", kit.replace("'3x3'", "'4x3'"));
    assert_says(&sandbox.run("build --kit my-copy").expect(2).stderr, "do not fit a page of 210 × 297 mm");
}

#[test]
fn what_init_writes_builds_the_same_cards() {
    let deck = Deck { backs: "duplex", has_one_back: true, gap: 3.0, ..Deck::default() };
    let sandbox = with_game(deck.pdf());
    sandbox.run("init my-copy --from game.pdf").expect(0);
    for line in ["\ngrid = \"3x3\"", "\ncell = \"63x88\"", "\ngap = \"3,3\"", "\nbacks = \"duplex\""] {
        assert_says(&sandbox.read_text("my-copy/kit.toml"), line);
    }
    std::fs::remove_file(sandbox.path("game.pdf")).unwrap();
    sandbox.run("build --kit my-copy --format pdf").expect(0);
    assert_comes_back(&deck, &sandbox);
}

#[test]
fn two_boxes_that_could_each_be_the_cut_are_a_question() {
    let card = |index: u8| {
        let outer = Rect::from_origin_size((20.0 + 80.0 * f64::from(index), 30.0), (71.0, 99.0));
        let inner = rectangle(outer.inset(-4.5));
        format!("1 1 0 rg {} f 0 G 0.1 w {inner} S {}", rectangle(outer), text(outer.x0 + 20.0, 60.0, "F"))
    };
    let sandbox = with_game(file(A4, &[card(0) + &card(1)]).bytes());
    assert_says(&build(&sandbox, "").expect(2).stderr, "a box of 71 × 99 mm and one of 62 × 90 mm within it");
}

#[test]
fn the_files_bleed_is_kept_and_its_marks_are_not() {
    for (marks, gap, bleed) in
        [(Marks::Lines, 6.0, 3.0), (Marks::Crosses, 0.0, 0.0), (Marks::Outlines, 4.0, 0.0)]
    {
        let sandbox = with_game(Deck { marks, gap, bleed, count: 4, ..Deck::default() }.pdf());
        build_singly(&sandbox, "game.pdf");
        let pdf = sandbox.pdf("cards.pdf");
        let [left, top, width, height] = pdf.page_box(1, "TrimBox").unwrap();
        let picture = pdf.render(1, 254.0);
        for across in -25..30 {
            let off = f64::from(across) / 10.0;
            for (x, y) in
                [(left + off, top + 1.0), (left + 1.0, top + off), (left + width - off, top + height - 1.0)]
            {
                let [red, green, blue] = picture.color_at(x, y);
                assert!(
                    red > 245 && green.abs_diff(230) < 10 && blue.abs_diff(153) < 12,
                    "{marks:?} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn a_card_carries_only_its_own_text_and_no_script_or_link() {
    let script = dictionary! { "S" => "JavaScript", "JS" => lopdf::Object::string_literal("app.alert(1)") };
    let link = dictionary! { "Subtype" => "Link", "A" => script.clone() };
    let source = file(A4, &Deck::default().pages()).set(1, "Annots", vec![link.into()]);
    let sandbox = with_game(source.set(1, "AA", dictionary! { "O" => script }).bytes());
    build_singly(&sandbox, "game.pdf");
    let pdf = sandbox.pdf("cards.pdf");
    assert_eq!(String::from_iter(pdf.letters(5).iter().map(|it| &*it.text).take(2)), "F5");
    assert!(!pdf.text(5).contains("F4") && !pdf.text(5).contains("F6"));
    let objects = format!("{:?}", pdf.objects.objects);
    assert!(["JavaScript", "Annots", "/Image"].iter().all(|word| !objects.contains(word)));
}

#[test]
fn every_method_and_format_prints_it_and_check_passes() {
    let sandbox = with_game(Deck { backs: "duplex", has_one_back: true, count: 10, ..Deck::default() }.pdf());
    for flags in [
        "--method fold --paper letter",
        "--method manual-duplex --back-offset 1,1",
        "--method shop",
        "--vendor makeplayingcards",
        "--format svg,png --dpi 72",
    ] {
        sandbox.run(&format!("build --kit game.pdf {flags}")).expect(0);
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn the_proof_shows_each_source_page() {
    let pages = [vec![rules()], Deck::default().pages()].concat();
    let sandbox = with_game(file(A4, &pages).bytes());
    sandbox.run("build --kit game.pdf --format html --backs none").expect(0);
    let proof = sandbox.read_text("output/proof.html");
    for page in 1..=3 {
        assert_says(&proof.to_lowercase(), &format!("game.pdf: page {page}"));
    }
}

#[test]
fn a_page_that_looks_like_cards_is_not_left_out_unasked() {
    let deck = Deck { count: 18, marks: Marks::Outlines, ..Deck::default() };
    let mut pages = deck.pages();
    pages[1] += &rules();
    let sandbox = with_game(file(A4, &pages).bytes());
    let question = build(&sandbox, "--backs none").expect(2).stderr;
    assert_says(&question, "page 2 seems to hold more cards");
    assert_says(&question, "--pages 1-");
    build(&sandbox, "--backs none --pages 1-").expect(0);
    assert_comes_back(&Deck { count: 9, ..deck }, &sandbox);
}

#[test]
fn a_coloured_border_at_the_edge_is_no_mark() {
    let sandbox = with_game(Deck { inner_frame: Some(0.25), gap: 4.0, count: 4, ..Deck::default() }.pdf());
    build_singly(&sandbox, "game.pdf");
    let pdf = sandbox.pdf("cards.pdf");
    let [left, top, ..] = pdf.page_box(1, "TrimBox").unwrap();
    assert!(pdf.render(1, 254.0).color_at(left + 0.2, top + 40.0)[1] < 60);
}
