//! Decides the size of each set of cards, and which of its cards are printed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::copies::most_copies_of;
use super::options::limited_length;
use super::planner::Planner;
use super::selection::Selection;
use super::{Delivery, HomeCards, LayoutBody, PressCards, Vendor, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Path, Point, Shape, Size, outline};
use crate::press::job::{
    Body, CARD_SIDES, Card, CardFace, CardId, CardSize, Cards, Component, FaceId, Set, SetKind,
};

/// A piece with a shorter side than this has a narrower safe margin, or nothing would be left of it.
pub(super) const SMALL_PIECE: Mm = Mm(20.0);
/// The size for cards that have none of their own.
const USUAL_CARD: Size = Size::square(Mm(45.0));
/// How far a home printer may put a back from its front. This is the usual bleed, and the least safe margin.
const DRIFT: Mm = Mm(3.0);

pub struct CutLayout {
    pub sets: Vec<SetLayout>,
    pub backs: Backs,
    /// The runs of sheets for a home printer, in the order of printing.
    pub at_home: Vec<Arc<HomeCards>>,
    /// The runs of a shop's press sheets. There are none without `--sheet`.
    pub on_press: Vec<PressCards>,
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
    /// The sheets that hold its cards, if it has any to print at home.
    pub home: Option<Arc<HomeCards>>,
    /// Whether its fronts carry the lines that a shop makes a die from.
    pub is_die_cut: bool,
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
    /// The number of its first card in the manifest, which tells it from the other sets.
    pub fn first_card(&self) -> CardId {
        CardId(self.cards_before)
    }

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

    /// The lines along which an upright card is creased.
    pub fn creases(&self) -> impl Iterator<Item = Path> {
        let Size { width, height } = self.size.trim;
        let across = move |y| outline::line(Point::new(Mm::ZERO, y), Point::new(width, y));
        self.set.creases.iter().map(move |share| across(height * *share))
    }

    /// The size of a card once it is cut out and folded.
    pub fn finished_size(&self) -> Size {
        self.set.finished_size(self.size.trim)
    }

    pub fn card_in_manifest(&self, CardId(index): CardId) -> CardId {
        CardId(self.cards_before + index)
    }

    /// Whether the card with this number in the manifest is one of the set's.
    pub fn holds(&self, CardId(number): CardId) -> bool {
        (self.cards_before..self.cards_before + self.set.cards.len()).contains(&number)
    }

    pub fn face_in_manifest(&self, FaceId(index): FaceId) -> FaceId {
        FaceId(self.faces_before + index)
    }
}

