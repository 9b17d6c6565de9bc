//! What a kit file says of a user's own cards and fonts.

use std::ops::Range;

use toml::de::DeTable;

use super::MAX_CARDS;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::geometry::Mm;
use crate::toml_file::Entry;

const MOST_STACKS: usize = 100;
const MOST_BLEED: Mm = Mm(20.0);

/// Some text of the kit file, such as a file's name, with its place.
#[derive(Debug, Clone)]
pub struct Named {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Declared {
    pub(super) stacks: Vec<Stack>,
    pub fonts: Vec<Named>,
}

/// One `[[cards]]`.
#[derive(Debug, Clone, Default)]
pub(super) struct Stack {
    pub span: Range<usize>,
    pub data: Option<Named>,
    pub sheet: Option<Named>,
    pub front: Option<Named>,
    pub back: Option<Named>,
    pub icons: Option<Named>,
    pub pictures: Option<Named>,
    pub art_bleed: Option<Mm>,
    pub count: Option<usize>,
    pub name: Option<String>,
}

fn possible_bleed(bleed: Mm) -> Result<Mm> {
    let refusal = || {
        Diagnostic::new(format!("art cannot have {bleed} mm of bleed"))
            .hint(format!("it is from 0 to {MOST_BLEED} mm"))
    };
    Some(bleed).filter(|bleed| (Mm::ZERO..=MOST_BLEED).contains(bleed)).ok_or_else(refusal)
}

impl Named {
    pub fn of(entry: Entry) -> Result<Self> {
        Ok(Self { text: entry.path()?.to_owned(), span: entry.span() })
    }
}

impl Declared {
    pub const KEYS: [&str; 10] = [
        "fonts",
        "cards.front",
        "cards.back",
        "cards.data",
        "cards.sheet",
        "cards.icons",
        "cards.pictures",
        "cards.art-bleed",
        "cards.count",
        "cards.name",
    ];

    /// Takes its own out of `entries`.
    pub fn read(document: &DeTable, entries: &mut Vec<Entry>, problems: &mut Problems) -> Self {
        let listed = document.iter().filter(|(key, _)| key.get_ref().eq_ignore_ascii_case("cards"));
        let tables = listed.flat_map(|(_, value)| Entry { key: "cards", value }.items());
        let stacks = tables.map(|table| Stack { span: table.span(), ..Stack::default() }).collect();
        let mut declared = Self { stacks, fonts: Vec::new() };
        let was_sound = problems.is_empty();
        for entry in entries.extract_if(.., |entry| Self::KEYS.contains(&entry.key)) {
            if let Err(problem) = declared.set(entry) {
                problems.add(entry.span(), problem);
            }
        }
        for (index, stack) in declared.stacks.iter().enumerate().filter(|_| was_sound) {
            let too_many = || {
                Diagnostic::new(format!("a kit may have {MOST_STACKS} [[cards]] at most"))
                    .hint("list the cards in a table")
            };
            let fault = (index == MOST_STACKS).then(too_many).or_else(|| stack.fault());
            for fault in fault.into_iter() {
                problems.add(stack.span.clone(), fault);
            }
        }
        declared
    }

    pub fn has_cards(&self) -> bool {
        !self.stacks.is_empty()
    }

    /// A flag beats the kit file.
    pub fn override_art_bleed(&mut self, bleed: Option<Mm>) {
        self.stacks.iter_mut().for_each(|stack| stack.art_bleed = bleed.or(stack.art_bleed));
    }

    /// For `--art-bleed`.
    pub fn parse_art_bleed(text: &str) -> Result<Mm> {
        possible_bleed(text.parse()?)
    }

    pub fn art_bleed(entry: Entry) -> Result<Mm> {
        possible_bleed(entry.length()?)
    }

    fn set(&mut self, entry: Entry) -> Result<()> {
        if entry.key == "fonts" {
            self.fonts = entry.items().into_iter().map(Named::of).collect::<Result<_>>()?;
            return Ok(());
        }
        let holder = self.stacks.partition_point(|stack| stack.span.start <= entry.span().start);
        let stack = &mut self.stacks[holder.saturating_sub(1)];
        match entry.key.trim_start_matches("cards.") {
            "front" => stack.front = Some(Named::of(entry)?),
            "back" => stack.back = Some(Named::of(entry)?),
            "data" => stack.data = Some(Named::of(entry)?),
            "sheet" => stack.sheet = Some(Named::of(entry)?),
            "icons" => stack.icons = Some(Named::of(entry)?),
            "pictures" => stack.pictures = Some(Named::of(entry)?),
            "art-bleed" => stack.art_bleed = Some(Self::art_bleed(entry)?),
            "count" => stack.count = Some(entry.whole_number(0..=MAX_CARDS)?),
            _ => stack.name = Some(entry.label(60)?),
        }
        Ok(())
    }
}

impl Stack {
    fn fault(&self) -> Option<Diagnostic> {
        let (message, hint) = match (&self.pictures, &self.front, &self.data) {
            (None, None, _) => {
                ("these cards have no `front`", "add front = \"front.svg\", or pictures = \"FOLDER\"")
            }
            (Some(_), Some(_), _) | (Some(_), _, Some(_)) => (
                "`pictures` are finished cards, and take no `front` or `data`",
                "give each kind a [[cards]] of its own",
            ),
            (.., None) if self.sheet.is_some() => {
                ("`sheet` picks from a workbook, and there is no `data`", "name the workbook")
            }
            _ => return None,
        };
        Some(Diagnostic::new(message).hint(hint))
    }
}
