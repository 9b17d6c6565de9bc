//! Decides the size of each set of cards, and which of its cards are printed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::copies::most_copies_of;
use super::options::limited_length;
use super::planner::Planner;
use super::{Delivery, HomeCards, LayoutBody, Slot, Vendor, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Path, Size};
use crate::press::job::{Body, Card, CardFace, CardId, CardSize, Cards, Component, FaceId, Set};

/// The shortest and the longest that a card's side may be.
pub const CARD_SIDES: [Mm; 2] = [Mm(20.0), Mm(500.0)];
/// The size for cards that have none of their own.
const USUAL_CARD: Size = Size::square(Mm(45.0));
/// How far a home printer may put a back from its front. This is the usual bleed, and the least safe margin.
const DRIFT: Mm = Mm(3.0);

pub struct CutLayout {
    pub sets: Vec<SetLayout>,
    pub backs: Backs,
}

pub struct SetLayout {
    pub set: Arc<Set>,
    pub size: CardSize,
    /// The cards to print, and how many of each. A reprint may have none of this set.
    pub cards: BTreeMap<CardId, usize>,
    pub prints_backs: bool,
    /// How many cards the job's earlier sets have.
    pub(super) cards_before: usize,
    /// How many faces the job's earlier sets have.
    faces_before: usize,
    /// The sheets, if the set has cards to print at home.
    pub home: Option<HomeCards>,
    /// Where the cards lie on a shop's press sheet. Empty without `--sheet`.
    pub on_press: Vec<Slot>,
}

/// What cards have on their other side, in the order of the care that it takes to print them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Backs {
    /// The cards print one-sided.
    None,
    /// The cards have no backs, but the vendor's format needs them.
    Blank,
    Common,
    Differing,
}

impl Backs {
    pub fn are_drawn(self) -> bool {
        matches!(self, Self::Common | Self::Differing)
    }
}

impl CutLayout {
    pub fn printed_sets(&self) -> impl Iterator<Item = &SetLayout> {
        self.sets.iter().filter(|set| !set.cards.is_empty())
    }
}

impl SetLayout {
    /// The cards to print, each as often as it has copies.
    pub fn copies(&self) -> Vec<CardId> {
        self.cards.iter().flat_map(|(id, count)| std::iter::repeat_n(*id, *count)).collect()
    }

    /// The cut round an upright face, moved outwards by `margin`.
    pub fn outline(&self, face: CardFace, margin: Mm) -> Path {
        let shape = &self.set.shape;
        let shape = if face == CardFace::Back { &shape.mirrored() } else { shape };
        shape.path(self.size.trim, self.size.corner, margin)
    }

    pub fn card_in_manifest(&self, CardId(index): CardId) -> CardId {
        CardId(self.cards_before + index)
    }

    pub fn face_in_manifest(&self, FaceId(index): FaceId) -> FaceId {
        FaceId(self.faces_before + index)
    }
}

