//! Makes damaged copies of valid texts, for the fuzz tests. The same seed gives the same copies.

use std::ops::Range;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Numbers at the edges of what a reader can take.
const NUMBERS: &str =
    "0 -1 3 61 255 256 65536 4294967295 4294967296 18446744073709551615 1e308 1e-320 nan inf 0.0001 1/0";
/// Characters that are invisible, hard to handle, or part of some syntax.
const CHARACTERS: &str =
    "\n\r\t \0\u{1B}\u{A0}\u{AD}\u{308}\u{200B}\u{202E}\u{FEFF}\u{FFFF}İßЖ½“😀\"'\\,;|.:=#*~`^%&-/<>()[]{}";

pub struct Damage<'a> {
    random: TestRng,
    samples: &'a [&'a str],
}

impl<'a> Damage<'a> {
    pub fn new(seed: u64, samples: &'a [&'a str]) -> Self {
        Self { random: TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)), samples }
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn one_of<T>(&mut self, choices: impl Iterator<Item = T>) -> T {
        let mut choices = Vec::from_iter(choices);
        choices.swap_remove(self.below(choices.len()))
    }

    /// A stretch of `text`, short more often than long.
    fn stretch(&mut self, text: &str) -> Range<usize> {
        let start = self.below(text.len() + 1);
        let longest = 1 << self.below(7);
        text.floor_char_boundary(start)..text.floor_char_boundary(start + self.below(longest + 1))
    }

    /// Makes a few random edits to one of the samples, and now and then spoils its encoding or cuts it off.
    pub fn next_case(&mut self) -> Vec<u8> {
        let sample = self.one_of(self.samples.iter());
        let mut text = sample.to_string();
        let most_edits = 1 << self.below(4);
        for _ in 0..=self.below(most_edits) {
            let at = self.stretch(&text);
            let copied = &sample[self.stretch(sample)];
            match self.below(8) {
                0 => text.replace_range(at, ""),
                1 => text.replace_range(at, copied),
                2 => text.insert_str(at.start, copied),
                3 => text.insert_str(at.start, &copied.repeat(1 << self.below(9))),
                4 | 5 => text.insert(at.start, self.one_of(CHARACTERS.chars())),
                _ => {
                    text.replace_range(next_number(&text, at.start), self.one_of(NUMBERS.split(' ')));
                }
            }
        }
        match self.below(40) {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => encoding_rs::WINDOWS_1251.encode(&text).0.into_owned(),
            2 => text.as_bytes()[..self.below(text.len() + 1)].to_vec(),
            _ => text.into_bytes(),
        }
    }
}

/// The first run of digits at or after `from`. If there is none, it is the digits that `text` starts with.
fn next_number(text: &str, from: usize) -> Range<usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    let start = text[from..].find(is_digit).map_or(0, |offset| from + offset);
    start..text.len() - text[start..].trim_start_matches(is_digit).len()
}
