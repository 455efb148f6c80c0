-- Appends one change to each of several games. Their rows are locked first, in a fixed order,
-- so that two groups cannot deadlock.
WITH live AS MATERIALIZED (
    SELECT id FROM games WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE
), offered AS (
    SELECT * FROM unnest(
        $1::bigint[], $2::bigint[], $3::bigint[], $4::text[],
        $5::boolean[], $6::bigint[], $7::bigint[]
    ) AS offered (game, version, at, body, played, due, turn)
), timely AS (
    -- The sender gives up at this time, and then tells its players that nothing changed.
    SELECT epoch_millis(clock_timestamp()) < $8 AS in_time
), kept AS (
    INSERT INTO changes (game, version, at, body)
    SELECT game, version, at, body FROM offered JOIN live ON id = game
    WHERE (SELECT in_time FROM timely)
      AND (SELECT true FROM changes WHERE game = offered.game AND version = offered.version - 1)
    ON CONFLICT DO NOTHING
    RETURNING game
), schedules AS (
    UPDATE games SET played = offered.played, due = offered.due
    FROM offered JOIN kept USING (game)
    WHERE id = game AND id = ANY ($1) AND offered.played IS NOT NULL
), turns AS (
    UPDATE player_games SET your_turn = sign(seats & turn)
    FROM offered JOIN kept USING (game)
    WHERE player_games.game = offered.game AND player_games.game = ANY ($1) AND turn IS NOT NULL
)
SELECT id, game IS NOT NULL AS is_kept, in_time,
       CASE WHEN game IS NOT NULL THEN pg_notify('qipan_' || game, $9) END AS notified
FROM timely, live LEFT JOIN kept ON game = id
