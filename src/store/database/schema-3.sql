-- The rate of a score. A version without rates may have indexed a replay that has one, so all are read again.
DELETE FROM scores;
ALTER TABLE scores ADD COLUMN rate TEXT NOT NULL DEFAULT '1.00';
