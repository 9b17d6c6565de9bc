//! Tests that the guide and the job ticket describe the build that they come with.

use crate::support::pdf::Pdf;
use crate::support::{Sandbox, assert_says, single_spaced};

fn guide_text(sandbox: &Sandbox) -> String {
    sandbox.pdf("guide.pdf").words()
}

/// The text of the guide in a file that holds every piece.
fn opening_text(whole: &Pdf) -> String {
    single_spaced(&format!("{} {}", whole.text(1), whole.text(2)))
}

#[test]
fn the_guide_gives_the_settings_of_this_build() {
    let cases: [(&str, &[&str], &[&str]); 7] = [
        (
            "",
            &["A4", "long edge", "542 × 368 mm", "one board, A2", "two boards, A3"],
            &["short edge", "needle"],
        ),
        ("--flip short --paper letter", &["Letter", "short edge"], &["long edge", "A4"]),
        ("--method manual-duplex --back-order reversed", &["cards-backs.pdf", "last sheet"], &["kit.pdf"]),
        ("--method glue", &["needle", "thick card"], &["Fold with"]),
        ("--method fold --cut-marks ticks", &["Fold with", "tick to tick"], &["needle", "dashed"]),
        ("--kit nine --paper a3", &["108 cards", "27 cards", "A3"], &["54 cards"]),
        ("--paper a5", &["A5", "60 mm"], &["100 mm"]),
    ];
    for (options, present, absent) in cases {
        let text = guide_text(&Sandbox::built(&format!("guide --format pdf {options}")));
        for words in present {
            assert!(text.contains(words), "{options}: no `{words}` in {text}");
        }
        for words in absent {
            assert!(!text.contains(words), "{options}: `{words}` in {text}");
        }
    }
}

#[test]
fn the_guide_starts_with_the_materials_that_its_build_really_takes() {
    let cases: [(&str, &[&str], &[&str]); 5] = [
        (
            "",
            &["3 sheets of card", "one A2 board", "two A3 boards", "long-arm stapler", "coin"],
            &["needle", "ballpoint"],
        ),
        ("--method glue", &["3 sheets of thin board", "needle", "pencil", "spray"], &["of card,"]),
        ("--method fold", &["5 sheets of thin card", "heavy book", "ballpoint"], &["needle", "of card,"]),
        ("all", &["4 sheets of card", "ballpoint"], &["needle"]),
        ("--paper a2 --kit small", &["one A2 board"], &["tape", "glue stick"]),
    ];
    for (options, present, absent) in cases {
        let sandbox = Sandbox::new();
        let report = sandbox.run(&format!("build --format pdf --json {options}")).expect(0).json();
        let text = guide_text(&sandbox);
        let (list, _) = text.split_once("1 Print").unwrap();
        assert!(list.contains(&format!(" {} sheets of plain paper", report["sheets"]["paper"])), "{list}");
        for words in present {
            assert!(list.contains(words), "{options}: no `{words}` in {list}");
        }
        for words in absent {
            assert!(!list.contains(words), "{options}: `{words}` in {list}");
        }
    }
}

#[test]
fn the_needle_method_takes_paper_and_boards() {
    let sandbox = Sandbox::new();
    let command = "build cards --method glue --format pdf";
    let summary = sandbox.run(command).expect(0).stdout;
    assert!(
        summary.contains("6 sheets of paper (A4, 210 × 297 mm), and 3 boards")
            && !summary.contains("of card"),
        "{summary}"
    );
    let report = sandbox.run(&format!("{command} --json")).json();
    assert_eq!(report["sheets"], serde_json::json!({"card": 0, "paper": 6}));
    assert_eq!(report["boards"], 3);
}

#[test]
fn the_guide_knows_where_each_piece_lies_in_the_one_file() {
    for (options, whole, booklet) in [
        ("", "kit", "booklet-print.pdf"),
        ("--method glue --kit large", "kit", "booklet-print.pdf"),
        ("--method glue --kit large", "kit-one-sided", "booklet-one-sided.pdf"),
    ] {
        let sandbox = Sandbox::built(&format!("--format pdf {options}"));
        let kit = sandbox.pdf(&format!("{whole}.pdf"));
        let text = opening_text(&kit);
        let (_, table) = text.split_once("Print on ").unwrap();
        let mut next = 3;
        let mut ranges = Vec::new();
        for (title, file) in [
            ("First game", "rules.pdf"),
            ("Cards", "cards.pdf"),
            ("Field", "field.pdf"),
            ("Strategy grids", "grids.pdf"),
            ("Rules booklet", booklet),
        ] {
            let range = table.split(&format!("{title} ")).nth(1).unwrap().split(' ').next().unwrap();
            let (first, last) = range.split_once('–').unwrap_or((range, range));
            let alone = sandbox.pdf(file);
            assert_eq!(first.parse(), Ok(next), "{file}");
            assert_eq!(kit.render(next, 25.4).difference(&alone.render(1, 25.4)), 0.0, "{file}");
            next = last.parse::<usize>().unwrap() + 1;
            ranges.push(range);
            if title == "Field" {
                assert_says(&text, &format!("print just pages {} ", ranges.join(", ")));
            }
        }
        assert_eq!(next - 1, kit.page_count());
    }
}

