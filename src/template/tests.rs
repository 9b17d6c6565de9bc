//! Fills in small templates, and reads the words back from the frames.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::frame::{GlyphRun, Item};
use crate::svg::Typefaces;
use crate::world::{Disk, SystemFonts};

fn words(frame: &Frame) -> String {
    let of_item = |item: &Item| match item {
        Item::Text(run) => run.text.clone(),
        Item::Group(group) => words(&group.frame),
        _ => String::new(),
    };
    frame.items.iter().map(of_item).collect()
}

/// Each run of glyphs, with the transforms of the groups round it.
fn runs(frame: &Frame) -> Vec<(Transform, GlyphRun)> {
    let of_item = |item: &Item| match item {
        Item::Text(run) => vec![(Transform::IDENTITY, run.clone())],
        Item::Group(group) => {
            runs(&group.frame).into_iter().map(|(inner, run)| (group.transform * inner, run)).collect()
        }
        _ => Vec::new(),
    };
    frame.items.iter().flat_map(of_item).collect()
}

fn fills(frame: &Frame) -> Vec<String> {
    let of_item = |item: &Item| match item {
        Item::Shape(shape) => Vec::from_iter(shape.fill.map(|color| color.rgb.to_string())),
        Item::Group(group) => fills(&group.frame),
        _ => Vec::new(),
    };
    frame.items.iter().flat_map(of_item).collect()
}

/// The text of a card whose column `cell` holds `value`.
fn filled(body: &str, value: &str) -> Result<String, Vec<Diagnostic>> {
    drawn(body, value, &Icons::default()).map(|frame| words(&frame))
}

fn drawn(body: &str, value: &str, icons: &Icons) -> Result<Frame, Vec<Diagnostic>> {
    let world = Disk::default();
    let reader = Reader::new(&world, Typefaces::new(Vec::new(), Arc::default()).unwrap());
    let text = format!(
        r#"<svg xmlns="{}" width="900mm" height="90mm" viewBox="0 0 900 90">{body}</svg>"#,
        xml::NAMESPACE
    );
    let template = Template::new(&reader, Source { path: "front.svg".into(), text }, &[])?;
    let mut record = Record::default();
    record.text("cell", value);
    let context = FillContext {
        reader: &reader,
        icons,
        scale: 1.0,
        cut: template.page.rect(),
        shape: &Shape::Rectangle,
    };
    template.fill(&Arc::new(record), context).map(|drawn| Arc::unwrap_or_clone(drawn.frame))
}

