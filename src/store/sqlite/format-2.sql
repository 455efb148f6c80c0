CREATE TABLE accounts (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    -- The name without its case and width. It stays taken when the account is closed.
    name_key    TEXT NOT NULL UNIQUE,
    -- An Argon2 hash. Empty, like the name, once the account is closed.
    password    TEXT NOT NULL,
    preferences TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    -- When a browser last signed in or out, which every server looks for.
    changed_at  INTEGER NOT NULL,
    rating      REAL NOT NULL DEFAULT 1500,
    deviation   REAL NOT NULL DEFAULT 350,
    volatility  REAL NOT NULL DEFAULT 0.06,
    rated_games INTEGER NOT NULL DEFAULT 0,
    rated_at    INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX accounts_changed ON accounts (changed_at);
CREATE INDEX accounts_rating ON accounts (rating) WHERE rated_games > 0;

CREATE TABLE logins (
    browser TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts,
    at      INTEGER NOT NULL
);
CREATE INDEX logins_account ON logins (account, at);

-- The ids under which logs hold an account's seats: its own, and those of the guests that it adopted.
CREATE TABLE aliases (
    id          TEXT PRIMARY KEY,
    account     TEXT NOT NULL REFERENCES accounts,
    -- Part of each seat link. A new password changes it.
    link_secret TEXT NOT NULL DEFAULT ''
);
CREATE INDEX aliases_account ON aliases (account);

CREATE TABLE player_games (
    player    TEXT NOT NULL,
    game      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    at        INTEGER NOT NULL,
    -- 1 for the first seat, 2 for the second, 3 for both.
    seats     INTEGER NOT NULL DEFAULT 0,
    your_turn INTEGER NOT NULL DEFAULT 0,
    result    TEXT NOT NULL DEFAULT '',
    -- The uptime at which the player was last at the board.
    seen      INTEGER NOT NULL DEFAULT 0,
    is_hidden INTEGER NOT NULL DEFAULT 0,
    is_public INTEGER NOT NULL DEFAULT 0,
    -- A game of format 1 is read when it is first listed, to fill in the columns above.
    is_filled INTEGER NOT NULL DEFAULT 0,
    -- The owner of a seat that came by its link.
    lender    TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX player_games_all ON player_games (player, is_hidden, your_turn, at, game);
CREATE INDEX player_games_kind ON player_games (player, is_hidden, kind, your_turn, at, game);
CREATE INDEX player_games_result ON player_games (player, is_hidden, result, at, game) WHERE result <> '';
CREATE INDEX player_games_kind_result ON player_games (player, is_hidden, kind, result, at, game) WHERE result <> '';
CREATE INDEX player_games_public ON player_games (player, at, game) WHERE is_public = 1;
CREATE INDEX player_games_unfilled ON player_games (player, at) WHERE is_filled = 0;

-- These outlast their games.
CREATE TABLE results (
    player        TEXT NOT NULL,
    game          INTEGER NOT NULL,
    category      TEXT NOT NULL,
    result        TEXT NOT NULL,
    at            INTEGER NOT NULL,
    millis        INTEGER,
    no_flags      INTEGER NOT NULL,
    rating        INTEGER,
    rating_change INTEGER,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX results_category ON results (player, category, at);

CREATE TABLE lobby (
    game  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    owner TEXT NOT NULL,
    -- JSON: what a match must agree on, and how the owner is shown.
    terms TEXT NOT NULL,
    shown TEXT NOT NULL,
    -- Those that an opponent may ask for, or 0 once one has joined.
    seats INTEGER NOT NULL
);
CREATE INDEX lobby_terms ON lobby (terms, game) WHERE seats > 0;
CREATE INDEX lobby_owner ON lobby (owner);

-- Counts the games opened in the lobby, so that a seeker finds out if another came first.
CREATE TABLE lobby_version (single INTEGER PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO lobby_version VALUES (1, 0);

CREATE TABLE blocks (
    player  TEXT NOT NULL,
    blocked TEXT NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (player, blocked)
) WITHOUT ROWID;
CREATE INDEX blocks_blocked ON blocks (blocked);

INSERT INTO player_games (player, game, kind, at)
SELECT browser, game, kind, at FROM visits JOIN games ON id = game;

-- Only the logs know of the seats in games that were no longer recent.
WITH RECURSIVE seated (game, at, rest, is_seat) AS (
    SELECT game, at, body, false FROM changes WHERE instr(body, '"seated":{"browser":"') > 0
    UNION ALL
    SELECT game, at, substr(rest, instr(rest, '"seated":{"browser":"') + 21), true FROM seated
    WHERE instr(rest, '"seated":{"browser":"') > 0
)
INSERT OR IGNORE INTO player_games (player, game, kind, at)
SELECT substr(rest, 1, 26) AS player, game, kind, cast(at AS INTEGER) AS at
FROM seated JOIN games ON id = game WHERE is_seat;
