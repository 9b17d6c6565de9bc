//! Makes the picture of `docs/downloaded.md`.

use image::RgbImage;

use crate::Result;
use crate::build::Build;
use crate::own_cards::example;
use crate::tabletop::{Tabletop, at};

/// Shows both sides of a sheet for Letter, and the sheet of A4 that is made of that file, to fold.
pub fn refolded() -> Result<RgbImage> {
    let download = example("cards --paper letter")?;
    let folded = Build::of("cards --method fold --backs duplex", &download.path("cards.pdf"))?;
    let mut table = Tabletop::new(1100, 480);
    for (build, page, x) in [(&download, 1, 178.0), (&download, 2, 504.0), (&folded, 1, 920.0)] {
        table.lay(&build.page("cards", page)?, at(x, 238.0, 1.46, 0.0));
    }
    Ok(table.finish())
}
