//! Tests the threefold cards when they are drawn from the user's templates, with extra cards and SVG art.

use super::*;

const TABLES: &str = "[[decks]]\ngroups = ['1Y 2R 3G', '1G 2Y 3R', '1R 2G 3Y']\n[[decks]]\ngroups = ['1G 2R 3Y', '1R 2Y 3G', '1Y 2G 3R']\n";
/// The slots in which trikit draws a card's contour, dots and arrow.
const MARKS: &str = "<rect x='5' y='5' width='20' height='20' fill='blue'><desc>contour</desc></rect>
    <rect x='5' y='60' width='20' height='6' inkscape:label='dots'/><rect id='arrow' x='40' y='60' width='9' height='9'/>";
const FRONT: &str = "<rect x='35' y='5' width='20' height='20'><desc>suit; fill = color</desc></rect>
    <text x='5' y='45' font-size='5'>{{ value }},{{ shown }},{{ suit }},{{ suit_name }},{{ deck }},{{ group }}</text>";

/// A sandbox with a kit of two decks. `more` follows its `[templates]`, and `back` is the body of the back's
/// template.
fn kit(more: &str, back: &str) -> Sandbox {
    let sandbox = deck(&format!("{MARKS}{FRONT}"), "");
    sandbox
        .write("kit.toml", format!("[templates]\nfront = 'front.svg'\nback = 'back.svg'\n{more}\n{TABLES}"));
    sandbox.write("back.svg", svg(back));
    sandbox
}

#[test]
fn fronts_have_their_variables_and_slots_and_extras_follow_them() {
    let sandbox = kit(
        "[suits.red]\nname = 'ruby'\ncolor = '#f00'\n[[cards]]\nfront = 'joker.svg'\nback = 'back.svg'\ncount = 2",
        MARKS,
    );
    sandbox.write("joker.svg", svg("<text x='9' y='20' font-size='5'>{{ name }}</text>"));
    let (run, cards) = build(&sandbox, "");
    assert_eq!(run.stderr, "");
    assert_eq!([12, 18, 19].map(|card| cards[card].text()), ["2,20,red,ruby,2,1", "joker", "joker"]);
    assert_eq!((cards.len(), cards[12].picture.color_at(45.0, 15.0)), (20, RED));
    for (card, dots) in cards.iter().zip([1, 2, 3]) {
        let is_dark: Vec<bool> =
            (50..250).map(|x| card.picture.color_at(f64::from(x) / 10.0, 63.0) == [0; 3]).collect();
        assert_eq!(is_dark.chunk_by(PartialEq::eq).filter(|run| run[0]).count(), dots);
        assert_eq!([6.0, 15.0].map(|x| card.picture.color_at(x, 15.0)), [BLUE, WHITE]);
    }
    let ring = |card: usize| cards[card].picture.crop([5.0, 5.0, 20.0, 20.0]);
    assert!(ring(0).difference(&ring(9)) > 0.02, "decks differ in their contours");
}

#[test]
fn a_back_may_not_betray_its_front_and_alike_backs_warn() {
    for back in ["<text>{{ value }}</text>", "<rect id='suit' width='9' height='9'/>"] {
        let message = kit("", back).run(BUILD).expect(2).stderr;
        assert!(message.contains("back.svg:2:") && message.contains("must not betray"), "{message}");
    }
    let warning =
        kit("", "<rect id='contour' x='5' y='5' width='20' height='20'/>").run(BUILD).expect(0).stderr;
    assert!(warning.contains("deck 1, group 1 and the back of deck 1, group 2 come out alike"), "{warning}");
}

#[test]
fn the_guide_the_booklet_and_the_box_show_the_cards_as_they_are_printed() {
    const PINK: [u8; 3] = [255, 0, 255];
    let sandbox = kit("", MARKS);
    sandbox.write("front.svg", svg(&format!("<rect width='60' height='80' fill='#f0f'/>{MARKS}{FRONT}")));
    sandbox.run("build all --kit kit.toml --format pdf").expect(0);
    sandbox.run("check output").expect(0);
    for (name, page) in [("guide", 1), ("booklet", 1), ("booklet", 4), ("booklet", 8), ("box", 1)] {
        let pixels = sandbox.pdf(&format!("{name}.pdf")).render(page, 50.8).pixels.into_rgb8();
        assert!(pixels.pixels().filter(|pixel| pixel.0 == PINK).count() > 200, "{name}, page {page}");
    }
}

#[test]
fn art_and_silhouettes_may_be_drawings() {
    let sandbox = Sandbox::new();
    let suits = "[suits.red]\nsilhouette = 'ring.svg'\ncolor = '#f00'\n[suits.green]\nsilhouette = 'none'";
    sandbox.write(
        "kit.toml",
        format!("[art]\nback = 'sea.svg'\nfield = 'sea.svg'\nyellow = 'sea.svg'\n{suits}\n{TABLES}"),
    );
    sandbox.write("sea.svg", svg("<rect width='60' height='80' fill='blue'/>"));
    sandbox.write("ring.svg", svg("<path fill-rule='evenodd' d='M0 0h60v60h-60zM3 3h54v54h-54z'/>"));
    let cards = fronts(&sandbox);
    assert_eq!(cards[0].picture.color_at(22.5, 12.0), BLUE);
    assert_eq!(cards[2].picture.color_at(22.5, 9.3), RED);
    assert_ne!(cards[2].picture.color_at(22.5, 11.5), RED, "the hole stays a hole");
    assert_eq!(sandbox.pdf("cards.pdf").render(2, 25.4).color_at(1.0, 1.0), BLUE);
}

#[test]
fn the_plain_look_builds_every_set_without_a_flaw() {
    for args in
        ["all", "cards --kit large --method shop", "all --kit nine --card-size poker --lang ru --method shop"]
    {
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox.run(&format!("build {args} --look plain --format pdf")).expect(0).stderr,
            "",
            "{args}"
        );
        assert_eq!(sandbox.run("check output").expect(0).stderr, "", "{args}");
    }
}

#[test]
fn the_ink_saver_names_the_artwork_that_it_leaves_as_it_is() {
    let warnings = |sandbox: &Sandbox, flags: &str| {
        let run = sandbox.run(&format!("build cards --format pdf --kit kit.toml {flags}")).expect(0);
        let named =
            run.stderr.lines().filter_map(|line| line.split_once("--ink-saver does nothing to your own "));
        Vec::from_iter(named.map(|(_, parts)| parts.to_owned()))
    };
    let own_game = Sandbox::copy_of("templates/examples/skerry-post");
    assert_eq!(warnings(&own_game, "--ink-saver"), ["cards, board or box art"]);
    assert!(warnings(&own_game, "").is_empty());

    let threefold = kit("[[cards]]\nfront = 'joker.svg'\nback = 'back.svg'", MARKS);
    threefold.write("joker.svg", svg("<circle cx='20' cy='20' r='5'/>"));
    assert_eq!(warnings(&threefold, "--ink-saver"), ["fronts, backs or extra cards"]);
    assert_eq!(warnings(&threefold, "--ink-saver --look plain --art-fit whole"), ["extra cards"]);
    threefold.write("kit.toml", format!("[art]\nback = 'joker.svg'\nfield = 'joker.svg'\n{TABLES}"));
    assert_eq!(warnings(&threefold, "--ink-saver"), ["backs or field picture"]);
    threefold.write("kit.toml", TABLES);
    assert!(warnings(&threefold, "--ink-saver").is_empty());
}
