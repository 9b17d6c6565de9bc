//! Sets the flows of one filled part, in the styles that usvg has resolved.

use super::Studio;
use super::flow::Flow;
use super::lines::{self, Stretch};
use super::signs::{self, BOLD, END_OF_FLOW, FLOW, ICON, ITALIC, OCCURRENCE, PROBE, RUN, RUN_TAG, STOP};
use super::values::path_data;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::svg::usvg::{self, Node, Paint, TextSpan};
use crate::svg::{Parsed, SetText};

const MOST_CHARACTERS: usize = 20_000;

pub struct Setter<'a> {
    /// What comes before the first flow.
    opening: &'a str,
    occurrences: Vec<Occurrence<'a>>,
    source: &'a Source,
    studio: Studio<'a>,
}

struct Occurrence<'a> {
    flow: &'a Flow,
    words: &'a str,
    probe: &'a str,
    /// Up to the next flow.
    after: &'a str,
}

/// For each run that shows: its occurrence, its number and its style.
fn probed(text: &usvg::Text) -> impl Iterator<Item = (usize, usize, &TextSpan)> {
    let spans = text.chunks().iter().flat_map(|chunk| chunk.spans().iter().map(move |span| (chunk, span)));
    spans.map_while(|(chunk, span)| {
        let tag = chunk.text().get(span.start()..span.end())?.strip_prefix(RUN_TAG)?.strip_suffix(';')?;
        let (occurrence, run) = tag.split_once('.')?;
        Some((occurrence.parse().ok()?, run.parse().ok()?, span))
    })
}

fn texts<'t>(group: &'t usvg::Group, found: &mut Vec<&'t usvg::Text>) {
    for node in group.children() {
        match node {
            Node::Text(text) => found.push(text),
            Node::Group(group) => {
                texts(group, found);
                group.clip_path().iter().for_each(|clip| texts(clip.root(), found));
                group.mask().iter().for_each(|mask| texts(mask.root(), found));
            }
            _ => {}
        }
    }
}

