-- The shipped puzzles that a player has been given. Like results, these outlast their games.
CREATE TABLE given_puzzles (
    player TEXT NOT NULL,
    game   INTEGER NOT NULL,
    -- Its FEN.
    puzzle TEXT NOT NULL,
    rating INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
