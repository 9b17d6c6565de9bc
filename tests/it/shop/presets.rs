//! Tests that each built-in vendor gets files of exactly its sizes, for every built-in set.

use crate::home::files::output_files;
use crate::home::reading::{cards_of, numbers};
use crate::support::Sandbox;
use crate::support::pdf::Picture;

const KITS: [&str; 3] = ["small", "large", "nine"];

/// The size in pixels and the resolution of a PNG file, which must be RGB.
fn png_size_and_dpi(file: &[u8]) -> ([u32; 2], f64) {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let info = reader.info();
    assert_eq!(info.color_type, png::ColorType::Rgb);
    ([info.width, info.height], (f64::from(info.pixel_dims.unwrap().xppu) * 0.0254).round())
}

#[test]
fn drivethrucards_gets_poker_cards_on_pages_of_2_75_by_3_75_inches() {
    for kit in KITS {
        let pdf = Sandbox::built(&format!("cards --format pdf --vendor DriveThruCards --kit {kit}"))
            .pdf("cards.pdf");
        assert_eq!(pdf.page_count(), cards_of(kit).len() * 2);
        for page in 1..=pdf.page_count() {
            let inches = |name| pdf.page_box(page, name).unwrap().map(|mm| (mm / 25.4 * 1e3).round() / 1e3);
            assert_eq!(
                [inches("MediaBox"), inches("TrimBox")],
                [[0.0, 0.0, 2.75, 3.75], [0.125, 0.125, 2.5, 3.5]]
            );
        }
    }
}

#[test]
fn single_card_pictures_have_the_vendors_pixels_and_names_that_sort_and_pair() {
    let mut builds = vec![
        ("makeplayingcards --card-size 3.5in", "small", [1122, 1122]),
        ("thegamecrafter --card-size 88.9", "small", [1125, 1125]),
    ];
    builds.extend(
        KITS.iter()
            .flat_map(|kit| [("makeplayingcards", *kit, [822, 1122]), ("thegamecrafter", kit, [825, 1125])]),
    );
    for (vendor, kit, pixels) in builds {
        let mut files = output_files(&Sandbox::built(&format!("cards --kit {kit} --vendor {vendor}")));
        let manifest: serde_json::Value =
            serde_json::from_slice(&files.remove("manifest.json").unwrap()).unwrap();
        assert!(files.values().all(|file| png_size_and_dpi(file) == (pixels, 300.0)), "{vendor}");

        let mut cards = cards_of(kit);
        cards.sort_by_key(|card| (card.deck, card.value, card.group));
        let names = cards.iter().zip(1..).flat_map(|(card, number)| {
            ["back", "front"].map(|face| {
                format!("cards/{number:03}-deck{}-{}{}-{face}.png", card.deck, card.value, card.suit)
            })
        });
        assert!(files.keys().cloned().eq(names), "{:?}", files.keys());
        assert_eq!(manifest["files"].as_array().unwrap().len(), files.len());

        // Two backs are the same file exactly if their cards share a deck and a group.
        let backs: Vec<_> =
            cards.iter().map(|card| (card.deck, card.group)).zip(files.values().step_by(2)).collect();
        for (group, back) in &backs {
            assert!(backs.iter().all(|(other, file)| (group == other) == (back == file)));
        }
    }
}

#[test]
fn tabletop_simulator_gets_matching_sheets_within_its_limits() {
    for kit in KITS {
        let sandbox = Sandbox::built(&format!("cards field --vendor tabletop-simulator --kit {kit}"));
        let files = output_files(&sandbox);
        let mut total = 0;
        assert!(
            png_size_and_dpi(&files[&sandbox.listed("field-")])
                .0
                .iter()
                .all(|side| (2000..=4096).contains(side))
        );
        for (name, file) in files.iter().filter(|(name, _)| name.contains("-fronts-")) {
            let (stem, _) = name.split_once("fronts").unwrap();
            let backs_name = sandbox.listed(&format!("{stem}backs"));
            let ([width, height], _) = png_size_and_dpi(file);
            assert_eq!(png_size_and_dpi(&files[&backs_name]).0, [width, height]);
            let figures: Vec<u32> = stem.split(['-', 'x']).filter_map(|part| part.parse().ok()).collect();
            let [_, columns, rows, count] = figures[..] else { panic!("{name}") };
            assert!(columns <= 10 && rows <= 7 && count < columns * rows && width.max(height) <= 4096);
            assert!(width % columns == 0 && height % rows == 0 && width / columns == height / rows);

            let [fronts, backs] =
                [name, &backs_name].map(|name| sandbox.manifest_entry(name)["pages"][0]["items"].clone());
            assert_eq!(fronts.to_string().replace("front", "back"), backs.to_string());
            assert_eq!(fronts.as_array().unwrap().len(), count as usize);
            total += count as usize;
        }
        assert_eq!(total, cards_of(kit).len());
    }
}

#[test]
fn a_sheet_of_backs_is_not_mirrored_and_the_last_slot_is_the_hidden_face() {
    let sandbox = Sandbox::built("cards --vendor tabletop-simulator --dpi 127");
    let name = &sandbox.listed("cards/sheet-01-8x7-54-backs");
    let backs = Picture::open(sandbox.path(&format!("output/{name}")), 127.0);
    let items = sandbox.manifest_entry(name)["pages"][0]["items"].clone();
    let home = Sandbox::built("cards --format pdf").pdf("cards.pdf").render(2, 127.0);
    for group in 0..3 {
        let slot = numbers(&items[group]["box_mm"]);
        assert_eq!(slot, [45.0 * group as f64, 0.0, 45.0, 45.0]);
        let apart = |column: usize| {
            backs.crop(slot).difference(&home.crop([127.5 - 45.0 * column as f64, 13.5, 45.0, 45.0]))
        };
        assert!((0..3).all(|column| column == group || apart(column) > apart(group)));
    }
    let fronts =
        Picture::open(sandbox.path("output").join(sandbox.listed("cards/sheet-01-8x7-54-fronts")), 127.0);
    assert!(fronts.color_at(318.0, 273.0).iter().all(|level| *level < 128));
}

#[test]
fn the_fields_cells_follow_the_vendors_card() {
    let pdf = Sandbox::built("field --format pdf --vendor drivethrucards").pdf("field.pdf");
    let [.., width, height] = pdf.page_box(1, "TrimBox").unwrap();
    // A cell is a poker card's 88.9 mm and 15 mm more. The field has 9 × 6 cells, and a border of 10 mm.
    assert!((width - (9.0 * 103.9 + 20.0)).abs() < 0.01 && (height - (6.0 * 103.9 + 20.0)).abs() < 0.01);
}
