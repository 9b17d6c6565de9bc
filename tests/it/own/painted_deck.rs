//! A test deck whose every face can be told from its pixels alone. Each face has a dark ground, a patch whose
//! colour gives the card's number and side, and a yellow square at its top.

use std::collections::BTreeMap;

use kurbo::{Rect, Size};

use crate::support::Sandbox;
use crate::support::pdf::Picture;

pub const CARDS: u8 = 11;
pub const TRIM: Size = Size::new(60.0, 86.0);
/// Two pixels to a millimetre.
pub const DPI: f64 = 50.8;
/// The distance from the cut to the patch, in millimetres.
const BORDER: f64 = 8.0;
/// The green and blue of a front's patch. Its red is twenty times the card's number.
pub const FRONT: [u8; 2] = [40, 200];
/// The green and blue of a back's patch.
pub const BACK: [u8; 2] = [200, 40];
/// The colour of the square between the patch and the top edge.
pub const TOP: [u8; 3] = [255, 255, 0];

/// The dark colour round the patch, which differs from card to card.
pub fn ground(card: u8) -> [u8; 3] {
    [0, 4 * card, 90]
}

/// A template whose patch takes its colour from the column named `patch`.
fn template(patch: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="86mm" viewBox="0 0 60 86">
        <rect x="-4" y="-4" width="68" height="94"><desc>fill = ground</desc></rect>
        <rect x="8" y="8" width="44" height="70"><desc>fill = {patch}</desc></rect>
        <rect x="28" y="2" width="4" height="4" fill="#ffff00"/></svg>"##
    )
}

/// A sandbox with the deck's files. `more` ends `kit.toml`, and the cards have no backs unless it names some.
pub fn kit(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let hex = |[r, g, b]: [u8; 3]| format!("#{r:02x}{g:02x}{b:02x}");
    let row = |card: u8| {
        let [front, back] = [FRONT, BACK].map(|[green, blue]| hex([20 * card, green, blue]));
        format!("Card {card},{},{front},{back}\n", hex(ground(card)))
    };
    sandbox
        .write("cards.csv", format!("name,ground,face,reverse\n{}", String::from_iter((1..=CARDS).map(row))));
    sandbox.write("front.svg", template("face"));
    sandbox.write("back.svg", template("reverse"));
    sandbox.write(
        "kit.toml",
        format!("title = 'Patches'\n[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\n{more}"),
    );
    sandbox
}

pub const WITH_BACKS: &str = "back = 'back.svg'\n";

/// The trim of each card on a page, by the card's number. `side` is [`FRONT`] or [`BACK`].
pub fn cards_on(page: &Picture, side: [u8; 2]) -> BTreeMap<u8, Rect> {
    let mut patches = BTreeMap::<u8, Rect>::new();
    for (x, y, pixel) in page.pixels.as_rgb8().unwrap().enumerate_pixels() {
        if pixel.0[1..] == side && pixel.0[0] % 20 == 0 {
            let dot = Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0));
            patches.entry(pixel.0[0] / 20).and_modify(|patch| *patch = patch.union(dot)).or_insert(dot);
        }
    }
    let card = |(number, patch): (u8, Rect)| {
        let found = patch.scale_from_origin(25.4 / page.dpi).inflate(BORDER, BORDER);
        let size = if found.width() < found.height() { TRIM } else { Size::new(TRIM.height, TRIM.width) };
        assert!((found.size() - size).to_vec2().hypot() < 1.5, "card {number} is {found:?}");
        (number, Rect::from_center_size(found.center(), size))
    };
    patches.into_iter().map(card).collect()
}

/// Builds `kit.toml` as PDF, and returns the summary. The build and `check` must both pass without a warning.
#[track_caller]
pub fn build(sandbox: &Sandbox, args: &str) -> String {
    let run = sandbox.run(&format!("build --kit kit.toml --format pdf {args}")).expect(0);
    let report = sandbox.run("check output --json").expect(0).json();
    assert_eq!((run.stderr.as_str(), &report["warnings"]), ("", &serde_json::json!([])), "{args}");
    run.stdout
}
