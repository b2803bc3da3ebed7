-- The club's clock, as it stood when the host last wrote it down.
CREATE TABLE clock (seconds REAL NOT NULL);
INSERT INTO clock VALUES (0);

-- A member's key stands in their seats, where a plain host has a client's public key.
CREATE TABLE members (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_as_read TEXT NOT NULL UNIQUE,
    removed INTEGER NOT NULL DEFAULT 0,
    holiday_since REAL,
    holiday_until REAL,
    holidays_taken REAL NOT NULL DEFAULT 0,
    next_holiday REAL NOT NULL DEFAULT 0 -- the earliest time for one
);
CREATE TABLE devices (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    member TEXT NOT NULL REFERENCES members,
    kind TEXT NOT NULL,
    added TEXT NOT NULL,
    seen TEXT NOT NULL,
    dropped INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX devices_by_member ON devices (member);
CREATE TABLE device_codes (
    number INTEGER PRIMARY KEY,
    member TEXT NOT NULL UNIQUE REFERENCES members,
    code TEXT NOT NULL,
    expires REAL NOT NULL -- in seconds since 1970
);
CREATE TABLE handles (
    member TEXT NOT NULL REFERENCES members,
    service TEXT NOT NULL,
    handle TEXT NOT NULL,
    PRIMARY KEY (member, service)
);

-- A table's save, or its lobby, is the truth. `tables` and `seats` are written with it, for lists.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    stage TEXT NOT NULL, -- lobby, playing, over, or ended without a result
    summary TEXT NOT NULL,
    contest TEXT NOT NULL,
    has_room INTEGER NOT NULL,
    needs_host_at REAL, -- for a bot's move, or at the deadline of a player who is no member
    changed REAL NOT NULL
);
CREATE INDEX tables_by_stage ON tables (stage, changed);
CREATE INDEX tables_that_need_the_host ON tables (needs_host_at) WHERE needs_host_at IS NOT NULL;
CREATE TABLE lobbies (
    id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    seating TEXT NOT NULL,
    pack TEXT
);
CREATE TABLE saves (id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, contents BLOB NOT NULL);
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    member TEXT NOT NULL REFERENCES members,
    role TEXT NOT NULL,
    wait INTEGER,
    since REAL, -- this and `due` are by the member's clock
    due REAL,
    PRIMARY KEY (table_id, member)
);
CREATE INDEX seats_by_member ON seats (member);
CREATE INDEX seats_by_deadline ON seats (due) WHERE due IS NOT NULL;
CREATE TABLE notes (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    member TEXT NOT NULL REFERENCES members,
    text TEXT NOT NULL,
    PRIMARY KEY (table_id, member)
);
-- For a terminal's own history. The result is cleared when it has been collected.
CREATE TABLE offered_results (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    member TEXT NOT NULL REFERENCES members,
    result TEXT,
    PRIMARY KEY (table_id, member)
);
CREATE INDEX uncollected_results ON offered_results (member) WHERE result IS NOT NULL;

-- Those that have yet to go out.
CREATE TABLE notices (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    member TEXT NOT NULL,
    service TEXT NOT NULL,
    table_id TEXT REFERENCES tables ON DELETE CASCADE,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    lapses INTEGER NOT NULL, -- when the member's part in that table changes
    due REAL NOT NULL, -- by the member's clock
    tries INTEGER NOT NULL DEFAULT 0,
    FOREIGN KEY (member, service) REFERENCES handles ON DELETE CASCADE
);
CREATE INDEX notices_by_time ON notices (service, due);
CREATE INDEX notices_by_table ON notices (table_id, member);

-- The record. A game is entered with its last move, and stays even if its table is deleted.
CREATE TABLE finished (
    number INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    contest TEXT NOT NULL,
    ended TEXT NOT NULL,
    rated INTEGER NOT NULL
);
CREATE INDEX finished_by_game ON finished (game, number);
CREATE TABLE results (
    number INTEGER NOT NULL REFERENCES finished,
    seat INTEGER NOT NULL,
    member TEXT REFERENCES members,
    name TEXT NOT NULL,
    bot TEXT,
    score INTEGER NOT NULL,
    standing REAL NOT NULL,
    won INTEGER NOT NULL,
    gave_up INTEGER NOT NULL,
    PRIMARY KEY (number, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_member ON results (member, number);
CREATE TABLE ladder (
    game TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES members,
    rating INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best_score INTEGER NOT NULL,
    best_lead INTEGER NOT NULL,
    strength BLOB NOT NULL,
    PRIMARY KEY (game, member)
);
CREATE TABLE seasons (
    season TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES members,
    points REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (season, member)
);
-- A member's first try at a deal. It has a score only if it was finished, and counts.
CREATE TABLE tries (
    contest TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES members,
    table_id TEXT NOT NULL,
    score INTEGER,
    lead INTEGER,
    medal TEXT NOT NULL DEFAULT '',
    merit REAL, -- what a leaderboard is ordered by
    PRIMARY KEY (contest, member)
);
CREATE TABLE tournaments (
    number INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    opener TEXT NOT NULL REFERENCES members,
    seeds TEXT NOT NULL,
    ends REAL NOT NULL
);
