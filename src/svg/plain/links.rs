//! Follows references, and writes a copy of each element that is referred to among the definitions.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::faults::{Fault, Spot, described};
use super::list::{BLEND_MODES, GRADIENTS, OBJECTS, PAINTS, SHAPES, has};
use super::style::Setting;
use super::values::{Value, link};
use super::writer::{Attributes, Context, Writer, inherited_attributes};
use super::{File, Object, can_be_cloned, css, lighting};
use crate::diagnostic::{Result, nearest_names, quoted};
use crate::hash::Digest;
use crate::svg::xml;

/// What comparing two ids counts for against the limit on expansion.
const BYTES_OF_A_COMPARISON: usize = 50;

/// An element by its file and number. A clone's original and a lit filter also depend on their user.
pub type CopyKey = (usize, xml::NodeId, Option<Digest>);

#[derive(Clone)]
pub struct Copy {
    id: String,
    faults: BTreeSet<usize>,
    /// What each use of it adds to [`Writer::shapes`].
    shapes: usize,
}

/// A reference, with the object that has it and the words that it is written in.
#[derive(Clone, Copy)]
struct Link<'a, 'b> {
    href: &'b str,
    object: Object<'a>,
    written: &'b str,
}

impl Link<'_, '_> {
    fn fault(self, cause: &str, hint: &str) -> Fault {
        Fault::new(self.object, self.written, format!("refers to {}, {cause}", quoted(self.href)), hint)
    }

    /// Whether the target got lost as a template was filled in, so that no editor has shown the result.
    fn is_lost_in_filling(self) -> bool {
        let file = self.object.file;
        let is_written = |words: &str| file.written_ids().contains(words);
        let id = percent_decode_str(self.href.trim_start_matches('#')).decode_utf8_lossy();
        file.input.is_filled && (!is_written(self.href) || is_written(&id))
    }
}

/// usvg passes over a `data:` URL that it cannot decode.
fn is_damaged(url: &str) -> bool {
    let Some((kind, data)) = url.split_once(',') else { return true };
    let digits = percent_decode_str(data).filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/';
    kind.ends_with("base64") && (!digits.clone().all(is_digit) || digits.count() % 4 == 1)
}

