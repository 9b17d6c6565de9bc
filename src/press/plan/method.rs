//! Defines the user's choices of how to print: how backs get behind fronts, and what marks the cuts.

use serde::{Deserialize, Serialize};

/// What the user types for a variant of an enum, which is also what files store.
pub fn choice_name(choice: &impl Serialize) -> String {
    match serde_json::to_value(choice) {
        Ok(serde_json::Value::String(name)) => name,
        _ => unreachable!("a choice is an enum without fields"),
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// The printer prints both sides in one job
    #[default]
    Duplex,
    /// Print the fronts, reload the stack, print the backs
    ManualDuplex,
    /// Print fronts and backs on separate sheets, and glue them together
    Glue,
    /// Print one side, then fold, glue and cut
    Fold,
    /// Send the files to a print shop
    Shop,
}

/// The edge of the portrait sheet that it turns over on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flip {
    /// Like the page of a book
    #[default]
    Long,
    /// Like the page of a wall calendar
    Short,
}

/// The order in which a reloaded stack takes its backs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BackOrder {
    /// The first sheet printed feeds first again
    #[default]
    Same,
    /// The last sheet printed feeds first
    Reversed,
}

/// What shows where to cut the cards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CutMarks {
    /// A dashed line round every card, for scissors
    #[default]
    Dashed,
    /// Small ticks at the corners of every card, for a knife and ruler
    Ticks,
    /// Nothing, for a cutting machine
    None,
}

/// The methods of a home printer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HomeMethod {
    Duplex,
    ManualDuplex,
    Glue,
    Fold,
}

impl Method {
    pub fn at_home(self) -> Option<HomeMethod> {
        let all = [HomeMethod::Duplex, HomeMethod::ManualDuplex, HomeMethod::Glue, HomeMethod::Fold];
        all.into_iter().find(|method| Self::from(*method) == self)
    }
}

impl From<HomeMethod> for Method {
    fn from(method: HomeMethod) -> Self {
        match method {
            HomeMethod::Duplex => Self::Duplex,
            HomeMethod::ManualDuplex => Self::ManualDuplex,
            HomeMethod::Glue => Self::Glue,
            HomeMethod::Fold => Self::Fold,
        }
    }
}

impl HomeMethod {
    /// Whether a card is two layers, each printed on one side.
    pub fn is_layered(self) -> bool {
        matches!(self, Self::Glue | Self::Fold)
    }
}
