//! A table's rules in sentences: its game's, and then those that every table has.

use super::handlers::banking;
use super::{Banking, Game, TableState, Terms};

pub(super) fn rules(table: &TableState, game: &dyn Game) -> Vec<String> {
    let (mut lines, rules) = (game.explain(), game.table_rules());
    lines.extend(banking::between_rounds(table, game).map(|Banking { bank, top_up, .. }| match top_up {
        true => format!("You start with {bank} chips, and can top up to {bank} between rounds."),
        false => format!("You start with {bank} chips. When they are gone you are out, and can start again."),
    }));
    if let Some((rounds, Banking { bank, .. })) = game.rounds().zip(game.banking()) {
        let length = if rounds == 1 { "one round".into() } else { format!("{rounds} rounds") };
        lines.extend([
            format!("A match is {length}. Everyone starts it with {bank} chips, and there are no top-ups."),
            "Whoever cannot afford the minimum bet is out, and watches.".into(),
        ]);
        lines.extend(match &table.assignment {
None => Some("The largest bank wins. Those who are out rank by how long they lasted, and those who leave rank last.".into()),
Some(it) if it.terms.is_graded => None,
Some(_) => Some("The largest bank wins. Those who are out rank by how long they lasted.".into()),
});
    }
    lines.push(match rules.turn_seconds {
        Some(seconds) if game.rounds().is_some() => {
            format!("You have {seconds} s to act, even if you play alone.")
        }
        Some(seconds) if game.format().is_simultaneous => format!("A turn lasts at most {seconds} s."),
        Some(seconds) if rules.seats > 1 => {
            format!("When someone else is playing, you have {seconds} s to act.")
        }
        _ => "There is no time limit while you are connected.".into(),
    });
    if let Some(assignment) = &table.assignment {
        let Terms { stage, stages, is_graded, .. } = assignment.terms;
        lines.push(format!("This is stage {stage} of {stages} of a tournament. If you leave, your seat plays on, and you can come back to it."));
        if table.duplicate().is_some() {
            lines.push("Everyone in this stage plays alone, and is dealt the same cards. Proofs are shown when it ends.".into());
        }
        if is_graded {
            lines.push("The stage is ranked by skill: whoever gives up least beside exact play, and does not run out of chips, wins.".into());
        }
    }
    if table.host_starts {
        lines.push("Each match starts when the host says so.".into());
    }
    if !rules.advice {
        lines.push("Advice, training and the autopilot are off.".into());
    }
    if let Some(drill) = table.drill {
        lines.push(format!("This table is a drill: it deals only {}, and gives no proofs.", drill.deals()));
    } else if table.stacked {
        lines.push(
            "This table is stacked: its creator chose what comes first, and it gives no proofs.".into(),
        );
    }
    lines
}
