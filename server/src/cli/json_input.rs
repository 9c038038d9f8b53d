//! The JSON values in a file, or on standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use cardroom_protocol::ascii_form;
use serde_json::Value;

use crate::input::{JsonStream, Position};

/// Each value, or why it cannot be read. With no file, or `-`, it reads standard input.
pub(super) fn read(
    file: Option<&Path>,
) -> Result<impl Iterator<Item = Result<(Position, Result<Value, String>)>>> {
    let file = file.filter(|&file| file != Path::new("-"));
    let name = file.map_or("standard input".into(), |file| file.display().to_string());
    let unreadable = move || format!("cannot read {name}");
    let bytes: Box<dyn Read> = match file {
        Some(file) => Box::new(File::open(file).with_context(&unreadable)?),
        None => Box::new(io::stdin()),
    };
    Ok(JsonStream::new(bytes).map(move |item| {
        let (position, mut value) = item.with_context(&unreadable)?;
        value.iter_mut().for_each(drop_points);
        Ok((position, value))
    }))
}

/// For a field of whole numbers, which a converted spreadsheet has in quotes.
pub(super) fn unquote_numbers(value: &mut Value) {
    if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(unquote_numbers);
    } else if let Some(number) = value.as_str().and_then(|text| ascii_form(text.trim()).parse::<u64>().ok()) {
        *value = number.into();
    }
}

/// Programs that count in floating point write `24.0` for 24.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_points),
        Value::Object(fields) => fields.values_mut().for_each(drop_points),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *value = (whole as u32).into();
            }
        }
    }
}
