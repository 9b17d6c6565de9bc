//! Writes a number in digits: as a decimal, with an exponent, or as a fraction.

use super::{Habits, Token};

/// Excel keeps this many digits, so 1.005 rounds up although the nearest double lies below it.
const PRECISION: usize = 15;

/// Writes a number as a cell without a format shows it: with ten digits, or all that stand before the point.
pub fn general(number: f64) -> String {
    let sign = if number < 0.0 { "-" } else { "" };
    let exponent = exponent_of(number);
    let is_plain = (-9..PRECISION as i32).contains(&exponent);
    let (whole, fraction) = if is_plain {
        rounded(number.abs(), 0, (9 - exponent).max(0) as usize)
    } else {
        rounded(number.abs(), -exponent, 5)
    };
    let digits = format!("{sign}{whole:0>1}.{fraction}");
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    if is_plain { digits.to_owned() } else { format!("{digits}E{exponent:+03}") }
}

/// The power of ten of the number's first digit.
fn exponent_of(number: f64) -> i32 {
    let scientific = format!("{number:.0$e}", PRECISION - 1);
    scientific.split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0)
}

/// Writes a number that is not negative. The flag says whether it shows as zero.
pub fn write(tokens: &[Token], number: f64, habits: Habits) -> Option<(String, bool)> {
    if tokens.contains(&Token::General) {
        let write = |token: &Token| if *token == Token::General { general(number) } else { token.literal() };
        return Some((tokens.iter().map(write).collect(), number == 0.0));
    }
    let percent_shift = 2 * tokens.iter().filter(|token| **token == Token::Percent).count() as i32;
    if let Some(at) = tokens.iter().position(|token| matches!(token, Token::Exponent { .. })) {
        return Some((scientific(tokens, at, number), number == 0.0));
    }
    let is_bar = |at: &usize| tokens[*at] == Token::Slash && tokens[at - 1].is_digit();
    match (1..tokens.len()).find(is_bar) {
        Some(at) => fraction(&tokens[..at], &tokens[at + 1..], number * 10_f64.powi(percent_shift)),
        None => Some(decimal(tokens, number, percent_shift, habits)),
    }
}

fn split_at_point(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(|token| *token == Token::Point).unwrap_or(tokens.len()))
}

fn digit_count(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_digit()).count()
}

/// Writes `number` × 10^`shift`.
fn decimal(tokens: &[Token], number: f64, shift: i32, habits: Habits) -> (String, bool) {
    let (whole_tokens, fraction_tokens) = split_at_point(tokens);
    // Each comma after the last digit divides the number by 1000.
    let trailing_commas = |tokens: &[Token]| {
        let after_digits =
            tokens.iter().rposition(Token::is_digit).map_or(&[][..], |last| &tokens[last + 1..]);
        after_digits.iter().take_while(|token| **token == Token::Comma).count() as i32
    };
    let shift = shift - 3 * (trailing_commas(whole_tokens) + trailing_commas(fraction_tokens));
    let (whole, fraction) = rounded(number, shift, digit_count(fraction_tokens));
    let fraction = fraction.trim_end_matches('0');

    let mut text = whole_number(whole_tokens, &whole);
    if digit_count(whole_tokens) == 0 && !fraction_tokens.is_empty() {
        text += &whole;
    }
    let is_point_bare = fraction.is_empty()
        && digit_count(fraction_tokens) > 0
        && !fraction_tokens.contains(&Token::Digit('0'));
    let mut digits = fraction.chars();
    for token in fraction_tokens {
        match token {
            Token::Digit(placeholder) => text.extend(digits.next().or((*placeholder == '0').then_some('0'))),
            Token::Point if is_point_bare && habits.drops_bare_point => {}
            Token::Comma => {}
            _ => text += &token.literal(),
        }
    }
    (text, digit_count(tokens) > 0 && whole.is_empty() && fraction.is_empty())
}

/// Fills the placeholders with `digits` from the right. The first takes all that are left over.
fn whole_number(tokens: &[Token], digits: &str) -> String {
    let first = tokens.iter().position(Token::is_digit).unwrap_or(0);
    let last = tokens.iter().rposition(Token::is_digit).unwrap_or(0);
    let has_thousands = tokens[first..last].contains(&Token::Comma);
    // A `0` is a digit that always prints.
    let first_zero = tokens.iter().position(|token| *token == Token::Digit('0')).unwrap_or(tokens.len());
    let padded = format!("{digits:0>0$}", digit_count(&tokens[first_zero..]));
    let mut digits = padded.chars().rev().enumerate();
    let mut backwards = Vec::new();
    for (at, token) in tokens.iter().enumerate().rev() {
        match token {
            Token::Digit(_) => {
                for (place, digit) in digits.by_ref().take(if at == first { usize::MAX } else { 1 }) {
                    let comma = if has_thousands && place > 0 && place % 3 == 0 { "," } else { "" };
                    backwards.push(format!("{digit}{comma}"));
                }
            }
            Token::Comma if at > first && digit_count(tokens) > 0 => {}
            _ => backwards.push(token.literal()),
        }
    }
    backwards.into_iter().rev().collect()
}

