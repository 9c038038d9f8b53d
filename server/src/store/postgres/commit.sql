-- The middle of a statement that begins by naming, as `held`, the tables whose rows may be written.
, new_steps AS (
    INSERT INTO steps
    SELECT * FROM unnest($3::text[], $4::bigint[], $5::text[]) AS new (code, seq, facts)
    WHERE code IN (SELECT code FROM held)
), snapshots AS (
    UPDATE tables SET seq = new.seq, snapshot = new.snapshot, usage = new.usage, saved_at = new.saved_at
    FROM unnest($6::text[], $7::bigint[], $8::text[], $18::smallint[], $19::bigint[])
        AS new (code, seq, snapshot, usage, saved_at)
    WHERE tables.code = ANY ($6) AND tables.code = new.code AND new.code IN (SELECT code FROM held)
), covered_steps AS (
    DELETE FROM steps WHERE code = ANY ($6) AND code IN (SELECT code FROM held)
), account_rows AS (
    SELECT * FROM unnest($9::text[], $10::uuid[], $11::bigint[], $12::text[], $20::boolean[])
        AS new (code, player, merit, account, blank)
    WHERE code IN (SELECT code FROM held)
), kept_accounts AS (
    INSERT INTO accounts (code, player, merit, account, blank) SELECT * FROM account_rows WHERE account IS NOT NULL
    ON CONFLICT (player, code) DO UPDATE
    SET id = excluded.id, merit = excluded.merit, account = excluded.account, blank = excluded.blank
), dropped_accounts AS (
    DELETE FROM accounts
    WHERE player = ANY (ARRAY(SELECT player FROM account_rows WHERE account IS NULL))
        AND (player, code) IN (SELECT player, code FROM account_rows WHERE account IS NULL)
), new_rounds AS (
    INSERT INTO rounds (code, round, brief, record, ended_at)
    SELECT * FROM unnest($13::text[], $14::bigint[], $15::text[], $16::text[], $21::bigint[])
        AS new (code, round, brief, record, ended_at)
    WHERE code IN (SELECT code FROM held)
), new_listings AS (
    INSERT INTO listings
    SELECT * FROM json_populate_recordset(NULL::listings, $17::text::json) WHERE code IN (SELECT code FROM held)
    ON CONFLICT (code) DO UPDATE SET
        (game, preset, standing, seats, players, present, locked, min_bet, stage, until, changed_rules, name) = (
            excluded.game, excluded.preset, excluded.standing, excluded.seats, excluded.players, excluded.present,
            excluded.locked, excluded.min_bet, excluded.stage, excluded.until, excluded.changed_rules, excluded.name
        )
), new_visits AS (
    INSERT INTO visits (player, code, preset, changed_rules, stacked, visited_at, hidden)
    SELECT player, code, preset, changed_rules, stacked, visited_at, false
    FROM json_populate_recordset(NULL::visits, $22::text::json) WHERE code IN (SELECT code FROM held)
    ON CONFLICT (player, code) DO UPDATE SET (id, preset, changed_rules, stacked, visited_at, hidden) = (
        excluded.id, excluded.preset, excluded.changed_rules, excluded.stacked, excluded.visited_at, false
    )
)
