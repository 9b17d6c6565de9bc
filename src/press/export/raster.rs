//! Paints a frame in horizontal bands, so that memory does not grow with the page.

use std::collections::HashMap;
use std::sync::Arc;

use vello_cpu::color::AlphaColor;
use vello_cpu::color::palette::css::WHITE;
use vello_cpu::peniko::{ImageAlphaType, ImageSampler};
use vello_cpu::{
    ImageSource, PixelMetadata, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit,
};

use super::memo::Memo;
use super::survey::{Survey, address, side_lengths};
use crate::diagnostic::Result;
use crate::frame::{Color, Frame, GlyphRun, Item, Picture, Shape, Stroke};
use crate::geometry::{Mm, Path, Rect, Transform};

/// The rasteriser counts pixels in 16 bits.
pub const MAX_SIDE: u32 = 60_000;
const BAND_ROWS: u32 = 128;

/// Pictures at the sizes that they are painted at, shared by the pages of a build.
pub type ScaledPictures = Memo<(usize, [u32; 2]), Result<Arc<Pixmap>>>;

/// Stretches `frame` over `pixels` of white, and hands over the RGB rows from the top, several at a time.
pub fn paint(
    frame: &Frame,
    [width, height]: [u32; 2],
    pictures: &ScaledPictures,
    mut take_rows: impl FnMut(&[u8]),
) -> Result<()> {
    let scale = Transform::scale_non_uniform(
        f64::from(width) / frame.size.width.0,
        f64::from(height) / frame.size.height.0,
    );
    let band_rows = BAND_ROWS.min(height);
    let mut painter = BandPainter {
        survey: &Survey::of([frame]),
        pictures,
        context: RenderContext::new(width as u16, band_rows as u16),
        band: Rect::mm(0.0, 0.0, width.into(), band_rows.into()).grown(Mm(1.0)),
        outlines: HashMap::new(),
    };
    let mut band = Pixmap::new(width as u16, band_rows as u16);
    let mut rgb = Vec::new();
    for top in (0..height).step_by(band_rows as usize) {
        painter.context.reset();
        painter.frame(frame, Transform::translate((0.0, -f64::from(top))) * scale)?;
        painter.context.flush();
        let settings = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
        painter.context.render_with(&mut band, &mut Resources::default(), settings);
        drop_alpha(band.data_as_u8_slice(), &mut rgb);
        take_rows(&rgb[..3 * (width * band_rows.min(height - top)) as usize]);
    }
    Ok(())
}

/// Eight pixels at a time, each copied whole over the last one's alpha, since four bytes move
/// faster than three.
fn drop_alpha(rgba: &[u8], rgb: &mut Vec<u8>) {
    rgb.resize(rgba.len() / 4 * 3, 0);
    let ((blocks, rest), (packed_blocks, packed_rest)) = (rgba.as_chunks::<32>(), rgb.as_chunks_mut::<24>());
    for (block, packed) in blocks.iter().zip(packed_blocks) {
        for pixel in 0..7 {
            packed[pixel * 3..][..4].copy_from_slice(&block[pixel * 4..][..4]);
        }
        packed[21..].copy_from_slice(&block[28..31]);
    }
    for (pixel, packed) in rest.chunks(4).zip(packed_rest.chunks_mut(3)) {
        packed.copy_from_slice(&pixel[..3]);
    }
}

struct BandPainter<'a> {
    survey: &'a Survey<'a>,
    pictures: &'a ScaledPictures,
    context: RenderContext,
    /// In pixels.
    band: Rect,
    /// By font and glyph.
    outlines: HashMap<(usize, u16), Path>,
}

impl BandPainter<'_> {
    fn frame(&mut self, frame: &Frame, transform: Transform) -> Result<()> {
        for item in &frame.items {
            let bounds = self.survey.bounds(item);
            if bounds.and_then(|bounds| bounds.transformed(transform).overlap(self.band)).is_none() {
                continue;
            }
            self.context.set_transform(transform);
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.text(run, transform),
                Item::Picture(picture) => self.picture(picture, transform)?,
                Item::Gradient(_) => {}
                Item::Group(group) => {
                    if let Some(clip) = &group.clip {
                        self.context.push_clip_path(clip);
                    }
                    self.frame(&group.frame, transform * group.transform)?;
                    if group.clip.is_some() {
                        self.context.pop_clip();
                    }
                }
            }
        }
        Ok(())
    }

    fn color(&mut self, color: Color) {
        let [red, green, blue] = color.rgb.0;
        self.context.set_paint(AlphaColor::from_rgb8(red, green, blue));
    }

    fn shape(&mut self, shape: &Shape) {
        if let Some(color) = shape.fill {
            self.color(color);
            self.context.fill_path(&shape.path);
        }
        if let Some(stroke) = shape.stroke {
            self.color(stroke.color);
            self.context.set_stroke(pen(stroke));
            self.context.stroke_path(&shape.path);
        }
    }

    fn text(&mut self, run: &GlyphRun, transform: Transform) {
        self.color(run.color);
        for (glyph, at) in run.positioned() {
            let key = (address(run.font.data()), glyph.id);
            let outline = self.outlines.entry(key).or_insert_with(|| run.font.outline(glyph.id));
            self.context.set_transform(transform * at.translation() * Transform::scale(run.size.0));
            self.context.fill_path(outline);
        }
    }

    fn picture(&mut self, picture: &Picture, transform: Transform) -> Result<()> {
        let from_unit = transform * picture.image.placement(picture.rect);
        // The rasteriser samples four pixels at most, which would skip most of a large photo.
        let [across, down] = side_lengths(from_unit).map(|side| (side.round() as u32).min(MAX_SIDE));
        let (columns, rows) = picture.image.stored_dimensions();
        let wanted = [across.min(columns), down.min(rows)];
        let pixmap = self.pictures.get((address(&*picture.image), wanted), || {
            let pixels = picture.image.premultiplied(wanted.into())?;
            let (width, height) = (pixels.width() as u16, pixels.height() as u16);
            let metadata =
                PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, picture.image.has_transparency());
            let mut bytes = pixels.into_raw();
            bytes.shrink_to_fit();
            Ok(Arc::new(Pixmap::from_parts(bytes, width, height, metadata)))
        })?;
        let (width, height) = (f64::from(pixmap.width()), f64::from(pixmap.height()));
        self.context.set_transform(from_unit * Transform::scale_non_uniform(1.0 / width, 1.0 / height));
        let image = ImageSource::Pixmap(pixmap);
        self.context.set_paint(vello_cpu::Image { image, sampler: ImageSampler::default() });
        self.context.fill_rect(&kurbo::Rect::new(0.0, 0.0, width, height));
        Ok(())
    }
}

fn pen(stroke: Stroke) -> kurbo::Stroke {
    let pen = kurbo::Stroke::new(stroke.width.0)
        .with_caps(stroke.cap)
        .with_join(stroke.join)
        .with_miter_limit(Stroke::MITRE_LIMIT);
    match stroke.dash {
        Some(dash) => pen.with_dashes(dash.start().0, [dash.on.0, dash.off.0]),
        None => pen,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn alpha_is_dropped_from_any_number_of_pixels() {
        for pixels in 0..40 {
            let (rgba, mut rgb) = (Vec::from_iter(0..pixels * 4), Vec::new());
            super::drop_alpha(&rgba, &mut rgb);
            assert_eq!(rgb, Vec::from_iter(rgba.into_iter().filter(|byte| byte % 4 != 3)));
        }
    }
}
