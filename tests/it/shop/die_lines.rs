//! Tests a shop's box, whose cuts and creases are spot colours over unbroken artwork.

use std::process::Command;

use crate::support::{Run, Sandbox};

#[test]
fn the_box_is_artwork_alone_on_a_page_of_its_own_size() {
    for (flags, pages) in [("", 1), ("--kit large --stock-thickness 0.6", 2)] {
        let sandbox = Sandbox::built(&format!("box --method shop --format pdf {flags}"));
        let pdf = sandbox.pdf("box.pdf");
        assert_eq!(pdf.page_count(), pages);
        for page in 1..=pages {
            let [x, y, width, height] = pdf.page_box(page, "TrimBox").unwrap();
            let text = pdf.text(page).to_lowercase();
            // The page is the trim with 3 mm of bleed all round.
            assert_eq!(
                [x, y, pdf.size(page)[0] - width, pdf.size(page)[1] - height].map(f64::round),
                [3.0, 3.0, 6.0, 6.0]
            );
            assert!(["ballpoint", "glue", "100%", " mm"].iter().all(|word| !text.contains(word)), "{text}");
        }
        sandbox.run("check output").expect(0);
    }
}

#[test]
#[ignore = "needs Ghostscript"]
fn die_lines_are_on_their_own_plates_alone_with_unbroken_artwork_beneath() {
    let sandbox = Sandbox::built("box --method shop --format pdf");
    let mut command = Command::new("gs");
    command.args([
        "-q",
        "-r254",
        "-sDEVICE=tiffsep",
        "-sCompression=none",
        "-o",
        "plate.tif",
        "output/box.pdf",
    ]);
    Run::of(command.current_dir(sandbox.path(""))).expect(0);
    let plate = |name: &str| image::open(sandbox.path(&format!("plate({name}).tif"))).unwrap().into_luma8();
    let process = ["Cyan", "Magenta", "Yellow", "Black"].map(plate);
    let inks = |x: u32, y: u32| process.each_ref().map(|plate| 255 - plate.get_pixel(x, y).0[0]);
    // The process inks at each pixel of a spot colour's lines.
    let under = |name: &str| -> Vec<[u8; 4]> {
        plate(name)
            .enumerate_pixels()
            .filter(|(.., level)| level.0[0] < 128)
            .map(|(x, y, _)| inks(x, y))
            .collect()
    };
    let cuts = under("CutContour");
    let creases = under("Crease");
    // The inks of the ground, sampled at the tip of the tongue.
    let ground = inks(350, 40);
    let is_ground = |inks: &[u8; 4]| inks.iter().zip(ground).all(|(ink, ground)| ink.abs_diff(ground) < 24);
    assert!(ground[0] > 200 && cuts.len() > 5000 && creases.len() > 5000, "{ground:?}");
    assert!(creases.iter().all(is_ground));
    // Where a cut is not on the ground it goes round a glue flap, which is bare.
    let bare = cuts.iter().filter(|inks| **inks == [0; 4]).count();
    assert!(cuts.iter().all(|inks| is_ground(inks) || *inks == [0; 4]));
    assert!((cuts.len() / 10..cuts.len() / 3).contains(&bare));
}
