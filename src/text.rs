//! Numbers as people read them.

/// Rounds to `decimals` places and groups thousands: `12,345.60`.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.is_infinite() {
        return "∞".into();
    }
    let mut text = format!("{:.decimals$}", value.abs());
    let point = text.find('.').unwrap_or(text.len());
    for comma in (1..point).rev().skip(2).step_by(3) {
        text.insert(comma, ',');
    }
    let shows_a_digit = text.bytes().any(|digit| (b'1'..=b'9').contains(&digit));
    if value < 0.0 && shows_a_digit { format!("−{text}") } else { text }
}

pub fn whole(count: usize) -> String {
    fixed(count as f64, 0)
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(count), if count == 1 { "" } else { "s" })
}

/// Two decimals for small figures, none for large ones.
pub fn figure(value: f64) -> String {
    fixed(value, if value.abs() < 1000.0 { 2 } else { 0 })
}

/// Rounds outward to two decimals, so that the printed bracket still holds.
pub fn bracket(lower: f64, upper: f64) -> String {
    format!("{} to {}", fixed((lower * 100.0).floor() / 100.0, 2), fixed((upper * 100.0).ceil() / 100.0, 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_never_minus_zero() {
        let printed = [fixed(1234567.891, 2), fixed(999.6, 0), fixed(-1e-9, 2), fixed(-123.0, 0)];
        assert_eq!(printed, ["1,234,567.89", "1,000", "0.00", "−123"]);
        assert_eq!(bracket(1.239, 1.241), "1.23 to 1.25");
    }
}