#[test]
fn numbers_print_without_the_noise_of_floats() {
    for (expression, value, printed) in [
        ("(cell | number) * 1.5", "2", "3"),
        ("(cell | number) + 0.2", "0.1", "0.3"),
        ("cell | number", "007", "7"),
        ("cell | number", "50%", "50"),
        ("cell | number", "1,5", "1.5"),
        ("cell | number", "", "0"),
    ] {
        assert_eq!(
            filled(&format!(r#"<text y="20">{{{{ {expression} }}}}</text>"#), value).unwrap(),
            printed
        );
    }
}

#[test]
fn a_condition_may_open_and_close_in_spans_of_different_depths() {
    let body = r#"<text y="20">a{% if cell %}<tspan>b<tspan>c{% endif %}d</tspan></tspan></text>"#;
    assert_eq!([filled(body, "x").unwrap(), filled(body, "").unwrap()], ["abcd", "ad"]);
}

#[test]
fn icons_of_one_size_each_keep_their_own_picture() {
    let icon = |color| {
        let shape = format!(r#"<rect width="9" height="9" fill="{color}"/>"#);
        format!(r#"<svg xmlns="{}" width="9" height="9">{shape}</svg>"#, xml::NAMESPACE)
    };
    let folder = tempfile::tempdir().unwrap();
    let files = ["red", "blue"].map(|color| {
        let file = folder.path().join(format!("{color}.svg"));
        std::fs::write(&file, icon(color)).unwrap();
        file
    });
    let body = r#"<text y="20">{{ cell | markdown }}</text>"#;
    let frame = drawn(body, ":red: :blue: :blue:", &Icons::in_folder(folder.path().into(), files)).unwrap();
    let mut colors = fills(&frame);
    colors.sort();
    assert_eq!(colors, ["#0000FF", "#0000FF", "#FF0000"]);
}

#[test]
fn the_systems_fonts_are_not_searched_for_text_that_needs_none() {
    let system = SystemFonts::found_by(|| panic!("they were searched"));
    let world = Disk::default();
    let reader = Reader::new(&world, Typefaces::new(Vec::new(), system.into()).unwrap());
    let text = format!(
        r#"<svg xmlns="{}" width="900" height="90"><text y="20" font-family="Sans, Arial">Ю&#x301; ♥&#xFE0F; Ґ
        <tspan font-family="serif">a&#x2003;→</tspan></text></svg>"#,
        xml::NAMESPACE
    );
    let parsed = reader.parse(&text, &Source { path: "front.svg".into(), text: text.clone() }).ok().unwrap();
    assert_eq!(parsed.misprints, []);
}

#[test]
fn the_letters_of_clones_count_towards_the_limit_on_shapes() {
    let clones = r##"<use href="#words"/>"##.repeat(40);
    let body = format!(r#"<g><text id="words" y="20">{{{{ cell }}}}</text>{clones}</g>"#);
    let errors = filled(&body, &"x".repeat(10_000)).unwrap_err();
    assert!(errors[0].message.contains("more than 300000 shapes"), "{errors:?}");
}

#[test]
fn a_number_is_tied_to_its_icon() {
    assert_eq!(markdown::to_flow_text("**2** :coin: or :gem:").matches('\u{A0}').count(), 1);
}

#[test]
fn a_cell_may_escape_an_icon_and_list_tasks() {
    assert_eq!(markdown::to_flow_text(r"a \:coin:"), "a :coin:");
    assert_eq!(markdown::to_flow_text("- [ ] a\n- [x] b"), "☐\u{A0}a&#10;☑\u{A0}b");
}

#[test]
fn illustrators_ids_are_unescaped() {
    assert_eq!(style::unescaped_id("rules_x5F_box_x31_"), "rules_box1");
    assert_eq!(style::unescaped_id("max_xp"), "max_xp");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default()
    })]

    #[test]
    fn a_placeholder_works_however_it_is_split(cuts in prop::collection::btree_set(1..24_usize, 0..8)) {
        let whole = "A{{ cell ~ \"}}\" | upper }}Z";
        let ends: Vec<usize> = [0].into_iter().chain(cuts).chain([whole.len()]).collect();
        let span = |end: &[usize]| format!("<tspan>{}</tspan>", signs::escaped(&whole[end[0]..end[1]]));
        let spans: String = ends.windows(2).map(span).collect();
        for style in ["", "inline-size:800"] {
            let body = format!(r#"<text y="20" style="{style}">{spans}</text>"#);
            prop_assert_eq!(filled(&body, "b").unwrap(), "Ab}}Z");
        }
    }

    #[test]
    fn a_cell_is_text(
        cell in "(<b>|&amp;|&#10;|\\{\\{|\\}\\}|\\{%|\\*\\*|:coin:|\"|'|]]>|Qqz0\\.1;|#at-3|[a-eЖ]){1,12}",
    ) {
        for style in ["", "inline-size:800"] {
            let body = format!(r#"<text y="20" font-size="5" style="{style}">{{{{ cell }}}}</text>"#);
            prop_assert_eq!(&filled(&body, &cell).unwrap(), &cell);
        }
    }

    #[test]
    fn an_unwrapped_cell_lies_where_the_same_words_would(
        cell in "( ?(AV|fi|To|<|&|e\u{301}|Ж|\u{A0}|\u{F0001}| ){1,3}){1,4}",
        attributes in prop::sample::select(vec![
            "",
            r#"text-anchor="middle" letter-spacing="1" word-spacing="3""#,
            r#"xml:space="preserve" text-anchor="end""#,
            r#"dx="3" dy="2" rotate="20""#,
            r#"rotate="10 20 30""#,
            r#"textLength="200""#,
            r#"style="text-transform:capitalize;font-variant:small-caps""#,
            r#"writing-mode="tb""#,
        ]),
    ) {
        let placed = |words: &str| {
            let body = format!(
                r#"<text x="400" y="20" font-size="3" {attributes}>a {words}<tspan fill="red">{words}</tspan></text>"#
            );
            runs(&drawn(&body, &cell, &Icons::default()).unwrap())
        };
        prop_assert_eq!(placed("{{ cell }}"), placed(&signs::escaped(&cell)));
    }

    #[test]
    fn no_description_or_markdown_causes_a_panic(
        text in "(if|fill|box|repeat|dx|=|;|'|cell|\\(|\\*|:a:|\n|- |Ж| |\\{\\{|%\\}){0,12}",
    ) {
        let described = format!(r#"<text y="20"><desc>{text}</desc>{{{{ cell | markdown }}}}</text>"#);
        let body = format!("{described}<text>{text}</text>");
        if let Err(faults) = filled(&body, &text) {
            let is_helpful = |fault: &Diagnostic| fault.place.is_some() && fault.hint.is_some();
            prop_assert!(faults.iter().all(is_helpful), "{faults:?}");
        }
    }
}
