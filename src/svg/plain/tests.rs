//! Gives the rewriting jumbled styles and references.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn rewritten(body: &str) -> Result<String> {
    let text = format!(r#"<svg xmlns="{}" width="9" height="9">{body}</svg>"#, xml::NAMESPACE);
    let source = Source { path: "a.svg".into(), text };
    Ok(rewrite(Input::of(&source, &xml::parse(&source)?), |_| Ok(source.clone()))?.text)
}

fn jumble(pieces: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(Vec::from_iter(pieces.split('|'))), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_style_gives_well_formed_svg_with_nothing_left_to_work_out(
        css in jumble("fill:|--a:|font:|filter:|-x-y:|var(|--a|url(|#a|)|(|{|}|;|,|'|/*|*/|\\|é|red| |!important|@|:root|*"),
    ) {
        let text = rewritten(&format!(r#"<style>{css}</style><text id="a" style="{css}">a</text>"#)).unwrap();
        prop_assert!(xml::parse_trusted(&text).is_ok() && !text.contains("var("), "{text}");
    }

    #[test]
    fn every_reference_leads_to_a_definition_however_they_are_tangled(
        elements in prop::collection::vec((select(vec!["g", "pattern", "mask", "clipPath", "symbol", "marker"]), 0..6, 0..6), 1..6),
    ) {
        let element = |(id, (name, first, second))| format!(
            r##"<{name} id="{id}"><use href="#{first}"/><path d="M0 0H9" style="fill:url(#{second});
            mask:url(#{first});clip-path:url(#{second});marker:url(#{first})"/></{name}>"##
        );
        let body: String = elements.into_iter().enumerate().map(element).collect();
        let text = rewritten(&(body + r##"<use href="#0" fill="url(#1)"/>"##)).unwrap();
        for id in text.split('#').skip(1).filter_map(|rest| rest.split(['"', ')']).next()) {
            prop_assert_eq!(text.matches(&format!(r#" id="{id}""#)).count(), 1, "{}", text);
        }
    }
}

#[test]
fn a_chain_of_definitions_or_of_files_has_an_end() {
    let link = |number| format!(r##"<linearGradient id="{number}" href="#{}"/>"##, number + 1);
    let chain = (0..5000).map(link).collect::<String>() + r#"<path fill="url(#0)"/>"#;
    assert!(rewritten(&chain).unwrap_err().message.contains("expands too far"));
    let endless = rewritten(r##"<use id="a" href="deeper/a.svg#a"/>"##);
    assert!(endless.unwrap_err().message.contains("more than 4 other drawings"));
}

#[test]
fn clones_of_long_texts_and_paths_are_refused_before_usvg_reads_them() {
    let originals = [
        format!(r#"<text id="a">{}</text>"#, "word ".repeat(250)),
        format!(r#"<path id="a" d="M0 0{}"/>"#, "l1 2 3 4 ".repeat(111_200)),
        format!(r#"<polygon id="a" points="{}"/>"#, "1,2 3,4 ".repeat(125_000)),
    ];
    // Each original counts for about a thousand shapes.
    for original in originals {
        let row = format!(r#"<g id="row">{}</g>"#, r##"<use href="#a"/>"##.repeat(10));
        let rows = |count| format!("<defs>{original}{row}</defs>{}", r##"<use href="#row"/>"##.repeat(count));
        assert!(rewritten(&rows(29)).is_ok());
        assert!(rewritten(&rows(31)).unwrap_err().message.contains("more than 300000 shapes"));
    }
}
