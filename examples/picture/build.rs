//! Runs a real build, and cuts its pieces out of the pages.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};
use kurbo::Rect;
use serde_json::Value;
use tempfile::TempDir;

use crate::Result;

const DPI: u32 = 150;
pub const PIXELS_PER_MM: f64 = DPI as f64 / 25.4;
/// Cards are cut just inside their marks.
const CUT_INSET_MM: f64 = 0.4;

/// One face of a card, or one tile of the field.
pub struct Cutout {
    /// Its entry in the manifest.
    pub entry: Value,
    pub picture: RgbImage,
}

pub struct Build {
    folder: TempDir,
    pub manifest: Value,
}

/// Runs trikit. `words` is split at its spaces, and each of `more` is passed as it is.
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

    /// Prints these cards again, and renders the pages.
    pub fn reprint(&self, cards: &str) -> Result<Vec<RgbImage>> {
        trikit(&format!("reprint --cards {cards}"), &[self.folder.path()])?;
        let pdf = Pdf::new(std::fs::read(self.path("reprint.pdf"))?).map_err(|error| format!("{error:?}"))?;
        let scale = DPI as f32 / 72.0;
        let settings = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let mut pages = Vec::new();
        for page in pdf.pages().iter() {
            let pixmap =
                hayro::render(page, &RenderCache::new(), &Default::default(), &Default::default(), &settings);
            let pixels = RgbaImage::from_raw(
                pixmap.width().into(),
                pixmap.height().into(),
                pixmap.data_as_u8_slice().into(),
            );
            pages.push(pixels.ok_or("a page lacks pixels")?.convert());
        }
        Ok(pages)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn page(&self, piece: &str, number: usize) -> Result<RgbImage> {
        // A piece of over 99 pages has three digits.
        let paths = [2, 3].map(|digits| self.path(&format!("png/{piece}-{number:0digits$}.png")));
        Ok(image::open(paths.iter().find(|path| path.exists()).ok_or("no such page")?)?.into_rgb8())
    }

    pub fn cards(&self) -> Result<Vec<Cutout>> {
        self.faces("cards")
    }

    /// Cuts out the front and the back of everything in a piece.
    pub fn faces(&self, piece: &str) -> Result<Vec<Cutout>> {
        self.cut_out(piece, CUT_INSET_MM)
    }

    /// Joins the tiles of the field. Returns its picture, and its extent in millimetres.
    pub fn field(&self) -> Result<(RgbImage, Rect)> {
        let tiles = self.cut_out("field", 0.0)?;
        let whole = tiles.iter().fold(Rect::ZERO, |all, tile| all.union(rect(&tile.entry["source_mm"])));
        let mut field = RgbImage::new((whole.x1 * PIXELS_PER_MM) as u32, (whole.y1 * PIXELS_PER_MM) as u32);
        for tile in tiles {
            let place = rect(&tile.entry["source_mm"]).scale_from_origin(PIXELS_PER_MM);
            // One pixel more each way closes the seams.
            let width = place.width() as u32 + 1;
            let height = place.height() as u32 + 1;
            let stretched = imageops::resize(&tile.picture, width, height, imageops::Nearest);
            imageops::replace(&mut field, &stretched, place.x0 as i64, place.y0 as i64);
        }
        Ok((field, whole))
    }

    /// Cuts each item of a piece from its page, `inset` millimetres inside its edge, and turns it upright.
    fn cut_out(&self, piece: &str, inset: f64) -> Result<Vec<Cutout>> {
        let files = list(&self.manifest["files"]);
        let file = files.iter().find(|file| file["piece"] == piece).ok_or("no such piece")?;
        let mut cutouts = Vec::new();
        for (index, page) in list(&file["pages"]).iter().enumerate() {
            let sheet = self.page(piece, index + 1)?;
            for entry in list(&page["items"]) {
                let cut = rect(&entry["box_mm"]).inset(-inset).scale_from_origin(PIXELS_PER_MM).trunc();
                let [x, y, width, height] = [cut.x0, cut.y0, cut.width(), cut.height()].map(|it| it as u32);
                let mut picture = imageops::crop_imm(&sheet, x, y, width, height).to_image();
                for _ in 0..entry["rotation"].as_u64().unwrap_or_default() / 90 {
                    picture = imageops::rotate270(&picture);
                }
                cutouts.push(Cutout { entry: entry.clone(), picture });
            }
        }
        Ok(cutouts)
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Reads a manifest's `[x, y, width, height]`.
fn rect(numbers: &Value) -> Rect {
    let number = |index: usize| numbers[index].as_f64().unwrap_or_default();
    Rect::from_origin_size((number(0), number(1)), (number(2), number(3)))
}
