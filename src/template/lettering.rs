//! Text objects: mends the placeholders that an editor has split, and writes those that trikit sets as flows.

use std::collections::HashMap;

use super::bindings::Bindings;
use super::flow::{Flow, LineHeight};
use super::script::Piece;
use super::signs::{END_OF_FLOW, FLOW, OCCURRENCE, PROBE, RUN, RUN_TAG, STOP};
use super::style;
use super::writer::{Writer, is_seen};
use crate::svg::xml::{self, Node, NodeId};

pub struct Lettering {
    /// For each stretch of text: its number from 1, and its pieces.
    runs: HashMap<NodeId, (usize, Vec<Piece>)>,
    /// Of the deepest stretch that holds a `{% %}`.
    depth: usize,
    varies: bool,
    is_probe: bool,
}

fn runs<'a, 'input>(node: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
    let within = |child: Node<'a, 'input>| if child.is_text() { vec![child] } else { runs(child) };
    node.children().filter(|child| child.is_text() || is_seen(*child)).flat_map(within).collect()
}

fn has_block(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Tag(code, _) if code.starts_with("{%")))
}

/// Whether a span of a text at fixed places lies lower than the one before it.
fn opens_line(span: Node) -> bool {
    let level = |node: Node| node.attribute("y").and_then(style::length);
    let Some(text) = span.ancestors().find(|node| xml::name(*node) == Some("text")) else { return false };
    let earlier: Vec<Node> = text.descendants().take_while(|node| *node != span).collect();
    let has_words = earlier.iter().any(|node| {
        node.is_text() && node.parent().is_some_and(is_seen) && node.text().is_some_and(|it| it.trim() != "")
    });
    let last = earlier.iter().rev().find_map(|node| level(*node)).unwrap_or(0.0);
    let steps_down = span.attribute("x").is_some() && span.attribute("dy").is_some();
    has_words && (steps_down || level(span).is_some_and(|level| level > last))
}

impl Lettering {
    /// What stays of an attribute. Places within a line are those of the placeholder's letters, and not the value's.
    pub fn kept<'a>(&self, node: Node, name: &str, value: &'a str) -> Option<&'a str> {
        let is_list = value.trim().contains([' ', ',']) && !value.contains('{');
        let is_first = || {
            let text = node.ancestors().find(|node| xml::name(*node) == Some("text"));
            text.and_then(|text| {
                runs(text).into_iter().find(|run| run.text().is_some_and(|it| it.trim() != ""))
            })
            .is_none_or(|first| first.ancestors().any(|outer| outer == node))
        };
        match name {
            "x" | "y" | "dx" | "dy" | "rotate" | "textLength" if self.is_probe => None,
            _ if !self.varies || value.contains('{') => Some(value),
            "x" if node.attribute("y").is_some() && !is_first() && !opens_line(node) => None,
            "x" | "y" | "dx" | "dy" if is_list => value.trim().split([' ', ',']).next(),
            _ => Some(value),
        }
    }
}

