//! Changes one thing on a page, by as little as `check` promises to notice.

use std::ops::Range;

use kurbo::{Affine, Vec2};
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::tamper::{POINTS_PER_MM, Tampered};

/// How far [`Spoil::Move`] moves a thing, in millimetres.
const SHIFT: f64 = 0.11;

/// A way to spoil a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spoil {
    Add,
    Remove,
    Recolour,
    Reword,
    Move,
}

impl Spoil {
    pub const ALL: [Self; 5] = [Self::Add, Self::Remove, Self::Recolour, Self::Reword, Self::Move];
}

/// A shape, a picture or a block of text that a page draws, in its own stream or in that of a form.
struct Painting {
    stream: ObjectId,
    /// The indices of all its operations in the stream.
    range: Range<usize>,
    /// The index of the operation that paints.
    painter: usize,
    /// The painter's operator, such as `f` or `TJ`.
    operator: String,
    state: GraphicsState,
}

#[derive(Clone)]
struct GraphicsState {
    transform: Affine,
    fill: Operation,
    stroke: Operation,
}

fn operations(document: &Document, stream: ObjectId) -> Vec<Operation> {
    let stream = document.get_object(stream).and_then(Object::as_stream).unwrap();
    let bytes = stream.get_plain_content_with_limit(usize::MAX / 2).unwrap();
    Content::decode(&bytes).unwrap().operations
}

fn operation(operator: &str, operands: &[f64]) -> Operation {
    Operation::new(operator, operands.iter().map(|operand| Object::Real(*operand as f32)).collect())
}

fn operands(operation: &Operation) -> Vec<f64> {
    operation.operands.iter().map(|operand| operand.as_float().unwrap().into()).collect()
}

/// Everything that a content stream paints. `owner` is the page or form whose resources the stream uses.
fn paintings(
    document: &Document,
    stream: ObjectId,
    owner: &Dictionary,
    mut state: GraphicsState,
) -> Vec<Painting> {
    let operations = operations(document, stream);
    let mut found = Vec::new();
    let mut saved = Vec::new();
    let mut start = None;
    for (index, step) in operations.iter().enumerate() {
        let painting = |range, state: &GraphicsState| Painting {
            stream,
            range,
            painter: index,
            operator: step.operator.clone(),
            state: state.clone(),
        };
        match &*step.operator {
            "q" => saved.push(state.clone()),
            "Q" => state = saved.pop().unwrap(),
            "cm" => state.transform *= Affine::new(operands(step).try_into().unwrap()),
            "g" | "rg" | "k" => state.fill = step.clone(),
            "G" | "RG" | "K" => state.stroke = step.clone(),
            "m" | "re" | "BT" => start = start.or(Some(index)),
            "n" | "ET" => start = None,
            "f" | "S" | "B" => found.push(painting(start.take().unwrap()..index + 1, &state)),
            "TJ" => {
                let length = operations[index..].iter().position(|later| later.operator == "ET").unwrap();
                found.push(painting(start.unwrap()..index + length + 1, &state));
            }
            "Do" => {
                let inner = |outer: &Dictionary, key: &[u8]| {
                    outer.get_deref(key, document).unwrap().as_dict().unwrap().clone()
                };
                let named = inner(&inner(owner, b"Resources"), b"XObject");
                let id = named.get(step.operands[0].as_name().unwrap()).unwrap().as_reference().unwrap();
                let drawn = &document.get_object(id).unwrap().as_stream().unwrap().dict;
                match drawn.get(b"Subtype").unwrap().as_name().unwrap() {
                    b"Form" => {
                        let owner = if drawn.has(b"Resources") { drawn } else { owner };
                        found.extend(paintings(document, id, owner, state.clone()));
                    }
                    _ => found.push(painting(index..index + 1, &state)),
                }
            }
            _ => {}
        }
    }
    found
}

/// An operation that sets the same colour, but for a change of 0.03 in its first channel.
fn shade(colour: &Operation) -> Operation {
    let mut parts = operands(colour);
    parts[0] += if parts[0] > 0.5 { -0.03 } else { 0.03 };
    operation(&colour.operator, &parts)
}

impl Tampered {
    /// Spoils one thing on a page. Any `choice` is valid: it picks the thing, and the place or the direction.
    /// Returns `None` if the page has nothing that can be spoiled in that way.
    pub fn spoil(self, page: u32, how: Spoil, choice: usize) -> Option<Self> {
        if how == Spoil::Add {
            let [width, height] = self.size(page).map(|side| (side / POINTS_PER_MM) as usize);
            let x = choice % width;
            let y = choice / width % height;
            return Some(self.paint(page, &format!("0 g {x} {y} 0.2 0.2 re f")));
        }
        // This gathers the page's content into one stream.
        let mut pdf = self.rewrite(page, str::to_owned);
        let owner = pdf.0.get_dictionary(pdf.page_id(page)).unwrap();
        let black = GraphicsState {
            transform: Affine::IDENTITY,
            fill: operation("g", &[0.0]),
            stroke: operation("G", &[0.0]),
        };
        let mut found =
            paintings(&pdf.0, owner.get(b"Contents").unwrap().as_reference().unwrap(), owner, black);
        found.retain(|painting| match how {
            Spoil::Reword => painting.operator == "TJ",
            Spoil::Recolour => painting.operator != "Do",
            _ => true,
        });
        let Painting { stream, range, painter, operator, state } =
            found.swap_remove(choice.checked_rem(found.len())?);
        let mut operations = operations(&pdf.0, stream);
        // A block of text may hold other runs, which are left alone.
        let own_range = if operator == "TJ" { painter..painter + 1 } else { range.clone() };
        let mut surround = |range: Range<usize>, before, after| {
            operations.insert(range.end, after);
            operations.insert(range.start, before);
        };
        match how {
            Spoil::Recolour => {
                let colour = if operator == "S" { state.stroke } else { state.fill };
                surround(own_range, shade(&colour), colour);
            }
            Spoil::Move => {
                let on_page = Vec2::from_angle((choice % 360) as f64) * SHIFT * POINTS_PER_MM;
                let by = state.transform.with_translation(Vec2::ZERO).inverse() * on_page.to_point();
                let translation = |x, y| operation("cm", &[1.0, 0.0, 0.0, 1.0, x, y]);
                surround(range, translation(by.x, by.y), translation(-by.x, -by.y));
            }
            Spoil::Reword => {
                let parts = operations[painter].operands[0].as_array_mut().unwrap();
                let glyphs = parts.iter_mut().find_map(|part| part.as_str_mut().ok()).unwrap();
                // A glyph ID has two bytes, so this changes the first glyph.
                glyphs[1] = if glyphs[1] == 1 { 2 } else { 1 };
            }
            Spoil::Remove | Spoil::Add => _ = operations.drain(own_range),
        }
        let stream = pdf.0.get_object_mut(stream).and_then(Object::as_stream_mut).unwrap();
        stream.set_plain_content(Content { operations }.encode().unwrap());
        Some(pdf)
    }
}
