//! Tests `trikit reprint`, whose pieces must fit those that were printed before.

mod changes;
mod matching;
mod naming;

use crate::support::Sandbox;

const FRONT: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="70mm" viewBox="0 0 50 70">
<text x="6" y="20" font-family="Jost" font-size="5">{{ name }}</text>
<text x="6" y="40" font-family="Jost" font-size="5">{{ rules }}</text></svg>"##;
const BACK: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="70mm" viewBox="0 0 50 70">
<rect width="50" height="70" fill="#246"/></svg>"##;

/// A sandbox with a game in `game/`, whose table has these `name,rules,count` rows.
fn own_game(rows: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/kit.toml", "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\nback = 'back.svg'");
    sandbox.write("game/front.svg", FRONT);
    sandbox.write("game/back.svg", BACK);
    sandbox.write("game/cards.csv", format!("name,rules,count\n{rows}"));
    sandbox
}

/// What the manifest has under `key` for each front in a file.
fn fronts(sandbox: &Sandbox, file: &str, key: &str) -> Vec<String> {
    let entry = sandbox.manifest_entry(file);
    let items = entry["pages"].as_array().unwrap().iter().flat_map(|page| page["items"].as_array().unwrap());
    let text = |value: &serde_json::Value| value.as_str().map_or(value.to_string(), str::to_owned);
    items.filter(|item| item["face"] == "front").map(|item| text(&item[key])).collect()
}
