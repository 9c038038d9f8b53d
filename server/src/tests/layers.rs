//! Reads the source, and holds each module to importing only those on the lines below its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SERVER: &str = "
    main
    cli
    client
    app
    http
    connection
    services
    club
    table
    actor
    cluster
    store
    outbox
    limits text tls websocket
    compute config ids metrics
    input tasks
    clock random";

const GAMES: &str = "
    club
    catalogue
    blackjack duel video_poker cows_and_bulls
    table
    anonymise lookup observation overrides
    fair
    cards moment stored";

const TABLE: &str = "
    stage_table summary
    opening views
    machine
    explain timing
    handlers
    contenders in_tournament
    game
    journal
    step
    facts input record
    state
    assignment progress
    grading
    ranking
    watchers
    seat_index
    seat
    account
    count_test drill_material names score";

#[test]
fn imports_point_one_way() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    assert_eq!(faults(&workspace.join("server/src/lib.rs"), "", SERVER), [""; 0]);
    assert_eq!(faults(&workspace.join("games/src/lib.rs"), "", GAMES), [""; 0]);
    assert_eq!(faults(&workspace.join("games/src/table/mod.rs"), "table::", TABLE), [""; 0]);
}

#[test]
fn an_import_is_found_however_it_is_written() {
    let source = "use crate::a::B; use crate::{c, d::{e, f}, g::H};\nuse super::i; use super::super::j::K;
        // crate::in_a_comment
        fn l() { crate::m::n() }
        #[cfg(test)]\nmod tests { use crate::o; }";
    assert_eq!(imports(source, 2), ["a", "c", "d", "g", "j", "m"].map(String::from).into());
}

/// Among the modules that `index` declares, whose paths from their crate begin with `prefix`.
fn faults(index: &Path, prefix: &str, layers: &str) -> Vec<String> {
    let (root, exports) = (index.parent().unwrap(), fs::read_to_string(index).unwrap());
    let exporter = |name: &str| {
        let mut uses = exports.split(';').filter_map(|item| item.rsplit_once("use ")?.1.split_once("::"));
        let lists =
            |names: &str| names.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
        uses.find(|(_, names)| lists(names)).map(|(module, _)| module.to_owned())
    };
    let layer_of =
        |module: &str| layers.lines().position(|line| line.split_whitespace().any(|it| it == module));
    let mut faults = Vec::new();
    for file in source_files(root) {
        let name = file.strip_prefix(root).unwrap();
        let path = name.with_extension("");
        let path: Vec<_> =
            path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if file == index || path.contains(&"tests") || path[0] == "testing" {
            continue;
        }
        let Some(layer) = layer_of(path[0]) else {
            faults.push(format!("{} is in no layer", name.display()));
            continue;
        };
        let source = fs::read_to_string(&file).unwrap().replace("crate::", "~");
        let source = source.replace(&format!("~{prefix}"), "crate::");
        for import in imports(&source, path.len()).into_iter().filter(|import| import != "testing") {
            let import = exporter(&import).filter(|_| layer_of(&import).is_none()).unwrap_or(import);
            if import != path[0] && layer_of(&import).is_none_or(|other| other <= layer) {
                faults.push(format!("{} imports {import}, which is not below it", name.display()));
            }
        }
    }
    faults
}

pub(super) fn source_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] });
    files.filter(|path| path.extension() == Some("rs".as_ref())).collect()
}

/// The names at the crate's root that a module uses, outside its comments and tests. `depth` is its own, from 1.
fn imports(source: &str, depth: usize) -> BTreeSet<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let first_word =
        |text: &str| text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        names.insert(first_word(path));
        let mut nesting = 0;
        for (at, c) in path.char_indices() {
            nesting += i32::from(c == '{') - i32::from(c == '}');
            match (nesting, c) {
                (..=0, _) => break,
                (1, '{' | ',') => drop(names.insert(first_word(&path[at + 1..]))),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}
