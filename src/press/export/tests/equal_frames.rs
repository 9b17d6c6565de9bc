//! Tests that frames that were built apart but hold the same are written as one.

use super::press::{overprinted, pdfx};
use super::*;
use crate::frame::{Group, Image, Item, Picture};
use crate::geometry::{Rect, Transform};

/// A card with enough on it to be worth sharing. Two calls share no allocation.
fn card(text: &str) -> Frame {
    let mut card = Frame::new(Size::mm(20.0, 20.0));
    for line in 1..5 {
        write(&mut card, &Fonts::new(None), text, Point::mm(1.0, 4.0 * f64::from(line)));
    }
    card
}

fn page_of(frames: impl IntoIterator<Item = Frame>) -> Frame {
    let mut page = Frame::new(PAGE);
    for (index, frame) in frames.into_iter().enumerate() {
        page.place(frame, Point::mm(0.0, 22.0 * index as f64));
    }
    page
}

/// The SVG of a page whose faces are these, named `card-1` and so on.
fn svg_of_faces(faces: &[Frame]) -> String {
    let page = page_of(faces.iter().cloned());
    let named = faces.iter().zip(1..).map(|(frame, number)| NamedFace {
        frame,
        id: format!("card {number}"),
        label: String::new(),
    });
    let layers = Layers { faces: named.collect(), ..Layers::default() };
    String::from_utf8(exported(None, |batch| batch.svg("", &page, "", layers)).0).unwrap()
}

#[test]
fn a_pdf_holds_equal_frames_once_and_shows_each() {
    let page = page_of(["same words", "other words", "same words"].map(card));
    let written = lopdf::Document::load_mem(&pdf(&document([page.clone()])).unwrap()).unwrap();
    assert_eq!(streams(&written, "Form").len(), 1);
    assert_pdf_and_png_agree(page);
}

#[test]
fn a_frame_that_only_places_a_shared_one_is_not_worth_a_form_of_its_own() {
    let holder = || page_of([card("same words")]);
    let page = page_of([card("same words"), holder(), holder()]);
    let written = lopdf::Document::load_mem(&pdf(&document([page])).unwrap()).unwrap();
    assert_eq!(streams(&written, "Form").len(), 1);
}

#[test]
fn a_pdf_holds_equal_pictures_once() {
    let picture = |level| {
        let image = Image::painted("".as_ref(), image::RgbImage::from_pixel(2, 2, [level; 3].into()));
        Item::Picture(Picture { image: image.into(), rect: PAGE.rect(), backdrop: None })
    };
    let page = Frame { size: PAGE, items: [10, 20, 10].map(picture).into_iter().collect() };
    let written = lopdf::Document::load_mem(&pdf(&document([page])).unwrap()).unwrap();
    assert_eq!(streams(&written, "Image").len(), 2);
}

#[test]
fn equal_faces_keep_their_own_names_in_svg_and_the_later_is_a_clone() {
    let blank = Frame::new(Size::mm(20.0, 20.0));
    let svg = svg_of_faces(&[card("same words"), blank.clone(), card("same words"), blank]);
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let is_face =
        |node: &resvg::usvg::roxmltree::Node| node.attribute("id").is_some_and(|id| id.starts_with("card"));
    let faces: Vec<_> = document.descendants().filter(is_face).collect();
    let names: Vec<_> = faces.iter().filter_map(|face| face.attribute("id")).collect();
    assert_eq!(names, ["card-1", "card-2", "card-3", "card-4"]);

    let lines_of_text = |face: &resvg::usvg::roxmltree::Node| {
        face.descendants().filter(|node| node.has_attribute("aria-label")).count()
    };
    assert_eq!(faces.iter().map(lines_of_text).collect::<Vec<_>>(), [4, 0, 0, 0]);
    assert!(faces[2].children().any(|node| node.has_tag_name("use")));
}

#[test]
fn a_web_page_defines_a_drawing_once_however_many_equal_frames_show_it() {
    let frames = [page_of([card("same words")]), page_of([card("same words")])];
    let (fragments, definitions) = SvgExporter::default().fragments(&frames, &Renditions::new()).unwrap();
    assert_eq!(fragments.len(), 2);
    assert_eq!((fragments.concat() + &definitions).matches("aria-label").count(), 4);
}

#[test]
fn equal_frames_overprint_only_if_each_of_them_may() {
    let label = |text| {
        let mut label = Frame::new(PAGE);
        write(&mut label, &Fonts::new(None), text, Point::mm(5.0, 10.0));
        label
    };
    let mut page = Frame::new(PAGE);
    page.fill(Rect::mm(0.0, 40.0, 70.0, 30.0).path(), RED);
    // Only the last lies on the red, where overprinting would pass the ink limit.
    for (text, top) in [("ink", 0.0), ("own", 15.0), ("ink", 45.0)] {
        page.items.push(Item::Group(Group::new(label(text), Transform::translate((0.0, top)))));
    }
    assert_eq!(overprinted(page, &pdfx(None).unwrap()), [false, true, false]);
}
