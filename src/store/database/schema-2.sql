-- The level that a score's chart was made at, or NULL for the map as mapped.
ALTER TABLE scores ADD COLUMN level TEXT;

-- A version without levels may have indexed a later version's replay. Such a one is read again.
DELETE FROM scores WHERE converter > 1;
