//! Tests what a PDF or an SVG holds: shared frames, text, bookmarks, links, fonts and pages.

use lopdf::Object;

use super::*;
use crate::frame::{Bookmark, Dash, Font, Glyph, GlyphRun, Item, Link, LinkTarget, Stroke};
use crate::geometry::{Rect, Transform, Turn, outline};

/// Sixteen turned and clipped copies of one frame, which uses every kind of line.
fn specimen() -> Frame {
    let mut tile = Frame::new(Size::mm(20.0, 20.0));
    let dash = Some(Dash { on: Mm(3.0), off: Mm(2.0), phase: Mm(-1.0) });
    let ring = outline::circle(Point::mm(10.0, 10.0), Mm(8.0));
    tile.shape(ring, Some(SAND), Some(Stroke { dash, ..Stroke::new(RED, Mm(1.5)) }));
    let spike = || outline::polyline([(4.0, 2.0), (16.0, 4.0), (4.0, 6.0)].map(|(x, y)| Point::mm(x, y)));
    tile.stroke(spike(), Stroke::new(BLACK, Mm(1.5)));
    tile.stroke(Transform::translate((0.0, 12.0)) * spike(), Stroke::new(BLACK, Mm(1.5)).rounded());
    write(&mut tile, &Fonts::new(None), "AVё (q\u{301})\\", Point::mm(1.0, 11.0));
    let tile = tile.shared();

    let mut page = Frame::new(PAGE);
    // A form must not inherit this dash.
    page.stroke(page.rect().grown(Mm(-1.0)).path(), Stroke::new(RED, Mm(1.0)).dashed(Mm(1.0), Mm(4.0)));
    for index in 0..16 {
        let centre = Point::mm(10.0 + 17.0 * (index % 4) as f64, 10.0 + 17.0 * (index / 4) as f64);
        let clip = (index % 3 == 0).then(|| outline::circle(centre, Mm(6.0)));
        page.group(tile.clone(), Turn::ALL[index % 4].placing(tile.size, centre), clip);
    }
    page
}

#[test]
fn pdf_and_png_paint_the_same_page() {
    assert_pdf_and_png_agree(specimen());
}

#[test]
fn a_shared_frame_is_written_once() {
    let pdf = lopdf::Document::load_mem(&pdf(&document([specimen()])).unwrap()).unwrap();
    assert_eq!(streams(&pdf, "Form").len(), 1);
    assert_eq!(operations(&pdf).iter().filter(|operation| operation.operator == "Do").count(), 16);

    let page = specimen();
    let svg =
        String::from_utf8(exported(None, |batch| batch.svg("", &page, "", Layers::default())).0).unwrap();
    assert_eq!(svg.matches("aria-label").count(), 1);
    assert_eq!(svg.matches("href=\"#f").count(), 16);
}

#[test]
fn a_glyph_that_stands_for_other_text_copies_as_that_text() {
    let fonts = Fonts::new(None);
    let mut page = Frame::new(PAGE);
    write(&mut page, &fonts, "bro-", Point::mm(5.0, 10.0));
    let Some(Item::Text(run)) = page.items.last_mut() else { panic!("no text was written") };
    run.text = "bro\u{AD}".to_owned();
    run.glyphs[3].text = 3..5;
    write(&mut page, &fonts, "ken well-made", Point::mm(5.0, 20.0));

    let pdf = lopdf::Document::load_mem(&pdf(&document([page])).unwrap()).unwrap();
    let spans = operations(&pdf).into_iter().filter(|operation| operation.operator == "BDC");
    let text = |span: Operation| lopdf::decode_text_string(span.operands[1].as_dict()?.get(b"ActualText")?);
    assert_eq!(spans.map(|span| text(span).unwrap()).collect::<Vec<_>>(), ["\u{AD}"]);
    assert!(pdf.extract_text(&[1]).unwrap().contains("well-made"));
}

