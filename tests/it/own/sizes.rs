//! Tests a game with cards of several sizes: coins of 25 mm and tiles of 70 mm. Each `[[cards]]` prints at the
//! size of its own front.

use kurbo::Rect;

use crate::support::{Sandbox, assert_says, single_spaced};

const COINS: &str = "[[cards]]\nfront = 'coin.svg'\nback = 'coin.svg'\ncount = 3\n";
const TILES: &str = "[[cards]]\nfront = 'tile.svg'\nback = 'tile.svg'\ncount = 2\n";
const GOLD: [u8; 3] = [0xD9, 0xA5, 0x21];
const GREEN: [u8; 3] = [0x3B, 0x7A, 0x57];
const DPI: f64 = 254.0;

/// An SVG file with `size` as its attributes, and a block of colour that covers 0.8 of its width and height.
fn drawing(size: &str, [red, green, blue]: [u8; 3]) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size} viewBox='0 0 10 10'>\
         <rect x='1' y='1' width='8' height='8' fill='rgb({red},{green},{blue})'/></svg>"
    )
}

fn square(side: &str, color: [u8; 3]) -> String {
    drawing(&format!("width='{side}' height='{side}'"), color)
}

fn game(kit: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("coin.svg", square("25mm", GOLD));
    sandbox.write("tile.svg", square("70mm", GREEN));
    sandbox.write("kit.toml", kit);
    sandbox
}

/// Builds `kit.toml`, which must pass `check`, and returns the summary.
fn build(sandbox: &Sandbox, args: &str) -> String {
    let run = sandbox.run(&format!("build {args} --kit kit.toml")).expect(0);
    sandbox.run("check output").expect(0);
    run.stdout
}

/// The side of each front in a PDF, in whole millimetres, measured from the block of colour that it shows.
fn printed_sides(sandbox: &Sandbox, file: &str) -> Vec<u32> {
    let entry = sandbox.manifest_entry(file);
    let pdf = sandbox.pdf(file);
    let mut sides = Vec::new();
    for (page, number) in entry["pages"].as_array().unwrap().iter().zip(1..) {
        let picture = pdf.render(number, DPI);
        for item in page["items"].as_array().unwrap().iter().filter(|item| item["face"] == "front") {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(item["box_mm"].clone()).unwrap();
            let inside = Rect::new(x, y, x + width, y + height).inset(-1.0);
            let block =
                picture.crop([inside.x0, inside.y0, inside.width(), inside.height()]).ink_bounds().unwrap();
            sides.push((block[2] / 0.8).round() as u32);
        }
    }
    sides
}

#[test]
fn coins_and_tiles_keep_their_sizes_by_every_method() {
    for (args, file) in [
        ("--method duplex", "cards.pdf"),
        ("--method manual-duplex", "cards-fronts.pdf"),
        ("--method glue", "cards.pdf"),
        ("--method fold", "cards.pdf"),
        ("--cutter silhouette", "cards.pdf"),
        ("--cutter cricut --method glue", "cards.pdf"),
        ("--method shop", "cards.pdf"),
        ("--sheet a4", "cards-sheets.pdf"),
    ] {
        let sandbox = game(&format!("{COINS}{TILES}"));
        build(&sandbox, &format!("all {args}"));
        assert_eq!(printed_sides(&sandbox, file), [25, 25, 25, 70, 70], "{args}");
    }
}

#[test]
fn cards_of_one_size_share_their_sheets_wherever_they_stand_in_the_file() {
    let sandbox = game(&format!("{COINS}{TILES}{COINS}"));
    assert_says(&build(&sandbox, "cards"), "2 sheets of card  6 cards of 25 × 25 mm, 2 cards of 70 × 70 mm");
    build(&sandbox, "--decks 2");
    assert_eq!(printed_sides(&sandbox, "cards-reprint.pdf"), [70, 70]);
}

#[test]
fn a_named_size_holds_for_all_and_extras_take_that_of_the_threefold_cards() {
    let sandbox = game(&format!("card-size = 40\n{COINS}{TILES}"));
    build(&sandbox, "cards");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [40; 5]);

    let sandbox = game(&format!("{COINS}{TILES}"));
    build(&sandbox, "cards --card-size 50");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [50; 5]);

    let sandbox = game(&format!("{COINS}{TILES}[[decks]]\ngroups = ['YRG', 'GYR', 'RGY']"));
    build(&sandbox, "--decks 2,3");
    assert_eq!(printed_sides(&sandbox, "cards-reprint.pdf"), [45; 5]);
}

#[test]
fn the_guide_the_ticket_and_the_box_know_both_sizes() {
    let sandbox = game(&format!("{COINS}{TILES}"));
    let text = |file: &str| single_spaced(&sandbox.pdf(file).text(1));
    build(&sandbox, "all");
    assert_says(&text("guide.pdf"), "3 cards 25 × 25 mm Cards 2 cards 70 × 70 mm");
    assert_says(&text("box.pdf"), "71.5 × 71.5");

    build(&sandbox, "--method shop");
    assert_says(&text("guide.pdf"), "cards.pdf, p. 1–6 25 × 25 mm 3 cards");
    assert_says(&text("guide.pdf"), "cards.pdf, p. 7–10 70 × 70 mm 2 cards");
}