impl Planner<'_> {
    /// Every set of the job. With `--mark-copies`, a set holds all its copies.
    pub fn sets_to_print(&self) -> Result<Vec<Arc<Set>>> {
        let mut sets = Vec::new();
        for Component { name, body, .. } in &self.job.components {
            let Body::Cut(cards) = body else { continue };
            if !self.options.mark_copies {
                sets.extend(cards.sets.iter().cloned());
                continue;
            }
            if !cards.has_backs {
                let message = format!("--mark-copies numbers the backs, and the {name} have none");
                return Err(Diagnostic::new(message).hint("give them a `back`, or leave the flag out"));
            }
            self.refuse_more_than(name, most_copies_of(cards.sets.iter().map(|set| set.count()).sum()))?;
            let copies = self.options.copies.of(name).max(1);
            sets.extend(cards.sets.iter().map(|set| set.numbered(&self.job.design, copies).into()));
        }
        Ok(sets)
    }

    /// The size of every set of the job. Refuses one that cannot be printed.
    pub fn size_sets(&self) -> Result<Vec<CardSize>> {
        let has_several = self.job.cards().flat_map(|cards| &cards.sets).count() > 1;
        let mut sizes = Vec::new();
        for cards in self.job.cards() {
            for set in &cards.sets {
                let trim = self.trim(set, has_several)?;
                // This refusal comes before that of the range, since it names the largest size that fits.
                if let Some(home) = self.target.home().filter(|_| trim.shorter() >= CARD_SIDES[0]) {
                    self.refuse_unless_card_fits(home, cards, trim)?;
                }
                sizes.push(self.card_size(trim)?);
            }
        }
        Ok(sizes)
    }

    /// The finished size of a set's cards, given `--card-size` and the sizes that the vendor cuts.
    fn trim(&self, set: &Set, is_one_of_several: bool) -> Result<Size> {
        let designed = set.size.unwrap_or(USUAL_CARD);
        let Some(vendor) = self.vendor() else { return Ok(self.options.card_size.unwrap_or(designed)) };
        if let Some(asked) = self.options.card_size {
            let cut = vendor.offered(asked)?;
            if cut.distance(asked) > Mm(0.2) {
                let message = format!("{} cuts cards of {asked} mm to {cut} mm", vendor.name);
                self.diagnostics.warn(Diagnostic::new(message));
            }
            return Ok(cut);
        }
        let mut refusal = match vendor.offered(designed) {
            Ok(cut) => return Ok(cut),
            Err(refusal) => refusal,
        };
        // A landscape card is the same product as an upright one. Its faces are turned.
        if let Ok(cut) = vendor.offered(designed.swapped()) {
            return Ok(cut);
        }
        // Cards of no chosen size are drawn anew for the vendor's first.
        if set.size.is_none() || designed == USUAL_CARD && !self.job.has_own_art {
            return Ok(vendor.card_sizes[0]);
        }
        // Resizing one set alone would change how it goes with the others.
        let cure = if is_one_of_several {
            refusal.message += &format!(", such as {}", set.cards[0].label);
            "redraw them"
        } else {
            "name one of its sizes with --card-size"
        };
        refusal.hint = refusal.hint.map(|sizes| format!("{cure}, or choose another vendor; {sizes}"));
        Err(refusal)
    }

    fn card_size(&self, trim: Size) -> Result<CardSize> {
        let units = self.sheet.units;
        let mut name = "the card size";
        if let Some(vendor) = self.vendor() {
            vendor.refuse_unless_room_on(trim)?;
            if vendor.card_sizes.contains(&trim) {
                name = "the vendor's card size";
            }
        }
        limited_length(name, trim.shorter(), CARD_SIDES, units, " a side")?;
        limited_length(name, trim.longer(), CARD_SIDES, units, " a side")?;
        let corner = self.options.corner.unwrap_or_default();
        let corner = limited_length("--corner", corner, [Mm::ZERO, trim.shorter() / 2.0], units, "")?;
        let bleed = self.vendor().map_or(self.options.bleed.unwrap_or(DRIFT), |vendor| vendor.bleed);
        Ok(CardSize {
            trim,
            bleed: limited_length("--bleed", bleed, [Mm::ZERO, Mm(10.0)], units, "")?,
            safe: self.safe(),
            corner: self.vendor().map_or(corner, |vendor| vendor.corner),
        })
    }

    /// How far inside a cut everything that matters must lie.
    pub fn safe(&self) -> Mm {
        self.vendor().map_or(DRIFT, |vendor| vendor.safe.max(DRIFT))
    }

    fn cards_before(&self, set: usize) -> usize {
        self.sets[..set].iter().map(|set| set.cards.len()).sum()
    }

    /// The cards that this build prints of the set with this index, and how many of each.
    pub fn printed_cards(&self, set: usize) -> BTreeMap<CardId, usize> {
        let before = self.cards_before(set);
        let count = |(index, card): (usize, &Card)| match &self.picks {
            Some(picks) => Some((CardId(index), *picks.get(&CardId(before + index))?)),
            None => Some((CardId(index), card.copies)),
        };
        self.sets[set].cards.iter().enumerate().filter_map(count).collect()
    }

    /// The indices of a component's sets among those of the job.
    pub fn sets_of(&self, component: &Component) -> Range<usize> {
        let count = |component: &Component| component.cards().map_or(0, |cards| cards.sets.len());
        let earlier = self.job.components.iter().take_while(|other| other.name != component.name);
        let first: usize = earlier.map(count).sum();
        first..first + count(component)
    }

    /// Returns the layout, and a hint on how to save sheets if there is a way.
    pub fn lay_out_cards(
        &self,
        component: &Component,
        cards: &Cards,
        wanted: Wanted,
    ) -> Result<(LayoutBody, Option<String>)> {
        let backs = self.backs(component, cards);
        let mut sets = Vec::new();
        for index in self.sets_of(component) {
            let size = self.card_sizes[index];
            sets.push(SetLayout {
                set: self.sets[index].clone(),
                size,
                cards: self.printed_cards(index),
                prints_backs: backs != Backs::None,
                cards_before: self.cards_before(index),
                faces_before: self.sets[..index].iter().map(|set| set.face_labels.len()).sum(),
                home: None,
                on_press: self.cards_on_press(size.trim),
            });
        }
        let hint = match self.target.home() {
            Some(home) => self.pack_sets(home, component, &mut sets, wanted)?,
            None => None,
        };
        Ok((LayoutBody::Cut(CutLayout { sets, backs }), hint))
    }

    fn backs(&self, component: &Component, cards: &Cards) -> Backs {
        if !cards.has_backs {
            return if self.vendor().is_some_and(needs_backs) { Backs::Blank } else { Backs::None };
        }
        let mut backs = Vec::new();
        for set in self.sets_of(component) {
            backs.extend(self.printed_cards(set).into_keys().map(|id| (set, self.sets[set][id].back)));
        }
        if backs.iter().all(|back| *back == backs[0]) { Backs::Common } else { Backs::Differing }
    }
}

/// A vendor that has card sizes of its own, or that takes picture sheets, needs a back for every card.
fn needs_backs(vendor: &Vendor) -> bool {
    !vendor.card_sizes.is_empty() || matches!(vendor.cards, Delivery::Sheets { .. })
}
