//! Tests the inks that pictures get on a press, and the ICC profile that a shop supplies.

use image::ImageFormat;

use super::making::{cmyk_tiff, cyan_press, flat, saved};
use super::*;

/// What a PDF/X file says of the press that it is meant for.
#[derive(Debug, PartialEq)]
struct OutputIntent {
    condition: String,
    /// Whether it names a registry that lists the condition.
    is_registered: bool,
    profile: Option<Vec<u8>>,
}

fn intent(sandbox: &Sandbox) -> OutputIntent {
    let pdf = sandbox.pdf("cards.pdf").objects;
    let intents = pdf.catalog().unwrap().get(b"OutputIntents").unwrap().as_array().unwrap();
    let intent = intents[0].as_dict().unwrap();
    let profile = intent.get_deref(b"DestOutputProfile", &pdf).ok();
    OutputIntent {
        condition: lopdf::decode_text_string(intent.get(b"OutputConditionIdentifier").unwrap()).unwrap(),
        is_registered: intent.has(b"RegistryName"),
        profile: profile.map(|profile| profile.as_stream().unwrap().get_plain_content().unwrap()),
    }
}

#[test]
fn a_cmyk_picture_keeps_its_inks_with_any_profile_or_none() {
    let sandbox = with_cases(&["cyan-black.toml", "cyan-black.jpg"]);
    sandbox.write("press.icc", cyan_press("Cyan", None));
    for icc in ["", "--icc press.icc"] {
        let run = sandbox.run(&format!("build cards --kit cyan-black.toml --method shop --format pdf {icc}"));
        assert_eq!(run.expect(0).stderr, "");
        let [picture] = &inks(&sandbox, "cards")[..] else { panic!("there is not one picture") };
        assert_eq!([0.1, 0.9].map(|at| inks_at(picture, at, at)), [[100, 0, 0, 0], [0, 0, 0, 100]]);
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_picture_keeps_its_inks_under_something_see_through() {
    let sandbox = with_cards(&[(
        "1.svg",
        br##"<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="40mm" viewBox="0 0 40 40">
        <image href="parts/inks.tif" width="40" height="40"/>
        <rect x="10" y="10" width="20" height="20" fill="#fff" opacity="0.5"/></svg>"##
            .to_vec(),
    )]);
    sandbox.write(
        "cards/parts/inks.tif",
        cmyk_tiff(&image::RgbaImage::from_pixel(320, 320, [204, 102, 102, 0].into()), &[]),
    );
    build_cards(&sandbox, "--vendor press.toml --format pdf").expect(0);
    let found: Vec<_> = inks(&sandbox, "cards").iter().map(|picture| inks_at(picture, 0.5, 0.5)).collect();
    assert!(found.contains(&[40, 20, 20, 0]), "{found:?}");
}

#[test]
fn a_profile_that_would_be_applied_wrongly_is_refused() {
    let sandbox = with_cases(&["white.toml", "white.png", "xyz-matrix.icc"]);
    let said =
        sandbox.run("build cards --kit white.toml --method shop --icc xyz-matrix.icc").expect(2).stderr;
    assert_says(&said, "has a matrix before its table");
    assert_says(&said, "xyz-matrix.icc");
}

#[test]
fn the_output_intent_is_the_profile_that_made_the_inks() {
    let sandbox = with_cards(&[("1.png", saved(&flat([119; 3]), ImageFormat::Png, &[], &[]))]);
    for (stated, named, is_registered) in
        [(None, "Cyan", false), (Some("CGATS TR 001"), "CGATS TR 001", true), (Some("Ours"), "Cyan", false)]
    {
        let profile = cyan_press("Cyan", stated);
        sandbox.write("press.icc", &profile);
        build_cards(&sandbox, "--vendor press.toml --format pdf --icc press.icc").expect(0);
        assert_eq!(
            intent(&sandbox),
            OutputIntent { condition: named.to_owned(), is_registered, profile: Some(profile) }
        );
        assert_near(inks_at(&inks(&sandbox, "cards")[0], 0.5, 0.5), [50, 0, 0, 0]);
        sandbox.run("check output").expect(0);
    }

    let mut pdf = sandbox.pdf("cards.pdf").objects;
    let mut streams = pdf.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    // The profile's stream is the one with `N`, its number of channels.
    streams.find(|stream| stream.dict.has(b"N")).unwrap().set_plain_content(cyan_press("Other", None));
    pdf.save(sandbox.path("output/cards.pdf")).unwrap();
    assert_says(
        &sandbox.run("check output").expect(1).stdout,
        "does not hold the profile that it was built with",
    );
}

#[test]
fn an_unregistered_condition_is_not_presented_as_registered() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.toml",
        format!("{PLAIN_SHOP}[press]\ncondition = 'Ours'\ndescription = 'Ours'\nink_limit = 300"),
    );
    assert_says(&sandbox.run("build cards --vendor shop.toml --format pdf").expect(0).stderr, "--icc FILE");
    assert_eq!(
        intent(&sandbox),
        OutputIntent { condition: "Ours".to_owned(), is_registered: false, profile: None }
    );
    sandbox.run("check output").expect(0);
}

