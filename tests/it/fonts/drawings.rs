//! Tests fonts in SVG templates, with text at a fixed place, wrapped in a box, and along a path.

use super::*;

const FIXED: &str = "<text x='30' y='20' text-anchor='middle'>{{ name }}</text>";
const WRAPPED: &str = "<rect id='room' x='5' y='5' width='50' height='70' fill='none'/>\
    <text><desc>box = room; align = center</desc>{{ name }}</text>";
const ON_PATH: &str =
    "<path id='way' d='M5 20H55' fill='none'/><text><textPath href='#way'>{{ name }}</textPath></text>";

/// Builds one card whose template has `body` in this `style`, and whose `name` column holds `name`. `fonts` lists
/// the kit's font files. The PDF's first page shows the front and nothing else.
fn card(fonts: &str, style: &str, body: &str, name: &str) -> (Run, Pdf) {
    built(&kit(fonts, style, body, name), "cards", "--kit kit.toml --vendor shop.toml")
}

fn kit(fonts: &str, style: &str, body: &str, name: &str) -> Sandbox {
    let sandbox = cases();
    let page = "xmlns='http://www.w3.org/2000/svg' width='60mm' height='80mm' viewBox='0 0 60 80'";
    sandbox.write("front.svg", format!("<svg {page}><g style='font-size:5px;{style}'>{body}</g></svg>"));
    sandbox.write("cards.csv", format!("name\n{name}\n"));
    sandbox
        .write("kit.toml", format!("fonts = [{fonts}]\n[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'"));
    sandbox.write("shop.toml", "name = 'plain'\nbleed = 3\nsafe = 3\n[cards]\nas = 'pdf'\nfirst = 'front'\n");
    sandbox
}

#[test]
fn ukrainian_serbian_kazakh_and_vietnamese_words_stay_in_the_sans() {
    let words = "ҐґЄєІіЇїʼ№ ЂђЈјЉљЊњ ЋћЏџЅѕ Київ ӘәҒғҚқҢңӨө ҰұҮүҺһ Việt ưở";
    let style = |weight| format!("font-weight:{weight};font-size:1.4px");
    for (body, weight, name) in
        [(FIXED, 400, "Regular"), (WRAPPED, 600, "SemiBold"), (ON_PATH, 600, "SemiBold")]
    {
        let (_, pdf) = card("", &style(weight), body, words);
        assert_eq!(font_names(&pdf), [format!("Jost-{name}"), format!("MoreLetters-{name}")].into());
        assert_eq!(pdf.text(1).replace('\n', " "), words);
    }
}

#[test]
fn a_symbol_changes_no_other_letters_font_and_keeps_the_line_centred() {
    for body in [FIXED, WRAPPED] {
        let (_, pdf) = card("", "", body, "HH → HH");
        assert_eq!(font_names(&pdf), ["Jost-Regular".into(), "Literata-Regular".into()].into());
        let [left, _, width, _] = pdf.render(1, DPI).ink_bounds().unwrap();
        assert!((left + width / 2.0 - pdf.size(1)[0] / 2.0).abs() < 0.15, "{left}, {width}");
    }
}

#[test]
fn a_symbol_prints_beside_a_ligature() {
    for body in [FIXED, WRAPPED, ON_PATH] {
        let (run, pdf) = card("", "font-family:Literata", body, "five ♠");
        assert!(pdf.text(1).ends_with("ve ♠") && run.stderr.is_empty(), "{}: {}", pdf.text(1), run.stderr);
    }
}

#[test]
fn an_accent_stands_over_its_letter() {
    for body in [FIXED, WRAPPED, ON_PATH] {
        let [plain, stressed] =
            ["Ю", "Ю\u{301}"].map(|name| card("", "", body, name).1.render(1, DPI).ink_bounds().unwrap());
        // The accent makes the ink taller, but no wider.
        assert!((plain[2] - stressed[2]).abs() < 0.15, "{plain:?} {stressed:?}");
        assert!(plain[1] - stressed[1] > 0.9, "{plain:?} {stressed:?}");
    }
}

#[test]
fn a_variable_font_takes_the_weight_of_the_text() {
    for body in [FIXED, WRAPPED] {
        let [light, bold] = [200, 800].map(|weight| {
            let style = format!("font-family:Segments;font-weight:{weight}");
            let (_, pdf) = card("'variable-thin.ttf'", &style, body, "888");
            assert_eq!(pdf.text(1), "888");
            ink_share(&pdf.render(1, DPI))
        });
        assert!(light > 0.0 && bold > light * 1.8, "{bold} against {light}");
    }
}

#[test]
fn a_colour_fonts_characters_are_misprints_with_stand_ins() {
    for body in [FIXED, WRAPPED, ON_PATH] {
        let (run, pdf) = built(
            &kit("'layers.ttf'", "font-family:Layers", body, "12"),
            "cards",
            "--kit kit.toml --vendor shop.toml --draft",
        );
        assert!(run.stderr.contains("a colour font draws '1'"), "{}", run.stderr);
        assert!(pdf.render(1, DPI).ink_bounds().unwrap()[3] > 3.0);
    }
}

#[test]
fn a_cells_bold_shows_in_a_family_that_has_none() {
    let body = WRAPPED.replace("name", "name | markdown");
    let [plain, bold] = ["☆☆", "**☆☆**"].map(|name| {
        let (_, pdf) = card("", "font-family:GameSymbols", &body, name);
        ink_share(&pdf.render(1, DPI))
    });
    assert!(bold > plain * 1.2, "{bold} against {plain}");
}

#[test]
fn a_listed_font_sets_what_the_named_one_lacks() {
    for body in [FIXED, WRAPPED, ON_PATH] {
        let (_, pdf) = card("'bars.ttc'", "font-weight:bold", body, "A王");
        assert_eq!(font_names(&pdf), ["Bars-Bold".into(), "Jost-SemiBold".into()].into());
    }
}
