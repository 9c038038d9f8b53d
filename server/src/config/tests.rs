//! Reading a config, and naming the line of a mistake in one.

use std::time::Duration;

use serde_json::json;

use super::*;

const EXAMPLE: &str = include_str!("../../../deploy/cardroom.toml");

#[test]
fn the_example_gives_every_default() {
    let (example, defaults) = (Config::parse(EXAMPLE).unwrap(), Config::read(None).unwrap());
    assert_eq!((example.limits, example.retention), (defaults.limits, defaults.retention));
    assert_eq!(example.tables, defaults.tables);
    for limited in Limited::ALL {
        assert!(EXAMPLE.contains(&format!("\n{} = ", limited.key())), "{}", limited.key());
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "[limits]\nchat = { burst = 3, per_second = 2 }\n[retention]\nhistory = \"２days\"\n\
        [tables.high]\npreset = \"Vegas\"\nrules = { min_bet = 12.5, max_bet = \"none\" }\n[tables.CASINO]\nopen = false";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.into(),
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n\r\n")),
        clean.replace('\n', "\r").replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let Config { limits, retention, tables, .. } = Config::read(Some(file.path())).unwrap();
        assert_eq!(limits.rate(Limited::Chat), Rate { burst: 3, per_second: 2.0 });
        assert_eq!(retention.history, Some(Duration::from_secs(2 * 86_400)));
        let tables: Vec<_> = tables.iter().map(|(code, it)| json!([code, it.preset, it.rules])).collect();
        assert_eq!(
            tables,
            [json!(["HIGH", "vegas", { "min_bet": 12.5, "max_bet": "none" }]), json!(["MAIN", "shark", {}])]
        );
    }
}

#[test]
fn forever_reads_the_same_however_it_was_typed() {
    for word in ["forever", "Forever ", "ｆｏｒｅｖｅｒ"] {
        let config = Config::parse(&format!("[retention]\nidle_tables = '{word}'")).unwrap();
        assert_eq!(config.retention.idle_tables, None, "{word}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, line, cause) in [
        ("[limit]", 1, "unknown key `limit`"),
        ("[limits]\n\nconections = 5", 3, "unknown key `conections`"),
        ("[limits]\nconnections = 0", 2, "from 1 to"),
        ("[limits]\nconnections = \"many\"", 2, "whole number"),
        ("[limits]\nconnections = many", 2, "quoted"),
        ("[limits]\nname_length = 25", 2, "from 5 to 24"),
        ("[limits]\nchat = 5", 2, "a rate, like"),
        ("[limits]\nchat = { burst = 5 }", 2, "missing key `per_second`"),
        ("[limits.chat]\nburst = 5\nper_second = nan", 3, "a number from"),
        ("[limits]\nhandshake = 10", 2, "\"1s\""),
        ("[limits]\nconnections = 5\nconnections = 6", 3, "duplicate"),
        ("[retention]\nhistory = \"6m\"", 2, "6months"),
        ("[retention]\nhistory = \"0s\"", 2, "forever"),
        ("\n[tables.HIGH]", 2, "needs a preset"),
        ("[tables.HIGH]\npreset = \"vgeas\"", 2, "Did you mean vegas?"),
        ("[tables.high-stakes]\npreset = \"vegas\"", 1, "letters and digits"),
        ("[backups]\nevery = \"6m\"", 2, "30min"),
        ("[backups]\nkeep = -1", 2, "from 0"),
        ("[tables.MAIN]\n[tables.main]", 2, "twice"),
        ("[tables.MAIN.rules]\nbank = 50\ndecks = 99\nseats = 3", 3, "decks takes"),
        ("[tables.MAIN.rules]\nbank = 50\n\"my decks\" = 2", 3, "no rule \"my decks\""),
        ("[tables.MAIN.rules]\nbank = 50\nmax_bet = 0\nmin_bet = 60", 3, "or \"none\" for no limit"),
        ("[tables.MAIN.rules]\nbank = 50\nmax_bet = null", 3, "TOML has no null"),
        ("[tables.D]\npreset = 'duel'\nrules.decks = 2\nrules.min_bet = 500", 4, "min_bet (500)"),
        ("[limits]\nfield = 1", 2, "unknown key `field`"),
        ("[tables.MAIN.rules]\nbank = 50\ndeks = 2", 3, "Did you mean decks?"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        let error = Config::read(Some(file.path())).err().expect(text).to_string();
        assert!(error.contains(&format!(", line {line}: ")) && error.contains(cause), "{text}: {error}");
    }
}