/// A sandbox with one card that has this drawing, and the profile `press.icc`.
fn with_drawing(body: &str) -> Sandbox {
    let page = r#"xmlns="http://www.w3.org/2000/svg" width="40mm" height="40mm" viewBox="0 0 40 40""#;
    let sandbox = with_cards(&[("1.svg", format!("<svg {page}>{body}</svg>").into_bytes())]);
    sandbox.write("press.icc", cyan_press("Cyan", None));
    sandbox
}

/// The inks in percent of every flat fill in `cards.pdf`.
fn fills(sandbox: &Sandbox) -> Vec<[u8; 4]> {
    let pdf = sandbox.pdf("cards.pdf").objects;
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    let drawings = streams.filter(|stream| !stream.dict.has(b"N") && !stream.dict.has(b"Width"));
    let contents = drawings.map(|it| lopdf::content::Content::decode(&it.get_plain_content().unwrap()));
    let fills = contents.flat_map(|content| content.unwrap().operations).filter(|it| it.operator == "k");
    let percent = |ink: &lopdf::Object| (ink.as_float().unwrap() * 100.0).round() as u8;
    fills.map(|fill| std::array::from_fn(|ink| percent(&fill.operands[ink]))).collect()
}

#[test]
fn the_colours_of_a_drawing_go_through_the_profile_or_the_summary_says_so() {
    let sandbox = with_drawing(
        r##"<rect x="5" y="5" width="9" height="9" fill="#2E7D5B"/>
        <rect x="20" y="5" width="9" height="9" fill="#231F20"/>"##,
    );
    let nearly_black = [3, 10, 6, 87];
    assert_says(&build_cards(&sandbox, "--vendor press.toml --format pdf").expect(0).stdout, "--icc FILE");
    assert!(fills(&sandbox).contains(&[56, 2, 57, 44]) && fills(&sandbox).contains(&nearly_black));

    let run = build_cards(&sandbox, "--vendor press.toml --format pdf --icc press.icc").expect(0);
    assert!(!run.stdout.contains("formula"), "{}", run.stdout);
    let found = fills(&sandbox);
    // This green has a lightness of 47, and the profile prints darkness as cyan.
    assert!(found.contains(&[53, 0, 0, 0]) && found.contains(&nearly_black), "{found:?}");
    assert!(!found.contains(&[56, 2, 57, 44]), "{found:?}");
    sandbox.run("check output").expect(0);
}

#[test]
fn a_drawing_has_the_profiles_inks_also_where_it_becomes_a_picture() {
    let green = r##"x="10" y="10" width="20" height="20" fill="#2E7D5B""##;
    let over_it = r#"x="15" y="15" width="10" height="10""#;
    for body in [
        format!(r##"<rect {green}/><rect {over_it} fill="#2E7D5B" opacity="0.5"/>"##),
        format!(r#"<rect {green}/><rect {over_it} style="mix-blend-mode:screen"/>"#),
        format!(r#"<rect {green} filter="blur(1px)"/>"#),
    ] {
        let sandbox = with_drawing(&body);
        build_cards(&sandbox, "--vendor press.toml --format pdf --icc press.icc").expect(0);
        assert_near(inks_at(&inks(&sandbox, "cards")[0], 0.5, 0.5), [53, 0, 0, 0]);
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_patch_has_the_inks_of_the_gradient_that_it_lies_on() {
    // Its ends have no black, but the purple between them has.
    let sandbox = with_drawing(
        r##"<linearGradient id="g"><stop stop-color="#f00"/><stop offset="1" stop-color="#00f"/></linearGradient>
        <rect x="5" y="5" width="30" height="30" fill="url(#g)"/>
        <rect x="15" y="15" width="10" height="10" fill="#fff" opacity="0.01"/>"##,
    );
    build_cards(&sandbox, "--vendor press.toml --format pdf --icc press.icc").expect(0);
    let [.., black] = inks_at(&inks(&sandbox, "cards")[0], 0.5, 0.5);
    assert_near([black], [18]);
}

#[test]
fn the_built_in_colours_need_no_profile() {
    let said = Sandbox::new().run("build all game-box --method shop --format pdf").expect(0).stdout;
    assert!(!said.contains("formula"), "{said}");
}
