//! Has usvg resolve a drawing, looks its texts over, and replaces those that need it by their outlines.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{self, Database, FaceInfo, ID, Language};
use resvg::usvg::{self, FontResolver, Node, Options, Tree};

use super::layout::lay_out;
use super::outlines::Outlines;
use super::settings::{self, Settings};
use super::typefaces::DEFAULT_FAMILY;
use super::{Typefaces, Typesetter, has_flat_paints, is_probe, spans};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Font;
use crate::geometry::{Mm, Size, Transform};
use crate::svg::paths::transform;
use crate::svg::{PIXEL, plain, xml};

/// Text that lies further outside the page than this is a designer's note, and may have any fault.
const BEYOND_ANY_BLEED: Mm = Mm(15.0);

/// What was learnt of a drawing's texts, other than its probes.
#[derive(Default)]
pub struct Survey {
    pub misprints: Vec<Diagnostic>,
    /// Whether any text was left as it is, for the painter to set.
    pub has_text: bool,
    /// Whether a probe has to be replaced by outlines, which takes a [`Typesetter`].
    pub lacks_outlines: bool,
}

/// Where a text lies in a drawing.
#[derive(Clone, Copy)]
struct Place {
    /// Leads to millimetres on the page. Text in a clip, a mask, a pattern or a filter has none.
    to_page: Option<Transform>,
    /// Whether something round it depends on its bounds, or is painted by resvg.
    is_in_effect: bool,
    is_clip: bool,
}

const IN_DEFINITION: Place = Place { to_page: None, is_in_effect: true, is_clip: false };

/// Adds every text in `group` to `found`.
fn find_texts<'t>(group: &'t usvg::Group, outer: Place, found: &mut Vec<(&'t usvg::Text, Place)>) {
    // usvg gives a clip a transform if it is fitted to the bounds of its object.
    let has_fitted_clip = group.clip_path().is_some_and(|clip| !clip.transform().is_identity());
    let has_effect = !group.filters().is_empty() || group.mask().is_some() || has_fitted_clip;
    let to_page = outer.to_page.map(|to_page| to_page * transform(group.transform()));
    let place = Place { to_page, is_in_effect: outer.is_in_effect || has_effect, ..outer };
    for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
        find_texts(clip.root(), Place { is_clip: true, ..IN_DEFINITION }, found);
    }
    for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
        find_texts(mask.root(), IN_DEFINITION, found);
    }
    for primitive in group.filters().iter().flat_map(|filter| filter.primitives()) {
        if let usvg::filter::Kind::Image(image) = primitive.kind() {
            find_texts(image.root(), IN_DEFINITION, found);
        }
    }
    for node in group.children() {
        match node {
            Node::Group(inner) => find_texts(inner, place, found),
            Node::Text(text) => found.push((text, place)),
            _ => {}
        }
    }
}

/// The options with which usvg reads text.
///
/// Its one font only keeps it from dropping a text as empty. usvg outlines every letter, so they are boxes.
pub fn options() -> Options<'static> {
    static DATABASE: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.push_face_info(FaceInfo {
            id: ID::dummy(),
            source: fontdb::Source::Binary(Arc::new(Font::file_of_boxes())),
            index: 0,
            families: vec![(DEFAULT_FAMILY.into(), Language::English_UnitedStates)],
            post_script_name: DEFAULT_FAMILY.into(),
            style: Default::default(),
            weight: Default::default(),
            stretch: Default::default(),
            monospaced: false,
        });
        Arc::new(database)
    });
    let font_resolver = FontResolver {
        select_font: Box::new(|_, database| database.faces().next().map(|face| face.id)),
        select_fallback: Box::new(|_, _, _| None),
    };
    Options {
        font_family: DEFAULT_FAMILY.into(),
        fontdb: DATABASE.clone(),
        font_resolver,
        ..Options::default()
    }
}

pub struct Resolver<'a> {
    pub typefaces: &'a Typefaces,
    pub source: &'a Source,
    pub typesetter: Option<&'a Typesetter<'a>>,
    /// Whether resvg is going to paint all of the drawing.
    pub will_be_rasterised: bool,
}

fn reread(text: &str) -> Result<xml::Document<'_>> {
    xml::parse_trusted(text).map_err(|_| plain::expands_too_far())
}

impl Resolver<'_> {
    /// `plain` is a plain drawing, and `parse` has usvg resolve one with [`options`].
    pub fn resolve(
        &self,
        plain: &str,
        parse: impl Fn(&xml::Document) -> Result<Tree>,
    ) -> Result<(Tree, Survey)> {
        let document = reread(plain)?;
        let may_need_outlines = self.will_be_rasterised || plain.contains("url(") || plain.contains("filter");
        let carried = settings::carried(&document, may_need_outlines);
        let document = carried.as_deref().map_or(Ok(document), reread)?;
        let tree = parse(&document)?;

        let mut texts = Vec::new();
        let page = Place {
            to_page: Some(Transform::scale(PIXEL.0)),
            is_in_effect: self.will_be_rasterised,
            is_clip: false,
        };
        find_texts(tree.root(), page, &mut texts);
        for pattern in tree.patterns() {
            find_texts(pattern.root(), IN_DEFINITION, &mut texts);
        }
        let page = Size::mm(tree.size().width().into(), tree.size().height().into()).scaled(PIXEL.0).rect();
        let mut survey = Survey::default();
        let mut outlines = Outlines::default();
        for (text, place) in texts {
            let needs_outlines = place.is_in_effect || !spans(text).all(|(_, span)| has_flat_paints(span));
            survey.has_text |= !needs_outlines;
            let set = if !is_probe(text) {
                let set = lay_out(self.typefaces, text, &[]);
                let ink = set.ink().zip(place.to_page).map(|(ink, to_page)| ink.transformed(to_page));
                if ink.is_none_or(|ink| ink.overlap(page.grown(BEYOND_ANY_BLEED)).is_some()) {
                    survey.misprints.extend(set.misprints(self.typefaces, self.source));
                }
                set
            } else if let Some(typesetter) = self.typesetter.filter(|_| needs_outlines) {
                typesetter(text, place.to_page)?
            } else {
                survey.lacks_outlines |= needs_outlines;
                continue;
            };
            if needs_outlines && let Some(element) = element_of(text, &document) {
                outlines.add(element, &set, place.is_clip);
            }
        }
        match outlines.applied_to(&document) {
            Some(outlined) => Ok((parse(&reread(&outlined)?)?, survey)),
            None => Ok((tree, survey)),
        }
    }
}

/// The `<text>` that usvg has read `text` from.
fn element_of<'a, 'input>(
    text: &usvg::Text,
    document: &'a xml::Document<'input>,
) -> Option<xml::Node<'a, 'input>> {
    let (_, span) = spans(text).next()?;
    let holder = document.get_node(Settings::of(span.font()).element?)?;
    holder.ancestors().find(|node| xml::name(*node) == Some("text"))
}
