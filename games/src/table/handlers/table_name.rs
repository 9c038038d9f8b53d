//! A host names their table.

use cardroom_protocol::{Event, PlayerId, Refusal};

use super::hosting;
use crate::table::facts::Fact;
use crate::table::{Game, Step};

/// Everyone at the table reads its name, so it changes only when the host could have said as much in chat.
pub(crate) fn set(
    step: &mut Step,
    game: &dyn Game,
    host: PlayerId,
    typed: Option<&str>,
) -> Result<(), Refusal> {
    let table = step.table();
    if table.creator.is_none() {
        return Err(Refusal::not_allowed("A standing table goes by its code. Create your own to name one."));
    }
    hosting::require_host(table, host, "name the table")?;
    let name = typed.map(str::parse).transpose()?;
    if name == table.name {
        return Ok(());
    }
    if table.name.is_some() && !game.table_rules().chat {
        return Err(Refusal::not_allowed("Chat is off at this table, so it keeps the name that it has."));
    }
    if let Some(why) = table.seat_kept_for(host).and_then(|seat| game.silence(Some(seat))) {
        return Err(Refusal::not_allowed(why));
    }
    step.record(Fact::Named(name.clone()));
    step.tell(Event::TableNamed { name });
    Ok(())
}
