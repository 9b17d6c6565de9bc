//! Lays out the flows of one filled part, in the styles that usvg has resolved for their probes.

use super::FillContext;
use super::flow::Flow;
use super::lines::{self, PlacedPiece, Segment};
use super::signs::{self, EMPHASES, END_OF_FLOW, FLOW, ICON, OCCURRENCE, PROBE, RUN, RUN_TAG, STOP};
use super::values::as_href;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::svg::usvg::{self, Node, Paint, TextSpan};
use crate::svg::{Art, Parsed, PlacedRun, TextPiece};
use crate::text::markdown::Emphasis;

/// A flow of more bytes than this is refused without trying to fit it.
const LONGEST_FLOW: usize = 20_000;

pub struct FlowSetter<'a> {
    /// The markup before the first flow.
    opening: &'a str,
    occurrences: Vec<Occurrence<'a>>,
    source: &'a Source,
    context: FillContext<'a>,
}

/// One appearance of a flow in a filled part. A flow within a loop has several.
struct Occurrence<'a> {
    flow: &'a Flow,
    words: &'a str,
    probe: &'a str,
    /// The markup that follows, up to the next flow.
    after: &'a str,
}

/// A span of a probe, which gives the style of one run of a flow.
struct ProbedRun<'t> {
    occurrence: usize,
    run: usize,
    style: &'t TextSpan,
}

/// The runs of a probe that usvg has kept. Any other text has none.
fn probed_runs(text: &usvg::Text) -> impl Iterator<Item = ProbedRun<'_>> {
    let spans = text.chunks().iter().flat_map(|chunk| chunk.spans().iter().map(move |span| (chunk, span)));
    spans.map_while(|(chunk, style)| {
        let tag = chunk.text().get(style.start()..style.end())?.strip_prefix(RUN_TAG)?.strip_suffix(';')?;
        let (occurrence, run) = tag.split_once('.')?;
        Some(ProbedRun { occurrence: occurrence.parse().ok()?, run: run.parse().ok()?, style })
    })
}

/// Every text in `group`, with those in its clips and masks.
fn texts_in(group: &usvg::Group) -> Vec<&usvg::Text> {
    let mut texts = Vec::new();
    for node in group.children() {
        match node {
            Node::Text(text) => texts.push(&**text),
            Node::Group(group) => {
                texts.extend(texts_in(group));
                if let Some(clip) = group.clip_path() {
                    texts.extend(texts_in(clip.root()));
                }
                if let Some(mask) = group.mask() {
                    texts.extend(texts_in(mask.root()));
                }
            }
            _ => {}
        }
    }
    texts
}

/// Whether usvg needs the real outlines of the flows instead of their probes. A gradient, a pattern, a
/// filter and a mask all depend on the area that a text covers.
pub fn needs_outlines(probed: &Parsed) -> bool {
    let is_flat = |paint: &Paint| matches!(paint, Paint::Color(_));
    let has_flat_paints = |ProbedRun { style, .. }: ProbedRun| {
        style.fill().is_none_or(|fill| is_flat(fill.paint()))
            && style.stroke().is_none_or(|stroke| is_flat(stroke.paint()))
    };
    let root = probed.tree.root();
    !texts_in(root).into_iter().flat_map(probed_runs).all(has_flat_paints) || has_probe_in_effect(root, false)
}

/// Whether a probe lies under a filter, under a mask or in a mask. `is_in_effect` says that `group` does.
fn has_probe_in_effect(group: &usvg::Group, is_in_effect: bool) -> bool {
    let is_in_effect = is_in_effect || !group.filters().is_empty() || group.mask().is_some();
    group.mask().is_some_and(|mask| has_probe_in_effect(mask.root(), true))
        || group.children().iter().any(|node| match node {
            Node::Text(text) => is_in_effect && probed_runs(text).next().is_some(),
            Node::Group(group) => has_probe_in_effect(group, is_in_effect),
            _ => false,
        })
}

impl<'a> Occurrence<'a> {
    /// Reads what follows a [`FLOW`] sign.
    fn parse(text: &'a str, flows: &'a [Flow]) -> Option<Self> {
        let (number, rest) = text.split_once(STOP)?;
        let (words, rest) = rest.split_once(PROBE)?;
        let (probe, after) = rest.split_once(END_OF_FLOW)?;
        Some(Self { flow: flows.get(number.parse::<usize>().ok()?)?, words, probe, after })
    }
}

impl<'a> FlowSetter<'a> {
    pub fn new(filled: &'a str, flows: &'a [Flow], source: &'a Source, context: FillContext<'a>) -> Self {
        let mut pieces = filled.split(FLOW);
        let opening = pieces.next().unwrap_or_default();
        let occurrences = pieces.filter_map(|piece| Occurrence::parse(piece, flows)).collect();
        Self { opening, occurrences, source, context }
    }

    /// The part's document with a probe for each flow, or `None` if it has no flow.
    pub fn document_with_probes(&self) -> Option<String> {
        (!self.occurrences.is_empty()).then(|| self.document(|_, probe| probe))
    }

