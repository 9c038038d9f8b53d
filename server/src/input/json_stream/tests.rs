use std::io::Write;

use serde_json::json;

use super::*;

/// `line 2: {"a":1}` or `line 3: This is not JSON: …`, for each.
fn read(input: impl Read) -> Vec<String> {
    let shown = |(position, value): (Position, Result<Value, String>)| {
        format!("{position}: {}", value.map_or_else(|why| why, |value| value.to_string()))
    };
    JsonStream::new(input).map(Result::unwrap).map(shown).collect()
}

#[test]
fn values_may_span_lines_share_one_or_stand_in_an_array() {
    let input =
        format!("{:#}{:#}\n\n{{}} {{}}\n{:#}\n[]", json!({"a": 1}), json!({"b": 2}), json!([{"c": 3}, 4]));
    assert_eq!(
        read(input.as_bytes()),
        [r#"line 1: {"a":1}"#, r#"line 3: {"b":2}"#, "line 7: {}", "line 7: {}"]
            .into_iter()
            .chain([r#"line 9, item 1: {"c":3}"#, "line 12, item 2: 4"])
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_line_cut_anywhere_is_one_mistake_and_loses_no_other() {
    let whole = r#"{"ask":{"hand":["T",6,{"x":null}],"up":"é"},"n":-1.5}"#;
    let cuts = whole.char_indices().skip(1).flat_map(|(at, _)| [&whole[..at], &whole[at..]]);
    for bad in cuts.chain(["[", "[{},", "{}}", "{} x", "{},", "oops"]) {
        for others in [&["{}"][..], &["{}", "{}"], &[" {}", " {}"]] {
            let indent = others[0].trim_end_matches("{}");
            let found = read(format!("{indent}{bad}\n{}", others.join("\n")).as_bytes());
            let expected: Vec<_> =
                (2..).take(others.len()).map(|line| format!("line {line}: {{}}")).collect();
            assert!(found[0].starts_with("line 1: This is not JSON"), "{bad}: {found:?}");
            assert_eq!(found[1..], expected, "{bad}");
        }
    }
}

#[test]
fn a_broken_value_of_many_lines_is_one_mistake() {
    let input = "{}\n[\n  {\"a\": 1},\n  {\"a\": oops},\n  {\"a\": 3}\n]\n{\n  \"b\": 1,\n}\n{}";
    assert_eq!(
        read(input.as_bytes()),
        [
            "line 1: {}",
            "line 2: This is not JSON: expected value at line 4 column 9.",
            "line 7: This is not JSON: trailing comma at line 9 column 1.",
            "line 10: {}"
        ]
    );
}

#[test]
fn a_key_given_twice_spoils_only_its_own_item() {
    assert_eq!(
        read(&br#"[{"a":{"b":1,"b":2}},{"b":1}]"#[..]),
        [r#"line 1, item 1: "b" is given twice. Give it once."#, r#"line 1, item 2: {"b":1}"#]
    );
}

#[test]
fn what_is_too_long_is_refused_and_the_rest_is_read() {
    let long_line = io::repeat(b'x').take(3 * LONGEST_BYTES as u64);
    let refused = |line| format!("line {line}: {}", too_long());
    assert_eq!(
        read(b"{}\n".chain(long_line).chain(&b"\n{}"[..])),
        ["line 1: {}".into(), refused(2), "line 3: {}".into()]
    );
    let long_value = format!("[\n{}  0\n]\n{{}}", format!("  \"{}\",\n", "x".repeat(1 << 20)).repeat(20));
    assert_eq!(read(long_value.as_bytes()), [refused(1), "line 24: {}".into()]);
}

#[test]
fn nothing_waits_for_input_that_it_does_not_need() {
    let (reader, mut writer) = io::pipe().unwrap();
    let mut stream = JsonStream::new(reader);
    for (sent, is_good) in [("{}\n", true), ("{\"a\":tru}\n", false), ("{\n\"a\": 1\n}\r\n", true)] {
        writer.write_all(sent.as_bytes()).unwrap();
        assert_eq!(stream.next().unwrap().unwrap().1.is_ok(), is_good, "{sent}");
    }
}
