//! Tests a user's own vendor file, and the options that vendors refuse.

use crate::support::Sandbox;

/// The example vendor file in `docs/print-shops.md`. Testing with it keeps the docs true.
fn documented_vendor() -> &'static str {
    include_str!("../../../docs/print-shops.md")
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
}

#[test]
fn a_vendor_file_adds_a_shop() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.toml", format!("\u{FEFF}{}", documented_vendor().replace('\n', "\r\n")));
    for (flags, trim) in [("", [57.0, 89.0]), ("--card-size 7cm", [70.0, 70.0])] {
        let run = sandbox.run(&format!("build cards --format pdf --vendor shop.toml {flags}")).expect(0);
        assert!(run.stdout.contains("Corner Print") && run.stdout.contains("FOGRA51"));
        let found = sandbox.pdf("cards.pdf").page_box(1, "TrimBox").unwrap().map(f64::round);
        assert_eq!(found, [2.0, 2.0, trim[0], trim[1]]);
    }
}

#[test]
fn a_vendor_file_may_have_capitals_in_its_names_and_dashes_in_its_keys() {
    let sandbox = Sandbox::new();
    let cards = |vendor: &str| {
        sandbox.write("shop.toml", vendor);
        sandbox.run("build --decks 1 --format pdf --vendor shop.toml").expect(0);
        sandbox.read("output/cards-reprint.pdf")
    };
    let typed = documented_vendor().replace('_', "-").replace("pdf", "PDF").replace("front", "Front");
    assert!(cards(&typed) == cards(documented_vendor()));
}

#[test]
fn the_summary_warns_of_differing_backs_only_with_cards() {
    for (piece, warns) in [("cards", true), ("box", false)] {
        let run = Sandbox::new().run(&format!("build {piece} --method shop --format pdf")).expect(0);
        assert_eq!(run.stdout.contains("The backs differ"), warns, "{}", run.stdout);
    }
}

#[test]
fn a_fault_in_a_vendor_file_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    for (sound, faulty, cause) in [
        ("format = 1", "format = 2\nfoil = true", "needs a newer trikit"),
        ("bleed =", "blead =", "did you mean `bleed`"),
        ("\"2mm\"", "\"-2mm\"", "must be 0 to 10"),
        ("\"2mm\"", "true", "not a finite length"),
        ("\"57x89\"", "\"57x\"", "not a size"),
        ("\"pdf\"", "\"tiff\"", "images"),
        ("\"front\"", "\"frnot\"", "did you mean `front`"),
        ("name = \"Corner Print\"", "", "the key `name` is missing"),
        ("300", "200", "must be 240 to 400"),
        ("as = \"pdf\"\nfirst = \"front\"", "as = \"images\"\ndpi = 99999", "must be 72 to 1200"),
    ] {
        assert!(documented_vendor().contains(sound), "{sound}");
        sandbox.write("shop.toml", documented_vendor().replacen(sound, faulty, 1));
        let error = sandbox.run("build --vendor shop.toml").expect(2).stderr;
        assert!(
            error.contains(cause) && error.starts_with("error: shop.toml:") && error.contains("    | "),
            "{error}"
        );
    }
}

#[test]
fn what_a_shop_cannot_take_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("rgb.icc", moxcms::ColorProfile::new_srgb().encode().unwrap());
    let home_only = [
        "--margin 5",
        "--flip long",
        "--back-order same",
        "--gap 2",
        "--cut-marks ticks",
        "--back-offset 1,1",
        "--printer p.toml",
    ];
    let home_only =
        home_only.map(|flag| (format!("--vendor generic {flag}"), "is only for printing at home: "));
    let others = [
        ("--vendor makeplayingcard", "did you mean `makeplayingcards`"),
        ("--vendor thegamecrafter --card-size 45", "poker, 2.5x3.5in (63.5 × 88.9 mm); 3.5x3.5in"),
        ("--vendor drivethrucards --bleed 5", "its bleed is 3.18 mm"),
        ("--vendor drivethrucards --crop-marks", "with no marks"),
        ("--vendor makeplayingcards --dpi 600", "exact size in pixels"),
        ("--vendor tabletop-simulator --decks 1", "a reprint is a PDF"),
        ("--method shop --icc rgb.icc", "CMYK"),
        ("--method shop --format png --dpi 1200", "over the limit"),
        ("--method shop --card-size 501", "the largest that works is 500 mm"),
        ("--method shop --cell-size 600", "--cell-size 553"),
    ];
    for (args, reason) in home_only.into_iter().chain(others.map(|(args, reason)| (args.to_owned(), reason)))
    {
        let error = sandbox.run(&format!("build {args}")).expect(2).stderr;
        assert!(error.contains(reason), "{args}: {error}");
    }
    assert!(!sandbox.path("output").exists());
}
