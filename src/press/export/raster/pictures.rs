//! Scales pictures to the sizes at which they are painted, once for all the pages of a build.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap};

use super::{Plates, View};
use crate::diagnostic::Result;
use crate::frame::Image;
use crate::hash::{Cache, Digest};
use crate::world::MEGABYTE;

/// When the scaled pictures take more than this, all are forgotten.
/// Most in a large deck are needed only once.
const MOST_BYTES: u64 = 48 * MEGABYTE;

#[derive(PartialEq, Eq, Hash)]
pub struct PixmapKey {
    image: Digest,
    size: [u32; 2],
    plates: Option<Plates>,
}

impl PixmapKey {
    pub fn new(image: &Image, size: [u32; 2], view: View<'_>) -> Self {
        Self { image: image.digest(), size, plates: view.plates() }
    }
}

#[derive(Default)]
pub struct ScaledPictures {
    pixmaps: Mutex<Arc<Cache<PixmapKey, Result<Arc<Pixmap>>>>>,
    bytes: AtomicU64,
}

impl ScaledPictures {
    pub fn get(&self, image: &Image, wanted: [u32; 2], view: View<'_>) -> Result<Arc<Pixmap>> {
        let current = || self.pixmaps.lock().unwrap_or_else(PoisonError::into_inner);
        let pixmaps = Arc::clone(&current());
        pixmaps.get_or_wait(PixmapKey::new(image, wanted, view), || {
            let pixels = view.pixels(image, wanted.into())?;
            if self.bytes.fetch_add(pixels.len() as u64, Ordering::Relaxed) > MOST_BYTES {
                self.bytes.store(0, Ordering::Relaxed);
                *current() = Arc::default();
            }
            let width = pixels.width() as u16;
            let height = pixels.height() as u16;
            let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, image.has_transparency());
            let mut bytes = pixels.into_raw();
            bytes.shrink_to_fit();
            Ok(Arc::new(Pixmap::from_parts(bytes, width, height, metadata)))
        })
    }
}