#[test]
fn the_guide_of_a_whole_kit_needs_no_other_file_and_fits_a_sheet_in_10_pt() {
    for (options, whole) in [
        ("", "kit"),
        ("--lang ru", "kit"),
        ("--lang ru --paper letter --method glue --kit nine --copies 2", "kit-one-sided"),
        ("--method fold --paper letter --margin 0.25,0.25,0.5,0.25in", "kit-one-sided"),
        ("--method fold", "kit"),
    ] {
        let sandbox = Sandbox::built(&format!("--format pdf {options}"));
        let kit = sandbox.pdf(&format!("{whole}.pdf"));
        let text = opening_text(&kit);
        assert!(!text.contains(".pdf") && text.matches("trikit ").count() <= 2, "{options}: {text}");
        assert!(!text.contains("calibrate") && !text.contains("reprint"), "{options}: {text}");
        assert_eq!(sandbox.manifest_entry(&format!("{whole}.pdf"))["pages"][2]["piece"], "rules");
        for pdf in [&kit, &sandbox.pdf("guide.pdf")] {
            let smallest = [1, 2]
                .into_iter()
                .flat_map(|page| pdf.letters(page))
                .min_by(|a, b| a.size.total_cmp(&b.size));
            assert!(smallest.as_ref().unwrap().size >= 10.0 * 25.4 / 72.0, "{options}: {smallest:?}");
        }
    }
}

#[test]
fn the_command_in_the_guide_builds_the_very_same_kit() {
    let sandbox = Sandbox::new();
    sandbox.run("init game").expect(0);
    sandbox.write("printer.toml", "scale = 0.99");
    sandbox.write("trikit.toml", "paper = 'letter'\nmargin = [6, 6, 13, 6]\nkit = 'game/kit.toml'");
    sandbox
        .run("build --format pdf --printer printer.toml --ink-saver --copies 2,grids=1 --card-size 40x50")
        .expect(0);
    let text = opening_text(&sandbox.pdf("kit.pdf"));
    let command = text.rsplit("trikit ").next().unwrap().split(" Cards and card games").next().unwrap();
    sandbox.run(&format!("{command} --no-config --format pdf -o again")).expect(0);
    assert!(sandbox.read("again/kit.pdf") == sandbox.read("output/kit.pdf"), "{command}");
}

#[test]
fn a_kit_whose_name_our_fonts_lack_still_gets_its_guide() {
    let sandbox = Sandbox::new();
    sandbox.run("init 游戏").expect(0);
    assert_eq!(sandbox.run("build guide --format pdf --kit 游戏").expect(0).stderr, "");
    assert_says(&guide_text(&sandbox), "trikit build --kit FILE");
}

#[test]
fn the_ruler_is_true_on_a_calibrated_printer_and_nobody_is_sent_to_calibrate_again() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "scale = [0.97, 1]");
    sandbox.run("build guide --format pdf --printer printer.toml").expect(0);
    let guide = sandbox.pdf("guide.pdf");
    let page = guide.render(1, 254.0);
    let [_, top, _, height] = page.ink_bounds().unwrap();
    // The ruler ends before its caption does.
    let caption = guide.letters(1).into_iter().filter(|it| it.at.y > top + height - 2.0).map(|it| it.at.x);
    let foot = page.crop([0.0, top + height - 2.0, caption.reduce(f64::min).unwrap() - 1.0, 2.0]);
    let drawn = foot.ink_bounds().unwrap()[2];
    assert!((drawn * 0.97 - 100.0).abs() < 0.4, "{drawn}");
    assert!(!guide.words().contains("calibrate"));
    sandbox.run("check output").expect(0);
}

#[test]
fn the_ticket_lists_each_file_and_warns_of_the_backs() {
    let text = guide_text(&Sandbox::built("guide --method shop --format pdf"));
    for words in
        ["cards.pdf 45 × 45 mm 54 cards", "field.pdf 560 × 380 mm", "booklet.pdf 148 × 210 mm", "grids.pdf"]
    {
        assert!(text.contains(words), "no `{words}` in {text}");
    }
    for words in ["The backs differ", "each front is followed by its back", "FOGRA39", "your template wins"] {
        assert!(text.contains(words), "no `{words}` in {text}");
    }
    let text = guide_text(&Sandbox::built("guide --vendor drivethrucards --format pdf"));
    assert!(text.contains("each back is followed by its front") && text.contains("63.5 × 88.9 mm"), "{text}");
}

#[test]
fn the_guide_sketches_a_very_large_field_without_its_cells() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --decks 60 --values 30 --out kit.toml").expect(0);

    let svg_of = |sandbox: &Sandbox, kit: &str| {
        sandbox.run(&format!("build guide --kit {kit} --format svg")).expect(0);
        sandbox.read("output/svg/guide-01.svg").len()
    };
    assert!(svg_of(&sandbox, "kit.toml") < 2 * svg_of(&Sandbox::new(), "small"));
}