#[test]
fn bookmarks_nest_and_links_lead_to_their_targets() {
    let mut source = document([Frame::new(PAGE), Frame::new(PAGE)]);
    let mark = |title: &str, page, children| Bookmark { title: title.to_owned(), page, children };
    source.bookmarks = vec![mark("Игры", 0, vec![mark("a (b", 1, Vec::new())]), mark("End", 1, Vec::new())];
    let area = Rect::new(Mm::pt(10.0), Mm::pt(20.0), Mm::pt(30.0), Mm::pt(40.0));
    let targets = [LinkTarget::Page(1), LinkTarget::Url("https://example.org/я (1)".to_owned())];
    source.pages[0].links = targets.map(|target| Link { area, target }).to_vec();
    let pdf = lopdf::Document::load_mem(&pdf(&source).unwrap()).unwrap();

    let contents = pdf.get_toc().unwrap().toc;
    let contents: Vec<_> = contents.iter().map(|entry| (entry.level, &*entry.title, entry.page)).collect();
    assert_eq!(contents, [(1, "Игры", 1), (2, "a (b", 2), (1, "End", 2)]);
    let links = pdf.get_page_annotations(pdf.get_pages()[&1]).unwrap();
    let edges = links[0].get(b"Rect").and_then(Object::as_array).unwrap();
    assert_eq!(
        edges.iter().map(|edge| edge.as_float().unwrap()).collect::<Vec<_>>(),
        [10.0, 140.0, 40.0, 180.0]
    );
    assert_eq!(links[0].get(b"Dest").and_then(Object::as_array).unwrap()[0], pdf.get_pages()[&2].into());
    let url = links[1].get(b"A").and_then(Object::as_dict).and_then(|action| action.get(b"URI"));
    assert_eq!(url.and_then(Object::as_str).unwrap(), b"https://example.org/%D1%8F%20(1)");
}

/// An OpenType font with CFF outlines, whose one glyph is a triangle.
fn cff_font() -> Font {
    let number = |value: i16| [28, value.to_be_bytes()[0], value.to_be_bytes()[1]];
    let triangle =
        [&number(0)[..], &number(0), &[21], &[800, 0, -400, 700].map(number).concat(), &[5, 14]].concat();
    let index = |item: &[u8]| [&[0, 1, 1, 1, item.len() as u8 + 1], item].concat();
    let head = |glyphs_at: i16| {
        let top = [&number(glyphs_at)[..], &[17], &number(0), &number(0), &[18]].concat();
        [&[1, 0, 4, 1][..], &index(b"T"), &index(&top), &[0, 0, 0, 0]].concat()
    };
    let glyphs = [0, 2, 1, 1, 2, 2 + triangle.len() as u8, 14];
    let cff = [head(head(0).len() as i16), glyphs.to_vec(), triangle].concat();

    let words = |count: usize, set: &[(usize, u16)]| -> Vec<u8> {
        let word = |at| set.iter().find(|(place, _)| *place == at).map_or(0, |(_, value)| *value);
        (0..count).flat_map(|at| word(at).to_be_bytes()).collect()
    };
    let tables = [
        (b"CFF ", cff),
        (b"head", words(27, &[(0, 1), (6, 0x5F0F), (7, 0x3CF5), (9, 1000)])),
        (b"hhea", words(18, &[(0, 1), (2, 800), (17, 2)])),
        (b"hmtx", words(4, &[(0, 900), (2, 900)])),
        (b"maxp", words(3, &[(1, 0x5000), (2, 2)])),
    ];
    let mut directory = [b"OTTO".to_vec(), words(4, &[(0, 5)])].concat();
    let mut data = Vec::new();
    for (tag, table) in tables {
        directory.extend(tag);
        directory
            .extend([0, 12 + 5 * 16 + data.len() as u32, table.len() as u32].map(u32::to_be_bytes).concat());
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    Font::parse([directory, data].concat()).unwrap()
}

#[test]
fn a_font_with_cff_outlines_is_embedded_as_one() {
    let mut page = Frame::new(PAGE);
    let glyphs = [0..1, 1..2].map(|text| Glyph { id: 1, advance: 0.9, offset: (0.0, 0.0), text }).to_vec();
    let origin = Point::mm(5.0, 50.0);
    let font = cff_font();
    let text = "AA".to_owned();
    page.items.push(Item::Text(GlyphRun { origin, font, size: Mm(30.0), color: BLACK, text, glyphs }));
    let written = lopdf::Document::load_mem(&pdf(&document([page.clone()])).unwrap()).unwrap();
    assert_eq!(streams(&written, "CIDFontType0C").len(), 1);
    assert_eq!(written.extract_text(&[1]).unwrap().trim(), "AA");
    assert_pdf_and_png_agree(page);
}

#[test]
fn no_list_of_pages_is_longer_than_pdf_1_4_allows() {
    let mut long = document([Frame::new(PAGE)]);
    long.pages = vec![long.pages[0].clone(); 8192];
    let file = pdf(&long).unwrap();
    let objects = lopdf::Document::load_mem(&file).unwrap().objects;
    let kids =
        objects.values().filter_map(|object| object.as_dict().ok()?.get(b"Kids").ok()?.as_array().ok());
    assert_eq!(Vec::from_iter(kids.map(Vec::len)), [2, 8191, 1]);
    assert_eq!(hayro::hayro_syntax::Pdf::new(file).unwrap().pages().len(), 8192);
}
