-- Saved betting plans, as JSON that the games crate writes.
CREATE TABLE plans (
    player BLOB NOT NULL,
    name TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT;
