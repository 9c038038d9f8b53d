//! The database's version, and the migrations that bring an older one up to date.

use rusqlite::Connection;

/// "Card", in the file's header.
const APPLICATION_ID: i32 = 0x4361_7264;

/// A database's version is how many of these it has had. A released one is never edited.
///
/// Add one, even an empty one, whenever the games' stored format rises, so that older servers refuse the file.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
    include_str!("migrations/6.sql"),
];

/// None if the database is not cardroom's.
pub(super) fn version(db: &Connection) -> rusqlite::Result<Option<usize>> {
    let read = |pragma| db.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
    let (application, version) = (read("application_id")?, read("user_version")?);
    Ok(usize::try_from(version).ok().filter(|&version| version > 0 && application == APPLICATION_ID))
}

/// All or nothing: a migration that fails leaves the database as it was.
pub(super) fn migrate(db: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let done = version(db)?.unwrap_or(0);
    if done == migrations.len() {
        return Ok(());
    }
    let transaction = db.transaction()?;
    for migration in &migrations[done..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as i32)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE banks (chips); INSERT INTO banks VALUES (25);";
    const SECOND: &str = "UPDATE banks SET chips = chips * 100;";

    fn chips(db: &Connection) -> i64 {
        db.query_row("SELECT chips FROM banks", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn each_migration_runs_once_and_keeps_the_data() {
        let mut db = Connection::open_in_memory().unwrap();
        for migrations in [&[FIRST][..], &[FIRST, SECOND], &[FIRST, SECOND]] {
            migrate(&mut db, migrations).unwrap();
        }
        assert_eq!((version(&db).unwrap(), chips(&db)), (Some(2), 2500));
    }

    #[test]
    fn a_failed_migration_undoes_those_before_it() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[FIRST]).unwrap();
        migrate(&mut db, &[FIRST, SECOND, "not SQL"]).unwrap_err();
        assert_eq!((version(&db).unwrap(), chips(&db)), (Some(1), 25));
    }
}
