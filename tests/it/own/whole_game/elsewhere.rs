//! Tests that every kind of piece gets what cards get: calibration, reprints, the guide, shops and a virtual table.

use serde_json::Value;

use super::painted::{BACK, DPI, FRONT, faces_on, game};
use crate::own::painted_deck::build;
use crate::support::assert_says;

#[test]
fn an_offset_moves_the_backs_of_coins() {
    let places = |flags: &str| {
        let sandbox = game();
        build(&sandbox, &format!("coins {flags}"));
        let pdf = sandbox.pdf("coins.pdf");
        [(1, FRONT), (2, BACK)].map(|(page, side)| faces_on(&pdf.render(page, DPI), side)[&9].translation())
    };
    let [plain, corrected] = ["", "--back-offset 1,0.5"].map(places);
    let moved = corrected[1] - plain[1];
    assert!((corrected[0] - plain[0]).length() < 0.05 && (moved.length() - 1.118).abs() < 0.05, "{moved}");
}

#[test]
fn a_coin_and_a_standee_are_printed_again_by_name() {
    let sandbox = game();
    build(&sandbox, "--cutter silhouette");
    crate::support::Run::of(&mut sandbox.command(["reprint", "--cards", "Piece 10,Piece 22"])).expect(0);
    let pdf = sandbox.pdf("reprint.pdf");
    for side in [FRONT, BACK] {
        let found =
            (1..=pdf.page_count()).flat_map(|page| faces_on(&pdf.render(page, DPI), side).into_keys());
        assert_eq!(Vec::from_iter(found), [10, 22]);
    }
    sandbox.run("check output").expect(0);
}

#[test]
fn the_guide_and_the_ticket_list_every_part_with_its_stock() {
    let sandbox = game();
    sandbox.write(
        "kit.toml",
        sandbox.read_text("kit.toml").replace("size = '18mm'", "size = '18mm'\nstock = 'Plywood'"),
    );
    for flags in ["", "--method shop"] {
        sandbox.run(&format!("build --kit kit.toml --format pdf {flags}")).expect(0);
        let words = sandbox.pdf("guide.pdf").words().replace('\u{A0}', " ");
        for part in ["4 tokens", "18 mm, round", "Plywood", "4 hexagons", "36 × 32 mm", "4 standees"] {
            assert_says(&words, part);
        }
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_shop_gets_a_die_line_for_each_shape_also_on_press_sheets() {
    let sandbox = game();
    sandbox.run("build --kit kit.toml --format pdf --sheet sra3").expect(0);
    sandbox.run("check output").expect(0);
    let has_ink = |file: &str, ink: &str| format!("{:?}", sandbox.pdf(file).objects.objects).contains(ink);
    for file in ["coins.pdf", "lands.pdf", "ships.pdf", "coins-sheets.pdf"] {
        assert!(has_ink(file, "CutContour"), "{file}");
    }
    assert!(has_ink("heroes.pdf", "Crease") && !has_ink("cards.pdf", "CutContour"));
}

#[test]
fn a_vendor_gets_a_folder_for_each_set_with_each_card_once_and_landscape_cards_turned() {
    let sandbox = game();
    sandbox.write("1.csv", "name,n,count\nWide,5,7\n");
    sandbox.run("build guide cards --kit kit.toml --vendor thegamecrafter --copies 1,coins=0,lands=0,ships=0,heroes=0").expect(0);
    sandbox.run("check output").expect(0);
    let pictures = sandbox.snapshot("output/cards/set-2").0;
    assert_eq!(pictures.len(), 2);
    for bytes in pictures.values() {
        let picture = image::load_from_memory(bytes).unwrap();
        assert_eq!([picture.width(), picture.height()], [825, 1125]);
    }
    assert_says(&sandbox.pdf("guide.pdf").words(), "cards/set-2/ no. 1 × 7");
}

#[test]
fn a_virtual_table_has_named_decks_hands_tokens_and_new_names_for_new_pictures() {
    let sandbox = game();
    let save = || {
        sandbox
            .run("build --kit kit.toml --vendor tabletop-simulator --dpi 72 --base-url https://example.org/")
            .expect(0);
        sandbox.run("check output").expect(0);
        sandbox.json("output/tabletop-simulator.json")["ObjectStates"].as_array().unwrap().clone()
    };
    let objects = save();
    let of_kind = |kind: &str| Vec::from_iter(objects.iter().filter(|object| object["Name"] == kind));
    let decks = of_kind("DeckCustom")
        .into_iter()
        .map(|deck| (deck["Nickname"].as_str(), deck["SidewaysCard"] == true));
    assert_eq!(Vec::from_iter(decks), [(Some("0"), false), (Some("1"), true)]);
    assert_eq!(of_kind("HandTrigger").len(), 4);
    let in_bags = of_kind("Bag").into_iter().map(|bag| bag["ContainedObjects"][0]["Name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(in_bags), ["Custom_Tile", "Custom_Token", "Custom_Token", "Figurine_Custom"]);

    let first_coin = |objects: &[Value]| {
        let bag = objects.iter().find(|object| object["Nickname"] == "Coins").unwrap();
        bag["ContainedObjects"][0]["CustomImage"]["ImageURL"].clone()
    };
    sandbox.write("2.svg", sandbox.read_text("2.svg").replace("r='1.5'", "r='1.4'"));
    assert_ne!(first_coin(&save()), first_coin(&objects));
}

#[test]
fn a_kit_may_have_boards_alone_and_a_board_may_have_a_back() {
    let sandbox = game();
    let board = |left: &str, right: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='300mm' height='200mm' viewBox='0 0 3 2'>
            <rect width='3' height='2' fill='{left}'/><rect x='2' width='1' height='2' fill='{right}'/></svg>"
        )
    };
    sandbox.write("day.svg", board("#ff0000", "#00ff00"));
    sandbox.write("night.svg", board("#0000ff", "#ffff00"));
    sandbox.write(
        "kit.toml",
        "[[board]]\npiece = 'map'\npicture = 'day.svg'\nback = 'night.svg'\n[[board]]\npicture = 'night.svg'",
    );
    build(&sandbox, "");
    assert!(!sandbox.path("output/cards.pdf").exists());
    assert_eq!(sandbox.pdf("map.pdf").page_count(), 2 * sandbox.pdf("field.pdf").page_count());
    sandbox.run("build --kit kit.toml --format pdf --method shop -o output").expect(0);
    let middle = |page| sandbox.pdf("map.pdf").render(page, 25.4).color_at(100.0, 100.0);
    assert!(middle(1)[0] > 200 && middle(2)[0] < 100, "{:?}", [middle(1), middle(2)]);
    sandbox.run("check output").expect(0);
}

#[test]
fn the_summary_puts_the_pages_of_every_cut_piece_on_card() {
    let sandbox = game();
    let summary = build(&sandbox, "");
    let last = sandbox.pdf("kit.pdf").page_count();
    let first = sandbox.pdf("guide.pdf").page_count().next_multiple_of(2) + 1;
    assert_says(&summary, &format!("pages {first}-{last} on card"));
}

#[test]
fn the_ticket_names_the_piece_before_what_it_says_of_its_backs() {
    let sandbox = game();
    build(&sandbox, "--method shop");
    assert_says(&sandbox.pdf("guide.pdf").words(), "coins: The backs differ");
}
