//! All the `[[cards]]` of a kit, drawn.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use serde_json::json;

use super::declared::Stack;
use super::folder::is_picture;
use super::rows::{Listed, Lister, Side, unknown_column};
use super::{Declared, Edges, Face, Faults, Fitter, Layout, MAX_CARDS, Outliner, Workshop};
use crate::checksum::Md5;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame};
use crate::geometry::Size;
use crate::press::job::{BatchId, Card, CardSize, Description, FaceId};
use crate::template::Icons;

#[derive(Default)]
pub struct OwnCards {
    pub(super) cards: Vec<OwnCard>,
    pub(super) faces: Vec<Face>,
    pub face_labels: Vec<String>,
    /// What they are designed for.
    pub size: Size,
    pub has_backs: bool,
    /// The files of all icons, by name.
    pub(super) icons: Vec<(String, PathBuf)>,
    outliner: Mutex<Outliner>,
}

pub(super) struct OwnCard {
    pub name: String,
    stack: usize,
    copies: usize,
    /// The front and the back, as places in `faces`.
    pub sides: [usize; 2],
}

/// A stack with its files open.
struct Opened<'a> {
    stack: &'a Stack,
    listed: Vec<Listed>,
    icons: Icons,
    /// Those that are sound.
    layouts: HashMap<Side, Layout>,
}

impl OwnCards {
    /// `designed` is the kit's size, and `asked` the one on the command line.
    pub fn draw(
        workshop: &Workshop,
        declared: &Declared,
        title: &str,
        designed: Option<Size>,
        asked: Option<Size>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut faults = Faults::default();
        let mut stacks = Vec::new();
        let mut room = MAX_CARDS;
        for stack in &declared.stacks {
            match open(Lister { workshop, stack, title, room }, &mut faults) {
                Ok(opened) => {
                    room -= opened.listed.len();
                    stacks.push(opened);
                }
                Err(fault) => faults.add([fault], None),
            }
        }
        let mut own = Self { size: designed.unwrap_or_else(|| own_size(&stacks)), ..Self::default() };
        let trim = Face::likely_size(asked, own.size);
        let mut known = HashMap::new();
        for (number, Opened { stack, listed, icons, layouts }) in stacks.iter().enumerate() {
            let draw = |card: &Listed| {
                card.sides.each_ref().map(|side| match side.as_ref().and_then(|side| layouts.get(side)) {
                    Some(layout) => {
                        workshop.face(layout, &card.record, icons, trim, stack.art_bleed.unwrap_or_default())
                    }
                    None => Ok(Face::blank(trim)),
                })
            };
            for (card, faces) in listed.iter().zip(listed.par_iter().map(draw).collect::<Vec<_>>()) {
                let faces = faces.map(|face| face.map_err(|found| faults.add(found, Some(&card.mention))));
                if let [Ok(front), Ok(back)] = faces {
                    own.add(card, number, [front, back], &mut known);
                }
            }
            own.icons.extend(icons.files.clone());
        }
        faults.finish()?;
        let mut all = stacks.iter().flat_map(|opened| &opened.listed);
        own.has_backs = all.clone().any(|card| card.sides[1].is_some());
        if let Some(bare) = all.find(|card| own.has_backs && card.sides[1].is_none()) {
            let message = format!(
                "some cards have a back, and others such as {} have none, so theirs is white",
                bare.mention
            );
            workshop.reader.warn(
                Diagnostic::new(message)
                    .hint("give every [[cards]] a `back`, or put a back.png in the folder"),
            );
        }
        Ok(own)
    }

    fn add(
        &mut self,
        card: &Listed,
        stack: usize,
        faces: [Face; 2],
        known: &mut HashMap<(Md5, PathBuf, u64), usize>,
    ) {
        let mut labels = [card.name.clone(), format!("the back of {}", card.name)].into_iter();
        let sides = faces.map(|face| {
            let label = labels.next().unwrap_or_default();
            *known.entry((face.digest, face.file.to_path_buf(), face.bleed.0.to_bits())).or_insert_with(
                || {
                    self.face_labels.push(label);
                    self.faces.push(face);
                    self.faces.len() - 1
                },
            )
        });
        match self
            .cards
            .last_mut()
            .filter(|last| (&last.name, last.stack, last.sides) == (&card.name, stack, sides))
        {
            Some(last) => last.copies += 1,
            None => self.cards.push(OwnCard { name: card.name.clone(), stack, copies: 1, sides }),
        }
    }

    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// For the press, numbered on from another game's faces and batches.
    pub fn listed(
        &self,
        faces_before: usize,
        batches_before: usize,
        color: Color,
    ) -> impl Iterator<Item = Card> {
        self.cards.iter().map(move |card| {
            let words = card.name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
            let file_name: String =
                words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
            let [front, back] = card.sides.map(|side| FaceId(faces_before + side));
            Card {
                label: card.name.clone(),
                file_name: if file_name.is_empty() { "card".into() } else { file_name },
                description: Description::of(json!({ "name": card.name })),
                batch: BatchId((batches_before + card.stack + 1) as u8),
                copies: card.copies,
                front,
                back,
                color,
            }
        })
    }

