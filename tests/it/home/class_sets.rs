//! Tests many sets from one build: a count for each piece, and numbers on the backs.

use crate::support::{Sandbox, assert_says, single_spaced};

fn guide_text(sandbox: &Sandbox, file: &str) -> String {
    let pdf = sandbox.pdf(file);
    single_spaced(&(pdf.text(1) + " " + &pdf.text(2)))
}

#[test]
fn twelve_playable_sets_take_under_100_sheets() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("build --copies 12,booklet=1,grids=0 --format pdf --json").expect(0).json();
    assert_eq!(report["warnings"], serde_json::json!([]));
    let sheets = sandbox.pdf("kit.pdf").page_count() / 2;
    assert!(sheets < 100, "{sheets}");
    assert_eq!(report["sheets"], serde_json::json!({"card": 27, "paper": sheets - 27}));
    let pages =
        ["rules", "cards", "field", "booklet-print"].map(|it| sandbox.pdf(&format!("{it}.pdf")).page_count());
    assert_eq!(pages, [12, 2 * 12 * 54 / 24, 12 * 4, 14]);
    assert!(!sandbox.path("output/grids.pdf").exists());
    sandbox.run("check output").expect(0);

    let guide = guide_text(&sandbox, "kit.pdf");
    for words in
        ["Cards 27–80 12 27", "Make up 12 sets of 54 cards each", "for each of the 12", "for each set"]
    {
        assert_says(&guide, words);
    }
    assert!(!guide.contains("tonight") && !guide.contains("Strategy"), "{guide}");

    sandbox.write("output/kit.pdf", sandbox.tamper_with("kit.pdf").swap(27, 29).bytes());
    sandbox.run("check output").expect(1);
}

#[test]
fn each_copy_has_its_number_on_its_backs_and_nowhere_else() {
    let plain = Sandbox::built("cards --format pdf --copies 3").pdf("cards.pdf");
    let sandbox = Sandbox::built("cards guide --format pdf --copies 3 --mark-copies");
    let marked = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let mut backs = [0; 3];
    for (page, listed) in (1..).zip(entry["pages"].as_array().unwrap()) {
        if page % 2 == 1 {
            assert_eq!(marked.render(page, 50.8).difference(&plain.render(page, 50.8)), 0.0);
            continue;
        }
        let letters = marked.letters(page);
        for item in listed["items"].as_array().unwrap() {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(item["box_mm"].clone()).unwrap();
            let safe = kurbo::Rect::from_origin_size((x, y), (width, height)).inset(-3.0);
            let number: String =
                letters.iter().filter(|it| safe.contains(it.at)).map(|it| &*it.text).collect();
            assert_eq!(number, item["copy"].to_string().repeat(2));
            backs[item["copy"].as_u64().unwrap() as usize - 1] += 1;
        }
    }
    assert_eq!(backs, [54; 3]);
    assert_says(&guide_text(&sandbox, "guide.pdf"), "by the number on the backs");
    sandbox.run("check output").expect(0);
}

#[test]
fn counts_that_cannot_be_met_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("init --cards").expect(0);
    sandbox.write("bare.toml", "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'");
    for (flags, words) in [
        ("--copies 2,boklet=1", "did you mean `booklet`"),
        ("--copies booklet=1,2", "12,booklet=1"),
        ("--copies 2,field=101", "--copies field=100"),
        ("cards --copies cards=0", "nothing to build"),
        ("--copies 101 --mark-copies --method shop", "--copies 100"),
        ("--kit bare.toml --copies 2 --mark-copies", "have none"),
    ] {
        assert_says(&sandbox.run(&format!("build --dry-run {flags}")).expect(2).stderr, words);
    }
    assert_says(&sandbox.run("build cards --dry-run --copies box=2").expect(0).stderr, "does nothing");
}
