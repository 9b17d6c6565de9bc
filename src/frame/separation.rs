//! Converts RGB to CMYK where there is no profile of a press.

use super::{Cmyk, Rgb};

/// The inks of red, yellow, green, cyan, blue and magenta in percent, at their brightest and towards black.
///
/// They are fitted to a SWOP press. A figure outside 0 to 100 makes that ink start later or fill up sooner.
const HUES: [[[i16; 4]; 2]; 6] = [
    [[-40, 130, 100, -5], [60, 215, 170, 135]],
    [[0, -10, 120, -20], [135, 90, 280, 85]],
    [[75, -110, 140, -55], [200, 100, 300, 120]],
    [[60, -20, 20, -50], [170, 40, 95, 120]],
    [[100, 85, -85, -80], [305, 315, 70, 100]],
    [[30, 90, -100, -55], [145, 325, 105, 65]],
];
/// This leaves room to round each of the four inks up.
const MOST_INK: f32 = (Cmyk::INK_LIMIT - 2) as f32 / 100.0;

impl Rgb {
    /// Converts to CMYK, from 0 to 1. The colour is taken as a mix of a grey, in black ink, and two [`HUES`].
    pub fn ink_shares(self) -> [f32; 4] {
        let [red, green, blue] = self.0.map(|byte| f32::from(byte) / 255.0);
        let brightness = red.max(green).max(blue);
        let amounts = [
            red - green.max(blue),
            red.min(green) - blue,
            green - red.max(blue),
            green.min(blue) - red,
            blue - red.max(green),
            red.min(blue) - green,
        ];
        let grey = [0.0, 0.0, 0.0, 1.0 - brightness];
        let mut inks = grey;
        for (amount, [bright, dark]) in amounts.into_iter().zip(HUES).filter(|(amount, _)| *amount > 0.0) {
            // Dividing by the brightness itself would give the noise in a photo's shadows full colour.
            let share = amount / brightness.sqrt();
            for ink in 0..4 {
                let percent = f32::from(bright[ink]) * brightness + f32::from(dark[ink]) * (1.0 - brightness);
                inks[ink] += share * (percent / 100.0 - grey[ink]);
            }
        }
        let [cyan, magenta, yellow, black] = inks.map(|ink| ink.clamp(0.0, 1.0));
        let room = MOST_INK - black;
        let kept = room / (cyan + magenta + yellow).max(room);
        [cyan * kept, magenta * kept, yellow * kept, black]
    }

    /// [`Rgb::ink_shares`] in whole percent.
    pub fn to_cmyk(self) -> Cmyk {
        Cmyk(self.ink_shares().map(|share| (share * 100.0).round() as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greys_take_black_alone_and_no_colour_passes_the_ink_limit() {
        let levels = || (0..=u8::MAX).step_by(5);
        for red in levels() {
            assert_eq!(Rgb([red; 3]).ink_shares(), [0.0, 0.0, 0.0, 1.0 - f32::from(red) / 255.0]);
            for rgb in levels().flat_map(|green| levels().map(move |blue| Rgb([red, green, blue]))) {
                assert!(rgb.to_cmyk().total() <= Cmyk::INK_LIMIT, "{rgb}");
            }
        }
    }

    #[test]
    fn pure_red_and_yellow_take_solid_inks() {
        assert_eq!(Rgb([255, 0, 0]).to_cmyk(), Cmyk([0, 100, 100, 0]));
        assert_eq!(Rgb([255, 255, 0]).to_cmyk(), Cmyk([0, 0, 100, 0]));
    }
}
