//! Paints a frame in horizontal bands, so that memory does not grow with the page.

mod band;
mod paints;
mod pictures;
mod view;

use vello_cpu::color::palette::css::WHITE;
use vello_cpu::{Pixmap, RasterizerSettings, Resources, TargetInit};

use self::band::BandPainter;
pub use self::pictures::ScaledPictures;
pub use self::view::{Plates, View};
use super::survey::Survey;
use crate::diagnostic::Result;
use crate::frame::{Blend, Frame, Group, Item};
use crate::geometry::Transform;

/// The most pixels along a side. The rasteriser counts them in 16 bits.
pub const MAX_SIDE: u32 = 60_000;
const BAND_ROWS: u32 = 128;

/// Paints `frame` on white, stretched to a width and a height in pixels. Each RGB row goes to `take_row`, from
/// the top.
pub fn paint(
    frame: &Frame,
    [width, height]: [u32; 2],
    view: View<'_>,
    pictures: &ScaledPictures,
    mut take_row: impl FnMut(&[u8]),
) -> Result<()> {
    let scale = Transform::scale_non_uniform(
        f64::from(width) / frame.size.width.0,
        f64::from(height) / frame.size.height.0,
    );
    let band_rows = BAND_ROWS.min(height);
    let blends = Survey::of([frame]).items().any(|item| match item {
        Item::Group(Group { layer: Some(layer), .. }) => layer.blend != Blend::Normal,
        _ => false,
    });
    let mut painter = BandPainter::new(view, pictures, [width as u16, band_rows as u16]);
    let mut band = Pixmap::new(width as u16, band_rows as u16);
    let mut rgb = Vec::new();
    for top in (0..height).step_by(band_rows as usize) {
        painter.context.reset();
        // As in a PDF, colours blend with what is painted, and not with the paper.
        if blends {
            painter.context.push_layer(None, None, None, None, None);
        }
        painter.frame(frame, Transform::translate((0.0, -f64::from(top))) * scale)?;
        if blends {
            painter.context.pop_layer();
        }
        painter.context.flush();
        let settings = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
        painter.context.render_with(&mut band, &mut Resources::default(), settings);
        let mut above = &[][..];
        for row in band.data_as_u8_slice().chunks(4 * width as usize).take((height - top) as usize) {
            drop_alpha(row, above, &mut rgb);
            take_row(&rgb);
            above = row;
        }
    }
    Ok(())
}

/// Converts a row from RGBA to RGB. If there is a row `above`, then `rgb` must hold that one.
fn drop_alpha(rgba: &[u8], above: &[u8], rgb: &mut Vec<u8>) {
    rgb.resize(rgba.len() / 4 * 3, 0);
    let (blocks, rest) = rgba.as_chunks::<32>();
    let (packed_blocks, packed_rest) = rgb.as_chunks_mut::<24>();
    let blocks_above = above.as_chunks::<32>().0;
    for (index, (block, packed)) in blocks.iter().zip(packed_blocks).enumerate() {
        // Most of a page repeats what is above it, and comparing is quicker than converting.
        if blocks_above.get(index) == Some(block) {
            continue;
        }
        // Four bytes move faster than three, so each pixel is copied whole and the next overwrites its alpha.
        let pixels = block.as_chunks::<4>().0;
        for at in 0..7 {
            *packed[at * 3..].first_chunk_mut().expect("a pixel follows") = pixels[at];
        }
        [packed[21], packed[22], packed[23], _] = pixels[7];
    }
    for (pixel, packed) in rest.chunks(4).zip(packed_rest.chunks_mut(3)) {
        packed.copy_from_slice(&pixel[..3]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn alpha_is_dropped_from_any_number_of_pixels() {
        for pixels in 0..40 {
            let rgba = Vec::from_iter(0..pixels * 4);
            let mut rgb = Vec::new();
            super::drop_alpha(&rgba, &[], &mut rgb);
            assert_eq!(rgb, Vec::from_iter(rgba.iter().copied().filter(|byte| byte % 4 != 3)));

            let changed = |byte: &u8| if *byte == 41 { 1 } else { *byte };
            let expected = Vec::from_iter(rgb.iter().map(changed));
            super::drop_alpha(&Vec::from_iter(rgba.iter().map(changed)), &rgba, &mut rgb);
            assert_eq!(rgb, expected);
        }
    }
}
