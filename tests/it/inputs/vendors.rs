//! Tests the limits of a vendor file. Whatever it holds either builds and passes `check`, or is refused with the
//! nearest value that works.

use proptest::prelude::*;

use super::{assert_says, with_cases};
use crate::support::{Sandbox, seeded};

/// The `[cards]` table of a vendor that takes a PDF.
const PDF: &str = "[cards]\nas = 'pdf'\nfirst = 'front'\n";

#[track_caller]
fn assert_passes(vendor: &str, args: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("shop.toml", format!("name = 'Shop'\n{vendor}"));
    sandbox.run(&format!("build {args} --vendor shop.toml --format pdf")).expect(0);
    sandbox.run("check output").expect(0);
}

#[test]
fn a_card_too_small_for_the_safe_area_is_refused_with_the_smallest_that_works() {
    let sandbox = with_cases(&["wide-safe.toml"]);
    let build =
        |side| sandbox.run(&format!("build cards --format pdf --card-size {side} --vendor wide-safe.toml"));
    for side in [5.0, 20.0, 21.0, 31.9] {
        assert_says(&build(side).expect(2).stderr, "the smallest card that works is 32 mm");
    }
    build(32.0).expect(0);
    sandbox.run("check output").expect(0);
}

#[test]
fn every_piece_keeps_to_the_widest_safe_area() {
    for args in ["all --lang ru", "booklet grids strategy --large-print", "grids box --paper a5"] {
        assert_passes(&format!("safe = 10\nbleed = 10\ncorner = 10\n{PDF}"), args);
    }
}

#[test]
fn coarse_sheets_for_a_virtual_table_pass_the_check() {
    Sandbox::built("cards --vendor tabletop-simulator --dpi 50").run("check output").expect(0);
}

#[test]
fn a_printing_condition_is_one_line() {
    assert_passes(
        &format!("{PDF}[press]\ncondition = \" FOGRA39\\n\"\ndescription = ''\nink_limit = 400"),
        "guide",
    );
}

#[test]
fn sizes_past_a_limit_are_refused_with_the_nearest() {
    let sandbox = Sandbox::new();
    for (vendor, words) in [
        (
            format!("card_sizes = ['1mm']\n{PDF}"),
            "vendor's card size is too small\n  hint: the smallest that works is 20",
        ),
        ("card_sizes = [500]\n[cards]\nas = 'images'\ndpi = 1200".into(), "`dpi` can be at most 718"),
    ] {
        sandbox.write("shop.toml", format!("name = 'Shop'\n{vendor}"));
        assert_says(&sandbox.run("build cards --vendor shop.toml").expect(2).stderr, words);
    }
    sandbox.write("shop.toml", format!("name = '{}'\n{PDF}", "Shop ".repeat(41)));
    assert_says(&sandbox.run("build guide --vendor shop.toml").expect(2).stderr, "at most 200 characters");
}

/// The `[cards]` table of any vendor: one that takes a PDF, single images or sheets.
fn delivery() -> impl Strategy<Value = String> {
    prop_oneof![
        Just(PDF.to_owned()),
        (72..100).prop_map(|dpi| format!("[cards]\nas = 'images'\ndpi = {dpi}")),
        (2..=20, 2..=20, 512..900).prop_map(|(columns, rows, pixels)| {
            format!("[cards]\nas = 'sheets'\ncolumns = {columns}\nrows = {rows}\npixels = {pixels}")
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_vendor_builds_and_passes_the_check(
        [bleed, safe, corner] in prop::array::uniform3(0.0..=10.0),
        [width, height] in prop::array::uniform2(32.0..90.0),
        cards in delivery(),
    ) {
        let lengths = format!("bleed = '{bleed:.2}mm'\nsafe = '{safe:.2}mm'\ncorner = '{corner:.2}mm'");
        assert_passes(&format!("{lengths}\ncard_sizes = ['{width:.2}x{height:.2}']\n{cards}"), "cards field guide");
    }
}
