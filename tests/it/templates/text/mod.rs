//! Tests text in templates: wrapping, shrinking, alignment, Markdown and the choice of fonts.

mod cells;
mod lettering;
mod setting;

use super::*;

const BOX: &str = "<defs><rect id='room' x='10' y='10' width='40' height='20'/></defs>";
const WRAPPED: &str = "<text style='font-size:4px;line-height:1.25;shape-inside:url(#room)'><tspan x='10' y='14'>{{ rules }}</tspan></text>";

fn lies_within(card: &Front, [x, y, width, height]: [f64; 4]) -> bool {
    let [left, top, wide, tall] = card.picture.ink_bounds().unwrap();
    left >= x - 0.2 && top >= y - 0.2 && left + wide <= x + width + 0.2 && top + tall <= y + height + 0.5
}

#[test]
fn text_wraps_in_its_box_and_shrinks_only_when_it_must() {
    let sandbox =
        deck(&format!("{BOX}{WRAPPED}"), &format!("rules\n{}\n{}\n", "word ".repeat(10), "word ".repeat(22)));
    let cards = fronts(&sandbox);
    assert!(cards.iter().all(|card| lies_within(card, [10.0, 10.0, 40.0, 20.0])));
    assert_eq!(cards[1].text().matches("word").count(), 22);
    assert!((cards[0].letters[0].size - 4.0).abs() < 0.01 && (2.8..3.9).contains(&cards[1].letters[0].size));
}

#[test]
fn text_at_fixed_places_is_wrapped_and_aligned_by_a_box_binding() {
    let sandbox = deck(
        "<g transform='translate(10 30)'><rect id='rules_x5F_box' width='40' height='30' fill='none'/></g>
         <text transform='translate(3 7)' font-size='4'><desc>box = rules_box; align = center; valign = middle</desc><tspan x='0' y='0'>{{ ru</tspan><tspan x='9.5' y='0'>les }}</tspan></text>",
        "rules\nHOH\n",
    );
    let [x, y, width, height] = fronts(&sandbox)[0].picture.ink_bounds().unwrap();
    assert!((x + width / 2.0 - 30.0).abs() < 0.2 && (y + height / 2.0 - 45.0).abs() < 0.6, "{x}, {y}");
}

#[test]
fn markdown_sets_styles_lines_and_icons_and_only_when_asked() {
    let sandbox = deck(
        &format!(
            "{BOX}{}<text x='5' y='60' font-size='3'>{{{{ rules }}}}</text>",
            WRAPPED.replace("rules", "rules | markdown")
        ),
        "rules\n\"H **H** *H*\n:Coin: at 10:30:00\"\n",
    );
    sandbox.write("kit.toml", format!("{KIT}icons = 'icons'"));
    sandbox.write("icons/coin.png", plain_png([99, 99], RED));
    let card = &fronts(&sandbox)[0];
    assert!(card.text().ends_with("at 10:30:00H **H** *H*:Coin: at 10:30:00"), "{}", card.text());
    let ink = |letter: &Letter| {
        let glyph = card.picture.crop([letter.at.x, letter.at.y - 3.0, letter.end.x - letter.at.x, 3.0]);
        glyph.pixels.as_bytes().iter().filter(|level| **level < 128).count()
    };
    let letters: Vec<&Letter> = card.letters.iter().filter(|letter| letter.text == "H").collect();
    assert!(ink(letters[1]) * 10 > ink(letters[0]) * 13, "bold");
    assert!((card.letter("a").at.y - letters[0].at.y - 5.0).abs() < 0.01, "a new line");
    assert_eq!(card.picture.color_at(12.0, card.letter("a").at.y - 1.4), RED);
}