impl Planner<'_> {
    /// Every set of the job as it is printed. With `--mark-copies`, a set holds all its copies.
    pub fn sets_to_print(&self) -> Result<Vec<Arc<Set>>> {
        let design = &self.job.design;
        let has_badges = |cards: &Cards, set: &Set| cards.has_backs && set.is_deck();
        let can_mark = self.job.cards().any(|cards| cards.sets.iter().any(|set| has_badges(cards, set)));
        let mut sets = Vec::new();
        for Component { name, body, .. } in &self.job.components {
            let Body::Cut(cards) = body else { continue };
            if self.options.mark_copies && !can_mark {
                let message = format!("--mark-copies numbers the backs of cards, and the {name} have none");
                return Err(Diagnostic::new(message).hint("give them a `back`, or leave the flag out"));
            } else if self.options.mark_copies {
                self.refuse_more_than(name, most_copies_of(cards.sets.iter().map(|set| set.count()).sum()))?;
            }
            for mut set in cards.sets.iter().cloned() {
                if self.options.mark_copies {
                    set = set
                        .numbered(design, self.options.copies.of(name).max(1), has_badges(cards, &set))
                        .into();
                }
                if set.kind == SetKind::Standees && !self.vendor().is_some_and(Vendor::is_virtual_table) {
                    set = set.unfolded(design.theme.printed_ground()).into();
                }
                sets.push(set);
            }
        }
        Ok(sets)
    }

    /// The size of every set of the job. Refuses one that cannot be printed, unless this build has no use for it.
    pub fn size_sets(&self, selection: &Selection) -> Result<Vec<CardSize>> {
        let mut sizes = Vec::new();
        for component in &self.job.components {
            for set in &self.sets[self.sets_of(component)] {
                let asked = self.options.card_size.filter(|_| !set.keeps_size);
                let designed = asked.or(set.size).unwrap_or(USUAL_CARD);
                let is_spared = !set.is_deck() && selection.wanted(component) == Wanted::Sizes;
                let trim = match self.vendor() {
                    Some(vendor) if !is_spared => self.vendors_size(vendor, component, set, asked),
                    _ => Ok(designed),
                };
                // Every set that the vendor does not cut is told, so that one run shows all there is to leave out.
                let Some(trim) = self.diagnostics.report(trim) else { continue };
                // This refusal comes before that of the range, since it names the largest size that fits.
                if let Some(home) = self.target.home().filter(|_| trim.shorter() >= set.art.shortest_side()) {
                    let has_backs = component.cards().is_some_and(|cards| cards.has_backs);
                    self.refuse_unless_card_fits(home, set, has_backs && set.creases.is_empty(), trim)?;
                }
                sizes.push(self.card_size(set, trim)?);
            }
        }
        if sizes.len() < self.sets.len() {
            self.diagnostics.stop_on_errors()?;
        }
        Ok(sizes)
    }

    /// The size that the vendor cuts a set's cards to. `asked` is the one on the command line.
    fn vendors_size(
        &self,
        vendor: &Vendor,
        component: &Component,
        set: &Set,
        asked: Option<Size>,
    ) -> Result<Size> {
        let designed = asked.or(set.size).unwrap_or(USUAL_CARD);
        let mut refusal = match vendor.offered(set, designed) {
            Ok(cut) => {
                if asked.is_some() && cut.upright().distance(designed.upright()) > Mm(0.2) {
                    let message = format!("{} cuts cards of {designed} mm to {cut} mm", vendor.name);
                    self.diagnostics.warn(Diagnostic::new(message));
                }
                return Ok(cut);
            }
            Err(refusal) if asked.is_some() => return Err(refusal),
            Err(refusal) => refusal,
        };
        // Cards of no chosen size are drawn anew for the vendor's first.
        if set.size.is_none() || designed == USUAL_CARD && !self.job.has_own_art {
            return Ok(vendor.card_sizes[0]);
        }
        let has_several = self.sets.len() > 1;
        if self.sets_of(component).len() > 1 {
            refusal.message += &format!(", such as {}", set.cards[0].label);
        } else if has_several {
            refusal.message += &format!(", such as those of `{}`", component.name);
        }
        let cure = if self.job.cards().count() > 1 {
            format!("leave them out with --copies {}=0, redraw them", component.name)
        } else if has_several || set.keeps_size {
            // Resizing one set alone would change how it goes with the others.
            "redraw them".to_owned()
        } else {
            "name one of its sizes with --card-size".to_owned()
        };
        refusal.hint = refusal.hint.map(|sizes| format!("{cure}, or choose another vendor; {sizes}"));
        Err(set.art.locate(refusal))
    }

    fn card_size(&self, set: &Set, trim: Size) -> Result<CardSize> {
        let units = self.sheet.units;
        let mut name = "the card size";
        if let Some(vendor) = self.vendor().filter(|_| set.is_deck()) {
            vendor.refuse_unless_room_on(trim)?;
            if vendor.card_sizes.contains(&trim) {
                name = "the vendor's card size";
            }
        }
        for side in [trim.shorter(), trim.longer()] {
            limited_length(name, side, [set.art.shortest_side(), CARD_SIDES[1]], units, " a side")?;
        }
        let typed_corner = self.options.corner.filter(|_| set.is_deck() && set.corner.is_none());
        let widest_corner = trim.shorter() / 2.0;
        let typed_corner = limited_length(
            "--corner",
            typed_corner.unwrap_or_default(),
            [Mm::ZERO, widest_corner],
            units,
            "",
        )?;
        let own_corner = set.corner.map(|corner| corner.min(widest_corner));
        let corner = match self.vendor() {
            _ if set.shape != Shape::Rectangle => Mm::ZERO,
            // A vendor with a range of products has its dies already.
            Some(vendor) if vendor.card_sizes.contains(&trim) => vendor.corner,
            Some(vendor) if set.is_deck() => own_corner.unwrap_or(vendor.corner),
            _ => own_corner.unwrap_or(typed_corner),
        };
        let bleed = self.vendor().map_or(self.options.bleed.unwrap_or(DRIFT), |vendor| vendor.bleed);
        Ok(CardSize {
            trim,
            bleed: limited_length("--bleed", bleed, [Mm::ZERO, Mm(10.0)], units, "")?,
            safe: self.safe() * (trim.shorter() / SMALL_PIECE).min(1.0),
            corner,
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
        let makes_dies = self.vendor().is_some_and(Vendor::makes_dies);
        let lay_out = |index: usize| {
            let set = &self.sets[index];
            SetLayout {
                set: set.clone(),
                size: self.card_sizes[index],
                cards: self.printed_cards(index),
                // A shop's file has two pages for every card, or one for every card.
                prints_backs: backs != Backs::None && (set.creases.is_empty() || self.vendor().is_some()),
                cards_before: self.cards_before(index),
                faces_before: self.sets[..index].iter().map(|set| set.face_labels.len()).sum(),
                home: None,
                is_die_cut: makes_dies && (!set.is_cut_straight() || !set.creases.is_empty()),
            }
        };
        let sets: Vec<SetLayout> = self.sets_of(component).map(lay_out).collect();
        let on_press = self.sets_on_press(&sets, self.repeats(component));
        let mut cut = CutLayout { sets, backs, at_home: Vec::new(), on_press };
        let hint = match self.target.home() {
            Some(home) => self.pack_sets(home, component, &mut cut, wanted)?,
            None => None,
        };
        Ok((LayoutBody::Cut(cut), hint))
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