/// `tokens` have their exponent's letter at `at`.
fn scientific(tokens: &[Token], at: usize, number: f64) -> String {
    let (whole_tokens, fraction_tokens) = split_at_point(&tokens[..at]);
    // With several digits before the point, the exponent is a multiple of their count.
    let step = digit_count(whole_tokens).max(1) as i32;
    let mut exponent = exponent_of(number).div_euclid(step) * step;
    if rounded(number, -exponent, digit_count(fraction_tokens)).0.len() as i32 > step {
        exponent += step;
    }
    let (significand, _) = decimal(&tokens[..at], number, -exponent, Habits::default());
    let sign = match tokens[at] {
        _ if exponent < 0 => "-",
        Token::Exponent { shows_plus: true, .. } => "+",
        _ => "",
    };
    let power = whole_number(&tokens[at + 1..], &exponent.abs().to_string());
    format!("{significand}{}{sign}{power}", tokens[at].literal())
}

/// Writes a fraction, from the tokens before and after its bar.
fn fraction(before: &[Token], after: &[Token], number: f64) -> Option<(String, bool)> {
    const MOST_DIGITS: usize = 3;
    let start = before.iter().rposition(|token| !token.is_digit()).map_or(0, |at| at + 1);
    let (lead, numerator_tokens) = before.split_at(start);
    let is_figure = |token: &&Token| token.is_digit() || matches!(token, Token::Literal('1'..='9'));
    let (denominator_tokens, tail) = after.split_at(after.iter().take_while(is_figure).count());
    let tail: String = tail.iter().map(Token::literal).collect();

    let has_whole = digit_count(lead) > 0;
    let mut whole = if has_whole { number.trunc() } else { 0.0 };
    let rest = number - whole;
    let fixed = String::from_iter(denominator_tokens.iter().map(Token::literal)).parse::<u32>().ok();
    let denominator = match fixed.filter(|fixed| *fixed > 0) {
        Some(fixed) => f64::from(fixed),
        None if denominator_tokens.len() > MOST_DIGITS => return None,
        None => {
            let miss = |denominator: &f64| ((rest * denominator).round() / denominator - rest).abs();
            let denominators = (1..10_u32.pow(denominator_tokens.len() as u32)).map(f64::from);
            denominators.min_by(|a, b| miss(a).total_cmp(&miss(b)))?
        }
    };
    let mut numerator = (rest * denominator).round();
    if has_whole && numerator == denominator {
        whole += 1.0;
        numerator = 0.0;
    }
    let text = if has_whole && numerator == 0.0 {
        let last_digit = lead.iter().rposition(Token::is_digit)?;
        whole_number(&lead[..=last_digit], &whole.to_string())
    } else {
        let lead = whole_number(lead, whole.to_string().trim_start_matches('0'));
        format!("{lead}{}/{denominator}", whole_number(numerator_tokens, &numerator.to_string()))
    };
    Some((text + &tail, whole == 0.0 && numerator == 0.0))
}

/// Rounds `number` × 10^`shift` to `decimals` places. Returns the digits before the point, without leading
/// zeros, and those after it.
///
/// It works on the decimal digits that Excel keeps, since rounding the binary number would differ from Excel.
fn rounded(number: f64, shift: i32, decimals: usize) -> (String, String) {
    let scientific = format!("{number:.0$e}", PRECISION - 1).replace('.', "");
    let (significand, exponent) = scientific.split_once('e').unwrap_or_default();
    let significand: u64 = significand.parse().unwrap_or(0);
    let exponent: i32 = exponent.parse().unwrap_or(0);
    // The digits wanted are those of `significand` × 10^`power`, rounded to a whole number.
    let power = exponent + shift + decimals as i32 + 1 - PRECISION as i32;
    let digits = if power >= 0 {
        format!("{significand}{}", "0".repeat(power as usize))
    } else if let Some(divisor) = 10_u64.checked_pow(power.unsigned_abs()) {
        ((significand + divisor / 2) / divisor).to_string()
    } else {
        // The number is so small that it rounds to zero.
        String::new()
    };
    let digits = format!("{digits:0>decimals$}");
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    (whole.trim_start_matches('0').to_owned(), fraction.to_owned())
}
