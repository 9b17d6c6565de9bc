//! Embeds each font, cut down to the glyphs in use, as a composite PDF font whose text can be copied.

use std::borrow::Cow;
use std::fmt::Write as _;

use lopdf::{Object, ObjectId, Stream, dictionary};
use rayon::prelude::*;
use skrifa::instance::Size;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::compressed;
use crate::checksum::crc32;
use crate::frame::{Font, Glyph, GlyphRun, Item};
use crate::press::export::survey::Survey;
use crate::press::fingerprint::EmbeddedFont;
use crate::text::is_accent;

pub struct Subset<'a> {
    pub font: &'a Font,
    /// The glyphs that it has, by their numbers in the whole font.
    glyphs: Vec<Option<SubsetGlyph<'a>>>,
    program: Stream,
    /// The CRC-32 of the font program before compression.
    checksum: u32,
    is_cff: bool,
    name: String,
    to_unicode: Stream,
}

#[derive(Clone, Copy)]
pub struct SubsetGlyph<'a> {
    /// Its number in the subset.
    pub code: u16,
    /// Its advance, in thousandths of an em.
    pub width: i64,
    /// What copying it gives.
    pub text: &'a str,
}

/// A font that the pages use.
struct UsedFont<'a> {
    font: &'a Font,
    /// The text that each glyph stands for, by its number. It is `None` for a glyph that is not used.
    texts: Vec<Option<&'a str>>,
}

/// Subsets each font on the surveyed pages. One that may not be embedded is left out.
pub fn subsets<'a>(survey: &Survey<'a>) -> Vec<Subset<'a>> {
    let mut fonts: Vec<UsedFont> = Vec::new();
    for item in survey.items() {
        let Item::Text(run) = item else { continue };
        let index = fonts.iter().position(|used| *used.font == run.font).unwrap_or_else(|| {
            fonts.push(UsedFont { font: &run.font, texts: Vec::new() });
            fonts.len() - 1
        });
        let texts = &mut fonts[index].texts;
        for glyph in with_accents_apart(run).iter() {
            let id = usize::from(glyph.id);
            if texts.len() <= id {
                texts.resize(id + 1, None);
            }
            // A hyphen also stands for the soft hyphen of a broken word, but it should copy as a hyphen.
            if matches!(texts[id], None | Some("" | "\u{AD}")) {
                texts[id] = Some(text_of(run, glyph));
            }
        }
    }
    fonts.retain(|used| used.font.may_be_embedded());
    fonts.into_par_iter().map(|used| Subset::new(used.font, &used.texts)).collect()
}

/// The run's glyphs, with a letter and each of its accents standing for their own characters.
///
/// If they stay one cluster, readers take the accent's position for the letter's end,
/// and break the word there.
pub fn with_accents_apart(run: &GlyphRun) -> Cow<'_, [Glyph]> {
    if run.text.is_ascii() || !run.text.contains(is_accent) {
        return Cow::Borrowed(&run.glyphs);
    }
    let mut glyphs = run.glyphs.clone();
    for cluster in glyphs.split_inclusive_mut(|glyph| !glyph.text.is_empty()) {
        let last = &cluster[cluster.len() - 1];
        let mut start = last.text.start;
        let text = text_of(run, last);
        if cluster.len() > 1 && text.chars().count() == cluster.len() && text.chars().skip(1).all(is_accent) {
            for (glyph, character) in cluster.iter_mut().zip(text.chars()) {
                glyph.text = start..start + character.len_utf8() as u32;
                start = glyph.text.end;
            }
        }
    }
    Cow::Owned(glyphs)
}

/// The text that a glyph stands for. Unbreakable and narrow spaces become plain ones.
pub fn text_of<'a>(run: &'a GlyphRun, glyph: &Glyph) -> &'a str {
    match run.text.get(glyph.text.start as usize..glyph.text.end as usize).unwrap_or_default() {
        "\u{A0}" | "\u{2009}" | "\u{202F}" => " ",
        text => text,
    }
}

