CREATE TABLE accounts (
    id          text COLLATE "C" PRIMARY KEY,
    name        text NOT NULL,
    -- The name without its case and width. It stays taken when the account is closed.
    name_key    text COLLATE "C" NOT NULL UNIQUE,
    -- An Argon2 hash. Empty, like the name, once the account is closed.
    password    text NOT NULL,
    preferences text NOT NULL,
    created_at  bigint NOT NULL,
    -- When a browser last signed in or out, which every server looks for.
    changed_at  bigint NOT NULL,
    rating      double precision NOT NULL DEFAULT 1500,
    deviation   double precision NOT NULL DEFAULT 350,
    volatility  double precision NOT NULL DEFAULT 0.06,
    rated_games bigint NOT NULL DEFAULT 0,
    rated_at    bigint NOT NULL DEFAULT 0
);
CREATE INDEX accounts_changed ON accounts (changed_at);
CREATE INDEX accounts_rating ON accounts (rating) WHERE rated_games > 0;

CREATE TABLE logins (
    browser text COLLATE "C" PRIMARY KEY,
    account text COLLATE "C" NOT NULL REFERENCES accounts,
    at      bigint NOT NULL
);
CREATE INDEX logins_account ON logins (account, at);

-- The ids under which logs hold an account's seats: its own, and those of the guests that it adopted.
CREATE TABLE aliases (
    id          text COLLATE "C" PRIMARY KEY,
    account     text COLLATE "C" NOT NULL REFERENCES accounts,
    -- Part of each seat link. A new password changes it.
    link_secret text NOT NULL DEFAULT ''
);
CREATE INDEX aliases_account ON aliases (account);

CREATE TABLE player_games (
    player    text COLLATE "C" NOT NULL,
    game      bigint NOT NULL REFERENCES games ON DELETE CASCADE,
    kind      text COLLATE "C" NOT NULL,
    at        bigint NOT NULL,
    -- 1 for the first seat, 2 for the second, 3 for both.
    seats     bigint NOT NULL DEFAULT 0,
    your_turn bigint NOT NULL DEFAULT 0,
    result    text COLLATE "C" NOT NULL DEFAULT '',
    -- The uptime at which the player was last at the board.
    seen      bigint NOT NULL DEFAULT 0,
    is_hidden bigint NOT NULL DEFAULT 0,
    is_public bigint NOT NULL DEFAULT 0,
    -- A game of format 1 is read when it is first listed, to fill in the columns above.
    is_filled bigint NOT NULL DEFAULT 0,
    -- The owner of a seat that came by its link.
    lender    text NOT NULL DEFAULT '',
    PRIMARY KEY (game, player)
);
CREATE INDEX player_games_all ON player_games (player, is_hidden, your_turn, at, game);
CREATE INDEX player_games_kind ON player_games (player, is_hidden, kind, your_turn, at, game);
CREATE INDEX player_games_result ON player_games (player, is_hidden, result, at, game) WHERE result <> '';
CREATE INDEX player_games_kind_result ON player_games (player, is_hidden, kind, result, at, game) WHERE result <> '';
CREATE INDEX player_games_public ON player_games (player, at, game) WHERE is_public = 1;
CREATE INDEX player_games_unfilled ON player_games (player, at) WHERE is_filled = 0;

-- These outlast their games.
CREATE TABLE results (
    player        text COLLATE "C" NOT NULL,
    game          bigint NOT NULL,
    category      text COLLATE "C" NOT NULL,
    result        text COLLATE "C" NOT NULL,
    at            bigint NOT NULL,
    millis        bigint,
    no_flags      bigint NOT NULL,
    rating        bigint,
    rating_change bigint,
    PRIMARY KEY (player, game)
);
CREATE INDEX results_category ON results (player, category, at);

CREATE TABLE lobby (
    game  bigint PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    owner text COLLATE "C" NOT NULL,
    -- JSON: what a match must agree on, and how the owner is shown.
    terms text COLLATE "C" NOT NULL,
    shown text NOT NULL,
    -- Those that an opponent may ask for, or 0 once one has joined.
    seats bigint NOT NULL
);
CREATE INDEX lobby_terms ON lobby (terms, game) WHERE seats > 0;
CREATE INDEX lobby_owner ON lobby (owner);

-- Counts the games opened in the lobby, so that a seeker finds out if another came first.
CREATE TABLE lobby_version (single bigint PRIMARY KEY, version bigint NOT NULL);
INSERT INTO lobby_version VALUES (1, 0);

CREATE TABLE blocks (
    player  text COLLATE "C" NOT NULL,
    blocked text COLLATE "C" NOT NULL,
    name    text NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_blocked ON blocks (blocked);