impl<'a> Writer<'a> {
    /// The file that a link leads into, if that has been read, and the id that it names there.
    fn destination<'b>(&mut self, link: Link<'a, 'b>) -> Option<(&'a File<'a>, &'b str)> {
        let (path, id) = link.href.split_once('#').unwrap_or((link.href, ""));
        if path.is_empty() {
            return Some((link.object.file, id));
        }
        let href = link.object.file.href_from_drawing(path);
        let found = self.files.iter().find(|file| file.href == href);
        if found.is_none() {
            self.unread_files.entry(href).or_insert_with(|| Spot::new(link.object, path));
        }
        Some((found?, id))
    }

    fn refuse_lost(&mut self, link: Link<'a, '_>) -> Result<()> {
        // A file that is still unread brings another round.
        let Some((file, id)) = self.destination(link) else { return Ok(()) };
        let known: BTreeSet<&str> = if file.input.is_filled {
            // A filled part holds only a few of its template's objects.
            file.written_ids().iter().copied().filter(|id| !id.starts_with('#')).collect()
        } else {
            file.ids.iter().filter(|(_, node)| can_be_cloned(**node)).map(|(id, _)| *id).collect()
        };
        self.spend(known.len() * BYTES_OF_A_COMPARISON)?;
        let hint = format!("correct the id: {}", nearest_names(id, known));
        self.refuse(link.fault("which is not there", &hint));
        Ok(())
    }

    fn target(&mut self, link: Link<'a, '_>) -> Option<Object<'a>> {
        let (file, id) = self.destination(link)?;
        let node = if link.href.contains('#') {
            *file.ids.get(id).or_else(|| file.ids.get(&*percent_decode_str(id).decode_utf8_lossy()))?
        } else {
            file.input.document.root_element()
        };
        Some(Object { file, node })
    }

    /// Returns the `href` of a copy of `target`. A clone's original inherits from its `user`, and a definition
    /// from the elements round it.
    fn copy(&mut self, target: Object<'a>, user: &Context<'a>, is_clone: bool) -> Result<Option<String>> {
        let element = (target.file.number, target.node.id());
        if self.open.contains(&element) {
            return Ok(None);
        }
        let resolution = lighting::has_lighting(target).then(|| Digest::of(user.pixels_a_unit.to_bits()));
        let key = (element.0, element.1, if is_clone { Some(digest(user)) } else { resolution });
        if let Some(known) = self.copies.get(&key) {
            self.count_shapes(known.shapes)?;
        } else {
            let id = format!("~{}", self.copies.len());
            self.copies.insert(key, Copy { id: id.clone(), faults: BTreeSet::new(), shapes: 0 });
            self.open.push(element);
            let raised_outside = std::mem::take(&mut self.raised);
            let shapes_before = self.shapes;
            let text = self.copy_text(target, user, is_clone, &id)?;
            self.definitions += &text;
            let faults = std::mem::replace(&mut self.raised, raised_outside);
            self.copies.insert(key, Copy { id, faults, shapes: self.shapes - shapes_before });
            self.open.pop();
        }
        let Copy { id, faults, .. } = &self.copies[&key];
        self.raised.extend(faults);
        Ok(Some(format!("#{id}")))
    }

    fn copy_text(
        &mut self,
        target: Object<'a>,
        user: &Context<'a>,
        is_clone: bool,
        id: &str,
    ) -> Result<String> {
        let mut text = String::new();
        let mut attributes = Attributes::from([("id", id.to_owned().into())]);
        let mut context = if is_clone { user.clone() } else { Context::default() };
        if !is_clone {
            let ancestors: Vec<_> = target.node.ancestors().skip(1).filter(xml::Node::is_element).collect();
            for node in ancestors.into_iter().rev() {
                context = self.context_of(Object { node, ..target }, &context)?;
            }
            context.is_clip = false;
            context.pixels_a_unit = user.pixels_a_unit;
            attributes.append(&mut inherited_attributes(&context.style));
        } else if target.name() != "symbol" {
            self.object(target, &context, attributes, &mut text)?;
            // An original that does not show leaves its clones empty.
            return Ok(if text.is_empty() { format!(r#"<g id="{id}"/>"#) } else { text });
        } else if !target.node.has_attribute("viewBox") {
            // Inkscape makes a symbol of objects wherever they lie, and shows them all.
            attributes.insert("overflow", "visible".into());
        }
        context = self.context_of(target, &context)?;
        self.element(target, &context, attributes, &mut text)?;
        Ok(text)
    }

    /// Like [`Self::copy`], and refuses a target that leads back to the link.
    fn follow(
        &mut self,
        link: Link<'a, '_>,
        target: Object<'a>,
        user: &Context<'a>,
        is_clone: bool,
    ) -> Result<Option<String>> {
        let href = self.copy(target, user, is_clone)?;
        // A rule that gives every path a marker gives it to the marker's own path too, to no effect.
        if href.is_none() && target.name() != "marker" {
            self.refuse(link.fault("which leads back to itself", "remove that reference"));
        }
        Ok(href)
    }

    /// The mode of a filter that only blends with the page. Inkscape wrote blend modes so before version 1.0.
    pub fn blend_mode_in(&mut self, filter: &Setting<'a>) -> Option<&'a str> {
        let (href, _) = link(filter.value.as_deref()?).filter(|(_, rest)| rest.is_empty())?;
        let mut steps = self.target(Link { href, object: filter.object, written: href })?.children();
        let blend = steps.next().filter(|step| step.name() == "feBlend" && steps.next().is_none())?.node;
        let is_with_page = blend.attribute("in2") == Some("BackgroundImage")
            && blend.attribute("in").is_none_or(|input| input == "SourceGraphic");
        let mode = blend.attribute("mode").filter(|mode| is_with_page && has(BLEND_MODES, mode))?;
        // Unless a group keeps the page for it, the filter has nothing to blend with.
        let keeps_page = |group: xml::Node| {
            group.attribute("enable-background").is_some_and(|value| value.starts_with("new"))
                || group.attribute("style").is_some_and(|style| style.contains("enable-background:new"))
        };
        Some(if filter.object.node.ancestors().skip(1).any(keeps_page) { mode } else { "normal" })
    }

    /// The value of a property, with each `url()` leading to a copy. Editors pass over one that leads nowhere.
    pub fn with_links(
        &mut self,
        name: &str,
        setting: &Setting<'a>,
        user: &Context<'a>,
    ) -> Result<Option<String>> {
        let Some(value) = &setting.value else { return Ok(None) };
        if !value.contains("url(") {
            return Ok(Some(value.to_string()));
        }
        let kinds = match name {
            "fill" | "stroke" => PAINTS,
            "clip-path" => "clipPath",
            "mask" | "filter" => name,
            _ => "marker",
        };
        let mut pieces = Vec::new();
        for piece in if name == "filter" { css::split(value, b' ').collect() } else { vec![&**value] } {
            let Some((href, fallback)) = link(piece) else {
                pieces.push(piece.to_owned());
                continue;
            };
            let link = Link { href, object: setting.object, written: setting.declaration.written };
            match self.target(link) {
                Some(target) if has(kinds, target.name()) => {
                    pieces.extend(self.follow(link, target, user, false)?.map(|href| format!("url({href})")));
                    // A gradient without stops paints nothing, where usvg would turn to the fallback.
                    if has(GRADIENTS, target.name()) && target.children().next().is_none() {
                        continue;
                    }
                }
                Some(target) if kinds == PAINTS => {
                    let (what, hint) = described(target.name());
                    let cause = format!("is painted with {what}, which cannot be printed");
                    self.refuse(Fault::new(link.object, link.written, cause, hint));
                }
                _ if link.is_lost_in_filling() && fallback.is_empty() && href != "#" => {
                    self.refuse_lost(link)?
                }
                _ => {}
            }
            pieces.extend(Value::Paint.read(fallback).map(String::from));
        }
        Ok(Some(if pieces.is_empty() { "none".into() } else { pieces.join(" ") }))
    }

    /// Adds the `href` of an element that has one.
    pub fn href(
        &mut self,
        object: Object<'a>,
        context: &Context<'a>,
        attributes: &mut Attributes<'a>,
    ) -> Result<()> {
        let href = xml::attribute(object.node, "href").unwrap_or_default().trim();
        let link = Link { href, object, written: href };
        let name = object.name();
        let kinds = match name {
            // An empty cell leaves these.
            _ if href.is_empty() || href.ends_with('#') => return Ok(()),
            "image" | "feImage" if !href.starts_with('#') => {
                if href.starts_with("data:") && is_damaged(href) {
                    self.refuse(Fault::new(object, href, "has a damaged picture", "import it again"));
                }
                attributes.insert("href", object.file.href_from_drawing(href).into());
                return Ok(());
            }
            "use" | "feImage" => OBJECTS,
            "textPath" => SHAPES,
            "linearGradient" | "radialGradient" => GRADIENTS,
            "pattern" => name,
            "filter" => {
                self.refuse(link.fault("and no editor lets one filter build on another", "copy its steps"));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let copy = match self.target(link) {
            Some(target) if name == "use" && context.is_clip && target.name() == "g" => {
                self.refuse(link.fault("a group, and lies in a clip", "unlink the clone"));
                None
            }
            Some(target) if name == "use" && target.name() == "symbol" => {
                let href = self.follow(link, target, context, true)?;
                href.and_then(|href| self.viewport_for_symbol(&href, attributes))
            }
            Some(target) if name == "use" => self.follow(link, target, context, true)?,
            Some(target) if has(kinds, target.name()) || kinds == OBJECTS && has(SHAPES, target.name()) => {
                self.follow(link, target, context, false)?
            }
            _ if name == "textPath" || !href.starts_with('#') || link.is_lost_in_filling() => {
                self.refuse_lost(link)?;
                None
            }
            _ => None,
        };
        attributes.extend(copy.map(|href| ("href", href.into())));
        Ok(())
    }

    /// usvg misplaces the effects of a symbol's clone, and takes a percentage of its size twice. So the clone
    /// leads to a viewport of its size, which holds the symbol. Returns the `href` of that, if it has any room.
    fn viewport_for_symbol(&mut self, symbol: &str, clone: &mut Attributes) -> Option<String> {
        let [width, height] = ["width", "height"].map(|side| clone.remove(side).unwrap_or("100%".into()));
        let id = format!("~viewport{}", self.definitions.len());
        self.definitions += &format!(
            r#"<svg id="{id}" width="{width}" height="{height}" overflow="visible"><use href="{symbol}"/></svg>"#
        );
        [width, height].iter().all(|side| xml::length(side) != Some(0.0)).then(|| format!("#{id}"))
    }
}

/// Tells apart the contexts in which a clone's original is written differently.
fn digest(context: &Context) -> Digest {
    let settings = context.style.inherited.iter().chain(&context.style.own);
    let properties = settings.filter(|(name, setting)| setting.reach.is_some() || name.starts_with("--"));
    let values: Vec<_> = properties
        .filter(|(name, _)| **name != "transform")
        .map(|(name, setting)| (name, &setting.value, setting.object.file.number))
        .collect();
    let scale = context.to_page.map(|transform| transform.as_coeffs().map(f64::to_bits));
    Digest::of((values, scale, context.pixels_a_unit.to_bits(), context.is_clip))
}
