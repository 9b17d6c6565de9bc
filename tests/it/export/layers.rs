//! Tests the layers and named groups of SVG pages, by which a designer finds things in Inkscape.

use std::collections::BTreeSet;
use std::process::Command;

use resvg::usvg::roxmltree::{Document, Node};

use crate::support::{Run, Sandbox};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The label of each layer, with the labels of the groups in it. Asserts that no ID is used twice.
fn layers(sandbox: &Sandbox, path: &str) -> Vec<(String, Vec<String>)> {
    let text = sandbox.read_text(path);
    let svg = Document::parse(&text).unwrap();
    let ids: Vec<_> = svg.descendants().filter_map(|node| node.attribute("id")).collect();
    assert_eq!(ids.len(), BTreeSet::from_iter(&ids).len(), "an id is used twice");
    let label = |node: Node| node.attribute((INKSCAPE, "label")).map(String::from);
    let layers =
        svg.root_element().children().filter(|it| it.attribute((INKSCAPE, "groupmode")) == Some("layer"));
    layers.map(|layer| (label(layer).unwrap(), layer.children().filter_map(label).collect())).collect()
}

fn names(layers: &[(String, Vec<String>)]) -> Vec<&str> {
    layers.iter().map(|(name, _)| name.as_str()).collect()
}

#[test]
fn each_card_is_a_named_group_in_the_artwork_layer() {
    for args in ["", "--back-offset 1,1", "--method shop --crop-marks"] {
        let sandbox = Sandbox::built(&format!("cards --format svg,pdf {args}"));
        let page = &sandbox.json("output/manifest.json")["files"][0]["pages"][1];
        let path = if args.contains("shop") { "output/svg/cards-002.svg" } else { "output/svg/cards-02.svg" };
        let found = layers(&sandbox, path);
        assert_eq!(names(&found), ["Paper", "Artwork", "Marks"], "{args}");
        let label = |card: &serde_json::Value| {
            let suit = card["suit"].as_str().unwrap()[..1].to_uppercase();
            format!("{}{suit} of deck {}, {}", card["value"], card["deck"], card["face"].as_str().unwrap())
        };
        assert_eq!(found[1].1, Vec::from_iter(page["items"].as_array().unwrap().iter().map(label)), "{args}");
    }
}

#[test]
fn other_pages_have_layers_in_their_language_and_cut_paths_have_none() {
    let sandbox = Sandbox::built("--format svg --lang ru");
    assert_eq!(names(&layers(&sandbox, "output/svg/field-01.svg")), ["Бумага", "Рисунок", "Метки"]);
    assert_eq!(names(&layers(&sandbox, "output/svg/guide-01.svg")), ["Бумага", "Рисунок"]);
    assert_eq!(layers(&sandbox, "output/cut/cards-01.svg"), []);
}

#[test]
#[ignore = "needs Inkscape"]
fn inkscape_finds_a_card_by_its_id_where_the_manifest_has_it_and_keeps_the_layers() {
    let sandbox = Sandbox::built("cards");
    let inkscape = |args: &str| {
        let mut command = Command::new("inkscape");
        Run::of(command.arg("output/svg/cards-01.svg").args(args.split(' ')).current_dir(sandbox.path("")))
            .expect(0)
    };
    let found = inkscape("--query-id front-1y-of-deck-1 -X -Y -W -H").stdout;
    // Inkscape answers in pixels, at 96 to the inch.
    let sides: Vec<f64> = found.lines().map(|pixels| pixels.parse::<f64>().unwrap() * 25.4 / 96.0).collect();
    let meant = &sandbox.json("output/manifest.json")["files"][0]["pages"][0]["items"][0]["box_mm"];
    let meant: [f64; 4] = serde_json::from_value(meant.clone()).unwrap();
    for axis in 0..2 {
        let off_centre = sides[axis] + sides[axis + 2] / 2.0 - meant[axis] - meant[axis + 2] / 2.0;
        assert!(off_centre.abs() < 2.0, "{sides:?} is not at {meant:?}");
    }
    inkscape("-o saved.svg");
    assert_eq!(layers(&sandbox, "saved.svg"), layers(&sandbox, "output/svg/cards-01.svg"));
}
