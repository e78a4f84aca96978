-- Every replay is read again, since it is now judged and checked as it is read.
DROP TABLE scores;
CREATE TABLE scores (
    replay   TEXT PRIMARY KEY, -- relative to the replays folder
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    summary  TEXT NOT NULL -- JSON
) STRICT;

-- A chart's goals, one bit each. The maps stay listed, and the next scan reads them again.
ALTER TABLE maps ADD COLUMN goals INTEGER NOT NULL DEFAULT 0;
UPDATE sources SET converter = 0;
