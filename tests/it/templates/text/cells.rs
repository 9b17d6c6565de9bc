//! Tests that a cell prints whole, with its signs and its line breaks, or is refused.

use super::*;

const NAME: &str = "<text x='8' y='20' font-size='4'>{{ name }}</text>";
const LONG_NAME: &str = "The Harbourmaster’s Second-Best Spyglass and Case";

/// Asserts that the build is refused with all of `phrases`, and that a draft prints but fails `check`.
#[track_caller]
fn assert_misprint(sandbox: &Sandbox, phrases: &[&str]) {
    let refusal = sandbox.run(BUILD).expect(2).stderr;
    assert!(phrases.iter().all(|phrase| refusal.contains(phrase)), "{refusal}");
    assert!(sandbox.run(&format!("{BUILD} --draft")).expect(0).stderr.contains(phrases[0]));
    sandbox.run("check output").expect(1);
}

#[test]
fn markdown_keeps_a_cards_signs() {
    let cells = ["+ 1 card", "- 2 health", "Pay 2*X or 3*Y", "# of pawns", "> 5 gold", "**Haste:**Gain 1"];
    let body = format!("{BOX}{}", WRAPPED.replace("rules", "rules | markdown"));
    let sandbox = deck(&body, &format!("rules\n{}\n", cells.join("\n")));
    let texts = Vec::from_iter(fronts(&sandbox).iter().map(Front::text));
    assert_eq!(texts, cells.map(|cell| cell.replace("**", "")));
    let objects = format!("{:?}", sandbox.pdf("cards.pdf").objects.objects);
    assert!(objects.contains("+Jost-SemiBold"));
}

#[test]
fn a_line_break_in_a_cell_breaks_the_line_and_moves_the_next_down() {
    let body = "<text x='30' y='20' font-size='4' text-anchor='middle'>\n<tspan>{{ name }}</tspan>\n\
                <tspan x='30' y='30'>Z</tspan></text>";
    let cards = fronts(&deck(body, "name\n\"Old \r\nLighthouse\"\nOld\n"));
    for (letter, y) in [("O", 20.0), ("L", 25.0), ("Z", 35.0)] {
        assert!((cards[0].letter(letter).at.y - y).abs() < 0.01, "{:?}", cards[0].letter(letter));
    }
    assert!((cards[0].letter("O").at.x + cards[0].letter("d").end.x - 60.0).abs() < 0.01);
    assert!((cards[1].letter("Z").at.y - 30.0).abs() < 0.01);
}

#[test]
fn a_cell_that_crosses_the_cut_is_refused_but_fixed_lettering_is_not() {
    let table = format!("name\nOar\n{LONG_NAME}\n");
    let with_filter = format!("<filter id='f'><feOffset/></filter><g filter='url(#f)'>{NAME}</g>");
    for body in [NAME, &NAME.replace("name", "name | markdown"), &with_filter] {
        assert_misprint(&deck(body, &table), &["past the cut", "front.svg:2", "Spyglass", "row 3"]);
    }
    let fixed = format!("<g opacity='0.9'>{NAME}<text x='8' y='40' font-size='4'>{LONG_NAME}</text></g>");
    assert!(fronts(&deck(&fixed, "name\nOar\n"))[0].text().starts_with("OarThe Harbour"));
}

#[test]
fn the_cut_lies_within_a_page_that_has_bleed() {
    let sandbox = deck(&NAME.replace("x='8'", "x='2'"), "name\nOar\n");
    sandbox.run(BUILD).expect(0);
    sandbox.write("kit.toml", format!("{KIT}art-bleed = '3mm'"));
    assert_misprint(&sandbox, &["past the cut"]);
}

#[test]
fn a_cell_that_is_longer_than_its_path_is_refused() {
    let body = "<path id='p' d='M5 20H25' fill='none'/>\
                <text font-size='4'><textPath href='#p'>{{ name | markdown }}</textPath></text>";
    let card = &fronts(&deck(body, "name\n**Oar**\n"))[0];
    assert!((card.letter("O").at.x - 5.0).abs() < 0.01 && card.text() == "Oar");
    assert_misprint(&deck(body, &format!("name\n{LONG_NAME}\n")), &["longer than the path", "row 2"]);
}

#[test]
fn text_that_does_not_fit_its_box_is_refused_and_a_long_word_is_named() {
    let body = format!("{BOX}{WRAPPED}");
    let word = "Donaudampfschifffahrtsgesellschaftskapitän";
    assert_misprint(
        &deck(&body, &format!("rules\nThe {word} sails\n")),
        &[&format!("the word `{}", &word[..30]), "row 2"],
    );
    let sandbox = deck(&body, &format!("rules\n{}\n", "word ".repeat(60)));
    assert_misprint(&sandbox, &["does not fit", "row 2"]);
    assert_eq!(sandbox.pdf("cards.pdf").text(1).matches("word").count(), 60);
}
