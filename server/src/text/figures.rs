//! Chances and averages, rounded for reading.

use cardroom_protocol::Chips;

/// An average, to the nearest hundredth.
pub(super) fn chips(average: f64) -> Chips {
    Chips::from_hundredths((average * 100.0).round() as i64)
}

/// Never rounds what may happen to `0.0%`, or what may not to `100.0%`.
pub(super) fn percent(chance: f64) -> String {
    match chance {
        1e-12..0.0005 => "<0.1%".into(),
        0.9995..0.999_999_999_999 => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * chance),
    }
}

/// Zero has no sign.
pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let text = format!("{value:+.decimals$}");
    if text.contains(|digit| matches!(digit, '1'..='9')) { text } else { text[1..].into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_chance_certain_or_a_zero_negative() {
        assert_eq!(
            [0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent),
            ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]
        );
        assert_eq!([-0.01, 0.26, -0.26].map(|value| signed(value, 1)), ["0.0", "+0.3", "-0.3"]);
    }
}
