-- A club's snapshot and steps are kept as a table's are, under its code, with the usage 3 until it has played and 4 after.
CREATE TABLE clubs (
    code TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE memberships (
    player BLOB NOT NULL,
    code TEXT NOT NULL,
    visited_at INTEGER NOT NULL,
    PRIMARY KEY (player, code)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_of ON memberships (code);

-- The results of finished tournaments and of seasons, as JSON that the games crate writes.
CREATE TABLE club_records (
    code TEXT NOT NULL,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (code, kind, number)
) STRICT;
