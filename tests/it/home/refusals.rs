//! Tests that what cannot be printed is refused with its cause, and that a refused build changes nothing.

use super::files::{kit_file, output_files};
use crate::support::Sandbox;

#[test]
fn bad_input_is_named_and_leaves_the_directory_as_it_was() {
    let sandbox = Sandbox::built("cards --format pdf");
    sandbox.write("printer.toml", "rotation = 5");
    let before = output_files(&sandbox);
    for (args, cause) in [
        ("--paper leter", "did you mean `letter`"),
        ("--paper 8.5x11", "for inches, write 8.5x11in"),
        ("--paper 1e9", "out of range"),
        ("--margin -1", "cannot be negative"),
        ("--margin 7,7", "one length or four"),
        ("--margin 100", "the largest margin that leaves as much is 80 mm"),
        ("--card-size -45", "not a size above zero"),
        ("--card-size 5", "the smallest that works is 20 mm"),
        ("--card-size 1e300", "--card-size 196"),
        ("--cell-size inf", "not a finite length"),
        ("--cell-size 0", "the smallest that works is 15 mm"),
        ("--cell-size 600 --kit large --paper 100x100", "the limit is 1000"),
        ("--gap -1", "the smallest that works is 0 mm"),
        ("--gap nan", "not a finite length"),
        ("--bleed 11", "the largest that works is 10 mm"),
        ("box --stock-thickness 0", "the smallest that works is 0.05 mm"),
        ("--back-offset 1", "two lengths"),
        ("--card-size 47 --printer printer.toml --back-offset 0,0", "turning the backs by 5°"),
        ("--printer missing.toml", "missing.toml"),
        ("--decks 4", "its decks are 1 to 3"),
        ("--decks 0", "no deck 0"),
        ("--dpi 0", "the smallest that works is 1"),
        ("--format png --dpi 9000", "over the limit"),
        ("--format tiff", "possible values: pdf, svg, png"),
        ("--method staple", "possible values: duplex"),
        ("--lang xx", "unknown language"),
        ("--kit smal", "small"),
        ("deck", "the choices are guide, "),
        ("--crop-marks", "only for --method shop"),
        ("--method fold --vendor generic", "only for --method shop"),
    ] {
        let run = sandbox.run(&format!("build {args}")).expect(2);
        assert!(run.stderr.contains(cause) && run.stdout.is_empty(), "{args}: {}", run.stderr);
    }
    assert!(output_files(&sandbox) == before);
}

#[test]
fn the_largest_value_that_a_refusal_names_works_and_a_larger_one_does_not() {
    let sandbox = Sandbox::new();
    for (others, flag, value, separator) in [
        ("--decks 1", "--card-size", "300", 'x'),
        ("--decks 1 --method fold --margin 5,6,13,7", "--card-size", "200x300", 'x'),
        ("--decks 1 --method glue --paper letter", "--card-size", "250x280", 'x'),
        ("--flip short --margin 5,6,9,7", "--back-offset", "80,40", ','),
    ] {
        let build = |value: &str| sandbox.run(&format!("build cards --format pdf {others} {flag} {value}"));
        let refusal = build(value).expect(2).stderr;
        let advice = refusal.split(&format!("works is {flag} ")).nth(1).unwrap();
        let named = advice.split([';', '\n']).next().unwrap();
        build(named).expect(0);
        let unit = if named.ends_with("in") { 25.4 } else { 1.0 };
        let larger: Vec<String> = named
            .trim_end_matches("in")
            .split(separator)
            .map(|it| (it.parse::<f64>().unwrap() * unit + 0.2).to_string())
            .collect();
        build(&larger.join(&separator.to_string())).expect(2);
    }
}

#[test]
fn faulty_tables_are_refused_with_status_1_and_no_directory() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_file("").replacen("1Y", "1R", 1));
    assert!(sandbox.run("build --kit kit.toml").expect(1).stderr.to_lowercase().contains("deck 1"));
    assert!(!sandbox.path("output").exists());
}

#[test]
fn what_prints_but_may_disappoint_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", format!("title = 'Cards 漢'\n{}", kit_file("")));
    for (args, warning) in [
        ("field --cell-size 40", "a card of 45 mm is larger than its cell of 40 mm"),
        ("cards --back-order reversed", "--back-order does nothing"),
        ("cards --cutter cricut --dpi 30 --back-offset 1,0", "--back-offset does nothing with --method fold"),
        ("box --kit kit.toml --draft", "no font has a glyph for '漢' (U+6F22)"),
    ] {
        let run = sandbox.run(&format!("build --format pdf {args}")).expect(0);
        assert!(run.stderr.contains(warning), "{args}: {}", run.stderr);
    }
}

#[test]
fn paper_too_small_for_grids_and_booklet_still_gives_cards_and_field_unless_those_were_asked_for() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("build --format pdf --paper a6").expect(0);
    for piece in ["grids", "booklet"] {
        assert!(run.stderr.contains(&format!("leaves out the {piece}")), "{}", run.stderr);
        assert!(!run.stdout.contains(piece) && !sandbox.path(&format!("output/{piece}.pdf")).exists());
        sandbox.run(&format!("build {piece} --paper a6")).expect(2);
    }
    assert!(sandbox.path("output/kit.pdf").exists());
    sandbox.run("check output").expect(0);
    sandbox.run("build --paper a6 --grid 15").expect(2);
}

#[test]
fn bad_usage_with_json_still_prints_the_object() {
    for (args, cause) in [
        ("verify --json --kti large", "unexpected argument '--kti' found"),
        ("-q verify --json --kit", "a value is required for '--kit <NAME|FILE>' but none was supplied"),
        ("check --json", "the following required arguments were not provided: <DIR>"),
    ] {
        let run = Sandbox::new().run(args).expect(2);
        let object = run.json();
        let error = &object["errors"][0];
        assert!(object["ok"] == false && object["notes"].is_array() && run.stderr.starts_with("error: "));
        assert_eq!([&error["rule"], &error["message"]], ["usage", cause]);
    }
    assert!(Sandbox::new().run("verify --json --help").expect(0).stdout.ends_with("--json\n"));
}
