//! The names that a script can depend on, a line each.

use std::collections::BTreeSet;

use crate::server::{Server, run};

const ROUTES: &str =
    "/ /t/MAIN /healthz /metrics /schema.json /t/MAIN/history.csv /t/MAIN/totals.csv /t/MAIN/proofs.jsonl";

pub(super) fn list() -> BTreeSet<String> {
    let (mut lines, server) = (BTreeSet::new(), Server::start_with(&[]));
    add_command(&[], &mut lines);
    lines.extend(ROUTES.split(' ').map(|route| format!("GET {route} {}", server.get(route).0)));
    for file in ["history.csv", "totals.csv"] {
        let sheet = server.get(&format!("/t/MAIN/{file}")).1;
        lines.extend(sheet.trim().split(',').enumerate().map(|(at, name)| format!("{file} {at} {name}")));
    }
    // A metric with labels is left out until it has counted something.
    let mut eve = server.player("Eve");
    while eve.ask("say hello")["code"] != "rate_limited" {}
    let metrics = server.get("/metrics").1;
    lines
        .extend(metrics.lines().filter_map(|line| Some(format!("metric {}", line.strip_prefix("# TYPE ")?))));
    lines
}

fn add_command(path: &[&str], lines: &mut BTreeSet<String>) {
    let (help, name) = (run(&[path, &["-h"]].concat(), "").out, [&["cardroom"], path].concat().join(" "));
    let subcommands =
        help.split("Commands:\n").skip(1).flat_map(|list| list.lines().take_while(|it| !it.is_empty()));
    for subcommand in subcommands.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help")
    {
        add_command(&[path, &[subcommand]].concat(), lines);
    }
    for option in help.lines().map(str::trim).filter(|line| line.starts_with('-')) {
        let usage = option.split("  ").next().unwrap();
        let value = if usage.contains('<') { " VALUE" } else { "" };
        let flags = usage.split([',', ' ']).filter(|word| word.starts_with('-'));
        lines.extend(flags.map(|flag| format!("{name} {flag}{value}")));
    }
    let variables = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    lines.extend(variables.map(|variable| format!("{name} ${variable}")));
    lines.insert(name);
}
