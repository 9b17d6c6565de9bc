//! Writes a printer file, or changes the values in one and leaves the rest as the user typed it.

use std::cmp::Reverse;

use super::Printer;
use super::file::SCHEMA;
use crate::diagnostic::{Result, Source};
use crate::press::job::paper::typed_paper;
use crate::press::plan::choice_name;
use crate::toml_file::FORMAT;

pub struct Saved {
    pub text: String,
    /// A sentence for each value that differs from the one in the former file.
    pub changes: Vec<String>,
}

/// One key of a printer file, with the comment that is written above it.
struct Setting {
    key: &'static str,
    comment: &'static str,
    /// The value as TOML, or `None` if the printer has none to save.
    value: Option<String>,
}

impl Setting {
    fn to_toml(&self) -> String {
        match &self.value {
            Some(value) => format!("\n# {}\n{} = {value}\n", self.comment, self.key),
            None => String::new(),
        }
    }
}

fn toml_string(text: impl AsRef<str>) -> String {
    format!("{:?}", text.as_ref())
}

fn toml_number(number: f64, decimals: i32) -> String {
    let factor = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    format!("{:?}", (number * factor).round() / factor + 0.0)
}

fn toml_list<const N: usize>(numbers: [f64; N], decimals: i32) -> String {
    format!("[{}]", numbers.map(|number| toml_number(number, decimals)).join(", "))
}

impl Printer {
    fn settings(self) -> [Setting; 8] {
        let correction = self.correction;
        [
            Setting {
                key: "paper",
                comment: "The paper that was calibrated, and that is built for.",
                value: self.paper.map(|paper| toml_string(typed_paper(paper))),
            },
            Setting {
                key: "method",
                comment: "How backs get behind their fronts.",
                value: self.method.map(|method| toml_string(choice_name(&method))),
            },
            Setting {
                key: "flip",
                comment: "The edge that the sheet turns over on.",
                value: self.flip.map(|flip| toml_string(choice_name(&flip))),
            },
            Setting {
                key: "order",
                comment: "The order in which a reloaded stack takes its backs.",
                value: self.order.map(|order| toml_string(choice_name(&order))),
            },
            Setting {
                key: "margins",
                comment: "Millimetres left unprinted: top, right, bottom, left.",
                value: self.margins.map(|margins| toml_list(margins.into(), 2)),
            },
            Setting {
                key: "offset",
                comment: "Moves the backs, in millimetres: right and down, as seen on the back page.",
                value: Some(toml_list(correction.back_offset.map(|length| length.0), 3)),
            },
            Setting {
                key: "rotation",
                comment: "Turns the backs about the centre of the page, in degrees clockwise.",
                value: Some(toml_number(correction.back_rotation, 4)),
            },
            Setting {
                key: "scale",
                comment: "The length printed for each length asked for: across and down the page.",
                value: Some(toml_list(correction.stretch.map(f64::recip), 5)),
            },
        ]
    }

    /// Returns the text of this printer's file. If there is a `former` file, only the values that differ
    /// change.
    pub fn saved_over(self, former: Option<Source>) -> Result<Saved> {
        match former {
            Some(former) => self.edit_file(former),
            None => Ok(Saved { text: self.new_file(), changes: Vec::new() }),
        }
    }

    fn new_file(self) -> String {
        let mut text =
            format!("# A printer's calibration, for `trikit build --printer FILE`.\nformat = {FORMAT}\n");
        for setting in self.settings() {
            text += &setting.to_toml();
        }
        text
    }

    fn edit_file(self, former: Source) -> Result<Saved> {
        let old_settings = Self::parse(former.clone())?.settings();
        SCHEMA.read(former, |file| {
            let mut text = file.source.text.clone();
            let mut changes = Vec::new();
            let mut edits = Vec::new();
            for (new, old) in self.settings().into_iter().zip(old_settings) {
                let Some(value) = &new.value else { continue };
                if new.value == old.value {
                    continue;
                }
                changes.push(match old.value {
                    Some(old_value) => format!("`{}` is now {value}, and was {old_value}", new.key),
                    None => format!("`{}` is now {value}", new.key),
                });
                match file.get(new.key) {
                    Some(entry) => edits.push((entry.span(), value.clone())),
                    None => text += &new.to_toml(),
                }
            }
            // The edits run from the end of the file, so that none moves the place of another.
            edits.sort_by_key(|(span, _)| Reverse(span.start));
            for (span, value) in edits {
                text.replace_range(span, &value);
            }
            Ok(Saved { text, changes })
        })
    }
}
