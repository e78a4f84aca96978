-- A .osu file or an archive, as it was when it was last read.
CREATE TABLE sources (
    path      BLOB PRIMARY KEY,
    size      INTEGER NOT NULL,
    modified  INTEGER NOT NULL, -- nanoseconds since 1970
    converter INTEGER NOT NULL
) STRICT;

CREATE TABLE maps (
    path           BLOB NOT NULL,
    name           TEXT NOT NULL,
    hash           TEXT NOT NULL,
    title          TEXT NOT NULL,
    title_unicode  TEXT NOT NULL,
    artist         TEXT NOT NULL,
    artist_unicode TEXT NOT NULL,
    creator        TEXT NOT NULL,
    difficulty     TEXT NOT NULL,
    tags           TEXT NOT NULL,
    mode           TEXT NOT NULL,
    stars          REAL NOT NULL,
    bpm            REAL NOT NULL,
    length_ms      INTEGER NOT NULL,
    objects        INTEGER NOT NULL,
    audio          TEXT NOT NULL,
    has_audio      INTEGER NOT NULL,
    preview_ms     INTEGER NOT NULL,
    background     TEXT,
    set_id         INTEGER
) STRICT;
CREATE INDEX maps_by_path ON maps (path);

CREATE TABLE broken (
    path  BLOB NOT NULL,
    file  TEXT,
    line  INTEGER,
    cause TEXT NOT NULL,
    fix   TEXT NOT NULL
) STRICT;
CREATE INDEX broken_by_path ON broken (path);

CREATE TABLE scores (
    replay      TEXT PRIMARY KEY, -- relative to the replays folder
    size        INTEGER NOT NULL,
    modified    INTEGER NOT NULL,
    source_hash TEXT NOT NULL,
    converter   INTEGER,
    title       TEXT NOT NULL,
    artist      TEXT NOT NULL,
    difficulty  TEXT NOT NULL,
    modifiers   TEXT NOT NULL,
    avatar      TEXT,
    friend      TEXT,
    played_at   INTEGER NOT NULL, -- seconds since 1970
    ranked      INTEGER NOT NULL,
    result      TEXT NOT NULL -- JSON
) STRICT;
