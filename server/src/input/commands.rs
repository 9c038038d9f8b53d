//! Splits a socket's message into its commands.

use super::json_bounds::{BrokenValue, leading_values};
use super::lines::without_bom;

/// Each line of words, and each JSON value however many lines it has. Broken JSON is one command too.
pub(crate) fn commands_in(message: &str) -> Vec<&str> {
    let (mut commands, mut rest) = (Vec::new(), message);
    loop {
        rest = without_bom(rest.trim_start()).trim_start();
        if rest.is_empty() {
            return commands;
        }
        let mut lines = rest.split_inclusive(['\n', '\r']);
        let first = lines.next().expect("there is text");
        let length = match is_json(first).then(|| leading_values(rest)) {
            None => first.len(),
            Some(Ok((values, after))) => {
                commands.extend(values);
                rest = after;
                continue;
            }
            // Or a line of it that is only a number would be a bet.
            Some(Err(_)) => {
                let broken = BrokenValue::starting_with(first);
                first.len() + lines.take_while(|line| broken.continues_in(line)).map(str::len).sum::<usize>()
            }
        };
        commands.push(rest[..length].trim_end());
        rest = &rest[length..];
    }
}

pub(crate) fn is_json(text: &str) -> bool {
    text.starts_with(['{', '['])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_told_apart_however_they_are_spaced() {
        let (one, other) =
            ("{\n  \"type\": \"create\",\n  \"rules\": {}\n}", r#"{"type":"chat","text":"}{"}"#);
        for gap in ["", " ", "\n", "\r", "\r\n", " \n\n\t", "\n\u{feff}"] {
            assert_eq!(commands_in(&format!("\u{feff}{one}{gap}{other}{gap}")), [one, other], "{gap:?}");
        }
        assert_eq!(commands_in(&format!("bet 25\r\n{one}\n\nstand\n")), ["bet 25", one, "stand"]);
    }

    #[test]
    fn broken_json_is_one_command_and_those_after_it_are_kept() {
        for broken in [
            r#"{"type":"bet","amount":"#,
            r#"{"type":"create"},"private":true}"#,
            r#"{"type":"hit"} stand"#,
            "{\"type\":\"bet\",\"amount\":\n25",
            "{\n  \"type\": bet,\n  \"more\":\n  {\"type\":\"hit\"}\n}",
        ] {
            assert_eq!(commands_in(&format!("{broken}\n{{}}\nlook")), [broken, "{}", "look"]);
        }
    }
}
