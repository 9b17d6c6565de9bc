//! Tests cards made from SVG templates, by rendering the written pages and reading their letters.

mod bindings;
mod drawings;
mod fitting;
mod icons;
mod inkscape;
mod refusals;
mod text;
mod threefold;

use crate::home::reading::numbers;
use crate::support::pdf::{Letter, Picture};
use crate::support::{Run, Sandbox};

const DPI: f64 = 254.0;
const BUILD: &str = "build cards --kit kit.toml --format pdf";
const KIT: &str = "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\n";
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

/// An SVG file of 60 × 80 mm. `body` starts on its second line.
fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' width='60mm' height='80mm' viewBox='0 0 60 80'>\n{body}\n</svg>"
    )
}

fn plain_png(size: [u32; 2], color: [u8; 3]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(size[0], size[1], color.into())
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// A sandbox with a kit whose template holds `body`, and whose CSV file holds `table`.
fn deck(body: &str, table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", KIT);
    sandbox.write("front.svg", svg(body));
    sandbox.write("cards.csv", table);
    sandbox
}

/// A front as it is cut from its page. Places are measured from its own top left corner.
struct Front {
    picture: Picture,
    letters: Vec<Letter>,
}

impl Front {
    fn text(&self) -> String {
        self.letters.iter().map(|letter| letter.text.as_str()).collect()
    }

    fn letter(&self, text: &str) -> &Letter {
        self.letters
            .iter()
            .find(|letter| letter.text == text)
            .unwrap_or_else(|| panic!("no {text} in {}", self.text()))
    }
}

/// Builds and checks the kit, and returns its fronts. It builds for a shop that takes RGB, which gives each front
/// an upright page of its own.
fn build(sandbox: &Sandbox, args: &str) -> (Run, Vec<Front>) {
    sandbox.write("shop.toml", "name = 'plain'\nbleed = 3\nsafe = 3\n[cards]\nas = 'pdf'\nfirst = 'front'\n");
    let run = sandbox.run(&format!("{BUILD} --vendor shop.toml {args}")).expect(0);
    sandbox.run("check output").expect(0);
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let mut fronts = Vec::new();
    for (page, record) in (1..).zip(entry["pages"].as_array().unwrap()) {
        let item = &record["items"][0];
        let area @ [x, y, ..] = numbers::<4>(&item["box_mm"]);
        if item["face"] == "front" {
            let moved =
                |letter: Letter| Letter { at: letter.at - (x, y), end: letter.end - (x, y), ..letter };
            fronts.push(Front {
                picture: pdf.render(page, DPI).crop(area),
                letters: pdf.letters(page).into_iter().map(moved).collect(),
            });
        }
    }
    (run, fronts)
}

fn fronts(sandbox: &Sandbox) -> Vec<Front> {
    build(sandbox, "").1
}