impl<'a> Subset<'a> {
    fn new(font: &'a Font, texts: &[Option<&'a str>]) -> Self {
        let face = font.face();
        let advances = face.glyph_metrics(Size::new(1000.0), font.location());
        let mut codes = GlyphRemapper::new();
        let mut glyphs = vec![None; texts.len()];
        for (id, text) in (0..=u16::MAX).zip(texts) {
            if let Some(text) = text {
                let width = advances.advance_width(id.into()).unwrap_or_default().round() as i64;
                glyphs[usize::from(id)] = Some(SubsetGlyph { code: codes.remap(id), width, text });
            }
        }

        let file = subset_file(font, &codes);
        let cff = FontRef::new(&file).ok().and_then(|file| file.table_data(Tag::new(b"CFF ")));
        let program = match cff {
            // Only the CFF table is embedded, since PDF 1.4, which PDF/X-1a requires, takes no OpenType file.
            Some(table) => compressed(dictionary! { "Subtype" => "CIDFontType0C" }, table.as_bytes()),
            None => compressed(dictionary! { "Length1" => file.len() as i64 }, &file),
        };
        let to_unicode = compressed(dictionary! {}, unicode_map(&glyphs).as_bytes());
        let checksum = crc32([cff.as_ref().map_or(&file[..], |table| table.as_bytes())]);
        Self {
            font,
            glyphs,
            program,
            checksum,
            is_cff: cff.is_some(),
            name: name(&face, checksum),
            to_unicode,
        }
    }

    pub fn glyph(&self, glyph: &Glyph) -> SubsetGlyph<'a> {
        self.glyphs[usize::from(glyph.id)].expect("the subset holds every surveyed glyph")
    }

    pub fn embedded(&self) -> EmbeddedFont {
        let codes = self.glyphs.iter().map(|glyph| glyph.map_or(0, |glyph| glyph.code)).collect();
        EmbeddedFont { font: self.font.clone(), checksum: self.checksum, codes }
    }

    pub fn add_to(&self, pdf: &mut lopdf::Document) -> ObjectId {
        const SYMBOLIC: i64 = 4;
        let metrics = self.font.face().metrics(Size::new(1000.0), self.font.location());
        let bounds = metrics.bounds.unwrap_or_default();
        let whole = |number: f32| Object::Integer(number.round() as i64);
        let program = pdf.add_object(self.program.clone());
        let descriptor = pdf.add_object(dictionary! {
            "Type" => "FontDescriptor",
            "FontName" => self.name.as_str(),
            "Flags" => SYMBOLIC,
            "FontBBox" => [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(whole).to_vec(),
            "ItalicAngle" => whole(metrics.italic_angle),
            "Ascent" => whole(metrics.ascent),
            "Descent" => whole(metrics.descent),
            "CapHeight" => whole(self.font.cap_height() as f32 * 1000.0),
            "StemV" => 80,
            (if self.is_cff { "FontFile3" } else { "FontFile2" }) => program,
        });
        let used = || self.glyphs.iter().flatten();
        let first_code = used().next().map_or(0, |glyph| glyph.code);
        let widths: Vec<Object> = used().map(|glyph| glyph.width.into()).collect();
        let mut descendant = dictionary! {
            "Type" => "Font",
            "Subtype" => if self.is_cff { "CIDFontType0" } else { "CIDFontType2" },
            "BaseFont" => self.name.as_str(),
            "CIDSystemInfo" => dictionary! {
                "Registry" => Object::string_literal("Adobe"),
                "Ordering" => Object::string_literal("Identity"),
                "Supplement" => 0,
            },
            "FontDescriptor" => descriptor,
            "W" => vec![first_code.into(), widths.into()],
        };
        if !self.is_cff {
            descendant.set("CIDToGIDMap", "Identity");
        }
        let descendant = pdf.add_object(descendant);
        let to_unicode = pdf.add_object(self.to_unicode.clone());
        pdf.add_object(dictionary! {
            "Type" => "Font",
            "Subtype" => "Type0",
            "BaseFont" => self.name.as_str(),
            "Encoding" => "Identity-H",
            "DescendantFonts" => vec![descendant.into()],
            "ToUnicode" => to_unicode,
        })
    }
}

/// A font file with only the glyphs in `codes`. PDF has no variable fonts, so an instance of one is built
/// from its outlines. So is a font that the subsetter cannot read, or that a PDF reader would refuse.
fn subset_file(font: &Font, codes: &GlyphRemapper) -> Vec<u8> {
    if font.tables().axes().is_empty()
        && let Ok(subset) = subsetter::subset(font.data(), font.index(), codes)
        && !has_unknown_post(&subset)
    {
        return subset;
    }
    let glyphs: Vec<_> = codes.remapped_gids().map(|id| (font.outline(id), font.advance(id))).collect();
    Font::of_outlines(&glyphs).data().to_vec()
}

/// Whether its `post` table has a version that readers do not know, as one that is all zeros has.
fn has_unknown_post(file: &[u8]) -> bool {
    let post = FontRef::new(file).ok().and_then(|font| font.table_data(Tag::new(b"post")));
    post.is_some_and(|post| !matches!(post.as_bytes(), [0, 1..=3, 0, 0, ..] | [0, 2, 0x50, 0, ..]))
}

/// The font's own name, behind six letters that tell this subset from others.
fn name(face: &FontRef<'_>, checksum: u32) -> String {
    let letter = |place: u32| char::from(b'A' + (checksum / 26_u32.pow(place) % 26) as u8);
    let tag: String = (0..6).map(letter).collect();
    let own = face.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
    let letters = own.iter().flat_map(|name| name.chars());
    let own: String = letters.filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(63).collect();
    format!("{tag}+{}", if own.is_empty() { "Font" } else { &own })
}

/// The CMap that tells a reader which text each glyph stands for.
fn unicode_map(glyphs: &[Option<SubsetGlyph<'_>>]) -> String {
    const MAX_BLOCK: usize = 100;
    let mut map = String::from(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
         1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n",
    );
    let mapped: Vec<_> = glyphs.iter().flatten().filter(|glyph| !glyph.text.is_empty()).collect();
    for block in mapped.chunks(MAX_BLOCK) {
        let _ = writeln!(map, "{} beginbfchar", block.len());
        for glyph in block {
            let units: String = glyph.text.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
            let _ = writeln!(map, "<{:04X}> <{units}>", glyph.code);
        }
        map += "endbfchar\n";
    }
    map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
}
