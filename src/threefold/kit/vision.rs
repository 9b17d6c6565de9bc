//! Warns of suits that some players could not tell apart, such as two colours that merge for the
//! colour-blind.

use color::{Lab, LinearSrgb, OpaqueColor};

use super::rules::listed;
use super::{Style, Suit};
use crate::design::warn_if_inks_differ;
use crate::diagnostic::Diagnostic;
use crate::frame::Rgb;

type Matrix = [[f32; 3]; 3];

/// Colours nearer than this (CIE76 ΔE) are easily confused across a table.
const LEAST_DIFFERENCE: f32 = 25.0;

const NORMAL: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Each kind of colour blindness, with the matrix that simulates it on linear sRGB. They are those of
/// Machado, Oliveira and Fernandes (2009), at full severity.
const DEFICIENCIES: [(&str, Matrix); 3] = [
    (
        "protanopia",
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    ),
    (
        "deuteranopia",
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    ),
    (
        "tritanopia",
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
    ),
];

/// How far apart two colours are, in ΔE, to someone with this vision.
fn difference(colors: [Rgb; 2], vision: &Matrix) -> f32 {
    let [first, second] = colors.map(|color| {
        let linear = color.to_srgb().convert::<LinearSrgb>().components;
        let seen =
            vision.map(|row| row.iter().zip(linear).map(|(weight, level)| weight * level).sum::<f32>());
        OpaqueColor::<LinearSrgb>::new(seen.map(|level| level.clamp(0.0, 1.0))).convert::<Lab>()
    });
    first.difference(second)
}

/// A warning for each two suits that merge in colour or in shape, and for inks that would hide something.
pub fn warnings(style: &Style) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for suit in Suit::ALL {
        warnings.extend(warn_if_inks_differ(&format!("suits.{}", suit.key()), style.suit(suit).color));
    }
    warnings.extend(warn_if_inks_differ("ground", style.ground));
    for suits in [[Suit::Red, Suit::Yellow], [Suit::Red, Suit::Green], [Suit::Yellow, Suit::Green]] {
        let names = format!("suits.{} and suits.{}", suits[0].key(), suits[1].key());
        let [first, second] = suits.map(|suit| style.suit(suit));
        let colors = [first.color.rgb, second.color.rgb];
        let merge = |vision: &Matrix| difference(colors, vision) < LEAST_DIFFERENCE;
        let affected = DEFICIENCIES.iter().filter(|(_, vision)| merge(vision)).map(|(name, _)| name);
        let affected = listed(affected, "or");
        if !affected.is_empty() {
            let everyone = if merge(&NORMAL) { ", and are close for everyone else" } else { "" };
            let message = format!(
                "the colours of {names}, {} and {}, merge for a colour-blind player ({affected}){everyone}",
                colors[0], colors[1]
            );
            warnings.push(Diagnostic::new(message).hint("make one of them much lighter or darker"));
        }
        if first.silhouette == second.silhouette && first.drawn == second.drawn {
            let message = format!("{names} have the same silhouette, so only colour tells them apart");
            warnings.push(Diagnostic::new(message).hint("give each suit its own `silhouette`"));
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Color;

    #[test]
    fn the_default_palette_stays_apart_for_everyone() {
        assert_eq!(warnings(&Style::default()), []);
    }

    #[test]
    fn black_and_white_are_a_hundred_apart_for_everyone() {
        for (_, vision) in DEFICIENCIES {
            assert!((difference([Rgb([0; 3]), Rgb([255; 3])], &vision) - 100.0).abs() < 0.01);
        }
    }

    #[test]
    fn the_usual_red_and_green_merge() {
        for (red, green) in [(0xFF0000, 0x008000), (0xFF0000, 0x00A000), (0xD62728, 0x2CA02C)] {
            let mut style = Style::default();
            style.suits[0].color = Color::new(red, [0; 4]);
            style.suits[2].color = Color::new(green, [0; 4]);
            let found = warnings(&style);
            assert!(
                found.iter().any(|warning| warning.message.contains("suits.red and suits.green")),
                "{red:X}"
            );
        }
    }
}
