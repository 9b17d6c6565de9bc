//! Writes a printer file, or changes the values in one and leaves all else as the user typed it.

use super::Printer;
use super::file::SCHEMA;
use crate::diagnostic::{Result, Source};
use crate::press::job::paper::typed_paper;
use crate::press::plan::choice_name;
use crate::toml_file::FORMAT;

pub struct Saved {
    pub text: String,
    /// For each value that differs from the former file's: "`key` is now this, and was that".
    pub changes: Vec<String>,
}

struct SavedKey {
    comment: &'static str,
    key: &'static str,
    /// As TOML.
    value: Option<String>,
}

fn list<const N: usize>(numbers: [f64; N], decimals: i32) -> String {
    let unit = 10_f64.powi(decimals);
    numbers.map(|number| format!("{:?}", (number * unit).round() / unit + 0.0)).join(", ")
}

impl Printer {
    fn settings(self) -> [SavedKey; 8] {
        let correction = self.correction;
        [
            (
                "The paper that was calibrated, and that is built for.",
                "paper",
                self.paper.map(|paper| format!("{:?}", typed_paper(paper))),
            ),
            (
                "How backs get behind their fronts.",
                "method",
                self.method.map(|method| format!("{:?}", choice_name(&method))),
            ),
            (
                "The edge that the sheet turns over on.",
                "flip",
                self.flip.map(|flip| format!("{:?}", choice_name(&flip))),
            ),
            (
                "The order in which a reloaded stack takes its backs.",
                "order",
                self.order.map(|order| format!("{:?}", choice_name(&order))),
            ),
            (
                "Millimetres left unprinted: top, right, bottom, left.",
                "margins",
                self.margins.map(|margins| format!("[{}]", list(margins.into(), 2))),
            ),
            (
                "Moves the backs, in millimetres: right and down, as seen on the back page.",
                "offset",
                Some(format!("[{}]", list(correction.back_offset.map(|length| length.0), 3))),
            ),
            (
                "Turns the backs about the centre of the page, in degrees clockwise.",
                "rotation",
                Some(list([correction.back_rotation], 4)),
            ),
            (
                "The length printed for each length asked for: across and down the page.",
                "scale",
                Some(format!("[{}]", list(correction.stretch.map(f64::recip), 5))),
            ),
        ]
        .map(|(comment, key, value)| SavedKey { comment, key, value })
    }

    /// The file for this printer. Of a `former` file, only the values that differ are touched.
    pub fn saved_over(self, former: Option<Source>) -> Result<Saved> {
        let written = |SavedKey { comment, key, value }: &SavedKey| {
            Some(format!("\n# {comment}\n{key} = {}\n", value.as_ref()?))
        };
        let Some(former) = former else {
            let heading =
                format!("# A printer's calibration, for `trikit build --printer FILE`.\nformat = {FORMAT}\n");
            let text = heading + &self.settings().iter().filter_map(written).collect::<String>();
            return Ok(Saved { text, changes: Vec::new() });
        };
        let settings = self.settings().into_iter().zip(Self::parse(former.clone())?.settings());
        let changed = settings.filter(|(now, then)| now.value != then.value);
        SCHEMA.read(former, |file| {
            let mut text = file.source.text.clone();
            let mut changes = Vec::new();
            let mut edits = Vec::new();
            for (now, then) in changed {
                let Some(value) = &now.value else { continue };
                let was = then.value.map(|value| format!(", and was {value}")).unwrap_or_default();
                changes.push(format!("`{}` is now {value}{was}", now.key));
                match file.get(now.key) {
                    Some(entry) => edits.push((entry.span(), value.clone())),
                    None => text.extend(written(&now)),
                }
            }
            // From the end, so that no edit moves the place of another.
            edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
            for (span, value) in edits.into_iter() {
                text.replace_range(span, &value);
            }
            Ok(Saved { text, changes })
        })
    }
}
