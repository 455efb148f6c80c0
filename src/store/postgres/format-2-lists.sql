INSERT INTO player_games (player, game, kind, at)
SELECT browser, game, kind, at FROM visits JOIN games ON id = game;

-- Only the logs know of the seats in games that were no longer recent.
INSERT INTO player_games (player, game, kind, at)
SELECT seat[1] AS player, game, kind, at
FROM changes JOIN games ON id = game, regexp_matches(body, '"seated":\{"browser":"(\w{26})"', 'g') AS seat
WHERE strpos(body, '"seated":') > 0
ON CONFLICT DO NOTHING;
