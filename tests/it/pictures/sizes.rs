//! Tests that pictures do not fill the disk: one that many pages show is written once, and a large one is scaled
//! down.

use image::ImageFormat;

use super::making::saved;
use super::*;
use crate::home::files::kit_file;

fn bytes_in(sandbox: &Sandbox, folder: &str) -> u64 {
    std::fs::read_dir(sandbox.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().metadata().unwrap().len())
        .sum()
}

#[test]
fn svg_pages_link_to_a_picture_that_they_would_repeat_too_often() {
    let noise = image::RgbImage::from_fn(900, 900, |x, y| {
        let [_, red, green, blue] = (x * 7919 + y * 104_729).wrapping_pow(3).to_le_bytes();
        [red, green, blue].into()
    });
    let sandbox = Sandbox::new();
    let photo = saved(&noise.into(), ImageFormat::Png, &[], &[]);
    sandbox.write("photo.png", &photo);
    sandbox.write("kit.toml", kit_file("[art]\nback = 'photo.png'"));
    sandbox.write("rgb.toml", PLAIN_SHOP);
    let build = |args: &str| sandbox.run(&format!("build cards --vendor rgb.toml {args}")).expect(0);

    build("--kit kit.toml --format pdf,svg");
    let written = bytes_in(&sandbox, "output/svg") + bytes_in(&sandbox, "output/svg/pictures");
    assert!(written < 2 * photo.len() as u64, "{written} bytes");
    let svg = sandbox.read_text("output/svg/cards-002.svg");
    assert_says(&svg, r#"href="pictures/cards-01.png""#);
    assert!(image::open(sandbox.path("output/svg/pictures/cards-01.png")).is_ok());
    sandbox.run("check output").expect(0);

    build("--format svg");
    assert!(!sandbox.path("output/svg/pictures/cards-01.png").exists(), "it goes with its pages");
}

#[test]
fn a_photo_that_must_be_encoded_anew_gets_the_pixels_that_its_card_needs() {
    let profile = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let photo = image::RgbImage::from_pixel(1400, 1400, [96, 159, 78].into());
    let sandbox = with_cards(&[("1.jpg", saved(&photo.into(), ImageFormat::Jpeg, &profile, &[]))]);
    build_cards(&sandbox, "--vendor rgb.toml --format pdf,svg").expect(0);
    let pdf = sandbox.pdf("cards.pdf").objects;
    let widths =
        pdf.objects.values().filter_map(|it| it.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok());
    assert_eq!(Vec::from_iter(widths), [(SIDE / 25.4 * 600.0).ceil() as i64]);
    let svg = sandbox.read_text("output/svg/cards-01.svg");
    let embedded = image::load_from_memory(&data_urls(&svg)[0]).unwrap();
    assert_eq!(embedded.width(), (SIDE / 25.4 * 450.0).ceil() as u32);
    sandbox.run("check output").expect(0);
}

#[test]
fn a_shops_rgb_files_do_not_ask_to_be_printed_on_one_side() {
    let sandbox = Sandbox::new();
    sandbox.write("rgb.toml", PLAIN_SHOP);
    sandbox.run("build cards booklet --vendor rgb.toml --format pdf").expect(0);
    for name in ["cards", "booklet"] {
        let pdf = sandbox.pdf(&format!("{name}.pdf")).objects;
        let preferences = pdf.catalog().unwrap().get(b"ViewerPreferences").unwrap().as_dict().unwrap();
        assert!(preferences.has(b"PrintScaling") && !preferences.has(b"Duplex"), "{name}");
    }
}
