//! Lays out the texts of one filled part, in the styles that usvg has resolved for their probes.

use std::cell::RefCell;

use super::FillContext;
use super::flow::Flow;
use super::keywords::KEYWORD_RUNS;
use super::lines::{self, Misfit, Segment};
use super::signs::{self, EMPHASES, END_OF_FLOW, FLOW, ICON, OCCURRENCE, PROBE, RUN, RUN_TAG, STOP};
use super::unwrapped::Unwrapped;
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::frame::Frame;
use crate::geometry::{Mm, Polygon, Rect, Transform};
use crate::svg::usvg::{self, TextSpan, WritingMode};
use crate::svg::{Lettering, SetText, lay_out, marks, spans};
use crate::text::is_accent;
use crate::text::markdown::Emphasis;

/// A flow of more bytes than this is refused without trying to fit it.
const LONGEST_FLOW: usize = 20_000;
/// Ink may cross a cut by this much.
const HARMLESS: Mm = Mm(0.05);

pub struct TextSetter<'a> {
    unwrapped: &'a Unwrapped,
    /// The markup before the first flow.
    opening: &'a str,
    occurrences: Vec<Occurrence<'a>>,
    source: &'a Source,
    context: FillContext<'a>,
    /// Those of the texts that have been set so far.
    pub misprints: RefCell<Vec<Diagnostic>>,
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

