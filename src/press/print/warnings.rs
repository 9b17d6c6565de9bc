//! What is wrong with a user's pictures and fonts, which shows only once sizes and words are known.

use crate::diagnostic::Diagnostic;
use crate::frame::{Frame, Image, Item};
use crate::geometry::{Mm, Size, Transform, magnification};
use crate::press::export::Survey;
use crate::press::proof::{EVERYWHERE, Flaw, LEAST_DPI};

/// One for each picture that is too coarse where it is printed largest.
pub fn soft_pictures<'a>(frames: impl Iterator<Item = &'a Frame> + Clone) -> Vec<Diagnostic> {
    let (survey, mut soft) = (Survey::of(frames.clone()), Vec::<(&Image, f64, Size)>::new());
    for frame in frames {
        survey.walk(frame, Transform::IDENTITY, EVERYWHERE.into(), &mut |shown| {
            let Item::Picture(picture) = shown.item else { return };
            if picture.image.is_painted() {
                return;
            }
            let (columns, rows) = picture.image.stored_dimensions();
            let from_pixels = Transform::scale_non_uniform(f64::from(columns), f64::from(rows)).inverse();
            let to_pixels = (shown.transform * picture.image.placement(picture.rect) * from_pixels).inverse();
            let found = (&*picture.image, Mm::inches(magnification(to_pixels)).0 + 1e-6, shown.bounds.size());
            match soft.iter_mut().find(|known| std::ptr::eq(known.0, found.0)) {
                Some(known) if found.1 < known.1 => *known = found,
                None if found.1 < LEAST_DPI => soft.push(found),
                _ => {}
            }
        });
    }
    soft.into_iter().map(|(image, dpi, printed)| soft_picture(image, dpi.floor(), printed)).collect()
}

fn soft_picture(image: &Image, dpi: f64, printed: Size) -> Diagnostic {
    let (columns, rows) = image.dimensions();
    let [width, height] = [printed.width, printed.height].map(|side| (side.to_inches() * LEAST_DPI).ceil());
    Diagnostic::new(format!(
        "this picture has only {dpi} dpi at its printed size of {printed} mm, and will look soft"
    ))
    .in_file(image.path())
    .hint(format!("for {LEAST_DPI} dpi it needs {width} × {height} pixels, and it has {columns} × {rows}"))
}

/// One for each kind of flaw, at the first place that has it.
pub fn flaws(mut found: Vec<(String, Flaw)>) -> Vec<Diagnostic> {
    found.sort_by_key(|(_, flaw)| flaw.kind);
    let warning = |alike: &[(String, Flaw)]| {
        let (place, Flaw { message, .. }) = &alike[0];
        let more =
            if alike.len() > 1 { format!(" (and {} more like it)", alike.len() - 1) } else { String::new() };
        Diagnostic::new(format!("on {place}, {message}{more}"))
            .hint("look at your own font and art there before you print")
    };
    found.chunk_by(|a, b| a.1.kind == b.1.kind).map(warning).collect()
}
