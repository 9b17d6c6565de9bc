//! Tests builds for a printer that prints on one side only, and for an owner who measures in inches.

use crate::support::Sandbox;

const INKJET: &str = "--paper letter --margin 0.25,0.25,0.5,0.25in";

#[track_caller]
fn assert_has_no_metric_measure(text: &str) {
    let words: Vec<_> = text.split(|sign: char| !sign.is_alphabetic()).collect();
    let metric = ["mm", "cm", "millimetre", "millimetres"];
    assert!(
        !words.iter().any(|word| metric.contains(word)) && !text.contains("A2") && !text.contains("g/m"),
        "{text}"
    );
}

/// The text of the two pages that open a whole kit.
fn guide_in(sandbox: &Sandbox, file: &str) -> String {
    [1, 2].map(|page| sandbox.pdf(file).text(page)).join(" ").replace(['\u{A0}', '\n'], " ")
}

#[test]
fn the_summary_leads_the_owner_of_a_letter_inkjet_to_a_whole_kit_with_no_blank_page_and_no_millimetre() {
    let sandbox = Sandbox::new();
    let mut command = "build all --format pdf".to_owned();
    for need in ["Letter paper", "one side only", "loses the bottom 0.5 in"] {
        let said = sandbox.run(&format!("{command} --dry-run")).expect(0).stdout;
        let advice = said.lines().find(|line| line.contains(need)).unwrap_or_else(|| panic!("{said}"));
        command += advice.split_once(", add").unwrap().1.trim_end_matches('.');
    }
    let run = sandbox.run(&command).expect(0);
    assert_has_no_metric_measure(&(run.stdout.clone() + &run.stderr));
    assert!(
        run.stdout.lines().nth(2).unwrap().starts_with("Print kit-one-sided.pdf one-sided"),
        "{}",
        run.stdout
    );
    for name in ["kit-one-sided.pdf", "box.pdf"] {
        let pdf = sandbox.pdf(name);
        for page in 1..=pdf.page_count() {
            let [_, top, width, height] = pdf.render(page, 76.2).ink_bounds().expect("no page is blank");
            // Letter paper is 279.4 mm tall, and this printer loses the bottom 12.7 mm.
            assert!(top + height <= 279.4 - 12.7 + 0.4 && width * height > 10_000.0, "{name}, {page}");
            // After the guide's pages, A2 is a cell that the rules name, and not a paper size.
            let text = if page <= 2 { pdf.text(page) } else { pdf.text(page).replace("A2", "") };
            assert_has_no_metric_measure(&text);
        }
    }
    let guide = guide_in(&sandbox, "kit-one-sided.pdf");
    for words in [
        "Everything is in this file",
        "Letter (8.5 × 11 in)",
        "lb bond",
        "16 × 20 in",
        "To play tonight",
        "--paper letter",
    ] {
        assert!(guide.contains(words), "{words}: {guide}");
    }
    assert!(!guide.contains("two-sided"), "{guide}");
    sandbox.run("check output").expect(0);
}

#[test]
fn the_one_sided_booklet_reads_in_order_once_its_spreads_are_glued_within_the_cover() {
    let sandbox = Sandbox::built("booklet --method glue --format pdf");
    let sheets = sandbox.pdf("booklet-one-sided.pdf");
    let pages = sandbox.pdf("booklet.pdf");
    let halves = (1..=sheets.page_count()).flat_map(|sheet| {
        let lying = sheets.render(sheet, 50.8).turned(-90);
        [0.0, 148.5].map(|left| lying.crop([left, 0.0, 148.5, 210.0]))
    });
    // The cover's left half goes round to the back.
    let mut bound: Vec<_> = halves.collect();
    bound.rotate_left(1);
    assert_eq!(bound.len(), pages.page_count());
    for (half, page) in bound.iter().zip(1..) {
        assert!(half.difference(&pages.render(page, 50.8)) < 0.01, "page {page}");
    }
}

#[test]
fn the_two_sided_kit_stays_beside_the_one_sided_one_with_a_guide_of_its_own() {
    let sandbox = Sandbox::built("--method fold --format pdf");
    let guide = guide_in(&sandbox, "kit.pdf");
    assert!(guide.contains("two-sided") && !guide.contains("kit-one-sided"), "{guide}");
    assert_eq!(sandbox.pdf("booklet-print.pdf").page_count(), 14);
    sandbox.run("build --format pdf").expect(0);
    assert!(!sandbox.path("output/kit-one-sided.pdf").exists());
    assert!(!sandbox.path("output/booklet-one-sided.pdf").exists());
}

