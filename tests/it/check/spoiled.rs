//! Whatever is changed on any page is a fault of that page.

use lopdf::dictionary;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

use super::passing::{random_build, sandbox};
use crate::support::spoil::Spoil;
use crate::support::tamper::numbers;
use crate::support::{Sandbox, seeded};

/// Spoils a page of the build in each way. Gives how many were spoiled, and those that `check` did not name.
fn spoil_each_way(args: &str, choices: &[(Index, Index, usize); 5]) -> (usize, Vec<String>) {
    let sandbox = sandbox();
    if sandbox.run(&format!("build {args} --format pdf")).status != 0 {
        return (0, Vec::new());
    }
    let manifest = sandbox.json("output/manifest.json");
    let (mut count, mut missed) = (0, Vec::new());
    for (how, (file, page, choice)) in Spoil::ALL.into_iter().zip(choices) {
        let file = file.get(manifest["files"].as_array().unwrap());
        let (name, page) =
            (file["path"].as_str().unwrap(), page.index(file["pages"].as_array().unwrap().len()) + 1);
        let Some(spoiled) = sandbox.pdf(name).spoil(page as u32, how, *choice) else { continue };
        let path = format!("output/{name}");
        let sound = sandbox.read(&path);
        sandbox.write(&path, spoiled.bytes());
        if !sandbox.names(name, page as u64) {
            missed.push(format!("build {args}: {how:?} {choice} on page {page} of {name}"));
        }
        sandbox.write(&path, sound);
        count += 1;
    }
    (count, missed)
}

/// `TRIKIT_SWEEP=500` makes it longer.
#[test]
fn a_random_change_to_a_random_page_of_a_random_build_is_laid_to_that_page() {
    let cases = std::env::var("TRIKIT_SWEEP").map_or(20, |cases| cases.parse().unwrap());
    let (mut runner, strategy) =
        (TestRunner::new(seeded(cases)), (random_build(), any::<[(Index, Index, usize); 5]>()));
    let builds: Vec<_> = (0..cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let (counts, missed): (Vec<_>, Vec<_>) =
        builds.par_iter().map(|(args, choices)| spoil_each_way(args, choices)).unzip();
    let (count, missed) = (counts.iter().sum::<usize>(), missed.concat());
    println!("{count} pages spoiled");
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    assert!(count > 2 * builds.len(), "most builds were refused");
}

#[test]
fn lost_lines_and_lost_text_are_faults() {
    let sandbox = Sandbox::built("cards grids booklet --format pdf");
    let (lines, text) = (["\nS\n", "\nn\n"], ["] TJ", "] n "]);
    for (file, [painted, unpainted], page) in [
        ("cards.pdf", lines, 1),
        ("grids.pdf", lines, 1),
        ("booklet.pdf", text, 5),
        ("booklet-print.pdf", text, 3),
    ] {
        sandbox.write(
            &format!("output/{file}"),
            sandbox.pdf(file).replace_everywhere(painted, unpainted).bytes(),
        );
        assert!(sandbox.names(file, page), "{file}");
    }
}

#[test]
fn a_blank_or_misplaced_page_of_a_booklet_is_a_fault() {
    for args in ["", "--method shop"] {
        let sandbox = Sandbox::built(&format!("booklet --format pdf {args}"));
        let booklet = sandbox.pdf("booklet.pdf");
        sandbox.write("output/booklet.pdf", booklet.clone().rewrite(7, |_| String::new()).bytes());
        assert!(sandbox.names("booklet.pdf", 7));
        let message = sandbox.fails_with("booklet.pdf", booklet.swap(5, 9).bytes(), "booklet-order", 5);
        assert!(message.contains("page 9"), "{message}");
    }
}

#[test]
fn another_picture_on_the_backs_is_a_fault() {
    let [own, other] = [90, 91].map(|blue| {
        let sandbox = Sandbox::new();
        sandbox.write_kit("art = { back = 'art.png' }", 1);
        image::RgbImage::from_fn(300, 300, |x, y| image::Rgb([x as u8, y as u8, blue]))
            .save(sandbox.path("art.png"))
            .unwrap();
        sandbox.run("build cards --kit kit.toml --format pdf").expect(0);
        sandbox
    });
    own.passes();
    own.fails_with("cards.pdf", other.read("output/cards.pdf"), "back-mismatch", 2);
}

#[test]
fn svg_png_and_cut_files_are_held_to_their_checksums() {
    let sandbox = Sandbox::built("cards --format svg,png --dpi 10");
    sandbox.passes();
    sandbox.fails_with("svg/cards-02.svg", "<svg/>", "file-changed", 1);
    sandbox.fails_with("cut/cards-01.svg", "<svg/>", "file-changed", 1);
    sandbox.fails_with("png/cards-01.png", sandbox.read("output/png/cards-03.png"), "file-changed", 1);
}

#[test]
fn a_note_from_a_viewer_is_a_fault() {
    let sandbox = Sandbox::built("grids --format pdf");
    let note = dictionary! { "Subtype" => "Square", "Rect" => numbers([90.0, 90.0, 140.0, 140.0]) };
    let noted = sandbox.pdf("grids.pdf").set(2, "Annots", vec![note.into()]);
    sandbox.fails_with("grids.pdf", noted.bytes(), "page-content", 2);
}
