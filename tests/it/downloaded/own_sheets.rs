//! trikit's own sheets come back as the same cards, by what they show alone.

use crate::support::Sandbox;
use crate::support::pdf::Picture;

const DPI: f64 = 101.6;

/// Each face on the sheets in `folder`, upright, and whether it is a front. The backs come first.
fn faces(sandbox: &Sandbox, folder: &str) -> Vec<(bool, Picture)> {
    let pdf = crate::support::pdf::Pdf::open(sandbox.path(&format!("{folder}/cards.pdf")));
    let manifest = sandbox.json(&format!("{folder}/manifest.json"));
    let file = manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == "cards.pdf").unwrap();
    let mut faces = Vec::new();
    for (page, number) in file["pages"].as_array().unwrap().iter().zip(1..) {
        let picture = pdf.render(number, DPI);
        for item in page["items"].as_array().unwrap() {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(item["box_mm"].clone()).unwrap();
            // The new sheet's own marks reach a little way onto the card.
            let face = picture.crop([x + 0.5, y + 0.5, width - 1.0, height - 1.0]);
            faces.push((item["face"] == "front", face.turned(-item["rotation"].as_i64().unwrap())));
        }
    }
    faces.sort_by_key(|(is_front, _)| *is_front);
    faces
}

/// Builds the cards of `kit` in each method, and then those files as kits.
fn comes_back(sandbox: &Sandbox, kit: &str) {
    let build = |flags: &str| sandbox.run(&format!("build cards --format pdf {flags}")).expect(0);
    let cases = [
        ("duplex", "cards.pdf --backs duplex"),
        ("duplex --flip short", "cards.pdf --backs duplex-short"),
        ("fold", "cards.pdf --backs fold"),
        ("shop", "cards.pdf --backs duplex"),
        ("manual-duplex --back-order same", "cards-fronts.pdf --backs cards-backs.pdf"),
    ];
    for (method, files) in cases {
        // Both are laid out alike, so that their pixels agree, and in inks if the file is.
        let layout = if method == "shop" { "--method shop" } else { "--gap 3 --cut-marks ticks" };
        build(&format!("{kit} {layout} --out wanted"));
        let wanted = faces(sandbox, "wanted");
        build(&format!("{kit} --method {method}"));
        for name in files.split(' ').filter(|word| word.ends_with(".pdf")) {
            let keys = ["Info", "Metadata", "PieceInfo", "Outlines", "PageLabels", "ViewerPreferences"];
            let stripped = keys.into_iter().fold(sandbox.tamper_with(name), |file, key| file.without(key));
            sandbox.write(name, stripped.bytes());
        }
        build(&format!("--kit {files} {layout} --out again"));
        let again = faces(sandbox, "again");
        assert_eq!(again.len(), wanted.len(), "{method}");
        for (index, (ours, theirs)) in again.iter().zip(&wanted).enumerate() {
            let difference = ours.1.difference(&theirs.1);
            assert!(
                ours.0 == theirs.0 && difference < 0.002,
                "{method}: face {index} differs by {difference}"
            );
        }
    }
}

#[test]
fn the_threefold_cards_come_back_from_every_method() {
    comes_back(&Sandbox::new(), "");
}

#[test]
fn the_starters_cards_come_back_from_every_method() {
    let sandbox = Sandbox::new();
    sandbox.run("init game --cards").expect(0);
    comes_back(&sandbox, "--kit game");
}
