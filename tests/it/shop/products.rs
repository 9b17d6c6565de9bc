//! Tests that files match the products in a vendor's catalogue, and that a build says what the vendor cannot make.

use crate::support::Sandbox;

fn pixels(sandbox: &Sandbox, path: &str) -> (u32, u32) {
    image::image_dimensions(sandbox.path(&format!("output/{path}"))).unwrap()
}

#[test]
fn every_card_size_has_the_pixels_of_the_vendors_catalogue() {
    let sandbox = Sandbox::new();
    sandbox.write("one/only.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="80mm"/>"#);
    // The pixels of each size at The Game Crafter, if it offers that size, and at MakePlayingCards.
    for (size, crafter, playing_cards) in [
        ("2in", None, (672, 672)),
        ("2.5in", Some((825, 825)), (822, 822)),
        ("70mm", Some((900, 900)), (897, 897)),
        ("3.5in", Some((1125, 1125)), (1122, 1122)),
        ("mini", Some((600, 825)), (597, 822)),
        ("mini-us", None, (555, 816)),
        ("Mini-Euro", None, (591, 864)),
        ("bridge", Some((750, 1125)), (747, 1122)),
        ("poker", Some((825, 1125)), (822, 1122)),
        ("tarot", Some((900, 1500)), (897, 1497)),
    ] {
        for (vendor, wanted) in [("thegamecrafter", crafter), ("makeplayingcards", Some(playing_cards))] {
            let run = sandbox.run(&format!("build cards --kit one --vendor {vendor} --card-size {size}"));
            let found = (run.status == 0).then(|| pixels(&sandbox, "cards/001-only-front.png"));
            assert_eq!(found, wanted, "{vendor}, {size}: {}", run.stderr);
        }
    }
    assert!(sandbox.run("build --card-size brige").expect(2).stderr.contains("did you mean `bridge`"));
}

#[test]
fn what_a_vendor_cannot_make_is_said_with_the_card_size_that_it_could_be_made_with() {
    let sandbox = Sandbox::new();
    let said = sandbox.run("build guide field grids --vendor thegamecrafter --format pdf").expect(0).stdout;
    assert!(
        said.contains("cannot make the field with these cards. It can with --card-size 2.5in."),
        "{said}"
    );
    assert!(said.contains("cannot make the grids") && !sandbox.path("output/field.png").exists(), "{said}");
    let ticket = sandbox.pdf("guide.pdf").text(1).replace(['\n', '\u{A0}'], " ");
    assert!(ticket.contains("Not made by this vendor") && ticket.contains("--card-size 2.5in"), "{ticket}");
    assert!(sandbox.run("check output").expect(0).stderr.contains("makes no field of 955.1 × 643.4 mm"));
    let report = sandbox
        .run("build box booklet --vendor drivethrucards --dry-run --json --format pdf")
        .expect(0)
        .json();
    assert_eq!(report["unmade"], serde_json::json!(["booklet", "box"]));
}

#[test]
fn the_field_and_the_booklet_are_fitted_to_the_game_crafters_own() {
    let sandbox = Sandbox::built("field booklet --vendor thegamecrafter --card-size 2.5in --format pdf");
    assert_eq!(pixels(&sandbox, "field.png"), (8175, 5475));
    assert!(sandbox.manifest_entry("field.pdf")["settings"]["field"]["cell"].as_f64().unwrap() >= 63.5 + 8.0);
    let pages = sandbox.pdf("booklet.pdf").page_count();
    assert!(pages.is_multiple_of(4));
    for page in 1..=pages {
        assert_eq!(pixels(&sandbox, &format!("booklet/page-{page:02}.png")), (1575, 2475));
    }
    assert_eq!(sandbox.run("check output").expect(0).stderr, "");
}
