-- Saved betting plans, as JSON that the games crate writes.
CREATE TABLE plans (
    player uuid NOT NULL,
    name text COLLATE "C" NOT NULL,
    saved_at bigint NOT NULL,
    plan text NOT NULL,
    PRIMARY KEY (player, name)
);
