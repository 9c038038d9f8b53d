//! Reads the config's numbers and lengths of time, and says what would do in place of a bad one.

use std::time::Duration;

use cardroom_protocol::ascii_form;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) fn whole<'de, const LEAST: usize, const MOST: usize, D: Deserializer<'de>>(
    value: D,
) -> Result<usize, D::Error> {
    let number = Value::deserialize(value)?.as_integer().and_then(|number| usize::try_from(number).ok());
    let number = number.filter(|number| (LEAST..=MOST).contains(number));
    number.ok_or_else(|| {
        D::Error::custom(format!("expected a whole number from {LEAST} to {MOST}, with no quotes"))
    })
}

pub(super) fn positive<'de, D: Deserializer<'de>>(value: D) -> Result<f64, D::Error> {
    let value = Value::deserialize(value)?;
    let number = value.as_float().or(value.as_integer().map(|number| number as f64));
    let number = number.filter(|number| (0.0001..=1e6).contains(number));
    number.ok_or_else(|| D::Error::custom("expected a number from 0.0001 to 1000000, with no quotes"))
}

pub(super) fn wait<'de, D: Deserializer<'de>>(value: D) -> Result<Duration, D::Error> {
    let time = time(&Value::deserialize(value)?).filter(|&time| time <= DAY);
    time.ok_or_else(|| D::Error::custom(r#"expected a time from "1s" to "1day""#))
}

pub(super) fn interval<'de, D: Deserializer<'de>>(value: D) -> Result<Duration, D::Error> {
    let time = lifetime(value).ok().flatten();
    time.ok_or_else(|| {
        D::Error::custom(r#"expected a time such as "30min", "6h" or "1day". For no backups, set keep = 0"#)
    })
}

/// None for ever.
pub(super) fn lifetime<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    let value = Value::deserialize(value)?;
    if value.as_str().is_some_and(|word| ascii_form(word.trim()).eq_ignore_ascii_case("forever")) {
        return Ok(None);
    }
    // To someone who is setting how long to keep things, `6m` is as likely to be months as minutes.
    let is_doubtful = value.as_str().is_some_and(|text| ascii_form(text.trim_end()).ends_with(['m', 'M']));
    let time = time(&value).filter(|&time| !is_doubtful && time <= 36_525 * DAY).map(Some);
    let why = r#"expected "forever", or a time such as "90min", "30days", "6months" or "2years""#;
    time.ok_or_else(|| D::Error::custom(why))
}

fn time(value: &Value) -> Option<Duration> {
    humantime::parse_duration(&ascii_form(value.as_str()?)).ok().filter(|time| time.as_secs() > 0)
}
