//! Tests that what is printed again is what was printed first, on a printer that drifts, turns and shrinks.

use kurbo::{Affine, Point};

use crate::support::pdf::{Letter, Pdf};
use crate::support::{Sandbox, assert_says};

const PRINTER: &str = "offset = [1.5, -0.75]\nrotation = 0.3\nscale = [0.995, 1.004]";
const CENTRE: Point = Point::new(105.0, 148.5);

/// Builds with the calibration, and then takes it away: a reprint must remember it.
fn built_for_the_printer(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", PRINTER);
    sandbox.run(&format!("build {flags} --format pdf --printer printer.toml")).expect(0);
    sandbox.write("printer.toml", "offset = [-9, 9]");
    sandbox
}

#[track_caller]
fn assert_same_pixels(
    sandbox: &Sandbox,
    (file, page): (&str, usize),
    (original, original_page): (&str, usize),
) {
    let [again, first] =
        [(file, page), (original, original_page)].map(|(it, page)| sandbox.pdf(it).render(page, 101.6));
    assert!(first.ink_bounds().is_some() && again.pixels == first.pixels, "{original} page {original_page}");
}

#[test]
fn a_sheet_and_a_tile_are_the_originals_pixel_for_pixel() {
    type Page<'a> = (&'a str, usize);
    let cases: [(&str, &[(Page, Page)]); 5] = [
        (
            "duplex",
            &[(("reprint", 1), ("cards", 3)), (("reprint", 2), ("cards", 4)), (("reprint", 3), ("field", 3))],
        ),
        ("duplex --flip short --mono", &[(("reprint", 2), ("cards", 4)), (("reprint", 3), ("field", 3))]),
        (
            "manual-duplex --back-order reversed",
            &[
                (("reprint-fronts", 1), ("cards-fronts", 2)),
                (("reprint-backs", 2), ("cards-backs", 2)),
                (("reprint-fronts", 2), ("field", 3)),
            ],
        ),
        (
            "glue",
            &[(("reprint", 1), ("cards", 3)), (("reprint", 2), ("cards", 4)), (("reprint", 3), ("field", 3))],
        ),
        ("fold", &[(("reprint", 1), ("cards", 2)), (("reprint", 2), ("field", 3))]),
    ];
    for (method, pairs) in cases {
        let sandbox = built_for_the_printer(&format!("cards field --method {method}"));
        let before = sandbox.snapshot("output");
        assert_eq!(sandbox.run("reprint --sheets cards:2,field:3").expect(0).stderr, "");
        for ((file, page), (original, original_page)) in pairs {
            assert_same_pixels(
                &sandbox,
                (&format!("{file}.pdf"), *page),
                (&format!("{original}.pdf"), *original_page),
            );
        }
        let after = sandbox.snapshot("output");
        assert!(before.0.iter().all(|(name, bytes)| name == "manifest.json" || after.0[name] == *bytes));
        assert_eq!(sandbox.run("check output").expect(0).stderr, "");
    }
}

#[test]
fn every_sheet_has_the_name_that_prints_it_again() {
    let sandbox = built_for_the_printer("all game-box strategy --method fold");
    let manifest = sandbox.json("output/manifest.json");
    for file in manifest["files"].as_array().unwrap() {
        let path = file["path"].as_str().unwrap();
        if ["kit.pdf", "kit-one-sided.pdf", "guide.pdf", "booklet.pdf"].contains(&path) {
            continue;
        }
        let pdf = sandbox.pdf(path);
        let names =
            Vec::from_iter(file["pages"].as_array().unwrap().iter().map(|it| it["sheet"].as_str().unwrap()));
        for name in &names {
            let mut sides = (1..=names.len()).filter(|page| names[page - 1] == *name);
            assert!(sides.any(|page| pdf.text(page).contains(name)), "{path} does not say {name}");
        }
        let last = names[names.len() - 1];
        sandbox.run(&format!("reprint --sheets {last}")).expect(0);
        let first_side = names.iter().position(|name| *name == last).unwrap() + 1;
        // A drawing that one file repeats is a form there and inline in the other, which alters its smoothing.
        let [again, first] = [sandbox.pdf("reprint.pdf").render(1, 101.6), pdf.render(first_side, 101.6)];
        let levels = again.pixels.as_bytes().iter().zip(first.pixels.as_bytes());
        let most = levels.map(|(again, first)| again.abs_diff(*first)).max().unwrap();
        assert!(most <= 16, "{path}: {most} levels");
    }
}

/// Where the simulated printer puts a point of a page.
fn on_paper(is_second_side: bool) -> Affine {
    let shrink = Affine::translate(-CENTRE.to_vec2()).then_scale_non_uniform(0.995, 1.004);
    let drifted = shrink.pre_translate((-1.5, 0.75).into()).then_rotate(-0.3_f64.to_radians());
    (if is_second_side { drifted } else { shrink }).then_translate(CENTRE.to_vec2())
}

/// The three letters that mark the corners of a face, as they come out on paper.
fn corners(pdf: &Pdf, page: usize, marks: [&str; 3], printer: Affine) -> [Point; 3] {
    let letters = pdf.letters(page);
    let at = |mark: &str| letters.iter().find(|letter: &&Letter| letter.text == mark).unwrap().at;
    marks.map(|mark| printer * at(mark))
}

