//! Tests `proof.html`, the web page that shows a whole build. The tests here read it as text, and those in
//! `chromium` open it in a browser.

mod chromium;
mod watching;

use crate::support::Sandbox;

const HOSTILE_TITLE: &str = "</noscript></title><!--/proof--><img src=x onerror=alert(1)> {{ 1 }} &amp;";

/// A kit file with this title, the small set's tables, and then `tail`.
fn kit(title: &str, tail: &str) -> String {
    let tables = include_str!("../../../templates/kits/small.toml");
    format!("title = '{title}'\n{}\n{tail}", &tables[tables.find("[[decks]]").unwrap()..])
}

fn page(sandbox: &Sandbox) -> String {
    sandbox.read_text("output/proof.html")
}

/// A sandbox whose `kit.toml` has a hostile title, and a picture on its backs that is too coarse to print well.
fn with_coarse_back() -> Sandbox {
    let sandbox = Sandbox::new();
    image::RgbImage::from_pixel(60, 60, [0, 90, 160].into()).save(sandbox.path("back.png")).unwrap();
    sandbox.write("kit.toml", kit(HOSTILE_TITLE, "[art]\nback = 'back.png'"));
    sandbox
}

#[test]
fn the_proof_alone_is_listed_reported_and_checked() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("build --format html --json").expect(0).json();
    assert_eq!(report["files"][0], serde_json::json!({ "path": "proof.html", "piece": "proof", "pages": 1 }));
    assert_eq!(sandbox.snapshot("output").names().len(), 2);
    assert_eq!(sandbox.json("output/manifest.json")["pictures"][0]["path"], "proof.html");
    sandbox.run("check output").expect(0);

    let first = page(&sandbox);
    let summary = sandbox.run("build --format html").expect(0).stdout;
    assert!(summary.contains("proof.html") && !summary.contains("png/"), "{summary}");
    assert!(page(&sandbox) == first, "the same input gives other bytes");
    assert_eq!((first.matches("class=\"card\"").count(), first.matches("class=\"face ").count()), (54, 108));
    for text in ["54 cards", "1Y of deck 1, back", "<h2>Field", "<h2>Rules", "<h2>Guide", "No warnings"] {
        assert!(first.contains(text), "{text}");
    }
    assert!(!first.contains("iframe") && !first.contains("http"), "it refreshes, or needs the network");
}

#[test]
fn an_edited_proof_fails_the_check_and_is_kept() {
    let sandbox = Sandbox::built("cards --format html");
    let edited = page(&sandbox).replace("No warnings", "My notes");
    sandbox.write("output/proof.html", &edited);
    assert!(sandbox.run("check output").expect(1).stdout.contains("proof.html"));
    sandbox.run("build cards --format html").expect(0);
    assert!(sandbox.read("output/kept/proof.html") == edited.as_bytes());
    assert!(page(&sandbox).contains("1 warning<") && page(&sandbox).contains("not as trikit wrote it"));
    sandbox.run("check output").expect(0);
}

#[test]
fn a_dry_run_and_a_failed_build_leave_the_proof_alone() {
    let sandbox = Sandbox::built("cards --format html");
    let before = sandbox.snapshot("output");
    sandbox.run("build cards --format html --lang ru --dry-run").expect(0);
    sandbox.run("build cards --format html --kit missing.toml").expect(2);
    before.assert_same(&sandbox.snapshot("output"));
}

#[test]
fn the_proof_has_every_warning_and_each_picture_once_and_text_stays_text() {
    let sandbox = with_coarse_back();
    // The warning about `--back-order` comes before the build begins, and the one about this file comes as it ends.
    sandbox.write("output/cards.pdf", "mine");
    let report = sandbox
        .run("build --kit kit.toml --format pdf,html --lang ru --back-order same --json")
        .expect(0)
        .json();
    let page = page(&sandbox);
    let warnings = report["warnings"].as_array().unwrap();
    assert!(["выйдет нерезкой", "ни на что не влияет", "перенесён"].iter().all(|words| page.contains(words)));
    assert_eq!(page.matches("<li><pre>").count(), warnings.len());
    assert!(page.contains(&format!(">{} предупреждени", warnings.len())) && page.contains("lang=\"ru\""));
    assert_eq!(page.matches("data:image/").count(), 1);
    assert!(!page.contains("<img") && page.contains("{{ 1 }} &amp;amp;"));
    assert_eq!(page.matches("<noscript>").count(), page.matches("</noscript>").count());
}

#[test]
fn a_large_picture_is_scaled_to_what_a_screen_shows() {
    let sandbox = with_coarse_back();
    let grain =
        |x: u32, y: u32| [((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 24) as u8; 3].into();
    image::RgbImage::from_fn(1500, 1500, grain).save(sandbox.path("back.png")).unwrap();
    sandbox.run("build cards --kit kit.toml --format html").expect(0);
    assert!(page(&sandbox).len() < sandbox.read("back.png").len() / 4);
}

#[test]
fn a_one_sided_deck_shows_fronts_with_their_counts_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let front = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="90mm" viewBox="0 0 60 90">
        <text x="6" y="20" font-family="Jost" font-size="2">{{ name }}</text></svg>"#;
    let name = "</noscript><img src='x'> & \"Ж\"";
    sandbox.write("front.svg", front);
    sandbox.write("cards.csv", format!("name,count\n\"{}\",3\nPlain,1\n", name.replace('"', "\"\"")));
    sandbox.write("kit.toml", "title = 'Mine'\n[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'");
    sandbox.run("build cards --kit kit.toml --format html,svg").expect(0);
    let page = page(&sandbox);
    assert_eq!((page.matches("class=\"face ").count(), page.matches("</noscript>").count()), (2, 2));
    assert!(page.contains("4 cards") && page.contains("×3") && !page.contains("<img"));

    let text = sandbox.read_text("output/svg/cards-01.svg");
    let svg = resvg::usvg::roxmltree::Document::parse(&text).unwrap();
    let label = format!("{name}, front");
    let groups = svg.descendants().filter(|node| node.attributes().any(|it| it.value() == label));
    let ids: Vec<_> = groups.filter_map(|group| group.attribute("id")).collect();
    assert_eq!(ids, ["", "-2", "-3"].map(|number| format!("front-noscript-img-src-x-ж{number}")));
}
