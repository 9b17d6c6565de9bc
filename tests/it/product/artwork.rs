//! Tests what the cards and the field look like, by cutting them out of the rendered pages.

use serde_json::Value;

use crate::support::Sandbox;
use crate::support::pdf::{Letter, Picture};

const DPI: f64 = 101.6;

fn pages(sandbox: &Sandbox, file: &str, dpi: f64) -> Vec<Picture> {
    let pdf = sandbox.pdf(file);
    (1..=pdf.page_count()).map(|page| pdf.render(page, dpi)).collect()
}

/// Every item of a PDF with its entry in the manifest. Each is cut out `inset` millimetres inside its trim, and
/// turned upright.
pub fn cut_out(sandbox: &Sandbox, file: &str, inset: f64) -> Vec<(Value, Picture)> {
    cut_out_at(sandbox, file, inset, DPI)
}

pub fn cut_out_at(sandbox: &Sandbox, file: &str, inset: f64, dpi: f64) -> Vec<(Value, Picture)> {
    let entry = sandbox.manifest_entry(file);
    let mut items = Vec::new();
    for (page, picture) in entry["pages"].as_array().unwrap().iter().zip(pages(sandbox, file, dpi)) {
        for item in page["items"].as_array().unwrap() {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(item["box_mm"].clone()).unwrap();
            let part = picture.crop([x + inset, y + inset, width - 2.0 * inset, height - 2.0 * inset]);
            items.push((item.clone(), part.turned(360 - item["rotation"].as_i64().unwrap())));
        }
    }
    items
}

fn in_grey(picture: &Picture) -> Picture {
    Picture { pixels: picture.pixels.grayscale().into_rgb8().into(), dpi: picture.dpi }
}

/// A kit file of `decks` decks that are inverse in pairs.
fn kit_of(decks: usize) -> String {
    let pair = [
        r#"["1Y 2R 3G 4Y 5R 6G", "1G 2Y 3R 4G 5Y 6R", "1R 2G 3Y 4R 5G 6Y"]"#,
        r#"["1Y 2G 3R 4Y 5G 6R", "1G 2R 3Y 4G 5R 6Y", "1R 2Y 3G 4R 5Y 6G"]"#,
    ];
    (0..decks).map(|deck| format!("[[decks]]\ngroups = {}\n", pair[deck % 2])).collect()
}

#[test]
fn the_ink_saver_takes_at_most_a_third_of_the_ink() {
    let builds = ["", "--ink-saver"].map(|flag| Sandbox::built(&format!("cards field --format pdf {flag}")));
    for file in ["cards.pdf", "field.pdf"] {
        let ink =
            |page: &Picture| page.pixels.to_rgb8().iter().map(|level| f64::from(255 - level)).sum::<f64>();
        let [full, saved] =
            builds.each_ref().map(|build| pages(build, file, DPI).iter().map(ink).sum::<f64>());
        println!("{file}: {:.1}% of the default's ink", saved / full * 100.0);
        assert!(saved * 3.0 <= full, "{file}: {}", saved / full);
    }
}

#[test]
fn chequering_and_the_contrast_zone_show_in_grey() {
    for flag in ["", "--ink-saver"] {
        let tiles = cut_out(&Sandbox::built(&format!("field --format pdf {flag}")), "field.pdf", 0.0);
        let top_right = in_grey(&tiles[1].1);
        // Columns 6 and 7 of the top two rows, away from the cells' marks.
        let [plain_dark, plain_light, zone_light, zone_dark] =
            [(40.0, 20.0), (40.0, 80.0), (100.0, 20.0), (100.0, 80.0)]
                .map(|(x, y)| top_right.color_at(x, y)[0]);
        assert!(plain_light >= plain_dark + 10, "{flag}: {plain_light} {plain_dark}");
        assert!(zone_light >= zone_dark + 10, "{flag}: {zone_light} {zone_dark}");
        assert!(plain_light >= zone_light + 15 && plain_dark >= zone_dark + 15, "{flag}");
    }
}

