//! Tests that text looks the same whether it is wrapped or not, and as its properties say.

use super::*;
use crate::support::workbook::xlsx_of;

/// The attributes of a text that is not wrapped, and of one that is.
const KINDS: [&str; 2] = ["", "style='inline-size:50'"];
const GRADIENT: &str = "<linearGradient id='g'><stop offset='0.5' stop-color='red'/>\
    <stop offset='0.5' stop-color='blue'/></linearGradient>";

/// A card for each of `texts`, which are set in 6 mm from (5, 20).
fn cards_of(kind: &str, texts: &[&str]) -> Vec<Front> {
    let text = |(index, words)| {
        format!("<text x='5' y='20' font-size='6' data-trikit='if = card == {index}' {kind}>{words}</text>")
    };
    let body: String = texts.iter().enumerate().map(text).collect();
    let table: String = (0..texts.len()).map(|index| format!("{index}\n")).collect();
    fronts(&deck(&format!("{GRADIENT}{body}"), &format!("card\n{table}")))
}

/// Whether a line runs under or through a letter, `ems` above its baseline.
fn has_line(card: &Front, letter: &Letter, ems: f64) -> bool {
    let y = letter.at.y - letter.size * ems;
    (1..10).all(|step| {
        card.picture.color_at(letter.at.x + (letter.end.x - letter.at.x) * f64::from(step) / 10.0, y)[0] < 128
    })
}

#[test]
fn each_property_shows_and_shows_the_same_in_wrapped_text() {
    let styles = [
        "",
        "text-decoration:underline",
        "text-decoration-line:overline",
        "text-decoration:line-through;text-decoration-color:red",
        "font-variant-caps:small-caps",
        "font-variant:all-small-caps",
        "font-feature-settings:\"ss01\"",
        "font-variant-position:super",
        "text-transform:uppercase",
        "text-transform:capitalize",
        "baseline-shift:sub",
        "baseline-shift:2",
        "letter-spacing:1",
        "word-spacing:3",
        "font-kerning:none",
        "white-space:pre",
        "stroke:red;stroke-width:0.5",
        "fill:url(#g)",
    ];
    let texts = styles.map(|style| format!("H <tspan style='{style}'>AVA  cafe\u{301}</tspan> H"));
    let [unwrapped, wrapped] = KINDS.map(|kind| cards_of(kind, &texts.each_ref().map(String::as_str)));
    for (index, style) in styles.iter().enumerate() {
        let unequal = |other: &Front| {
            let pixels =
                unwrapped[index].picture.pixels.as_bytes().iter().zip(other.picture.pixels.as_bytes());
            pixels.filter(|(a, b)| a.abs_diff(**b) > 128).count()
        };
        assert_eq!(unequal(&wrapped[index]), 0, "{style}");
        assert!(index == 0 || unequal(&unwrapped[0]) > 100, "{style}");
    }
}

#[test]
fn text_is_underlined_and_in_small_capitals() {
    let words = "Keep <tspan style='text-decoration:underline'>this</tspan> in \
                 <tspan style='font-variant-caps:small-caps'>Port</tspan>.";
    for kind in KINDS {
        let card = &cards_of(kind, &[words])[0];
        assert_eq!(card.text(), "Keep this in PORT.");
        assert!(has_line(card, card.letter("h"), -0.125) && !has_line(card, card.letter("n"), -0.125));
        assert!((card.letter("P").size - 6.0).abs() < 0.01 && (card.letter("O").size - 4.2).abs() < 0.01);
    }
}

#[test]
fn a_gradient_spans_all_the_lines_of_a_text() {
    let card = &cards_of("style='inline-size:30;fill:url(#g)'", &["IIIIIIIIIIIIIIII IIII"])[0];
    let colors = card.picture.crop([0.0, 22.0, 60.0, 8.0]).pixels.into_rgb8();
    assert_eq!([RED, BLUE].map(|color| colors.pixels().any(|pixel| pixel.0 == color)), [true, false]);
}

