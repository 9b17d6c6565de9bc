//! Defines colours, each of which has RGB values for a home printer and CMYK values for a press.

use color::{LinearSrgb, OpaqueColor, Rgba8, Srgb};

/// Red, green and blue in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

/// The coverage of cyan, magenta, yellow and black ink, in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cmyk(pub [u8; 4]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    pub rgb: Rgb,
    pub cmyk: Cmyk,
}

impl Rgb {
    /// Reads `#A82800` or `#FC0`, with or without the `#`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        if !matches!(digits.len(), 3 | 6) {
            return None;
        }
        let Rgba8 { r, g, b, .. } =
            color::parse_color(&format!("#{digits}")).ok()?.to_alpha_color::<Srgb>().to_rgba8();
        Some(Self([r, g, b]))
    }

    pub fn to_srgb(self) -> OpaqueColor<Srgb> {
        OpaqueColor::from_rgb8(self.0[0], self.0[1], self.0[2])
    }

    /// Relative luminance: 0 for black, 1 for white.
    pub fn luminance(self) -> f64 {
        self.to_srgb().relative_luminance().into()
    }

    /// The level that red, green and blue share, if this is a grey.
    pub fn grey_level(self) -> Option<u8> {
        (self.0 == [self.0[0]; 3]).then_some(self.0[0])
    }

    /// The contrast ratio of WCAG 2: from 1 for the same lightness to 21 for black on white.
    pub fn contrast(self, other: Self) -> f64 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{:06X}", u32::from_be_bytes([0, red, green, blue]))
    }
}

impl Cmyk {
    /// The most ink in total that a press usually takes, in percent.
    pub const INK_LIMIT: u16 = 240;

    pub fn total(self) -> u16 {
        self.0.iter().copied().map(u16::from).sum()
    }
}

/// Brings the sum of four inks down to `limit`, which is in the same units as they are.
///
/// The excess is taken from cyan, magenta and yellow in proportion, so that the hue and the black stay.
pub fn within_ink_limit([cyan, magenta, yellow, black]: [u8; 4], limit: u32) -> [u8; 4] {
    let room = limit.saturating_sub(black.into());
    let wanted = (u32::from(cyan) + u32::from(magenta) + u32::from(yellow)).max(room).max(1);
    let reduced = |ink: u8| (u32::from(ink) * room / wanted) as u8;
    [reduced(cyan), reduced(magenta), reduced(yellow), black]
}

impl From<Rgb> for Color {
    fn from(rgb: Rgb) -> Self {
        Self { rgb, cmyk: rgb.to_cmyk() }
    }
}

impl Color {
    pub const WHITE: Self = Self::new(0xFFFFFF, [0, 0, 0, 0]);
    pub const BLACK: Self = Self::new(0x000000, [0, 0, 0, 100]);

    pub const fn new(hex: u32, cmyk: [u8; 4]) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: Rgb([red, green, blue]), cmyk: Cmyk(cmyk) }
    }

    /// Whether only its RGB values were chosen, so that its inks are those of the plain formula.
    pub fn has_derived_inks(self) -> bool {
        self.cmyk == self.rgb.to_cmyk()
    }

    /// Whether a press's profile should choose its inks.
    ///
    /// What is grey or nearly so keeps to black ink, since small text in four inks would blur.
    pub fn needs_press_profile(self) -> bool {
        const NEARLY_GREY: u8 = 8;
        let [red, green, blue] = self.rgb.0;
        red.max(green).max(blue) - red.min(green).min(blue) > NEARLY_GREY && self.has_derived_inks()
    }

    /// The colour that lies `share` of the way from this one to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        fn mix<const N: usize>(from: [u8; N], to: [u8; N], share: f64) -> [f64; N] {
            std::array::from_fn(|i| f64::from(from[i]) + (f64::from(to[i]) - f64::from(from[i])) * share)
        }
        Self {
            rgb: Rgb(mix(self.rgb.0, other.rgb.0, share).map(|level| level.round() as u8)),
            // Rounding down keeps a mix within the ink limit.
            cmyk: Cmyk(mix(self.cmyk.0, other.cmyk.0, share).map(|ink| ink as u8)),
        }
    }

    /// The grey of the same luminance, which keeps every contrast as it is.
    pub fn in_grey(self) -> Self {
        if self.rgb.grey_level().is_some() && self.cmyk.0[..3] == [0; 3] {
            return self;
        }
        let light = OpaqueColor::<LinearSrgb>::new([self.rgb.luminance() as f32; 3]);
        Rgb([light.to_rgba8().g; 3]).into()
    }

    /// This colour at `strength`, on white paper.
    pub fn tint(self, strength: f64) -> Self {
        Self::WHITE.mixed(self, strength)
    }
}