/// The width of the thickest black line that crosses a row of the picture, in millimetres.
fn thickest_line(row: &Picture) -> f64 {
    let levels = row.pixels.to_luma8();
    let levels = &levels.as_raw()[..levels.width() as usize];
    let runs = levels.split(|level| *level > 100);
    runs.map(<[u8]>::len).max().unwrap() as f64 * 25.4 / row.dpi
}

#[test]
fn in_grey_and_with_little_ink_the_contrast_zone_is_darker_than_any_plain_cell_and_has_a_heavy_edge() {
    let sandbox = Sandbox::built("field booklet --format pdf --mono --ink-saver");
    let top_right = &cut_out_at(&sandbox, "field.pdf", 0.0, 254.0)[1].1;
    let plain_dark = top_right.color_at(40.0, 20.0)[0];
    let zone_light = top_right.color_at(100.0, 20.0)[0];
    assert!(plain_dark >= zone_light + 25, "{plain_dark} {zone_light}");
    assert!(thickest_line(&top_right.crop([82.0, 20.0, 10.0, 1.0])) >= 1.4);

    // In Raid's deal, cards cover every cell. The zone starts between the columns F and G.
    let booklet = sandbox.pdf("booklet.pdf");
    let page =
        (1..=booklet.page_count()).find(|page| booklet.text(*page).contains("full of treasure")).unwrap();
    let letters = booklet.letters(page);
    let columns =
        letters.windows(9).find(|run| run.iter().map(|it| &it.text[..]).eq("A B C D E F G H I".split(' ')));
    let columns = columns.unwrap();
    let picture = booklet.render(page, 254.0);
    let edge_before = |column: usize| {
        let x = (columns[column - 1].end.x + columns[column].at.x) / 2.0;
        thickest_line(&picture.crop([x - 1.5, columns[column].at.y - 6.0, 3.0, 1.0]))
    };
    assert!(edge_before(6) >= 0.9 && edge_before(3) < 0.5, "{} {}", edge_before(6), edge_before(3));
}

#[test]
fn suits_differ_in_shape_as_well_as_colour() {
    for flag in ["", "--ink-saver"] {
        let cards = cut_out(&Sandbox::built(&format!("cards --format pdf {flag}")), "cards.pdf", 9.0);
        let ones = cards
            .iter()
            .filter(|(item, _)| item["face"] == "front" && item["deck"] == 1 && item["value"] == 1);
        // Any strong ink turns black, so that only the outline is left to tell.
        let shape = |picture: &Picture| {
            let mut pixels = picture.pixels.to_rgb8();
            for pixel in pixels.pixels_mut() {
                let is_ink = pixel.0.iter().any(|level| *level < 150);
                pixel.0 = if is_ink { [0; 3] } else { [255; 3] };
            }
            Picture { pixels: pixels.into(), dpi: DPI }
        };
        let shapes: Vec<_> = ones.map(|(_, picture)| shape(picture)).collect();
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            assert!(shapes[a].difference(&shapes[b]) > 0.04, "{flag}: {}", shapes[a].difference(&shapes[b]));
        }
    }
}

#[test]
fn fronts_keep_three_millimetres_clear_of_the_cut() {
    for options in ["", "--card-size poker", "--card-size 60x40", "--card-size 25", "--kit large"] {
        let cards = cut_out(&Sandbox::built(&format!("cards --format pdf {options}")), "cards.pdf", 0.75);
        for (item, front) in cards.iter().filter(|(item, _)| item["face"] == "front") {
            let [x, y, width, height] = front.ink_bounds().unwrap();
            let size = [front.pixels.width(), front.pixels.height()].map(|pixels| f64::from(pixels) / 4.0);
            let nearest = x.min(y).min(size[0] - x - width).min(size[1] - y - height) + 0.75;
            // Cropping and antialiasing may each cost a pixel.
            assert!(nearest >= 2.6, "{options}: {item} has ink {nearest} mm from the cut");
        }
    }
}

