-- Columns named snapshot, facts, account and record hold JSON that the games crate writes, with its own version.
-- Chips are hundredths, and times are milliseconds since 1970.

CREATE TABLE tables (
    code TEXT NOT NULL PRIMARY KEY,
    -- The last step that the snapshot covers.
    seq INTEGER NOT NULL,
    -- 0 if it had never dealt, 1 if it had, and 2 for a standing table.
    usage INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    creator BLOB,
    snapshot TEXT NOT NULL
) STRICT;
CREATE INDEX created_by ON tables (creator);
CREATE INDEX unused ON tables (usage, saved_at, code);

-- Every table's steps, in the order they were stored. It has no index, so a commit touches only its last page.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    seq INTEGER NOT NULL,
    facts TEXT NOT NULL
) STRICT;

-- Steps that were in the way of trimming the log before any snapshot covered them. The log may still have some.
CREATE TABLE parked (
    code TEXT NOT NULL,
    seq INTEGER NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (code, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    round INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    -- Before the record, so that reading it does not walk the record's pages.
    brief TEXT,
    record TEXT NOT NULL,
    UNIQUE (code, round)
) STRICT;

CREATE TABLE accounts (
    -- A rewritten row gets a new id, so the ids order a player's tables by how lately they played there.
    id INTEGER PRIMARY KEY,
    player BLOB NOT NULL,
    code TEXT NOT NULL,
    -- What standings rank by: the net in hundredths, or points in a game without chips.
    merit INTEGER NOT NULL,
    -- Its player left without playing.
    blank INTEGER NOT NULL,
    account TEXT NOT NULL,
    UNIQUE (player, code)
) STRICT;
CREATE INDEX ranking ON accounts (code, merit DESC, player);

CREATE TABLE players (
    id BLOB NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    saved_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A player has one for each device.
CREATE TABLE tokens (
    hash BLOB NOT NULL PRIMARY KEY,
    player BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_of ON tokens (player);

-- Codes that get another device a token.
CREATE TABLE links (
    player BLOB NOT NULL PRIMARY KEY,
    code_hash BLOB NOT NULL UNIQUE,
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Training records. A sheet is a kind of row, such as a day, and the key says which.
CREATE TABLE tallies (
    player BLOB NOT NULL,
    sheet TEXT NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    -- An average, so in chips and not in hundredths.
    expected REAL NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (player, sheet, key)
) STRICT, WITHOUT ROWID;

-- The lobby. Expired rows are deleted, so it does not grow with the archive.
CREATE TABLE listings (
    code TEXT NOT NULL PRIMARY KEY,
    game TEXT NOT NULL,
    preset TEXT NOT NULL,
    standing INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    players INTEGER NOT NULL,
    present INTEGER NOT NULL,
    locked INTEGER NOT NULL,
    min_bet INTEGER,
    stage TEXT,
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What the health check writes.
CREATE TABLE probe (
    id INTEGER PRIMARY KEY,
    filler BLOB NOT NULL
) STRICT;

-- The operator's bans and mutes. A target is a player's id or a range of addresses, and no end is for ever.
CREATE TABLE sanctions (
    penalty TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT,
    until INTEGER,
    PRIMARY KEY (penalty, target)
) STRICT, WITHOUT ROWID;
