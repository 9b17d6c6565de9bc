//! Tests icons that are objects of one drawing: in a card's text, in its pictures and clones, and in the booklet.

use super::*;
use crate::support::assert_says;

const GREEN: [u8; 3] = [0, 255, 0];
const TEXT: &str = "<text x='10' y='40' font-size='10'>{{ rules | markdown }}</text>";

/// A sheet as Inkscape saves one. Each icon is one plain rectangle once all is applied to it.
const SHEET: &str = "<defs>
<linearGradient id='stops'><stop stop-color='blue'/><stop offset='1' stop-color='blue'/></linearGradient>
<linearGradient id='paint' xlink:href='#stops' x1='0' x2='9' gradientUnits='userSpaceOnUse'/>
<clipPath id='half'><rect x='300' y='0' width='5' height='10'/></clipPath>
<mask id='all' maskUnits='userSpaceOnUse'><rect x='40' y='60' width='9' height='9' fill='#fff'/></mask>
<symbol id='gem' style='fill:url(#paint)'><rect x='-70' y='200' width='4' height='4'/></symbol>
<symbol id='dot' width='24' height='24' viewBox='0 0 24 24'><rect x='6' y='6' width='12' height='12' fill='lime'/></symbol>
</defs>
<g id='layer1' inkscape:groupmode='layer' transform='translate(-30 9) scale(2 1)' style='fill:red;display:none'>
<g id='Coin' transform='rotate(90)'><rect x='20' y='30' width='8' height='8'/></g></g>
<path id='bar' d='M10 10h8' stroke='lime' stroke-width='8'/>
<rect id='cropped' x='300' width='90' height='90' fill='red' clip-path='url(#half)'/>
<rect id='masked' x='40' y='60' width='9' height='9' fill='blue' mask='url(#all)'/>
<g id='nothing'/><foreignObject width='9' height='9'/>";

fn with_sheet(body: &str, table: &str) -> Sandbox {
    let sandbox = deck(body, table);
    sandbox.write("kit.toml", format!("{KIT}icons = 'icons.svg'\n"));
    sandbox.write("icons.svg", svg(SHEET));
    sandbox
}

fn with_booklet(text: &str) -> Sandbox {
    let sandbox = with_sheet(TEXT, "rules\nx\n");
    // Without a title, the pages would bear the random name of the folder.
    sandbox
        .write("kit.toml", format!("title = 'Gems'\n{KIT}icons = 'icons.svg'\n[booklet]\ntext = 'rules.md'"));
    sandbox.write("rules.md", text);
    sandbox
}

#[track_caller]
fn assert_is_rectangle(picture: &Picture, color: [u8; 3], size: [f64; 2]) {
    let [x, y, width, height] = picture.ink_bounds().unwrap();
    assert!((width - size[0]).abs() < 0.25 && (height - size[1]).abs() < 0.25, "{width} × {height}");
    assert_eq!(picture.color_at(x + 0.3, y + 0.3), color);
    assert_eq!(picture.color_at(x + width - 0.3, y + height - 0.3), color);
}

#[test]
fn an_object_is_an_icon_as_it_looks_in_its_drawing_wherever_it_lies() {
    let icons = [
        ("coin", RED, [22.0, 11.0]),
        ("gem", BLUE, [11.0, 11.0]),
        ("dot", GREEN, [5.5, 5.5]),
        ("bar", GREEN, [11.0, 11.0]),
        ("cropped", RED, [5.5, 11.0]),
        ("masked", BLUE, [11.0, 11.0]),
    ];
    let table = icons.map(|(name, ..)| format!(":{name}:\n")).concat();
    let filtered = format!("<filter id='f'><feOffset/></filter><g filter='url(#f)'>{TEXT}</g>");
    for body in [TEXT, &filtered] {
        let cards = fronts(&with_sheet(body, &format!("rules\n{table}")));
        assert_eq!(cards.len(), icons.len());
        for (card, (_, color, size)) in cards.iter().zip(icons) {
            assert_is_rectangle(&card.picture, color, size);
        }
    }
}

#[test]
fn a_bound_picture_fits_an_object_into_its_box() {
    let body = "<image x='10' y='20' width='30' height='30'><desc>href = 'icons.svg#' ~ kind</desc></image>";
    let cards = fronts(&with_sheet(body, "name,kind\na,Coin\nb,gem\nc,\n"));
    assert_is_rectangle(&cards[0].picture.crop([10.0, 20.0, 30.0, 30.0]), RED, [30.0, 15.0]);
    assert_is_rectangle(&cards[1].picture.crop([10.0, 20.0, 30.0, 30.0]), BLUE, [30.0, 30.0]);
    assert_eq!(cards[2].picture.ink_bounds(), None);
}

