//! Holds the keys by which a kit file settles what a table leaves open.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Result, quoted};

/// Each field holds the key of the same name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    pub rows: Option<RowRanges>,
    pub hidden_rows: Option<HiddenRows>,
    pub count_column: Option<CountColumn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HiddenRows {
    Skip,
    Print,
}

#[derive(Debug, Clone, PartialEq)]
pub enum CountColumn {
    /// The column's heading, or its name.
    Named(String),
    None,
}

/// Rows by the numbers that a spreadsheet shows beside them, or pages, such as `3-40, 45`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RowRanges(Vec<RangeInclusive<usize>>);

impl RowRanges {
    /// Joins rising `numbers` into ranges. A range runs on over any row that is not `excluded`.
    pub fn covering(numbers: impl IntoIterator<Item = usize>, excluded: &[usize]) -> Self {
        let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
        let excluded_before = |number: usize| excluded.partition_point(|other| *other < number);
        for number in numbers {
            match ranges.last_mut() {
                Some(last) if excluded_before(*last.end()) == excluded_before(number) => {
                    *last = *last.start()..=number;
                }
                _ => ranges.push(number..=number),
            }
        }
        Self(ranges)
    }

    /// Names rising `numbers` in a sentence, as "row 4" or "rows 4-6, 9".
    pub fn mention(numbers: &[usize]) -> String {
        const MOST_RANGES: usize = 12;
        let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
        let (named, others) = runs.split_at(runs.len().min(MOST_RANGES));
        let ranges = Self(named.iter().map(|run| run[0]..=run[run.len() - 1]).collect());
        match others.concat().len() {
            _ if numbers.len() == 1 => format!("row {ranges}"),
            0 => format!("rows {ranges}"),
            more => format!("rows {ranges} and {more} more"),
        }
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// The highest number that is written out.
    pub fn last_named(&self) -> usize {
        self.0
            .iter()
            .flat_map(|range| [*range.start(), *range.end()])
            .filter(|it| *it < usize::MAX)
            .max()
            .unwrap_or(1)
    }

    pub(super) fn first(&self) -> usize {
        self.0.iter().map(|range| *range.start()).min().unwrap_or(1)
    }
}

impl FromStr for RowRanges {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        const MOST_RANGES: usize = 1000;
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–', ':']).unwrap_or((part, part));
            let first: usize = first.trim().parse().ok()?;
            let last = if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        ranges.filter(|ranges| ranges.len() <= MOST_RANGES).map(Self).ok_or_else(|| {
            Diagnostic::new(format!("{} is not a range of rows", quoted(text)))
                .hint(r#"use the numbers that a spreadsheet shows: "3-40", "3-" or "3-20, 25-40""#)
        })
    }
}

impl fmt::Display for RowRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |range: &RangeInclusive<usize>| match (*range.start(), *range.end()) {
            (first, usize::MAX) => format!("{first}-"),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(written)).join(", "))
    }
}