/// The runs of a probe that usvg has kept.
fn probed_runs(text: &usvg::Text) -> impl Iterator<Item = ProbedRun<'_>> {
    spans(text).filter_map(|(words, style)| {
        let tag = words.strip_prefix(RUN_TAG)?.strip_prefix(marks::PROBE)?.strip_suffix(';')?;
        let (occurrence, run) = tag.split_once('.')?;
        Some(ProbedRun { occurrence: occurrence.parse().ok()?, run: run.parse().ok()?, style })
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

impl<'a> TextSetter<'a> {
    pub fn new(
        unwrapped: &'a Unwrapped,
        flows: &'a [Flow],
        source: &'a Source,
        context: FillContext<'a>,
    ) -> Self {
        let mut pieces = unwrapped.markup.split(FLOW);
        let opening = pieces.next().unwrap_or_default();
        let occurrences = pieces.filter_map(|piece| Occurrence::parse(piece, flows)).collect();
        Self { unwrapped, opening, occurrences, source, context, misprints: RefCell::default() }
    }

    /// The part's document with a probe for each flow too.
    pub fn document_with_probes(&self) -> String {
        let mut document = self.opening.to_owned();
        for (index, occurrence) in self.occurrences.iter().enumerate() {
            document += &occurrence.probe.replace(OCCURRENCE, &format!("{}{index}", marks::PROBE));
            document += occurrence.after;
        }
        document
    }

    /// Lays out the text for which `probe` stands. `to_frame` places it, if it lies on the page.
    pub fn set<'t>(&self, probe: &'t usvg::Text, to_frame: Option<Transform>) -> Result<SetText<'t>> {
        let runs: Vec<_> = probed_runs(probe).collect();
        match runs.first().and_then(|first| self.occurrences.get(first.occurrence)) {
            Some(occurrence) => self.set_flow(probe, occurrence, &runs, to_frame),
            None => Ok(self.set_unwrapped(probe, to_frame)),
        }
    }

    fn set_unwrapped<'t>(&self, probe: &'t usvg::Text, to_frame: Option<Transform>) -> SetText<'t> {
        let typefaces = &self.context.reader.typefaces;
        let set = lay_out(typefaces, probe, &self.unwrapped.words);
        let ink = self.ink_of(&set, to_frame);
        let Some(at) = self.unwrapped.offset_of(probe).filter(|_| !self.is_cut_off(ink)) else { return set };
        let off_path = set.is_off_path.then(|| {
            let message = format!("{} is longer than the path that it follows", quoted(&set.text()));
            Diagnostic::new(message).hint("shorten it, or give it a longer path or a smaller size").misprint()
        });
        let faults = off_path.into_iter().chain(self.crossing(&set, ink));
        let mut misprints = self.misprints.borrow_mut();
        misprints.extend(set.misprints(typefaces, self.source));
        misprints.extend(faults.map(|fault| self.source.locate(at..at + "<text".len(), fault)));
        set
    }

    fn set_flow<'t>(
        &self,
        text: &'t usvg::Text,
        occurrence: &Occurrence,
        runs: &[ProbedRun<'t>],
        to_frame: Option<Transform>,
    ) -> Result<SetText<'t>> {
        let locate = |fault| self.source.locate(occurrence.flow.range.clone(), fault);
        if occurrence.words.len() > LONGEST_FLOW {
            let message = format!("this text does not fit: it is longer than {LONGEST_FLOW} bytes");
            return Err(locate(Diagnostic::new(message).hint("shorten it")));
        }
        let typefaces = &self.context.reader.typefaces;
        let segments = self.segments(text, occurrence, runs).map_err(locate)?;
        let (pieces, misfit) = lines::fit(&typefaces.fonts, occurrence.flow, &segments);
        let mut misprints =
            Vec::from_iter(segments.iter().flat_map(|segment| &segment.icon).flat_map(|art| art.misprints()));
        let printed = segments.into_iter().filter(|segment| segment.icon.is_none());
        let words = printed.map(|segment| (segment.lettering.style, segment.words)).collect();
        let set = SetText { pieces, words, is_off_path: false };

        let ink = self.ink_of(&set, to_frame);
        if self.is_cut_off(ink) {
            return Ok(set);
        }
        misprints.extend(set.misprints(typefaces, self.source));
        let fault = match misfit {
            _ if set.pieces.is_empty() => None,
            _ if text.writing_mode() != WritingMode::LeftToRight => Some(
                Diagnostic::new("vertical text cannot be wrapped").hint("type it as a text without a box"),
            ),
            Some(Misfit::TooLongWord(word)) => {
                let message =
                    format!("the word {} is too long for its box, even at 70% of its size", quoted(&word));
                Some(
                    Diagnostic::new(message)
                        .hint("put a hyphen in it, or give it a wider box or a smaller size"),
                )
            }
            Some(Misfit::PartedLine) => {
                let hint = "flow it into a shape without a notch, or into two texts";
                Some(Diagnostic::new("the shape of this text parts a line in two").hint(hint))
            }
            Some(Misfit::TooManyLines) => {
                let hint = "shorten it, or give it a larger box or a smaller size";
                Some(Diagnostic::new("this text does not fit, even at 70% of its size").hint(hint))
            }
            None => self.crossing(&set, ink).filter(|_| occurrence.flow.shows_cell),
        };
        misprints.extend(fault.map(|fault| locate(fault.misprint())));
        self.misprints.borrow_mut().append(&mut misprints);
        Ok(set)
    }

    /// A box round a text in the frame. Measuring each letter is slow, so it is tight only near the cut.
    fn ink_of(&self, set: &SetText, to_frame: Option<Transform>) -> Option<Rect> {
        let to_frame = to_frame?;
        let loose = set.loose_bounds()?.transformed(to_frame);
        if self.context.cut.contains(loose) { Some(loose) } else { Some(set.ink()?.transformed(to_frame)) }
    }

    fn is_cut_off(&self, ink: Option<Rect>) -> bool {
        ink.is_some_and(|ink| ink.overlap(self.context.cut).is_none())
    }

    /// The misprint of a text on the card whose `ink` reaches past the cut.
    fn crossing(&self, set: &SetText, ink: Option<Rect>) -> Option<Diagnostic> {
        let cut = self.context.cut;
        let ink = ink?;
        let beyond = [cut.x - ink.x, cut.y - ink.y, ink.right() - cut.right(), ink.bottom() - cut.bottom()];
        let beyond = beyond.into_iter().fold(Mm::ZERO, Mm::max);
        (beyond > HARMLESS).then(|| past_the_cut(&set.text(), beyond))
    }

    /// Splits a flow's words at their signs. The first segment is empty, and has the style of the `<text>`.
    fn segments<'t>(
        &self,
        text: &usvg::Text,
        occurrence: &Occurrence,
        runs: &[ProbedRun<'t>],
    ) -> Result<Vec<Segment<'t>>> {
        let FillContext { reader, icons, .. } = self.context;
        // usvg has dropped the probe of a run that is hidden.
        let probed = |run: usize| runs.iter().find(|probed| probed.run == run);
        let lettering = |run: usize, mut emphasis: Emphasis| {
            let own = probed(run)?;
            let mut keyword = None;
            let kinds = KEYWORD_RUNS.into_iter().zip(occurrence.flow.has_samples);
            for (is_on, ((_, run), has_sample)) in
                [&mut emphasis.bold, &mut emphasis.italic].into_iter().zip(kinds)
            {
                if *is_on && keyword.is_none() {
                    keyword = probed(run);
                    *is_on = !has_sample;
                }
            }
            let probed = keyword.unwrap_or(own);
            Some(Lettering::new(&reader.typefaces, text, probed.style, emphasis))
        };
        let empty = |lettering| Segment { words: String::new(), icon: None, lettering, is_shrunk: false };
        let mut run = 0;
        let mut emphasis = Emphasis::default();
        let mut segments = Vec::from_iter(lettering(runs[0].run, emphasis).map(empty));
        let mut printed = String::new();
        let mut rest = occurrence.words;
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix(RUN) {
                let (number, after) = after.split_once(STOP).unwrap_or_default();
                run = number.parse().unwrap_or(0);
                rest = after;
            } else if let Some(after) = rest.strip_prefix(ICON) {
                let (name, after) = after.split_once(STOP).unwrap_or_default();
                let file = icons.file(name)?;
                let icon = Some(reader.art_or_object(file).map_err(|fault| fault.while_using(file))?);
                segments.extend(lettering(run, emphasis).map(|it| Segment {
                    words: name.into(),
                    icon,
                    ..empty(it)
                }));
                printed += name;
                rest = after;
            } else if let Some(index) = EMPHASES.iter().position(|sign| rest.starts_with(*sign)) {
                *emphasis.switches()[index] ^= true;
                rest = &rest[1..];
            } else {
                let is_sign = |sign| [RUN, ICON].contains(&sign) || EMPHASES.contains(&sign);
                let (words, after) = rest.split_at(rest.find(is_sign).unwrap_or(rest.len()));
                if let Some(lettering) = lettering(run, emphasis) {
                    push_words(&mut segments, &mut printed, &signs::unescaped(words), empty(lettering));
                }
                rest = after;
            }
        }
        Ok(segments)
    }
}