#[test]
fn twelve_decks_differ_in_contour_and_later_ones_in_their_numeral() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_of(14));
    sandbox.run("build cards --format pdf --kit kit.toml").expect(0);
    let cards = cut_out(&sandbox, "cards.pdf", 2.0);
    let back = |deck: usize| {
        let is_back = |item: &Value| item["face"] == "back" && item["deck"] == deck && item["group"] == 1;
        let (_, back) = cards.iter().find(|(item, _)| is_back(item)).unwrap();
        back
    };
    // The numeral stands on the right of the contour.
    let left = [0.0, 0.0, 20.0, 41.0];
    let right = [34.0, 17.0, 7.0, 7.0];
    for (a, b) in (1..=12).flat_map(|a| (1..a).map(move |b| (a, b))) {
        assert!(back(a).crop(left).difference(&back(b).crop(left)) > 0.004, "decks {a} and {b}");
    }
    assert!(back(13).crop(right).difference(&back(1).crop(right)) > 0.01);
}

#[test]
fn values_are_text_of_one_size_with_zeros_as_tall_as_their_digit_and_not_narrowed() {
    let sandbox = Sandbox::built("cards --format pdf --decks 3");
    let letters = sandbox.pdf("cards-reprint.pdf").letters(1);
    let hundreds: Vec<_> = letters.windows(3).filter(|run| run[0].size > 9.5 && run[0].text != "0").collect();
    assert_eq!(hundreds.len(), 18);
    let size = hundreds[0][0].size;
    for run in hundreds {
        let is_level =
            |zero: &Letter| (zero.size - run[0].size).abs() + (zero.at.y - run[0].at.y).abs() < 0.01;
        assert!(run[1..].iter().all(|zero| zero.text == "0" && is_level(zero)));
        // The font's zero is 0.643 em wide. Its 4 is a little wider, and so is set a little smaller.
        assert!((run[1].at.distance(run[1].end) / run[1].size - 0.643).abs() < 0.005);
        assert!((run[0].size / size - 1.0).abs() < 0.015);
    }
}

#[test]
fn a_corner_index_has_its_zeros_and_is_larger_than_the_marks_of_a_cell() {
    let sandbox = Sandbox::built("cards field --format pdf");
    let cards = cut_out(&sandbox, "cards.pdf", 2.0);
    let index = |deck: usize| {
        let is_front = |item: &Value| item["face"] == "front" && item["deck"] == deck && item["value"] == 2;
        let (_, front) = cards.iter().find(|(item, _)| is_front(item)).unwrap();
        let [_, _, width, height] = front.crop([0.0, 0.0, 9.5, 5.75]).ink_bounds().unwrap();
        kurbo::Size::new(width, height)
    };
    let [one, two, three] = [1, 2, 3].map(index);
    assert!(one.width + 2.0 < two.width && two.width < three.width, "{one:?} {two:?} {three:?}");
    let letters = sandbox.pdf("field.pdf").letters(1);
    // A digit is 0.7 em tall. The first two letters belong to a cell, and the smaller is in its corner.
    let in_a_corner = letters[0].size.min(letters[1].size) * 0.7;
    assert!([one, two, three].iter().all(|index| index.height > in_a_corner * 1.15), "{in_a_corner}");
}

#[test]
fn the_index_of_600_keeps_clear_of_the_dots_of_a_poker_card() {
    let sandbox = Sandbox::built("cards --format pdf --card-size poker --decks 3");
    let cards = cut_out(&sandbox, "cards-reprint.pdf", 0.0);
    let is_it = |item: &Value| item["face"] == "front" && item["value"] == 6 && item["group"] == 3;
    let (_, front) = cards.iter().find(|(item, _)| is_it(item)).unwrap();
    // The third dot ends 40.1 mm from the left, and the far player's index lies to the right of it.
    let [gap, ..] = front.crop([40.5, 76.0, 21.0, 11.0]).ink_bounds().unwrap();
    assert!(gap >= 3.0, "{gap}");
}