#[test]
fn wrapped_text_keeps_its_filter_and_its_gradient() {
    let effects = "<filter id='f' x='-1' y='-1' width='9' height='9'><feOffset dy='30'/></filter>
        <linearGradient id='g'><stop offset='0.5' stop-color='red'/><stop offset='0.5' stop-color='blue'/></linearGradient>";
    let sandbox = deck(
        &format!(
            "{BOX}{effects}{}",
            WRAPPED.replace("font-size:4px", "font-size:14px;filter:url(#f);fill:url(#g)")
        ),
        "rules\nHHH\n",
    );
    let picture = &fronts(&sandbox)[0].picture;
    let [x, y, width, height] = picture.ink_bounds().unwrap();
    assert!(y > 40.0, "{y}");
    assert_eq!([x + 0.5, x + width - 0.5].map(|x| picture.color_at(x, y + height / 2.0)), [RED, BLUE]);
}

#[test]
fn fonts_are_found_by_family_or_postscript_name_and_a_generic_one_is_built_in() {
    let line = |(y, family)| {
        format!("<text x='5' y='{y}0' font-size='9' font-family=\"{family}\">{{{{ name }}}}</text>")
    };
    let families = ["Jost", "monospace", "sans-serif", "Literata", "'Jost-SemiBold', Nothing"];
    let (run, cards) = build(&deck(&(1..).zip(families).map(line).collect::<String>(), "name\nW\n"), "");
    let widths: Vec<i64> =
        cards[0].letters.iter().map(|letter| ((letter.end.x - letter.at.x) * 100.0).round() as i64).collect();
    // `monospace` and `sans-serif` are both set in Jost. The last two are other fonts.
    assert!(widths[1] == widths[0] && widths[2] == widths[0], "{widths:?}");
    assert!(widths[3] != widths[0] && widths[4] != widths[0], "{widths:?}");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_kits_own_font_is_used_from_a_folder() {
    let mut font = include_bytes!("../../../../templates/fonts/Literata-Bold.ttf").to_vec();
    let [old, new] =
        ["Literata", "Renamed8"].map(|name| Vec::from_iter(name.encode_utf16().flat_map(u16::to_be_bytes)));
    for at in memchr::memmem::find_iter(&font.clone(), &old) {
        font[at..at + new.len()].copy_from_slice(&new);
    }
    let sandbox =
        deck("<text x='5' y='20' font-size='9' font-family='Renamed8'>{{ name }}</text>", "name\nW\n");
    sandbox.write("kit.toml", format!("fonts = ['type']\n{KIT}"));
    sandbox.write("type/a.TTF", font);
    assert_eq!(build(&sandbox, "").0.stderr, "");
    let objects =
        format!("{:?}", lopdf::Document::load_mem(&sandbox.read("output/cards.pdf")).unwrap().objects);
    assert!(objects.contains("+Renamed8") && !objects.contains("+Jost"));
}

#[test]
fn a_cell_stays_text_in_every_output_and_file_name() {
    let cell = "../<script>&\u{1B}[31m{{ x }}";
    let sandbox = deck("<text x='5' y='20' font-size='3'>{{ name }}</text>", &format!("name\n{cell}\n"));
    sandbox.run("build cards --kit kit.toml --format svg,html").expect(0);
    for file in ["svg/cards-01.svg", "proof.html"] {
        let text = sandbox.read_text(&format!("output/{file}"));
        assert!(
            text.contains("&lt;script") && !text.contains("/<script>") && !text.contains('\u{1B}'),
            "{file}"
        );
    }
    sandbox.run("build cards --kit kit.toml --vendor thegamecrafter --card-size poker -o shop").expect(0);
    assert!(sandbox.path("shop/cards/001-script-31m-x-front.png").exists());
}

#[test]
fn a_groups_bindings_apply_to_the_wrapped_text_in_it() {
    let grouped = format!(
        "{BOX}<g><desc>valign = bottom; fill = color</desc>{}</g>",
        WRAPPED.replace("font-size:4px", "font-size:12px;fill:#000")
    );
    let picture = &fronts(&deck(&grouped, "rules,color\nH,red\n"))[0].picture;
    let [x, y, _, height] = picture.ink_bounds().unwrap();
    assert!(y + height > 25.0, "{y}");
    assert_eq!(picture.color_at(x + 0.4, y + height / 2.0), RED);
}
