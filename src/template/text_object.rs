//! Writes a `<text>` object into a script.
//!
//! An editor may split a placeholder across spans, so those are joined again first. Here a *run* is one XML
//! text node within the object.

use std::collections::HashMap;

use super::bindings::Bindings;
use super::flow::Flow;
use super::script::Piece;
use super::signs::{
    self, END_OF_FLOW, END_OF_TEXT, FLOW, LINE_FEED, OCCURRENCE, OWN_LINE_FEED, PROBE, RUN, RUN_TAG, STOP,
    TEXT,
};
use super::style;
use super::writer::{Writer, is_drawn};
use crate::svg::xml::{self, Node, NodeId};

/// What the writer knows about the text object that it is in.
pub struct TextObject {
    runs: HashMap<NodeId, Run>,
    /// How deep in the document the deepest run with a `{% %}` lies.
    block_depth: usize,
    has_tags: bool,
    /// Whether it prints a value, and not only its own words.
    shows_cell: bool,
    /// Whether the object is a flow, and so is written as a probe.
    pub is_flow: bool,
}

struct Run {
    /// Runs count from 1, since 0 stands for the `<text>` itself.
    number: usize,
    pieces: Vec<Piece>,
}

pub fn text_nodes<'a, 'input>(node: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
    let mut found = Vec::new();
    for child in node.children() {
        if child.is_text() {
            found.push(child);
        } else if is_drawn(child) {
            found.extend(text_nodes(child));
        }
    }
    found
}

fn tag_codes(pieces: &[Piece]) -> impl Iterator<Item = &str> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Tag(code, _) => Some(code.as_str()),
        Piece::Literal(_) => None,
    })
}

fn has_block(pieces: &[Piece]) -> bool {
    tag_codes(pieces).any(|code| code.starts_with("{%"))
}

fn enclosing_text<'a, 'input>(span: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
    span.ancestors().find(|node| xml::name(*node) == Some("text"))
}

/// Whether a span starts a new line, by being placed lower than the words before it.
fn starts_line(span: Node) -> bool {
    let Some(text) = enclosing_text(span) else { return false };
    let y_of = |node: Node| node.attribute("y").and_then(style::length);
    let earlier: Vec<Node> = text.descendants().take_while(|node| *node != span).collect();
    let follows_words =
        earlier.iter().any(|node| xml::has_words(*node) && node.parent().is_some_and(is_drawn));
    let previous_y = earlier.iter().rev().find_map(|node| y_of(*node)).unwrap_or(0.0);
    let steps_down = span.has_attribute("x") && span.has_attribute("dy");
    follows_words && (steps_down || y_of(span).is_some_and(|y| y > previous_y))
}

fn follows_line_feed(span: Node) -> bool {
    let before = span.prev_sibling().and_then(|before| before.descendants().rfind(Node::is_text));
    before.and_then(|words| words.text()).is_some_and(|words| words.ends_with('\n'))
}

fn holds_first_words(span: Node) -> bool {
    let runs = enclosing_text(span).map(text_nodes).unwrap_or_default();
    runs.into_iter()
        .find(|run| xml::has_words(*run))
        .is_none_or(|first| first.ancestors().any(|node| node == span))
}

impl TextObject {
    /// The part of an attribute's value that is worth keeping, if any is.
    ///
    /// Editors save where each letter or span lies within its line. Those places fit the placeholder, and
    /// would be wrong for the value that replaces it.
    pub fn value_to_keep<'a>(&self, node: Node, name: &str, value: &'a str) -> Option<&'a str> {
        match name {
            "x" | "y" | "dx" | "dy" | "rotate" | "textLength" if self.is_flow => None,
            _ if !self.has_tags || value.contains('{') => Some(value),
            "x" if node.has_attribute("y") && !holds_first_words(node) && !starts_line(node) => None,
            "x" | "y" | "dx" | "dy" if value.trim().contains([' ', ',']) => {
                value.trim().split([' ', ',']).next()
            }
            _ => Some(value),
        }
    }
}

