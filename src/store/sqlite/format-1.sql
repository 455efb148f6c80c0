CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    kind        TEXT NOT NULL,
    play_key    TEXT NOT NULL UNIQUE,
    watch_key   TEXT NOT NULL UNIQUE,
    played      INTEGER NOT NULL,
    due         INTEGER,
    created_at  INTEGER NOT NULL,
    -- The game's newest change, unless it has one whose id is above settled.up_to.
    changed_at  INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    last_change INTEGER NOT NULL
);
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_unplayed ON games (created_at) WHERE NOT played;
CREATE INDEX games_changed ON games (changed_at);

-- The log of all games, in the order of writing. It has no index, so that a group of moves
-- writes one page. Instead each row names the game's change before it.
CREATE TABLE changes (
    id       INTEGER PRIMARY KEY,
    game     INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    previous INTEGER,
    at       INTEGER NOT NULL,
    body     TEXT NOT NULL
);

CREATE TABLE settled (up_to INTEGER NOT NULL);
INSERT INTO settled VALUES (0);

CREATE TABLE notes (
    game       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name       TEXT NOT NULL,
    body       TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (game, name)
);
CREATE INDEX notes_expiry ON notes (expires_at);

CREATE TABLE visits (
    browser TEXT NOT NULL,
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    at      INTEGER NOT NULL,
    PRIMARY KEY (browser, game)
) WITHOUT ROWID;
CREATE INDEX visits_game ON visits (game);

CREATE TABLE best_times (
    browser TEXT NOT NULL,
    level   TEXT NOT NULL,
    millis  INTEGER NOT NULL,
    PRIMARY KEY (browser, level)
) WITHOUT ROWID;

CREATE TABLE uptime (millis INTEGER NOT NULL, beat_at INTEGER NOT NULL);
INSERT INTO uptime VALUES (0, 0);
