//! Tests that the guide and the job ticket describe the build that they come with.

use crate::support::{Sandbox, single_spaced};

/// The text of `guide.pdf`, which must be one page, with single spaces between its words.
fn guide_text(sandbox: &Sandbox) -> String {
    let guide = sandbox.pdf("guide.pdf");
    assert_eq!(guide.page_count(), 1);
    single_spaced(&guide.text(1))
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
    for (options, whole, booklet, mut next) in [
        ("", "kit", "booklet-print.pdf", 3),
        ("--method glue --kit large", "kit", "booklet-print.pdf", 3),
        ("--method glue --kit large", "kit-one-sided", "booklet-one-sided.pdf", 2),
    ] {
        let sandbox = Sandbox::built(&format!("--format pdf {options}"));
        let kit = sandbox.pdf(&format!("{whole}.pdf"));
        let text = kit.text(1).replace('\n', " ");
        for file in ["rules.pdf", "cards.pdf", "field.pdf", "grids.pdf", booklet] {
            let range = text.split(&format!("{file} ")).nth(1).unwrap().split(' ').next().unwrap();
            let (first, last) = range.split_once('–').unwrap_or((range, range));
            let alone = sandbox.pdf(file);
            assert_eq!(first.parse(), Ok(next), "{file}");
            assert_eq!(kit.render(next, 25.4).difference(&alone.render(1, 25.4)), 0.0, "{file}");
            next = last.parse::<usize>().unwrap() + 1;
        }
        assert_eq!(next - 1, kit.page_count());
    }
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
