-- Follows commit.sql when a club is among those that are written, so that tables alone do not pay for it.
, club_names AS (
    INSERT INTO clubs
    SELECT * FROM json_populate_recordset(NULL::clubs, $23::text::json -> 'names') WHERE code IN (SELECT code FROM held)
    ON CONFLICT (code) DO UPDATE SET name = excluded.name
), membership_rows AS (
    SELECT * FROM json_populate_recordset(NULL::memberships, $23::text::json -> 'memberships')
    WHERE code IN (SELECT code FROM held)
), kept_memberships AS (
    INSERT INTO memberships SELECT * FROM membership_rows WHERE visited_at IS NOT NULL
    ON CONFLICT (player, code) DO UPDATE SET visited_at = excluded.visited_at
), dropped_memberships AS (
    DELETE FROM memberships
    WHERE player = ANY (ARRAY(SELECT player FROM membership_rows WHERE visited_at IS NULL))
        AND (player, code) IN (SELECT player, code FROM membership_rows WHERE visited_at IS NULL)
), new_club_records AS (
    INSERT INTO club_records
    SELECT * FROM json_populate_recordset(NULL::club_records, $23::text::json -> 'records')
    WHERE code IN (SELECT code FROM held)
    ON CONFLICT (code, kind, number) DO UPDATE SET record = excluded.record
)
