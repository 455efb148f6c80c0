-- The shipped puzzles that a player has been given. Like results, these outlast their games.
CREATE TABLE given_puzzles (
    player text COLLATE "C" NOT NULL,
    game   bigint NOT NULL,
    -- Its FEN.
    puzzle text NOT NULL,
    rating bigint NOT NULL,
    at     bigint NOT NULL,
    PRIMARY KEY (player, game)
);