#[test]
fn a_decomposed_accent_does_not_shift_spaced_text() {
    for kind in ["", "inline-size:50"] {
        let cards = cards_of(
            &format!("style='letter-spacing:2;text-anchor:middle;{kind}' transform='translate(25)'"),
            &["HéH", "He\u{301}H"],
        );
        for card in cards {
            let [left, _, width, _] = card.picture.ink_bounds().unwrap();
            assert!((left + width / 2.0 - 30.0).abs() < 0.11, "{left}, {width}");
        }
    }
}

#[test]
fn a_missing_character_changes_no_other_letter_in_a_clip_or_under_a_filter() {
    let text = |attributes| format!("<text x='5' y='20' font-size='9' {attributes}>{{{{ name }}}}</text>");
    let bounds = |body: String| fronts(&deck(&body, "name\nHill →\n"))[0].picture.ink_bounds().unwrap();
    let plain = bounds(text(""));
    for kind in KINDS {
        let clipped = format!(
            "<clipPath id='c'>{}</clipPath><rect width='60' height='80' clip-path='url(#c)'/>",
            text(kind)
        );
        let filtered = format!("<filter id='f'><feOffset/></filter><g filter='url(#f)'>{}</g>", text(kind));
        for found in [clipped, filtered].map(bounds) {
            assert!(found.iter().zip(plain).all(|(a, b)| (a - b).abs() < 0.21), "{found:?} {plain:?}");
        }
    }
}

#[test]
fn a_workbooks_rich_text_keeps_its_styles() {
    let run = |style, text| format!("<r><rPr>{style}</rPr><t xml:space='preserve'>{text}</t></r>");
    let runs = [
        run("", "Carry 10"),
        run("<vertAlign val='superscript'/>", "2"),
        run("<vertAlign val='subscript'/>", "3"),
        run("<u/>", " fish"),
        run("<strike/>", " Draw"),
    ];
    let cell =
        |row, content| format!("<row r='{row}'><c r='A{row}' t='inlineStr'><is>{content}</is></c></row>");
    let rows = cell(1, "<t>rules</t>".to_owned()) + &cell(2, runs.concat());
    for (kind, filter) in KINDS.into_iter().flat_map(|kind| [(kind, ""), (kind, "| markdown")]) {
        let sandbox =
            deck(&format!("<text x='5' y='20' font-size='5' {kind}>{{{{ rules {filter} }}}}</text>"), "");
        sandbox.write("kit.toml", KIT.replace("csv", "xlsx"));
        sandbox.write("cards.xlsx", xlsx_of(&rows, ""));
        let card = &fronts(&sandbox)[0];
        assert_eq!(card.text(), "Carry 1023 fish Draw");
        for (letter, y, size) in [("0", 20.0, 5.0), ("2", 18.0, 3.25), ("3", 21.0, 3.25)] {
            let letter = card.letter(letter);
            assert!((letter.at.y - y).abs() < 0.01 && (letter.size - size).abs() < 0.01, "{letter:?}");
        }
        assert!(has_line(card, card.letter("h"), -0.125) && !has_line(card, card.letter("D"), -0.125));
        assert!(has_line(card, card.letter("D"), 0.25) && !has_line(card, card.letter("C"), 0.25));
    }
}

#[test]
fn each_paragraph_is_aligned_as_its_first_words_are() {
    let body = format!(
        "{BOX}<style>.last {{ text-align: end }}</style>
        <text style='font-size:4px;shape-inside:url(#room)'><tspan><tspan class='last'>A</tspan></tspan></text>
        <flowRoot font-size='4'><flowRegion><rect x='10' y='40' width='40' height='30'/></flowRegion>\
        <flowPara style='text-align:center'>B</flowPara>\
        <flowPara style='text-align:justify'>some words and C overflowing</flowPara></flowRoot>"
    );
    let card = &fronts(&deck(&body, "name\nOar\n"))[0];
    let [a, b, c] = ["A", "B", "C"].map(|letter| card.letter(letter));
    for (x, expected) in [(a.end.x, 50.0), ((b.at.x + b.end.x) / 2.0, 30.0), (c.end.x, 50.0)] {
        assert!((x - expected).abs() < 0.01, "{x} for {expected}");
    }
}
