//! Writes a number of days as a date or a time.

use super::{Section, Token};
use crate::table::workbook::without_midnight;
use crate::table::{Cell, Value};

const SECONDS_A_DAY: u64 = 86_400;
const DAYS_TO_THE_YEAR_10000: f64 = 2_958_466.0;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];

/// Where a workbook starts to count its days.
#[derive(Clone, Copy, Default)]
pub enum Calendar {
    #[default]
    From1900,
    From1904,
}

impl Calendar {
    /// The number that the calendar from 1900 has for this one's day 0.
    fn start(self) -> u64 {
        match self {
            Self::From1900 => 0,
            Self::From1904 => 1462,
        }
    }

    /// The number of days for a date as ISO 8601 writes it, with or without a time.
    pub fn serial_of(self, written: &str) -> Option<f64> {
        let (date, time) = written.trim_end_matches('Z').split_once('T').unwrap_or((written, "0"));
        let date: Vec<u64> =
            date.split('-').map(|part| part.parse::<u16>().ok().map(u64::from)).collect::<Option<_>>()?;
        let time: Vec<f64> = time.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let [year @ 1900..=9999, month @ 1..=12, day] = date[..] else { return None };
        let days = days_before(year) + (1..month).map(|month| days_in(year, month)).sum::<u64>() + day;
        let part_of_day: f64 =
            time.iter().zip([24.0, 1440.0, 86_400.0]).map(|(count, in_day)| count / in_day).sum();
        Some(days as f64 - self.start() as f64 + part_of_day).filter(|serial| serial.is_finite())
    }
}

/// Excel takes 1900 for a leap year, and its numbers for all later days depend on that.
fn days_in(year: u64, month: u64) -> u64 {
    let is_leap =
        year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400) || year == 1900);
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The number of the last day before `year`.
fn days_before(year: u64) -> u64 {
    let leap_years = |last: u64| last / 4 - last / 100 + last / 400;
    365 * (year - 1900) + leap_years(year - 1) - leap_years(1899) + u64::from(year > 1900)
}

/// The year, the month and the day.
fn date_of(serial: u64) -> (u64, u64, u64) {
    let mut year = 1900 + serial / 366;
    while days_before(year + 1) < serial {
        year += 1;
    }
    let mut month = 1;
    let mut day = serial - days_before(year);
    while day > days_in(year, month) {
        day -= days_in(year, month);
        month += 1;
    }
    (year, month, day)
}

/// Returns `None` for a number outside the calendar, and for a name in a language other than English.
pub fn show(section: &Section, number: f64, needs_minus: bool, calendar: Calendar) -> Option<Cell> {
    let tokens = &section.tokens;
    let has_elapsed = tokens.iter().any(|token| matches!(token, Token::Elapsed(..)));
    if number.abs() >= DAYS_TO_THE_YEAR_10000 || (number < 0.0 && !has_elapsed) {
        return None;
    }
    let decimals = tokens.iter().filter(|token| token.is_digit()).count().min(3);
    let ticks_a_second = 10_u64.pow(decimals as u32);
    let ticks = (number.abs() * (SECONDS_A_DAY * ticks_a_second) as f64).round() as u64;
    let seconds = ticks / ticks_a_second;
    let part_of_second = format!("{:0decimals$}", ticks % ticks_a_second);
    let mut part_of_second = part_of_second.chars();
    let serial = seconds / SECONDS_A_DAY + calendar.start();
    let (year, month, day) = date_of(serial);
    let [hour, minute, second] = [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
    let has_half_days = tokens.iter().any(|token| matches!(token, Token::HalfDay(_)));

    let mut text = String::from(if needs_minus { "-" } else { "" });
    let mut shows_date = false;
    for (at, token) in tokens.iter().enumerate() {
        let padded = |number: u64, length: usize| format!("{number:00$}", length.min(2));
        let named = |name: &str, length: usize| {
            let letters = if length == 3 { 3 } else { name.len() };
            (!section.is_foreign).then(|| name[..letters].to_owned())
        };
        let is_minutes = matches!(token, Token::Date('m', ..=2)) && stands_in_time(tokens, at);
        shows_date |= matches!(token, Token::Date('y' | 'm' | 'd', _)) && !is_minutes;
        text += &match *token {
            Token::Date('y', ..=2) => padded(year % 100, 2),
            Token::Date('y', _) => year.to_string(),
            Token::Date('m', length) if is_minutes => padded(minute, length),
            Token::Date('m', length @ ..=2) => padded(month, length),
            Token::Date('m', 5) => named(&MONTHS[month as usize - 1][..1], 1)?,
            Token::Date('m', length) => named(MONTHS[month as usize - 1], length)?,
            Token::Date('d', length @ ..=2) => padded(day, length),
            Token::Date('d', length) => named(WEEKDAYS[serial as usize % 7], length)?,
            Token::Date('h', length) if has_half_days => padded((hour + 11) % 12 + 1, length),
            Token::Date('h', length) => padded(hour, length),
            Token::Date(_, length) => padded(second, length),
            Token::Elapsed('h', length) => padded(seconds / 3600, length),
            Token::Elapsed('m', length) => padded(seconds / 60, length),
            Token::Elapsed(_, length) => padded(seconds, length),
            Token::HalfDay(words) => words[usize::from(hour >= 12)].to_owned(),
            Token::Digit(_) => part_of_second.next().unwrap_or('0').to_string(),
            _ => token.literal(),
        };
    }
    let moment = format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}");
    // A time is stored as a part of a day, which nobody means to compute with.
    let value = if shows_date { Value::Date(without_midnight(&moment).to_owned()) } else { Value::Text };
    Some(Cell::showing(&text, value))
}

/// An `m` means minutes after hours or before seconds, and otherwise the month.
fn stands_in_time(tokens: &[Token], at: usize) -> bool {
    let letter = |token: &Token| match token {
        Token::Date(letter, _) | Token::Elapsed(letter, _) => Some(*letter),
        _ => None,
    };
    tokens[..at].iter().rev().find_map(letter) == Some('h')
        || tokens[at + 1..].iter().find_map(letter) == Some('s')
}