/// A 50 × 70 mm face with a letter 5 mm inside its top left, top right and bottom left corners.
fn marked_face([top_left, top_right, bottom_left]: [&str; 3]) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="70mm" viewBox="0 0 50 70" font-family="Jost"
font-size="2"><text x="5" y="5">{top_left}</text><text x="45" y="5">{top_right}</text>
<text x="5" y="65">{bottom_left}</text><text x="20" y="35">{{{{ name }}}}</text></svg>"#
    )
}

#[test]
fn a_card_has_its_size_and_its_own_back_behind_it() {
    const FRONT: [&str; 3] = ["Ж", "Ш", "Ю"];
    const BACK: [&str; 3] = ["Ф", "Ц", "Я"];
    for method in ["duplex", "duplex --flip short", "manual-duplex", "glue", "fold"] {
        let sandbox = Sandbox::new();
        sandbox.write("kit.toml", "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\nback = 'back.svg'");
        sandbox
            .write("cards.csv", (1..=30).fold("name".to_owned(), |rows, card| format!("{rows}\nQ{card}Q")));
        sandbox.write("front.svg", marked_face(FRONT));
        sandbox.write("back.svg", marked_face(BACK));
        sandbox.write("printer.toml", PRINTER);
        sandbox
            .run(&format!("build --kit kit.toml --format pdf --printer printer.toml --method {method}"))
            .expect(0);
        std::fs::remove_file(sandbox.path("printer.toml")).unwrap();
        sandbox.run("reprint --cards Q17Q").expect(0);

        let is_manual = method == "manual-duplex";
        let [fronts, backs] =
            if is_manual { ["reprint-fronts.pdf", "reprint-backs.pdf"] } else { ["reprint.pdf"; 2] }
                .map(|it| sandbox.pdf(it));
        let back_page = if is_manual || method == "fold" { 1 } else { 2 };
        assert_eq!(backs.page_count(), back_page, "{method}");
        assert_says(&fronts.text(1), "Q17Q");
        assert_eq!(backs.text(back_page).matches("Q17Q").count(), if method == "fold" { 2 } else { 1 });

        let front = corners(&fronts, 1, FRONT, on_paper(false));
        let back = corners(&backs, back_page, BACK, on_paper(method.contains("duplex")));
        for [left, right, bottom] in [front, back] {
            assert!(
                (left.distance(right) - 40.0).abs() < 0.1 && (left.distance(bottom) - 60.0).abs() < 0.1,
                "{method}"
            );
        }
        // The margins are even, so a sheet turns over or folds about one of its middle lines.
        let mirrors =
            [Affine::new([-1.0, 0.0, 0.0, 1.0, 210.0, 0.0]), Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 297.0])];
        let mirrors = match method {
            "fold" => &mirrors[..],
            "duplex --flip short" => &mirrors[1..],
            _ => &mirrors[..1],
        };
        // Behind the front's left corners lie the back's right ones.
        let behind = [back[1], back[0], back[1] + (back[2] - back[0])];
        let is_behind =
            |mirror: &Affine| front.iter().zip(behind).all(|(it, back)| it.distance(*mirror * back) < 0.1);
        assert!(mirrors.iter().any(is_behind), "{method}: {front:?} against {back:?}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn decks_are_printed_with_the_settings_of_the_folder() {
    let sandbox = built_for_the_printer("cards --card-size 40 --ink-saver --flip short --copies 3");
    assert_says(
        &sandbox.run("build --decks 1 --format pdf").expect(0).stdout,
        "With the settings that built",
    );
    let [first, again] =
        ["cards.pdf", "cards-reprint.pdf"].map(|file| sandbox.manifest_entry(file)["settings"].clone());
    for key in ["card", "ink_saver", "flip", "correction"] {
        assert_eq!(first[key], again[key], "{key}");
    }
    assert_eq!(super::fronts(&sandbox, "cards-reprint.pdf", "deck"), ["1"; 18]);

    assert_says(&sandbox.run("build --decks 1 --card-size 30").expect(0).stderr, "may not match");
    assert_eq!(sandbox.manifest_entry("cards-reprint.pdf")["settings"]["card"]["trim"][0], 30.0);
}

#[test]
fn a_cutting_machine_gets_paths_for_single_cards_and_a_shop_gets_pages() {
    let sandbox = Sandbox::built("cards field --format pdf --cutter silhouette");
    sandbox.run("reprint --cards 1:1R,2:2G --sheets field:1").expect(0);
    assert_eq!(sandbox.read_text("output/cut/reprint-01.dxf").matches("POLYLINE").count(), 2);
    sandbox.run("check output").expect(0);

    let sandbox = Sandbox::built("cards --format pdf --method shop");
    sandbox.run("reprint --cards 2:4R").expect(0);
    assert_eq!(sandbox.pdf("reprint.pdf").page_count(), 2);
    sandbox.run("check output").expect(0);
    assert_says(&sandbox.run("reprint --sheets cards:1").expect(2).stderr, "no named sheets");
}

#[test]
fn check_proves_a_reprint() {
    let sandbox = built_for_the_printer("cards field");
    sandbox.run("reprint --cards 1:1R,2:4R --sheets field:2").expect(0);
    let sound = sandbox.read("output/reprint.pdf");
    for (page, rule) in [(1, "[card-misplaced]"), (2, "[back-shifted]"), (3, "[tile-misplaced]")] {
        sandbox.write("output/reprint.pdf", sandbox.tamper_with("reprint.pdf").shift(page, 0.5, 0.0).bytes());
        assert_says(&sandbox.run("check output").expect(1).stdout, rule);
        sandbox.write("output/reprint.pdf", &sound);
    }
}
