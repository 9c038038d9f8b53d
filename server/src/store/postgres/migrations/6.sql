-- A club's snapshot and steps are kept as a table's are, under its code, with the usage 3 until it has played and 4 after.
CREATE TABLE clubs (
    code text COLLATE "C" PRIMARY KEY,
    name text NOT NULL
);

CREATE TABLE memberships (
    player uuid NOT NULL,
    code text COLLATE "C" NOT NULL,
    visited_at bigint NOT NULL,
    PRIMARY KEY (player, code)
);

CREATE INDEX members_of ON memberships (code);

-- The results of finished tournaments and of seasons, as JSON that the games crate writes.
CREATE TABLE club_records (
    code text COLLATE "C" NOT NULL,
    kind text NOT NULL,
    number bigint NOT NULL,
    record text NOT NULL,
    PRIMARY KEY (code, kind, number)
);
