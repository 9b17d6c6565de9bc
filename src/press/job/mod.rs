//! Defines the job that a source hands to the press: a list of components, which can draw themselves at the
//! sizes that the plan picks.

mod art;
mod cards;
mod derived;
mod numbered;
pub mod paper;
mod placed;
mod sizes;
mod standees;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::art::{BoardArt, BoxArt, BoxFace, Instruction, LoosePage, LoosePages, SourcePages};
pub use self::cards::{
    BatchId, CARD_SIDES, Card, CardArt, CardFace, CardId, Cards, FaceId, Samples, Set, SetKind,
};
pub use self::paper::Sheet;
pub use self::placed::{Placed, PlacedKind};
pub use self::sizes::{BoardShape, BoardSize, CardSize, Cells};
use crate::booklet::Subject;
use crate::design::Design;
use crate::piece::{Kind, Piece};

/// One game, ready to be planned and printed.
pub struct Job {
    pub design: Arc<Design>,
    /// Files in one folder belong together if they were made from the same description.
    pub description: Description,
    /// The source's own flags, which the manifest lists among the settings.
    pub options: Description,
    /// Whether the job has a user's font or picture. If so, flaws in the artwork are warnings and not faults.
    pub has_own_art: bool,
    /// The components, in the order of printing.
    pub components: Vec<Component>,
    pub sources: Vec<Box<dyn SourcePages>>,
}

/// A part of a game that has files of its own.
pub struct Component {
    /// What `trikit build` calls the component, and the stem of its files' names.
    pub name: Arc<str>,
    /// What the guide and the sheets call the component, in the job's language.
    pub title: String,
    pub built: Built,
    /// Whether the component is a game by itself, whose files do not bear the job's title.
    pub stands_alone: bool,
    pub body: Body,
}

/// Which builds make a component, besides those that name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Built {
    ByDefault,
    /// By default, but it is left out with a warning if the paper is too small.
    IfItFits,
    /// By `trikit build all`.
    WithAll,
    OnlyByName,
}

pub enum Body {
    Cut(Cards),
    Board(Arc<dyn BoardArt>),
    Pages(Arc<dyn LoosePages>),
    Book(Arc<dyn Subject>),
    Box(Arc<dyn BoxArt>, Holds),
}

/// What a box is made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// All the decks of the job.
    Cards,
    /// Every default component. Such a box comes after them in the job.
    Game,
}

impl Component {
    /// A component that is built by default.
    pub fn new(name: &str, title: &str, body: Body) -> Self {
        Self { name: name.into(), title: title.into(), built: Built::ByDefault, stands_alone: false, body }
    }

    pub fn built(self, built: Built) -> Self {
        Self { built, ..self }
    }

    pub fn is_default(&self) -> bool {
        matches!(self.built, Built::ByDefault | Built::IfItFits)
    }

    pub fn cards(&self) -> Option<&Cards> {
        if let Body::Cut(cards) = &self.body { Some(cards) } else { None }
    }

    pub fn piece(&self) -> Piece {
        let kind = match self.body {
            Body::Cut(_) => Kind::Cut,
            Body::Board(_) => Kind::Board,
            Body::Pages(_) => Kind::Pages,
            Body::Book(_) => Kind::Book,
            Body::Box(..) => Kind::Box,
        };
        Piece { name: self.name.clone(), kind }
    }
}

impl Job {
    /// The bodies of the components that are cut out.
    pub fn cards(&self) -> impl Iterator<Item = &Cards> {
        self.components.iter().filter_map(Component::cards)
    }

    pub fn sets(&self) -> impl Iterator<Item = &Arc<Set>> {
        self.cards().flat_map(|cards| &cards.sets)
    }

    /// How many cards its decks have.
    pub fn deck_count(&self) -> usize {
        self.sets().filter(|set| set.is_deck()).map(|set| set.count()).sum()
    }
}

/// What a source says of something, in keys of its own. The press copies it into the manifest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Description(Arc<serde_json::Map<String, serde_json::Value>>);

impl Description {
    pub fn of(record: impl Serialize) -> Self {
        match serde_json::to_value(record) {
            Ok(serde_json::Value::Object(keys)) => Self(keys.into()),
            _ => unreachable!("a description is made from a struct of plain data"),
        }
    }

    fn with(&self, key: &str, number: usize) -> Self {
        let mut keys = serde_json::Map::clone(&self.0);
        keys.insert(key.to_owned(), number.into());
        Self(keys.into())
    }
}