/// Adds `words` in the style of the `empty` segment, and with their case and their spaces as they print.
/// `printed` is all of the flow before them.
fn push_words<'t>(segments: &mut Vec<Segment<'t>>, printed: &mut String, words: &str, empty: Segment<'t>) {
    let lettering = &empty.lettering;
    let mut segment = empty.clone();
    for character in words.chars() {
        if character == ' '
            && !lettering.keeps_spaces()
            && (printed.is_empty() || printed.ends_with([' ', '\n']))
        {
            continue;
        }
        let start = printed.len();
        let is_shrunk = lettering.push_cased(printed, character);
        if is_shrunk != segment.is_shrunk && !is_accent(character) {
            segments.push(std::mem::replace(&mut segment, Segment { is_shrunk, ..empty.clone() }));
        }
        segment.words += &printed[start..];
    }
    segments.push(segment);
}

/// The misprint of the first text in `part` that lies on both sides of a cut of any shape.
pub fn crossing_outline(part: &Frame, FillContext { cut, shape, .. }: FillContext) -> Option<Diagnostic> {
    let edge = Polygon::of(&(cut.top_left().translation() * shape.path(cut.size(), Mm::ZERO, Mm::ZERO)));
    let crossing =
        part.text_near(&edge, -HARMLESS, cut).into_iter().find(|text| text.depths[1] > Mm::ZERO)?;
    Some(past_the_cut(crossing.text, -crossing.depths[0]))
}

fn past_the_cut(words: &str, beyond: Mm) -> Diagnostic {
    let message = format!("the text {} runs {:.1} mm past the cut", quoted(words), beyond.0);
    let hint = "shorten it, move it, or give it a box, in which it wraps and shrinks";
    Diagnostic::new(message).hint(hint).misprint()
}
