//! Tests that a player can tell the three built-in sets apart, and the decks of the large one.

use super::artwork::cut_out;
use crate::support::Sandbox;
use crate::support::pdf::Picture;

#[test]
fn all_includes_the_box_and_cover_and_box_name_their_set() {
    let sets = [("small", "SMALL SET"), ("large", "LARGE SET"), ("nine", "NINE-VALUE SET")];
    for (kit, _) in sets {
        let sandbox = Sandbox::built(&format!("all --format pdf --kit {kit}"));
        assert!(sandbox.path("output/kit.pdf").exists() && !sandbox.path("output/strategy.pdf").exists());
        for file in ["booklet", "box"] {
            let text = sandbox.pdf(&format!("{file}.pdf")).text(1).replace(' ', "");
            for (other, name) in sets {
                assert_eq!(text.contains(&name.replace(' ', "")), other == kit, "{kit}, {file}: {text}");
            }
        }
    }
}

#[test]
fn the_decks_of_the_large_set_differ_when_seen_from_afar() {
    let cards = cut_out(&Sandbox::built("cards --format pdf --kit large"), "cards.pdf", 2.0);
    // A pixel to the millimetre is coarser than an eye at arm's length.
    let back = |deck: usize| {
        let is_back =
            |item: &serde_json::Value| item["face"] == "back" && item["deck"] == deck && item["group"] == 1;
        let (_, back) = cards.iter().find(|(item, _)| is_back(item)).unwrap();
        Picture { pixels: back.pixels.thumbnail_exact(41, 41), dpi: 25.4 }
    };
    for (a, b) in (1..=6).flat_map(|a| (1..a).map(move |b| (a, b))) {
        let apart = back(a).difference(&back(b));
        println!("decks {a} and {b}: {apart:.3}");
        assert!(apart > if (a, b) == (6, 5) { 0.03 } else { 0.005 }, "decks {a} and {b}: {apart}");
    }
}
