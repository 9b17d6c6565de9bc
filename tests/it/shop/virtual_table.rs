//! Tests the save file for Tabletop Simulator, by following each object in it to the pixels that it names.

use serde_json::Value;

use crate::home::reading::{cards_of, front_boxes};
use crate::support::Sandbox;
use crate::support::pdf::Picture;

const SAVE: &str = "output/tabletop-simulator.json";

fn objects(save: &Value, kind: &str) -> Vec<Value> {
    save["ObjectStates"].as_array().unwrap().iter().filter(|object| object["Name"] == kind).cloned().collect()
}

/// The path of a `file://` URL.
fn local_path(url: &Value) -> std::path::PathBuf {
    let path = url.as_str().unwrap().strip_prefix("file://").unwrap();
    if cfg!(windows) { &path[1..] } else { path }.into()
}

#[test]
fn every_card_resolves_to_its_own_front_and_back() {
    let sandbox = Sandbox::built("cards --vendor tabletop-simulator --kit large --dpi 127");
    let home = Sandbox::built("cards --kit large --format pdf --cut-marks none");
    // Each card as it is cut from a home printer's sheets, in the order of the tables.
    let sheets = home.pdf("cards.pdf");
    let entry = home.manifest_entry("cards.pdf");
    let cut = |page: usize| {
        let sides = [page, page + 1].map(|side| sheets.render(side, 127.0));
        // A back lies mirrored, at the sheet's 210 mm less the card's 45 mm.
        front_boxes(&entry, page).into_iter().map(move |card| {
            [(0, card.x0), (1, 165.0 - card.x0)]
                .map(|(side, x)| sides[side].crop([x, card.y0, 45.0, 45.0]).thumbnail())
        })
    };
    let printed: Vec<_> = (1..sheets.page_count()).step_by(2).flat_map(cut).collect();
    let mut names = cards_of("large");
    names.sort_by_key(|card| (card.deck, card.value, card.group));

    let decks = objects(&sandbox.json(SAVE), "DeckCustom");
    let mut pictures = std::collections::HashMap::new();
    let cards: Vec<&Value> =
        decks.iter().flat_map(|deck| deck["ContainedObjects"].as_array().unwrap()).collect();
    assert_eq!((decks.len(), cards.len()), (6, 108));
    for (index, card) in cards.into_iter().enumerate() {
        let deck = &decks[index / 18];
        let id = card["CardID"].as_u64().unwrap();
        let name = &names[index];
        // A card's ID is its sheet's number times 100, plus its slot on that sheet.
        let sheet_key = (id / 100).to_string();
        let slot = id % 100;
        let sheet = &deck["CustomDeck"][&sheet_key];
        assert_eq!(deck["DeckIDs"][index % 18], id);
        assert_eq!(sheet["UniqueBack"], true);
        assert_eq!(card["CustomDeck"][&sheet_key], *sheet);
        let nickname = format!("{}{} of deck {}", name.value, name.suit, name.deck);
        assert!(card["Nickname"].as_str().unwrap().starts_with(&nickname), "{card}");
        let columns = sheet["NumWidth"].as_u64().unwrap();
        for (side, key) in ["FaceURL", "BackURL"].into_iter().enumerate() {
            let picture =
                pictures.entry(local_path(&sheet[key])).or_insert_with_key(|path| Picture::open(path, 127.0));
            assert_eq!(
                [picture.pixels.width(), picture.pixels.height()].map(u64::from),
                [columns, sheet["NumHeight"].as_u64().unwrap()].map(|slots| slots * 225)
            );
            let face = picture
                .crop([(slot % columns) as f64 * 45.0, (slot / columns) as f64 * 45.0, 45.0, 45.0])
                .thumbnail();
            // The face must be more like its own card than like the other two of its value, or the same card of
            // the next deck.
            let others =
                [index / 3 * 3 + (index + 1) % 3, index / 3 * 3 + (index + 2) % 3, (index + 18) % 108];
            let own = face.distance(&printed[index][side]);
            assert!(
                others.iter().all(|other| own < face.distance(&printed[*other][side])),
                "card {index}, {key}"
            );
        }
    }
}

#[test]
fn every_snap_point_is_the_centre_of_a_cell_of_a_field_at_the_cards_scale() {
    let sandbox = Sandbox::built("--vendor tabletop-simulator --format pdf --dpi 127");
    let save = sandbox.json(SAVE);
    let tile = &objects(&save, "Custom_Tile")[0];
    let deck = &objects(&save, "DeckCustom")[0];
    let field = Picture::open(local_path(&tile["CustomImage"]["ImageURL"]), 127.0);
    assert_eq!((field.pixels.width(), field.pixels.height()), (2800, 1900));
    let mut cells = std::collections::BTreeSet::new();
    for point in tile["AttachedSnapPoints"].as_array().unwrap() {
        // The field is 560 × 380 mm, and its short side is two units. The picture's right is −x, and its top −z.
        let position = |axis: &str| point["Position"][axis].as_f64().unwrap();
        let x = 280.0 - position("x") * 190.0;
        let y = 190.0 + position("z") * 190.0;
        let cell = [x, y].map(|at| (at - 10.0) / 60.0 - 0.5);
        assert!(cell.iter().all(|at| (at - at.round()).abs() < 1e-3), "{point}");
        // A cell's centre shows its gem, with the same plain ground 20 mm to either side.
        assert_ne!(field.color_at(x, y), field.color_at(x + 20.0, y), "{point}");
        assert_eq!(field.color_at(x - 20.0, y), field.color_at(x + 20.0, y), "{point}");
        cells.insert(cell.map(|at| at.round() as i32));
    }
    assert!(cells.into_iter().eq((0..9).flat_map(|column| (0..6).map(move |row| [column, row]))));
    let scale = |object: &Value| object["Transform"]["scaleZ"].as_f64().unwrap();
    // At a scale of 1, a tile is 2 units tall and a card 3.1.
    assert!((scale(tile) * 2.0 / (scale(deck) * 3.1) - 380.0 / 45.0).abs() < 1e-3);
    let papers: Vec<_> =
        objects(&save, "Custom_PDF").iter().map(|paper| local_path(&paper["CustomPDF"]["PDFUrl"])).collect();
    assert!(papers.len() == 3 && papers.iter().all(|path| path.is_file()), "{papers:?}");
    let guide = sandbox.pdf("guide.pdf").text(1);
    assert!(guide.contains("Save & Load") && !guide.contains("varnish"), "{guide}");
    sandbox.run("check output").expect(0);
}

#[test]
fn a_base_url_replaces_the_folder_and_another_vendor_removes_the_save() {
    let sandbox =
        Sandbox::built("cards --vendor tabletop-simulator --dpi 30 --base-url https://example.org/game/");
    let url = &objects(&sandbox.json(SAVE), "DeckCustom")[0]["CustomDeck"]["1"]["FaceURL"];
    let path = url.as_str().unwrap().strip_prefix("https://example.org/game/").unwrap();
    assert!(path.starts_with("cards/sheet-01-8x7-54-fronts-") && sandbox.path("output").join(path).exists());
    sandbox.run("build cards --vendor tabletop-simulator --base-url example.org").expect(2);
    sandbox.run("build cards --method shop --base-url https://example.org").expect(2);
    sandbox.run("build cards --method shop --format pdf").expect(0);
    assert!(!sandbox.path(SAVE).exists());
}
