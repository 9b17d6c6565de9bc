//! Prints a chart of colour patches, and tests that trikit converts it as Little CMS does, to a mean CIE76 ΔE of
//! 2 where it has a profile. `--nocapture` shows the figures.

use std::process::Command;

use color::{Lab, OpaqueColor};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::making::{cmyk_tiff, saved};
use super::*;

/// Patches along each side of the chart.
const ROWS: usize = 10;

fn ghostscript_profile(name: &str) -> Vec<u8> {
    std::fs::read(format!("/usr/share/color/icc/ghostscript/{name}.icc")).unwrap()
}

/// The four channels of a patch. Each channel steps by another irrational share of its range, which spreads the
/// patches evenly over all colours.
fn patch(index: usize) -> [u8; 4] {
    [0.856_675, 0.733_892, 0.628_707, 0.538_597]
        .map(|step: f64| ((step * index as f64).fract() * 255.0) as u8)
}

fn chart() -> RgbaImage {
    let side = 32 * ROWS as u32;
    RgbaImage::from_fn(side, side, |x, y| patch(y as usize / 32 * ROWS + x as usize / 32).into())
}

fn rgb_chart() -> DynamicImage {
    DynamicImage::from(chart()).into_rgb8().into()
}

/// The middle of each patch, as fractions of the chart's side.
fn places() -> impl Iterator<Item = [f64; 2]> {
    (0..ROWS * ROWS).map(|index| [index % ROWS, index / ROWS].map(|at| (at as f64 + 0.5) / ROWS as f64))
}

/// Converts colours with Little CMS. RGB is from 0 to 255, and inks are in percent.
fn transicc(sandbox: &Sandbox, args: &str, colors: impl Iterator<Item = Vec<f32>>) -> Vec<Vec<f32>> {
    sandbox.write("colors.txt", String::from_iter(colors.flatten().map(|level| format!("{level}\n"))));
    let mut command = Command::new("transicc");
    command.arg("-n").args(args.split_whitespace()).current_dir(sandbox.path(""));
    let said =
        Run::of(command.stdin(std::fs::File::open(sandbox.path("colors.txt")).unwrap())).expect(0).stdout;
    let colors = Vec::from_iter(
        said.lines().map(|line| Vec::from_iter(line.split_whitespace().map(|it| it.parse().unwrap()))),
    );
    assert_eq!(colors.len(), ROWS * ROWS);
    colors
}

/// The chart's colours as [`transicc`] takes them: RGB for three channels, and CMYK for four.
fn patches(channels: usize) -> impl Iterator<Item = Vec<f32>> {
    let scale = if channels == 4 { 2.55 } else { 1.0 };
    (0..ROWS * ROWS)
        .map(move |index| patch(index)[..channels].iter().map(|level| f32::from(*level) / scale).collect())
}

#[track_caller]
fn assert_agree(what: &str, most: f32, pairs: impl Iterator<Item = [OpaqueColor<Lab>; 2]>) {
    let differences: Vec<f32> = pairs.map(|[ours, theirs]| ours.difference(theirs)).collect();
    let mean = differences.iter().sum::<f32>() / differences.len() as f32;
    println!("{what}: mean {mean:.2}, most {:.2}", differences.iter().copied().fold(0.0, f32::max));
    assert!(mean <= most, "{what}: {mean}");
}

#[test]
#[ignore = "needs Little CMS and Ghostscript"]
fn pictures_have_the_same_colours_in_pdf_svg_and_png() {
    let p3 = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let adobe = ghostscript_profile("a98");
    let swop = ghostscript_profile("default_cmyk");
    let cases = [
        ("Display P3 JPEG", saved(&rgb_chart(), ImageFormat::Jpeg, &p3, &[]), &p3, 3),
        ("Display P3 PNG", saved(&rgb_chart().into_rgb16().into(), ImageFormat::Png, &p3, &[]), &p3, 3),
        ("Adobe RGB JPEG", saved(&rgb_chart(), ImageFormat::Jpeg, &adobe, &[]), &adobe, 3),
        ("Adobe RGB WebP", saved(&rgb_chart(), ImageFormat::WebP, &adobe, &[]), &adobe, 3),
        ("CMYK TIFF", cmyk_tiff(&chart(), &swop), &swop, 4),
    ];
    for (what, file, profile, channels) in cases {
        let sandbox = with_cards(&[("1", file)]);
        sandbox.write("own.icc", profile);
        build_cards(&sandbox, &format!("--vendor rgb.toml {EVERY_FORMAT}")).expect(0);
        let wanted = transicc(&sandbox, "-iown.icc -o*sRGB", patches(channels));
        for (format, card) in ["PDF", "SVG", "PNG"].into_iter().zip(in_every_format(&sandbox, "cards", 1)) {
            let pair = |([x, y], wanted): ([f64; 2], &Vec<f32>)| {
                let theirs = [0, 1, 2].map(|channel| wanted[channel].round() as u8);
                [card.color_at(x * SIDE, y * SIDE), theirs]
                    .map(|[r, g, b]| OpaqueColor::from_rgb8(r, g, b).convert())
            };
            assert_agree(&format!("{what} in {format}"), 2.0, places().zip(&wanted).map(pair));
        }
    }
}

#[test]
#[ignore = "needs Little CMS and Ghostscript"]
fn pictures_are_separated_into_inks_of_the_same_colours() {
    for (what, profile, flag, most) in [
        ("sRGB", ghostscript_profile("srgb"), "--icc press.icc", 2.0),
        ("Adobe RGB", ghostscript_profile("a98"), "--icc press.icc", 2.0),
        ("sRGB by formula", ghostscript_profile("srgb"), "", 7.0),
    ] {
        let sandbox = with_cards(&[("1.png", saved(&rgb_chart(), ImageFormat::Png, &profile, &[]))]);
        sandbox.write("own.icc", profile);
        sandbox.write("press.icc", ghostscript_profile("default_cmyk"));
        build_cards(&sandbox, &format!("--vendor press.toml {flag} --format pdf")).expect(0);
        let picture = &inks(&sandbox, "cards")[0];
        let ours = places().map(|[x, y]| inks_at(picture, x, y).map(f32::from).to_vec()).collect();
        let theirs = transicc(&sandbox, "-iown.icc -opress.icc", patches(3));
        let to_lab = |inks: Vec<Vec<f32>>| transicc(&sandbox, "-ipress.icc -o*Lab -t1", inks.into_iter());
        let ours = to_lab(ours);
        let theirs = to_lab(theirs);
        let pairs =
            ours.iter().zip(&theirs).map(|(a, b)| [a, b].map(|it| OpaqueColor::new([it[0], it[1], it[2]])));
        assert_agree(&format!("{what} on a press"), most, pairs);
    }
}
