//! Writes the guide's last section: how to replace a spoiled sheet, and the command that builds this very kit.

use super::home::{Edition, Guide};
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::text::Fonts;

impl Guide<'_> {
    pub(super) fn reprinting(&self) -> Vec<Frame> {
        let column = self.column;
        let design = column.design;
        let text = |text: &str| column.text(text, column.width);
        let with_command =
            |words: &str, parts: &[String]| column.joined([text(words), column.command(parts)], Mm(1.2));
        let build = Vec::from_iter(
            ["trikit build".to_owned()].into_iter().chain(self.flags.iter().map(|flag| printable(flag))),
        );
        let mut rows = Vec::new();
        match self.edition {
            Edition::WholeFile => rows.push(with_command(self.phrase("guide.again.pages"), &build)),
            Edition::Folder => {
                let cards = self.pieces.iter().filter(|piece| piece.layout.piece.kind == Kind::Cut);
                if let Some(name) =
                    cards.flat_map(|it| it.form.leaves()).find_map(|it| it.front.sheet.as_ref())
                {
                    let reprint = format!("trikit reprint --sheets {name}");
                    rows.push(with_command(self.phrase("guide.again.sheets"), &[reprint]));
                }
                let mut words = self.phrase("guide.again.build").to_owned();
                if !design.theme.ink_saver && !column.job.has_own_art {
                    words = format!("{} {words}", self.phrase("guide.tonight.ink-saver"));
                }
                rows.push(with_command(&words, &build));
            }
        }
        if !design.credit.is_empty() {
            rows.push(text(&design.credit));
        }
        rows
    }
}

/// A file's name that our fonts cannot set is no reason to refuse a build, so `FILE` stands for it.
fn printable(flag: &str) -> String {
    match flag.split_once(' ') {
        Some((name, value)) if !Fonts::are_enough_for(value) => format!("{name} FILE"),
        _ => flag.to_owned(),
    }
}