impl Writer<'_> {
    pub fn text(&mut self, node: Node, bindings: &Bindings) {
        let stretches = runs(node);
        let pieces = self.mended(&stretches);
        let is_tag = |piece: &&Piece| matches!(piece, Piece::Tag(..));
        let has_markdown = pieces
            .iter()
            .flatten()
            .any(|it| matches!(it, Piece::Tag(code, _) if code.replace(' ', "").contains("|markdown")));
        let flow = Flow::of(node, bindings, has_markdown).unwrap_or_else(|(span, problem)| {
            self.problems.add(span, problem);
            None
        });
        let depths = stretches.iter().zip(&pieces).filter(|(_, pieces)| has_block(pieces));
        self.lettering = Some(Lettering {
            depth: depths.map(|(run, _)| run.ancestors().count()).max().unwrap_or(0),
            varies: pieces.iter().flatten().any(|piece| is_tag(&piece)),
            runs: stretches.iter().map(Node::id).zip((1..).zip(pieces)).collect(),
            is_probe: flow.is_some(),
        });
        match flow {
            None => self.element(node, bindings, ""),
            Some(mut flow) => {
                flow.line_heights = [node].iter().chain(&stretches).map(|run| LineHeight::of(*run)).collect();
                self.script.markup(&format!("{FLOW}{}{STOP}", self.flows.len()));
                self.words(node, !flow.was_wrapped);
                self.flows.push(flow);
                self.script.sign(PROBE);
                self.element(node, bindings, &run_tag(0));
                self.script.sign(END_OF_FLOW);
            }
        }
        self.lettering = None;
    }

    /// The pieces of each stretch. A tag goes whole to the stretch that has its opening brace.
    fn mended(&mut self, stretches: &[Node]) -> Vec<Vec<Piece>> {
        let texts: Vec<&str> = stretches.iter().map(|run| run.text().unwrap_or_default()).collect();
        let ends: Vec<usize> =
            texts.iter().scan(0, |end, text| Some(*end + text.len()).inspect(|it| *end = *it)).collect();
        let whole = texts.concat();
        let stretch_at = |at: usize| ends.partition_point(|end| *end <= at);
        let mut pieces = vec![Vec::new(); stretches.len()];
        let mut from = 0;
        let tags = self.tags(&whole, |at| stretches[stretch_at(at)].range());
        for tag in tags.into_iter().chain(std::iter::once(whole.len()..whole.len())) {
            while from < tag.start {
                let stretch = stretch_at(from);
                let to = ends[stretch_at(from)].min(tag.start);
                pieces[stretch].push(Piece::Literal(whole[from..to].into()));
                from = to;
            }
            if !tag.is_empty() {
                let stretch = stretch_at(tag.start);
                pieces[stretch].push(self.tag(&whole[tag.clone()], &stretches[stretch].range()));
                from = tag.end;
            }
        }
        pieces
    }

    /// One stretch of the text that is being written.
    pub fn run(&mut self, node: Node) {
        let Some(lettering) = &self.lettering else { return };
        let Some((number, pieces)) = lettering.runs.get(&node.id()) else { return };
        if lettering.is_probe {
            return self.script.markup(&run_tag(*number));
        }
        // With all blocks at one depth, what a condition leaves out closes as many spans as it opens.
        let padding = if has_block(pieces) { lettering.depth - node.ancestors().count() } else { 0 };
        self.script.markup(&"<tspan>".repeat(padding));
        for piece in pieces {
            self.script.piece(piece);
        }
        self.script.markup(&"</tspan>".repeat(padding));
    }

    /// The words of a flow. If `places_are_lines`, its spans' places are the designer's, and not an editor's wrapping.
    fn words(&mut self, node: Node, places_are_lines: bool) {
        let keeps_lines = style::inherited(node, "white-space").is_some_and(|it| it.starts_with("pre"));
        for child in node.children() {
            if let Some((number, pieces)) = self.lettering.as_ref().and_then(|it| it.runs.get(&child.id())) {
                for piece in pieces {
                    // Again after each tag, since a condition may have skipped the start.
                    self.script.markup(&format!("{RUN}{number}{STOP}"));
                    match piece {
                        Piece::Literal(text) if !keeps_lines => self.script.literal(&text.replace('\n', " ")),
                        _ => self.script.piece(piece),
                    }
                }
            } else if is_seen(child) {
                let is_paragraph = |node: Node| xml::name(node) == Some("flowPara");
                let follows_paragraph =
                    is_paragraph(child) && child.prev_siblings().skip(1).any(is_paragraph);
                if follows_paragraph || places_are_lines && opens_line(child) {
                    self.script.literal("\n");
                }
                self.words(child, places_are_lines);
            }
        }
    }
}

fn run_tag(number: usize) -> String {
    format!("<tspan>{RUN_TAG}{OCCURRENCE}.{number};</tspan>")
}