#[test]
fn large_print_has_a_page_to_a_sheet() {
    let sandbox = Sandbox::built("booklet --method fold --large-print --format pdf");
    let pages = sandbox.manifest_entry("booklet-one-sided.pdf")["pages"].as_array().unwrap().clone();
    assert!(pages.iter().zip(1..).all(|(page, number)| page["items"][0]["number"] == number));
    assert_eq!(pages.len(), sandbox.pdf("booklet.pdf").page_count());
    sandbox.run("check output").expect(0);
}

#[test]
fn calibration_speaks_inches_and_its_file_remembers_the_paper_and_the_method() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("calibrate {INKJET} --method manual-duplex --json")).expect(0).json();
    assert_has_no_metric_measure(&(sandbox.pdf("calibration.pdf").text(1) + run["next"].as_str().unwrap()));
    let next = run["next"].as_str().unwrap().strip_prefix("trikit ").unwrap();
    let saved =
        sandbox.run(&format!("{next} --rulers 6,5.94 --edges 0.25,0.25,0.5,0.25 --json")).expect(0).json();
    assert_eq!(saved["printer"]["margins"], serde_json::json!([6.35, 6.35, 12.7, 6.35]));
    assert!((saved["printer"]["scale"][1].as_f64().unwrap() - 0.99).abs() < 1e-6, "{saved}");

    let run = sandbox.run("build cards field --printer printer.toml --format pdf").expect(0);
    assert!(
        run.stdout.contains("(Letter, 8.5 × 11 in)") && run.stdout.contains("cards-backs.pdf"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("the printer prints 100.0% wide and 99.0% tall"), "{}", run.stdout);
    assert_eq!(run.stderr, "");
    let other = sandbox.run("build cards --printer printer.toml --paper a4 --dry-run").expect(2);
    assert!(other.stderr.contains("printer.toml: this calibration was made with Letter"), "{}", other.stderr);
    // The booklet is not corrected, and a file without its `paper` holds for any.
    sandbox.run("build booklet --printer printer.toml --paper a4 --dry-run").expect(0);
    sandbox.write("any.toml", sandbox.read_text("printer.toml").replace("\npaper =", "\n# paper ="));
    sandbox.run("build cards --printer any.toml --paper a4 --dry-run").expect(0);
    assert_eq!(sandbox.run("calibrate --json --paper a0x").expect(2).json()["errors"][0]["rule"], "usage");
}

#[test]
fn a_printer_that_prints_short_gets_a_field_of_true_size_on_as_many_sheets() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "scale = 0.99");
    assert_eq!(sandbox.run("build field --printer printer.toml --format pdf").expect(0).stderr, "");
    let pages = sandbox.manifest_entry("field.pdf")["pages"].as_array().unwrap().clone();
    assert_eq!(pages.len(), 4);
    for tile in pages.iter().map(|page| &page["items"][0]) {
        let area = |key: &str| tile[key][2].as_f64().unwrap() * tile[key][3].as_f64().unwrap();
        assert!(((area("box_mm") / area("source_mm")).sqrt() * 0.99 - 1.0).abs() < 1e-4, "{tile}");
    }
}

#[test]
fn a_bare_number_that_can_only_be_inches_is_refused() {
    let sandbox = Sandbox::new();
    let build = |flags: &str| sandbox.run(&format!("build cards --dry-run --format pdf {flags}"));
    for (flag, number) in
        [("margin", "0.5"), ("card-size", "2.5x3.5"), ("gap", "0.125"), ("art-bleed", "0,125")]
    {
        let said = build(&format!("--{flag} {number}")).expect(2).stderr;
        assert!(said.contains(flag) && said.contains(&format!("write {number}in")), "{said}");
    }
    assert_eq!(build("--margin 5 --gap 0 --bleed 0.125in").expect(0).stderr, "");
    build("--margin 0.5mm --gap 0.2mm").expect(0);

    sandbox.write("saved.toml", "margin = 0.25");
    assert!(build("--config saved.toml").expect(2).stderr.contains("saved.toml:1:"));
    sandbox.write("front.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm"/>"#);
    for (bleed, status) in [("0.125", 2), ("'0.125'", 2), ("'0.125mm'", 0), ("0", 0)] {
        sandbox.write("kit.toml", format!("[[cards]]\nfront = 'front.svg'\nart-bleed = {bleed}"));
        build("--kit kit.toml").expect(status);
    }
}

#[test]
fn the_units_can_be_chosen_for_any_paper() {
    let said = |flags: &str| {
        Sandbox::new().run(&format!("build cards --dry-run --format pdf {flags}")).expect(0).stdout
    };
    assert!(said("--paper letter --units mm").contains("(Letter, 215.9 × 279.4 mm)"));
    assert!(said("--units in").contains("1.77 × 1.77 in"));
}
