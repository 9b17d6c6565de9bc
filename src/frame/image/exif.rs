//! Reads the few EXIF tags that matter for print. It also reads TIFF files, which are laid out the same way.

pub const CENTIMETRES_IN_AN_INCH: f64 = 2.54;

const X_RESOLUTION: usize = 0x11A;
const Y_RESOLUTION: usize = 0x11B;
const RESOLUTION_UNIT: usize = 0x128;
const EXTRA_SAMPLES: usize = 0x152;
const CAMERA_DIRECTORY: usize = 0x8769;
const INTEROPERABILITY_DIRECTORY: usize = 0xA005;
const INTEROPERABILITY_INDEX: usize = 1;

#[derive(Clone, Copy)]
pub struct Exif<'a>(pub &'a [u8]);

impl Exif<'_> {
    /// Reads an unsigned number of `length` bytes, in the byte order that the header names.
    fn number(self, at: usize, length: usize) -> Option<usize> {
        let bytes = self.0.get(at..)?.get(..length)?.iter();
        let shifted = |sum, byte: &u8| sum << 8 | usize::from(*byte);
        Some(if self.0.starts_with(b"II") { bytes.rfold(0, shifted) } else { bytes.fold(0, shifted) })
    }

    /// Follows `tags` from directory to directory, and returns the offset of the value of the last.
    fn find(self, tags: &[usize]) -> Option<usize> {
        let mut pointer = 4;
        for tag in tags {
            let directory = self.number(pointer, 4)?;
            let mut entries = (0..self.number(directory, 2)?).map(|index| directory + 2 + 12 * index);
            pointer = entries.find(|entry| self.number(*entry, 2) == Some(*tag))? + 8;
        }
        Some(pointer)
    }

    fn short(self, tag: usize) -> Option<usize> {
        self.number(self.find(&[tag])?, 2)
    }

    /// The dots per inch across and down, as stored.
    pub fn resolution(self) -> Option<[f64; 2]> {
        let fraction = |tag| {
            let at = self.number(self.find(&[tag])?, 4)?;
            Some(self.number(at, 4)? as f64 / self.number(at + 4, 4)? as f64)
        };
        let factor = match self.short(RESOLUTION_UNIT) {
            None | Some(2) => 1.0,
            Some(3) => CENTIMETRES_IN_AN_INCH,
            Some(_) => return None,
        };
        let across = fraction(X_RESOLUTION)?;
        Some([across, fraction(Y_RESOLUTION).unwrap_or(across)].map(|dots| dots * factor))
    }

    pub fn has_premultiplied_alpha(self) -> bool {
        self.short(EXTRA_SAMPLES) == Some(1)
    }

    /// A camera that is set to Adobe RGB says so here, and embeds no profile.
    pub fn is_adobe_rgb(self) -> bool {
        let index = self.find(&[CAMERA_DIRECTORY, INTEROPERABILITY_DIRECTORY, INTEROPERABILITY_INDEX]);
        index.and_then(|at| self.0.get(at..at + 3)) == Some(b"R03")
    }
}
