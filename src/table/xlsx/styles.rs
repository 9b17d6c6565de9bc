//! Reads the number formats and the fonts of an Excel workbook.

use std::collections::HashMap;
use std::sync::Arc;

use super::{PLAINER_FORMAT, area};
use crate::diagnostic::Result;
use crate::table::Value;
use crate::table::number_format::Format;
use crate::table::sheet::Sheet;
use crate::table::xml::{Node, Xml};
use crate::text::markdown::Emphasis;

pub struct Style {
    pub code: Arc<str>,
    /// It is `None` if the code cannot be read.
    pub format: Option<Arc<Format>>,
    /// Whether the format is the short date of whichever computer opens the file.
    pub is_system_date: bool,
    pub font: Emphasis,
}

pub struct Styles {
    of_cells: Vec<Style>,
    plain: Style,
    /// For each style that a conditional rule can apply, whether it has a number format.
    rule_has_format: Vec<bool>,
}

impl Default for Styles {
    fn default() -> Self {
        Self { of_cells: Vec::new(), plain: Style::new("General"), rule_has_format: Vec::new() }
    }
}

impl Style {
    fn new(code: &str) -> Self {
        let format = Format::parse(code).map(Arc::new);
        Self { code: code.into(), format, is_system_date: false, font: Emphasis::default() }
    }
}

impl Styles {
    pub fn read(text: &str) -> Result<Self> {
        let mut styles = Self::default();
        let mut formats: HashMap<u32, Style> = HashMap::new();
        let mut fonts = Vec::new();
        Xml::each(text, &["numFmts", "fonts", "cellXfs", "dxfs"], |list| {
            for format in list.all("numFmt") {
                let code = format.get("formatCode").unwrap_or_default();
                formats.insert(format.parsed("numFmtId").unwrap_or(0), Style::new(code));
            }
            fonts.extend(list.all("font").map(emphasis));
            for style in list.all("xf") {
                let id = style.parsed("numFmtId").unwrap_or(0);
                let base = formats.entry(id).or_insert_with(|| built_in(id));
                styles.of_cells.push(Style {
                    code: base.code.clone(),
                    format: base.format.clone(),
                    is_system_date: base.is_system_date,
                    font: fonts.get(style.parsed("fontId").unwrap_or(0)).copied().unwrap_or_default(),
                });
            }
            let changes_format = |format: &Node| format.get("formatCode") != Some("General");
            let has_format = |style: &Node| style.child("numFmt").is_some_and(changes_format);
            styles.rule_has_format.extend(list.all("dxf").map(has_format));
            Ok(())
        })?;
        Ok(styles)
    }

    pub fn get(&self, index: usize) -> &Style {
        self.of_cells.get(index).unwrap_or(&self.plain)
    }

    /// Marks the numbers whose format a rule may change. Whether it does depends on a formula.
    pub fn apply_rules(&self, rules: &Node, sheet: &mut Sheet) {
        let has_format = |rule: &Node| {
            rule.parsed::<usize>("dxfId").is_some_and(|id| self.rule_has_format.get(id) == Some(&true))
        };
        if !rules.all("cfRule").any(has_format) {
            return;
        }
        for area in rules.get("sqref").unwrap_or_default().split(' ').filter_map(area) {
            let entries = sheet.rows_in(&area).iter_mut().flat_map(|row| &mut row.entries);
            for entry in entries.filter(|it| area.columns.contains(&it.column) && it.cell.number().is_some())
            {
                let cause = "takes its number format from a rule of conditional formatting".to_owned();
                Arc::make_mut(&mut entry.cell).value = Value::Fault { cause, cure: PLAINER_FORMAT };
            }
        }
    }
}

/// Reads a `font`, or the `rPr` of a run.
pub fn emphasis(font: &Node) -> Emphasis {
    let is_on =
        |name| font.child(name).is_some_and(|it| !matches!(it.get("val"), Some("0" | "false" | "none")));
    let position = font.child("vertAlign").and_then(|position| position.get("val"));
    Emphasis {
        bold: is_on("b"),
        italic: is_on("i"),
        struck: is_on("strike"),
        underlined: is_on("u"),
        superscript: position == Some("superscript"),
        subscript: position == Some("subscript"),
        ..Emphasis::default()
    }
}

/// The formats that a workbook names only by number.
fn built_in(id: u32) -> Style {
    let code = match id {
        0 => "General",
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        5 | 6 => "$#,##0;($#,##0)",
        7 | 8 => "$#,##0.00;($#,##0.00)",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        14 => "yyyy-mm-dd",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 => "h:mm",
        21 => "h:mm:ss",
        22 => "yyyy-mm-dd h:mm",
        37 | 38 => "#,##0;(#,##0)",
        39 | 40 => "#,##0.00;(#,##0.00)",
        41 => "#,##0;(#,##0);-",
        42 => "$#,##0;$(#,##0);$-",
        43 => "#,##0.00;(#,##0.00);-",
        44 => "$#,##0.00;$(#,##0.00);$-",
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        49 => "@",
        // The others depend on the language of the spreadsheet.
        _ => return Style { format: None, ..Style::new(&format!("number {id}")) },
    };
    Style { is_system_date: id == 14 || id == 22, ..Style::new(code) }
}