#[test]
fn a_clone_shows_a_symbol_that_lies_anywhere_in_its_drawing() {
    let body = "<use href='icons.svg#gem' transform='translate(80 -180)'/>";
    assert_is_rectangle(&fronts(&with_sheet(body, "name\na\n"))[0].picture, BLUE, [4.0, 4.0]);
}

#[test]
fn an_unknown_id_is_told_at_its_place_with_the_nearest_names() {
    for body in [
        TEXT.replace("rules", "(':' ~ kind ~ ':')"),
        "<use><desc>href = 'icons.svg#' ~ kind</desc></use>".into(),
        "<use href='icons.svg#{{ kind }}'/>".into(),
        "<use href='icons.svg#gme'/>".into(),
        "<use><desc>href = '#' ~ kind</desc></use><path id='gem'/>".into(),
        "<image width='9' height='9'><desc>href = 'icons.svg#' ~ kind</desc></image>".into(),
    ] {
        let body = format!("<use href='icons.svg#bar'/>\n{}", body.replace("id='gem'", "id=\"gem\""));
        let said = with_sheet(&body, "kind\ngme\n").run(BUILD).expect(2).stderr;
        for words in ["front.svg:3:", "gme`", "the nearest names are `gem`", "row 2"] {
            assert_says(&said, words);
        }
    }
}

#[test]
fn a_drawing_that_cannot_give_an_icon_says_why() {
    let sandbox = with_sheet(TEXT, "rules\n:nothing:\n");
    assert_says(&sandbox.run(BUILD).expect(2).stderr, "the object `nothing` shows nothing");
    for (sheet, words) in [("<path/>", "no object"), ("<g id='T'/><g id='t'/>", "would name one icon")] {
        sandbox.write("icons.svg", svg(sheet));
        let said = sandbox.run(BUILD).expect(2).stderr;
        assert!(said.contains("kit.toml:4:") && said.contains(words), "{said}");
    }
    sandbox.write(
        "icons.svg",
        svg("<g id='nothing'><image width='9' height='9' href='icons.svg%23nothing'/></g>"),
    );
    assert_says(&sandbox.run(BUILD).expect(2).stderr, "see that none names itself");
}

#[test]
fn the_booklet_sets_icons_at_the_size_of_their_text() {
    let text = "# H:gem:\n\nH:gem:\n\n- H:gem:\n\n| a |\n|---|\n| H:gem: |\n| b |\n\n## H{gem}\n";
    let sandbox = with_booklet(&text.replace("H:", "H :"));
    assert_eq!(sandbox.run("build booklet --kit . --format pdf").expect(0).stderr, "");
    sandbox.run("check output").expect(0);
    let pdf = sandbox.pdf("booklet.pdf");
    let page = pdf.render(2, 2.0 * DPI);
    let letters = Vec::from_iter(pdf.letters(2).into_iter().filter(|letter| letter.text == "H"));
    assert_eq!(letters.len(), 5);
    for Letter { end, size, .. } in letters {
        let heights = (-130..50).map(|step| f64::from(step) / 100.0);
        let blue = Vec::from_iter(
            heights.filter(|ems| page.color_at(end.x + size * 0.8, end.y + size * ems) == BLUE),
        );
        let [top, bottom] = [blue[0], blue[blue.len() - 1]];
        assert!(
            (bottom - top - 1.0).abs() < 0.06 && (0.0..0.2).contains(&bottom),
            "{top}..{bottom} at {size}"
        );
    }
}

#[test]
fn the_booklet_keeps_other_colons_and_refuses_an_unknown_icon() {
    let sandbox = with_booklet("# Rules\n\nAt 10:30:00 write \\:gem: or `:gme:`.\n");
    sandbox.run("build booklet --kit . --format pdf").expect(0);
    assert_says(&sandbox.pdf("booklet.pdf").text(2), "At 10:30:00 write :gem: or :gme:.");

    sandbox.write("rules.md", "# Rules\n\nPay 2 :gme:.\n");
    let said = sandbox.run("build booklet --kit .").expect(2).stderr;
    assert!(said.contains("rules.md:3:7") && said.contains("the nearest names are `gem`"), "{said}");
    sandbox.write("kit.toml", format!("{KIT}[booklet]\ntext = 'rules.md'"));
    sandbox.run("build booklet --kit . --format pdf").expect(0);
    assert_says(&sandbox.pdf("booklet.pdf").text(2), "Pay 2 :gme:.");
}