#[test]
fn a_ticket_for_many_sizes_takes_more_pages_and_stays_readable() {
    let sandbox = Sandbox::new();
    let mut kit = String::new();
    for side in 30..60 {
        sandbox.write(&format!("{side}.svg"), square(&format!("{side}mm"), GOLD));
        kit += &format!("[[cards]]\nfront = '{side}.svg'\n");
    }
    sandbox.write("kit.toml", kit);
    build(&sandbox, "--method shop --format pdf");
    let ticket = sandbox.pdf("guide.pdf");
    let pages = 1..=ticket.page_count();
    let smallest =
        pages.clone().flat_map(|page| ticket.letters(page)).map(|letter| letter.size).reduce(f64::min);
    assert!(smallest.unwrap() > 2.4, "type of {smallest:?} mm is under 7 pt");
    let text: String = pages.map(|page| ticket.text(page)).collect();
    let text = single_spaced(&text);
    for side in 30..60 {
        assert_says(&text, &format!("{side} × {side} mm 1 card"));
    }
}

#[test]
fn a_vendor_gets_each_size_that_it_cuts_and_refuses_any_other() {
    let sandbox = game(&format!("{COINS}{TILES}"));
    let error = sandbox.run("build --kit kit.toml --vendor thegamecrafter").expect(2).stderr;
    assert_says(&error, "does not offer cards of 25 × 25 mm, such as coin");

    sandbox.write("coin.svg", square("2.5in", GOLD));
    build(&sandbox, "cards --vendor thegamecrafter");
    let pixels = |name: &str| image::image_dimensions(sandbox.path("output/cards").join(name)).unwrap();
    assert_eq!(["set-1/001-coin-back.png", "set-2/001-tile-front.png"].map(pixels), [(825, 825), (900, 900)]);
}

#[test]
fn on_a_virtual_table_the_pieces_keep_their_proportions() {
    let sandbox = game(&format!("{COINS}{TILES}"));
    build(&sandbox, "--vendor tabletop-simulator --dpi 60");
    let save = sandbox.json("output/tabletop-simulator.json");
    let [coins, tiles] =
        [0, 1].map(|deck| save["ObjectStates"][deck]["Transform"]["scaleX"].as_f64().unwrap());
    assert!((tiles / coins - 70.0 / 25.0).abs() < 1e-3, "{coins}, {tiles}");
}

#[test]
fn a_front_without_a_size_goes_with_the_others_only_if_they_agree() {
    let sandbox = game(&format!("{COINS}{TILES}"));
    sandbox.write("coin.svg", drawing("", GOLD));
    build(&sandbox, "cards");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [70; 5]);

    sandbox.write("small.svg", square("30mm", GOLD));
    sandbox.write("kit.toml", format!("{COINS}{TILES}[[cards]]\nfront = 'small.svg'\nback = 'small.svg'"));
    let error = sandbox.run("build --kit kit.toml").expect(2).stderr;
    assert_says(&error, "coin.svg: this front has no size of its own");
    build(&sandbox, "cards --card-size 30");
}

#[test]
fn fronts_of_one_section_are_never_shrunk_to_the_first_without_a_word() {
    let sandbox = game("[[cards]]\nfront = '{{ name }}.svg'\ndata = 'pieces.csv'");
    sandbox.write("pieces.csv", "name\ncoin\ntile\n");
    let error = sandbox.run("build --kit kit.toml").expect(2).stderr;
    assert_says(&error, "tile.svg: this front measures 70 × 70 mm, but would be printed at the 25 × 25 mm");
    build(&sandbox, "cards --card-size 25");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [25, 25]);

    sandbox.write("tile.svg", square("26mm", GREEN));
    build(&sandbox, "cards");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [25, 25]);
}

#[test]
fn a_front_of_a_size_that_no_card_has_is_refused_until_one_is_named() {
    let sandbox = game(COINS);
    sandbox.write("coin.svg", square("7mm", GOLD));
    assert_says(
        &sandbox.run("build --kit kit.toml").expect(2).stderr,
        "coin.svg: this front measures 7 × 7 mm",
    );
    build(&sandbox, "cards --card-size 20");
    assert_eq!(printed_sides(&sandbox, "cards.pdf"), [20; 3]);
}

#[test]
fn a_box_is_known_to_be_for_other_sizes_when_only_a_later_set_changes() {
    let sandbox = game(&format!("{COINS}{TILES}"));
    build(&sandbox, "box");
    let warnings = sandbox.run("build cards --kit kit.toml --card-size 25").expect(0).stderr;
    assert_says(&warnings, "box.pdf");
}
