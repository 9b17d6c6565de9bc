//! Tests the names that a kit gives its pieces.

use super::painted_deck::{build, kit};
use crate::support::Sandbox;

/// The painted deck, with `more` under its `[[cards]]`, and then a board for each name. An empty name is left out.
fn with_boards(more: &str, names: &[&str]) -> Sandbox {
    let board = |name: &&str| {
        let piece = if name.is_empty() { String::new() } else { format!("piece = '{name}'\n") };
        format!("\n[[board]]\npicture = 'map.svg'\n{piece}")
    };
    let sandbox = kit(&(more.to_owned() + &String::from_iter(names.iter().map(board))));
    sandbox.write(
        "map.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="120mm" height="90mm" viewBox="0 0 4 3">
        <rect width="4" height="3" fill="#2060a0"/></svg>"##,
    );
    sandbox
}

#[test]
fn a_name_gives_a_file_and_a_title() {
    let sandbox = with_boards("", &["score-sheets", "", "карта", ""]);
    build(&sandbox, "");
    let guide = sandbox.pdf("guide.pdf").words();
    for (name, title) in
        [("score-sheets", "Score sheets"), ("field", "Field"), ("карта", "Карта"), ("field-2", "Field 2")]
    {
        assert!(
            sandbox.pdf(&format!("{name}.pdf")).words().to_lowercase().contains(&title.to_lowercase()),
            "{name}"
        );
        assert!(guide.contains(&format!("{name}.pdf")), "{guide}");
    }

    let sandbox = with_boards("", &["map", ""]);
    build(&sandbox, "Map --copies Map=2");
    assert_eq!(sandbox.pdf("map.pdf").page_count(), 2);
    assert!(sandbox.path("output/map.pdf").exists() && !sandbox.path("output/field.pdf").exists());
    let said = sandbox.run("build mapp --kit kit.toml").expect(2).stderr;
    assert!(said.contains("this game has no mapp") && said.contains("did you mean `map`?"), "{said}");
}

#[test]
fn a_name_that_is_unsafe_or_taken_is_refused_at_its_place_with_one_that_works() {
    let cases: [(&str, &[&str], &str); 18] = [
        ("piece = '../up'", &[], "no safe file name"),
        ("piece = 'gold coins'", &[], "no safe file name"),
        ("piece = '-f'", &[], "no safe file name"),
        ("", &["a:b"], "no safe file name"),
        ("", &["map."], "no safe file name"),
        ("", &["???"], "no safe file name"),
        ("", &["nul"], "Windows"),
        ("", &["com1"], "Windows"),
        ("", &["Map"], "capital"),
        ("piece = 'guide'", &[], "taken by trikit"),
        ("", &["svg"], "taken by trikit"),
        ("", &["map-reprint"], "taken by trikit"),
        ("", &["cards"], "taken by cards"),
        ("", &["map", "map"], "taken by a board"),
        ("", &["φως", "φωσ"], "taken by a board"),
        ("piece = 'field'", &[""], "taken by a board"),
        ("", &["cards-reprint-backs"], "taken by a file of `cards`"),
        ("", &["booklet-print"], "taken by a file of `booklet`"),
    ];
    for (more, boards, cause) in cases {
        let sandbox = with_boards(more, boards);
        let text = sandbox.read_text("kit.toml");
        let (before, named) = text.rsplit_once("piece = ").unwrap();
        let said = sandbox.run("build --kit kit.toml --dry-run").expect(2).stderr;
        let place = format!("kit.toml:{}:", before.matches('\n').count() + 1);
        assert!(said.contains(cause) && said.contains(&place), "{place} {said}");

        let cure = said.rsplit_once("such as ").unwrap().1.lines().next().unwrap();
        let after = named.split_once('\n').unwrap_or_default().1;
        sandbox.write("kit.toml", format!("{before}{cure}\n{after}"));
        sandbox.run("build --kit kit.toml --dry-run").expect(0);
    }
}

#[test]
fn the_extras_of_a_threefold_kit_have_no_piece() {
    let sandbox = kit("piece = 'coins'\n[[decks]]\n");
    let said = sandbox.run("build --kit kit.toml").expect(2).stderr;
    assert!(said.contains("cannot have a `piece`") && said.contains("go with the kit's cards"), "{said}");
}