impl<'a> Setter<'a> {
    pub fn new(filled: &'a str, flows: &'a [Flow], source: &'a Source, studio: Studio<'a>) -> Self {
        let mut pieces = filled.split(FLOW);
        let occurrence = |piece: &'a str| {
            let (number, rest) = piece.split_once(STOP)?;
            let (words, rest) = rest.split_once(PROBE)?;
            let (probe, after) = rest.split_once(END_OF_FLOW)?;
            Some(Occurrence { flow: flows.get(number.parse::<usize>().ok()?)?, words, probe, after })
        };
        Self {
            opening: pieces.next().unwrap_or_default(),
            occurrences: pieces.filter_map(occurrence).collect(),
            source,
            studio,
        }
    }

    /// With a probe for each flow, and so the same whatever their words. `None` if there is no flow.
    pub fn document(&self) -> Option<String> {
        (!self.occurrences.is_empty()).then(|| self.with_probes(|_, probe| probe))
    }

    fn with_probes(&self, change: impl Fn(usize, String) -> String) -> String {
        let probe = |(number, it): (usize, &Occurrence)| {
            change(number, it.probe.replace(OCCURRENCE, &number.to_string())) + it.after
        };
        self.occurrences
            .iter()
            .enumerate()
            .map(probe)
            .fold(self.opening.to_owned(), |all, probe| all + &probe)
    }

    /// The document with its flows as outlines, if they have to be: a filter, a mask, a clip and a gradient
    /// depend on what the text really covers.
    pub fn outlined(&self, parsed: &Parsed) -> Result<Option<String>> {
        let tree = &parsed.tree;
        let mut found = Vec::new();
        texts(tree.root(), &mut found);
        let is_plain = |(.., style): (_, _, &TextSpan)| {
            let mut paints = style
                .fill()
                .map(usvg::Fill::paint)
                .into_iter()
                .chain(style.stroke().map(usvg::Stroke::paint));
            paints.all(|paint| matches!(paint, Paint::Color(_)))
        };
        if found.iter().flat_map(|text| probed(text)).all(is_plain) && !is_under_effect(tree.root(), false) {
            return Ok(None);
        }
        let mut drawn = vec![Vec::new(); self.occurrences.len()];
        for text in found {
            let (Some(set), Some((occurrence, ..))) = (self.set(text), probed(text).next()) else { continue };
            let markup = |piece| match piece {
                SetText::Run { run, is_slanted, style } => {
                    let (run, placing) = SetText::placed(&run, is_slanted);
                    let number = probed(text)
                        .find(|(.., own)| std::ptr::eq(*own, style))
                        .map_or(0, |(_, number, _)| number);
                    (
                        number,
                        format!(
                            r#"<path style="fill-rule:nonzero" d="{}"/>"#,
                            path_data(&(placing * run.outlines()))
                        ),
                    )
                }
                SetText::Icon { art, place } => {
                    let [x, y, width, height] = place.into();
                    let file = std::path::absolute(art.path())
                        .unwrap_or_default()
                        .to_string_lossy()
                        .replace('%', "%25");
                    let href = signs::escaped(&file.replace('#', "%23"));
                    (
                        0,
                        format!(
                            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{href}"/>"#
                        ),
                    )
                }
            };
            drawn[occurrence] = set?.into_iter().map(markup).collect();
        }
        Ok(Some(self.with_probes(|occurrence, probe| {
            let grouped = ["text", "tspan"].iter().fold(probe, |probe, name| {
                probe.replace(&format!("<{name}"), "<g").replace(&format!("</{name}"), "</g")
            });
            let place = |probe: String, (run, markup): &(usize, String)| {
                let tag = format!("{RUN_TAG}{occurrence}.{run};");
                probe.replace(&tag, &format!("{markup}{tag}"))
            };
            drawn[occurrence].iter().fold(grouped, place)
        })))
    }

    /// `None` unless `text` is a probe.
    pub fn set<'t>(&self, text: &'t usvg::Text) -> Option<Result<Vec<SetText<'t>>>> {
        let styles: Vec<_> = probed(text).collect();
        let Occurrence { flow, words, .. } = self.occurrences.get(styles.first()?.0)?;
        let set = || {
            let stretches = self.stretches(flow, words, &styles)?;
            let fonts = &self.studio.reader.typefaces.fonts;
            let fitted = (words.len() <= MOST_CHARACTERS).then(|| lines::fitted(fonts, flow, &stretches));
            fitted.flatten().ok_or_else(|| {
                Diagnostic::new("this text does not fit, even at 70% of its size")
                    .hint("shorten it, or give it a larger box or a smaller size")
            })
        };
        Some(set().map_err(|fault| self.source.locate(flow.span.clone(), fault)))
    }

    /// The first has no words, and the style of the text itself.
    fn stretches<'t>(
        &self,
        flow: &Flow,
        mut words: &str,
        styles: &[(usize, usize, &'t TextSpan)],
    ) -> Result<Vec<Stretch<'t>>> {
        let mut stretches = Vec::new();
        let mut run = 0;
        let mut bolder = false;
        let mut italic = false;
        let reader = self.studio.reader;
        let mut push = |run: usize, bolder, italic, words: &str, icon| {
            let Some((.., style)) = styles.iter().find(|(_, number, _)| *number == run) else { return };
            let typeface = reader.typefaces.typeface(style, bolder, italic);
            stretches.push(Stretch {
                words: signs::unescaped(words).into(),
                icon,
                style,
                typeface,
                line_height: flow.line_heights[run],
            });
        };
        push(0, false, false, "", None);
        while !words.is_empty() {
            let length = words.find([RUN, BOLD, ITALIC, ICON]).unwrap_or(words.len());
            let (name, rest) =
                words.get(1..).filter(|_| length == 0).and_then(|it| it.split_once(STOP)).unwrap_or_default();
            words = match words.chars().next() {
                _ if length > 0 => {
                    push(run, bolder, italic, &words[..length], None);
                    &words[length..]
                }
                Some(RUN) => {
                    run = name.parse().unwrap_or(0);
                    rest
                }
                Some(ICON) => {
                    let file = self.studio.icons.file(name)?;
                    push(
                        run,
                        bolder,
                        italic,
                        name,
                        Some(reader.art(file).map_err(|fault| fault.while_using(file))?),
                    );
                    rest
                }
                sign => {
                    *(if sign == Some(BOLD) { &mut bolder } else { &mut italic }) ^= true;
                    &words[1..]
                }
            };
        }
        Ok(stretches)
    }
}

/// Whether a probe lies under a filter or a mask, or in a mask.
fn is_under_effect(group: &usvg::Group, is_within: bool) -> bool {
    let is_within = is_within || !group.filters().is_empty() || group.mask().is_some();
    group.mask().is_some_and(|mask| is_under_effect(mask.root(), true))
        || group.children().iter().any(|node| match node {
            Node::Text(text) => is_within && probed(text).next().is_some(),
            Node::Group(group) => is_under_effect(group, is_within),
            _ => false,
        })
}