    /// The part's document with each flow as outlines, in groups that have the styles of its spans.
    pub fn document_with_outlines(&self, probed: &Parsed) -> Result<String> {
        let mut pieces_by_occurrence: Vec<_> = self.occurrences.iter().map(|_| Vec::new()).collect();
        for text in texts_in(probed.tree.root()) {
            if let Some(first) = probed_runs(text).next()
                && let Some(pieces) = self.lay_out(text)
            {
                pieces_by_occurrence[first.occurrence] = pieces?;
            }
        }
        Ok(self.document(|occurrence, mut probe| {
            for name in ["text", "tspan"] {
                probe = probe.replace(&format!("<{name}"), "<g").replace(&format!("</{name}"), "</g");
            }
            for PlacedPiece { run, piece } in &pieces_by_occurrence[occurrence] {
                // An icon takes no style from its run, so it goes with the `<text>` itself.
                let run = if matches!(piece, TextPiece::Icon { .. }) { 0 } else { *run };
                let tag = format!("{RUN_TAG}{occurrence}.{run};");
                probe = probe.replace(&tag, &(as_markup(piece) + &tag));
            }
            probe
        }))
    }

    /// Puts the part's document together, with what `markup` makes of each occurrence's index and probe.
    fn document(&self, markup: impl Fn(usize, String) -> String) -> String {
        let mut document = self.opening.to_owned();
        for (index, occurrence) in self.occurrences.iter().enumerate() {
            document += &markup(index, occurrence.probe.replace(OCCURRENCE, &index.to_string()));
            document += occurrence.after;
        }
        document
    }

    /// Lays out the flow for which `text` is the probe. Returns `None` if it is an ordinary text.
    pub fn set<'t>(&self, text: &'t usvg::Text) -> Option<Result<Vec<TextPiece<'t>>>> {
        let placed = self.lay_out(text)?;
        Some(placed.map(|placed| placed.into_iter().map(|placed| placed.piece).collect()))
    }

    fn lay_out<'t>(&self, text: &'t usvg::Text) -> Option<Result<Vec<PlacedPiece<'t>>>> {
        let runs: Vec<_> = probed_runs(text).collect();
        let occurrence = self.occurrences.get(runs.first()?.occurrence)?;
        Some(
            self.fit(occurrence, &runs)
                .map_err(|fault| self.source.locate(occurrence.flow.range.clone(), fault)),
        )
    }

    fn fit<'t>(&self, occurrence: &Occurrence, runs: &[ProbedRun<'t>]) -> Result<Vec<PlacedPiece<'t>>> {
        let segments = self.segments(occurrence, runs)?;
        if occurrence.words.len() <= LONGEST_FLOW
            && let Some(pieces) = lines::fit(&self.context.reader.typefaces.fonts, occurrence.flow, &segments)
        {
            return Ok(pieces);
        }
        let hint = "shorten it, or give it a larger box or a smaller size";
        Err(Diagnostic::new("this text does not fit, even at 70% of its size").hint(hint))
    }

    /// Splits a flow's words at their signs. The first segment is empty, and has the style of the `<text>`.
    fn segments<'t>(&self, occurrence: &Occurrence, runs: &[ProbedRun<'t>]) -> Result<Vec<Segment<'t>>> {
        let FillContext { reader, icons, .. } = self.context;
        let mut segments = Vec::new();
        let mut push = |run: usize, emphasis: Emphasis, words: &str, icon: Option<Art>| {
            // usvg has dropped the probe of a run that is hidden.
            let Some(&ProbedRun { style, .. }) = runs.iter().find(|probed| probed.run == run) else { return };
            segments.push(Segment {
                run,
                words: signs::unescaped(words).into(),
                icon,
                style,
                typeface: reader.typefaces.typeface(style, emphasis),
                line_height: occurrence.flow.line_heights[run],
            });
        };
        let mut run = 0;
        let mut emphasis = Emphasis::default();
        push(run, emphasis, "", None);
        let mut rest = occurrence.words;
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix(RUN) {
                let (number, after) = after.split_once(STOP).unwrap_or_default();
                run = number.parse().unwrap_or(0);
                rest = after;
            } else if let Some(after) = rest.strip_prefix(ICON) {
                let (name, after) = after.split_once(STOP).unwrap_or_default();
                let file = icons.file(name)?;
                let icon = reader.art(file).map_err(|fault| fault.while_using(file))?;
                push(run, emphasis, name, Some(icon));
                rest = after;
            } else if let Some(index) = EMPHASES.iter().position(|sign| rest.starts_with(*sign)) {
                *emphasis.switches()[index] ^= true;
                rest = &rest[1..];
            } else {
                let is_sign = |sign| [RUN, ICON].contains(&sign) || EMPHASES.contains(&sign);
                let (words, after) = rest.split_at(rest.find(is_sign).unwrap_or(rest.len()));
                push(run, emphasis, words, None);
                rest = after;
            }
        }
        Ok(segments)
    }
}

/// Glyphs as a `<path>`, or an icon as an `<image>`.
fn as_markup(piece: &TextPiece) -> String {
    match piece {
        TextPiece::Run { run, is_slanted, .. } => {
            let outlines = PlacedRun::new(run.clone(), *is_slanted).outlines();
            format!(r#"<path style="fill-rule:nonzero" d="{}"/>"#, outlines.to_svg())
        }
        TextPiece::Icon { art, place } => {
            let [x, y, width, height] = (*place).into();
            let file = std::path::absolute(art.path()).unwrap_or_default();
            let href = signs::escaped(&as_href(&file.to_string_lossy()));
            format!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{href}"/>"#)
        }
    }
}