impl Writer<'_> {
    pub fn text(&mut self, node: Node, bindings: &Bindings) {
        let nodes = text_nodes(node);
        let pieces_by_run = self.pieces_of_runs(&nodes);
        let codes = || pieces_by_run.iter().flat_map(|pieces| tag_codes(pieces));
        let has_tags = codes().next().is_some();
        let shows_cell = codes().any(|code| code.starts_with("{{"));
        let has_markdown = codes().any(|code| code.replace(' ', "").contains("|markdown"));
        let flow = Flow::of(node, bindings, has_markdown).unwrap_or_else(|(range, problem)| {
            self.diagnostics.error_at(self.source, range, problem);
            None
        });

        let mut object = TextObject {
            runs: HashMap::new(),
            block_depth: 0,
            has_tags,
            shows_cell,
            is_flow: flow.is_some(),
        };
        for (index, (run, pieces)) in nodes.iter().zip(pieces_by_run).enumerate() {
            if has_block(&pieces) {
                object.block_depth = object.block_depth.max(run.ancestors().count());
            }
            object.runs.insert(run.id(), Run { number: index + 1, pieces });
        }
        self.text_object = Some(object);
        match flow {
            None if shows_cell => {
                self.script.markup(&format!("{TEXT}{}{STOP}", node.range().start));
                self.element(node, bindings);
                self.script.sign(END_OF_TEXT);
            }
            None => self.element(node, bindings),
            Some(mut flow) => {
                flow.shows_cell = shows_cell;
                self.script.markup(&format!("{FLOW}{}{STOP}", self.flows.len()));
                self.flow_words(node, !flow.was_wrapped);
                self.flows.push(flow);
                self.script.sign(PROBE);
                self.element(node, bindings);
                self.script.sign(END_OF_FLOW);
            }
        }
        self.text_object = None;
    }

    /// Splits each run into pieces. A tag that spans several runs goes whole to the one in which it opens.
    fn pieces_of_runs(&mut self, runs: &[Node]) -> Vec<Vec<Piece>> {
        let mut whole = String::new();
        let mut ends = Vec::new();
        for run in runs {
            whole += run.text().unwrap_or_default();
            ends.push(whole.len());
        }
        let run_at = |offset: usize| ends.partition_point(|end| *end <= offset);
        let mut tags = self.find_tags(&whole, |offset| runs[run_at(offset)].range()).into_iter().peekable();
        let mut pieces = vec![Vec::new(); runs.len()];
        let mut start = 0;
        while start < whole.len() {
            let run = run_at(start);
            if let Some(tag) = tags.next_if(|tag| tag.start == start) {
                pieces[run].push(self.tag(&whole[tag.clone()], &runs[run].range()));
                start = tag.end;
            } else {
                let end = tags.peek().map_or(ends[run], |tag| tag.start.min(ends[run]));
                pieces[run].push(Piece::Literal(whole[start..end].into()));
                start = end;
            }
        }
        pieces
    }

    /// Writes one run of the current text object.
    pub fn run(&mut self, node: Node) {
        let Some(object) = &self.text_object else { return };
        let Some(Run { number, pieces }) = object.runs.get(&node.id()) else { return };
        if object.is_flow {
            return self.script.markup(&probe_span(*number));
        }
        // Extra spans bring all blocks to one depth. What a condition skips then closes as many as it opens.
        let extra_spans = if has_block(pieces) { object.block_depth - node.ancestors().count() } else { 0 };
        self.script.markup(&"<tspan>".repeat(extra_spans));
        for piece in pieces {
            match piece {
                Piece::Literal(text) if object.shows_cell => {
                    self.script.markup(&signs::escaped(text).replace(LINE_FEED, OWN_LINE_FEED))
                }
                _ => self.script.piece(piece),
            }
        }
        self.script.markup(&"</tspan>".repeat(extra_spans));
    }

    /// Writes the words of a flow. With `keeps_lines`, a span that starts a line gets a line break before it.
    fn flow_words(&mut self, node: Node, keeps_lines: bool) {
        let keeps_newlines =
            style::inherited(node, "white-space").is_some_and(|value| value.starts_with("pre"));
        let is_paragraph = |node: Node| xml::name(node) == Some("flowPara");
        for child in node.children() {
            if let Some(run) = self.text_object.as_ref().and_then(|object| object.runs.get(&child.id())) {
                for piece in &run.pieces {
                    // Each piece names its run, since a condition may skip the piece before it.
                    self.script.markup(&format!("{RUN}{}{STOP}", run.number));
                    match piece {
                        Piece::Literal(text) if !keeps_newlines => {
                            self.script.literal(&text.replace('\n', " "))
                        }
                        _ => self.script.piece(piece),
                    }
                }
            } else if is_drawn(child) {
                let follows_paragraph =
                    is_paragraph(child) && child.prev_siblings().skip(1).any(is_paragraph);
                // Figma ends a line with a line feed, and also gives the next one its place.
                let is_broken = keeps_newlines && follows_line_feed(child);
                if follows_paragraph || keeps_lines && starts_line(child) && !is_broken {
                    self.script.literal("\n");
                }
                self.flow_words(child, keeps_lines);
            }
        }
    }
}

/// The span that stands for a run in a probe.
pub fn probe_span(run: usize) -> String {
    format!("<tspan>{RUN_TAG}{OCCURRENCE}.{run};</tspan>")
}
