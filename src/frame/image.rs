//! A user's picture.

/// Decoded, and upright.
#[derive(Debug)]
pub struct Image {
    pixels: image::RgbaImage,
}

impl Image {
    pub fn load(path: &std::path::Path) -> crate::diagnostic::Result<Self> {
        let decoded = image::open(path)
            .map_err(|error| crate::diagnostic::Diagnostic::new(error.to_string()).in_file(path))?;
        Ok(Self { pixels: decoded.into_rgba8() })
    }

    /// Width and height in pixels, as seen upright.
    pub fn dimensions(&self) -> (u32, u32) {
        self.pixels.dimensions()
    }
}
