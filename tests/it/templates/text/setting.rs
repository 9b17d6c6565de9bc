//! Tests what card designers ask of a text: gaps between paragraphs, keywords, and shapes to flow in.

use super::*;
use crate::support::assert_says;

fn described(bindings: &str, text: &str) -> String {
    format!("<g><desc>{bindings}</desc>{}</g>", text.replace("rules", "rules | markdown"))
}

#[test]
fn paragraphs_get_a_gap_and_wrapped_or_empty_lines_do_not() {
    let body = BOX.replace("'20'", "'60'") + &described("paragraph-gap = 0.5", WRAPPED);
    let card = &fronts(&deck(&body, "rules\n\"A\nBbbbbbbbbbbb Ccccccccccccc\n\nD\"\n"))[0];
    let baselines = ["A", "B", "C", "D"].map(|letter| card.letter(letter).at.y);
    let steps =
        Vec::from_iter(baselines.windows(2).map(|pair| ((pair[1] - pair[0]) * 100.0).round() / 100.0));
    assert_eq!(steps, [7.5, 5.0, 10.0]);
}

#[test]
fn keywords_take_a_colour_or_the_style_of_a_sample_and_keep_their_size() {
    let sample = "<text id='term' x='-90' style='font-size:3px;fill:#0000ff;text-transform:uppercase'><tspan>Term</tspan></text>";
    let text = described("bold = color; italic = term", &WRAPPED.replace("4px", "12px"));
    let card = &fronts(&deck(&format!("{BOX}{sample}{text}"), "rules,color\nH **E** *l*,red\n"))[0];
    // Each of these letters has an upright stem at its left.
    let stem = |letter: &str| {
        let at = card.letter(letter).at;
        assert!((card.letter(letter).size - 12.0).abs() < 0.01);
        [1.0, 7.0].map(|height| card.picture.color_at(at.x + 1.4, at.y - height))
    };
    assert_eq!(["H", "E", "L"].map(stem), [[[0; 3]; 2], [RED; 2], [BLUE; 2]]);
}

#[test]
fn text_keeps_within_a_circle_or_a_hexagon_and_can_lie_in_its_middle() {
    let hexagon = "<polygon id='room' points='50,40 40,57.32 20,57.32 10,40 20,22.68 40,22.68'/>";
    for (shape, radius) in [("<circle id='room' cx='30' cy='40' r='20'/>", 20.0), (hexagon, 20.0)] {
        let text = described("valign = middle", &WRAPPED.replace("4px;", "4px;text-align:center;"));
        let table = format!("rules\nHOH\n{}\n{}\n", "word ".repeat(9), "word ".repeat(24));
        let cards = fronts(&deck(&format!("<defs>{shape}</defs>{text}"), &table));
        assert_eq!(cards[2].text().matches("word").count(), 24);
        for card in &cards {
            let [x, y, width, height] = card.picture.ink_bounds().unwrap();
            assert!(
                (x + width / 2.0 - 30.0).abs() < 0.3 && (y + height / 2.0 - 40.0).abs() < 1.2,
                "{y} {height}"
            );
            let ends = card.letters.iter().flat_map(|letter| [letter.at, letter.end]);
            assert!(ends.into_iter().all(|end| end.distance((30.0, 40.0).into()) < radius));
        }
        assert!(cards[2].picture.ink_bounds().unwrap()[2] > 30.0, "the middle lines use the shape's width");
    }
}

#[test]
fn text_that_a_shape_cannot_hold_is_refused() {
    let sandbox = deck(
        &format!("<circle id='room' cx='30' cy='40' r='9' fill='none'/>{WRAPPED}"),
        &format!("rules\n{}\n", "word ".repeat(24)),
    );
    assert_says(&sandbox.run(BUILD).expect(2).stderr, "does not fit");
    assert_eq!(sandbox.run(&format!("{BUILD} --draft")).status, 0);
    assert_eq!(sandbox.pdf("cards.pdf").text(1).matches("word").count(), 24);
}
