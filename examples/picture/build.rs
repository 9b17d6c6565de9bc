//! A real build, and the pieces cut from its pages.

use std::path::Path;
use std::process::ExitCode;

use image::{RgbImage, imageops};
use kurbo::Rect;
use serde_json::Value;
use tempfile::TempDir;

use crate::Result;

const DPI: u32 = 150;
pub const PIXELS_A_MM: f64 = DPI as f64 / 25.4;
/// Cards are cut just inside their marks.
const CUT_INSET_MM: f64 = 0.4;

pub struct Build {
    folder: TempDir,
    pub manifest: Value,
}

/// Runs trikit with words parted by spaces, and then arguments that may hold some.
pub fn trikit(words: &str, more: &[&Path]) -> Result<()> {
    let args = ["trikit", "--quiet"].into_iter().chain(words.split(' ')).map(Path::new);
    if trikit::run(args.chain(more.iter().copied())) != ExitCode::SUCCESS {
        return Err(format!("`trikit {words}` failed").into());
    }
    Ok(())
}

impl Build {
    pub fn of(pieces: &str, kit: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let words = format!("build {pieces} --format pdf,png --dpi {DPI} --kit");
        trikit(&words, &[kit, Path::new("--out"), folder.path()])?;
        let manifest = serde_json::from_slice(&std::fs::read(folder.path().join("manifest.json"))?)?;
        Ok(Self { folder, manifest })
    }

    pub fn page(&self, piece: &str, number: usize) -> Result<RgbImage> {
        Ok(image::open(self.folder.path().join(format!("png/{piece}-{number:02}.png")))?.into_rgb8())
    }

    /// Every face, with its entry in the manifest.
    pub fn cards(&self) -> Result<Vec<(Value, RgbImage)>> {
        self.cut_out("cards", CUT_INSET_MM)
    }

    /// The tiles joined, and their extent in millimetres.
    pub fn field(&self) -> Result<(RgbImage, Rect)> {
        let tiles = self.cut_out("field", 0.0)?;
        let whole = tiles.iter().fold(Rect::ZERO, |all, (item, _)| all.union(rect(&item["source_mm"])));
        let mut field = RgbImage::new((whole.x1 * PIXELS_A_MM) as u32, (whole.y1 * PIXELS_A_MM) as u32);
        for (item, tile) in tiles {
            let source = rect(&item["source_mm"]).scale_from_origin(PIXELS_A_MM);
            let tile = imageops::resize(
                &tile,
                source.width() as u32 + 1,
                source.height() as u32 + 1,
                imageops::Nearest,
            );
            imageops::replace(&mut field, &tile, source.x0 as i64, source.y0 as i64);
        }
        Ok((field, whole))
    }

    /// Each item of a piece, cut from its page and turned upright.
    fn cut_out(&self, piece: &str, inset: f64) -> Result<Vec<(Value, RgbImage)>> {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let file = list(&self.manifest["files"])
            .into_iter()
            .find(|file| file["piece"] == piece)
            .ok_or("no such piece")?;
        let mut items = Vec::new();
        for (index, page) in list(&file["pages"]).iter().enumerate() {
            let sheet = self.page(piece, index + 1)?;
            for item in list(&page["items"]) {
                let cut = rect(&item["box_mm"]).inset(-inset).scale_from_origin(PIXELS_A_MM).trunc();
                let mut part = imageops::crop_imm(
                    &sheet,
                    cut.x0 as u32,
                    cut.y0 as u32,
                    cut.width() as u32,
                    cut.height() as u32,
                )
                .to_image();
                for _ in 0..item["rotation"].as_u64().unwrap_or_default() / 90 {
                    part = imageops::rotate270(&part);
                }
                items.push((item, part));
            }
        }
        Ok(items)
    }
}

fn rect(numbers: &Value) -> Rect {
    let number = |index: usize| numbers[index].as_f64().unwrap_or_default();
    Rect::from_origin_size((number(0), number(1)), (number(2), number(3)))
}