    pub fn edges(&self) -> Edges {
        let edges: Vec<_> = self.faces.par_iter().map(|face| face.edge(self.size)).collect();
        let [fronts, backs] =
            [0, 1].map(|side| self.cards.iter().map(|card| edges[card.sides[side]]).collect());
        Edges { fronts, backs }
    }

    pub fn fitted(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let mut fitter = Fitter::new(size);
        self.faces.iter().map(|face| fitter.fit(face).shared()).collect()
    }

    pub fn misfits(&self, trim: Size) -> Option<Diagnostic> {
        Face::misfits(self.faces.iter(), trim, "card")
    }

    /// A face without its bleed, to be shown small.
    pub fn picture(&self, face: usize) -> Frame {
        let outliner = self.outliner.lock().unwrap_or_else(PoisonError::into_inner);
        outliner.outlined(&Fitter::new(CardSize::bare(self.size)).fit(&self.faces[face]))
    }

    /// Changes with what is printed.
    pub fn checksum(&self) -> String {
        let mut checksum = flate2::Crc::new();
        self.faces.iter().for_each(|face| checksum.update(&face.digest));
        format!("{:08x}-{}", checksum.sum(), self.count())
    }
}

fn open<'a>(lister: Lister<'a>, faults: &mut Faults) -> Result<Opened<'a>> {
    let Lister { workshop, stack, .. } = &lister;
    let listed = lister.list(faults)?;
    let pictures = |named| {
        Result::<_>::Ok(
            workshop.files_in(named)?.into_iter().filter(|file| is_picture(workshop.reader.world, file)),
        )
    };
    let icons = stack
        .icons
        .as_ref()
        .map(|named| Result::<_>::Ok(Icons::new(workshop.path(&named.text), pictures(named)?)));
    let mut users: Vec<(&Side, usize, Vec<&Listed>)> = Vec::new();
    let mut places = HashMap::new();
    for (card, (index, side)) in
        listed.iter().flat_map(|card| card.sides.iter().enumerate().map(move |side| (card, side)))
    {
        let Some(side) = side else { continue };
        let place = *places.entry(side).or_insert(users.len());
        users.extend((place == users.len()).then(|| (side, index, Vec::new())));
        users[place].2.push(card);
    }
    let read = |(side, ..): &(&Side, _, _)| match side {
        Side::Named(path) => workshop.layout(path, &[]),
        Side::Finished(path) => workshop.reader.art(path).map(Layout::Finished).map_err(|fault| vec![fault]),
    };
    let mut layouts = HashMap::new();
    for ((side, index, cards), layout) in users.iter().zip(users.par_iter().map(read).collect::<Vec<_>>()) {
        let named = [&stack.front, &stack.back][*index].as_ref().filter(|_| matches!(side, Side::Named(_)));
        let is_chosen_by_row = named.is_some_and(|named| named.text.contains('{'));
        let known = cards[0].record.names();
        let found = match &layout {
            Ok(Layout::Template(template)) => {
                template.unknown_names(&known, |name| unknown_column(name, &known))
            }
            Ok(Layout::Finished(_)) => Vec::new(),
            Err(found) => found
                .iter()
                .map(|fault| named.map_or(fault.clone(), |named| workshop.at(named, fault.clone())))
                .collect(),
        };
        match layout {
            Ok(layout) if found.is_empty() => {
                let is_bare = matches!(&layout, Layout::Template(template) if !template.varies());
                if is_bare && *index == 0 && stack.data.is_some() && !is_chosen_by_row {
                    let warning = Diagnostic::new(
                        "this template has no placeholder or binding, so its cards are all alike",
                    );
                    let hint = "its text may have been exported as outlines: export it as text, with {{ name }} where a column goes";
                    workshop.reader.warn(warning.in_file(layout.path()).hint(hint));
                }
                layouts.insert((*side).clone(), layout);
            }
            Ok(_) => faults.add(found, Some(&cards[0].mention)),
            Err(_) if is_chosen_by_row => {
                for card in cards {
                    faults.add(found.clone(), Some(&card.mention));
                }
            }
            Err(_) => faults.add(found, None),
        }
    }
    Ok(Opened { stack: lister.stack, icons: icons.transpose()?.unwrap_or_default(), listed, layouts })
}

/// That of the first front, or else poker, lying as that front does.
fn own_size(stacks: &[Opened]) -> Size {
    let first = stacks.iter().find_map(|opened| {
        let layout = opened.layouts.get(opened.listed.first()?.sides[0].as_ref()?)?;
        let own = layout.own_size(opened.stack.art_bleed.unwrap_or_default());
        let own = own.filter(|size| Face::is_likely(*size));
        own.or(layout.is_landscape().then(|| Size::POKER.swapped()))
    });
    first.unwrap_or(Size::POKER)
}
