-- The MD5 of a map's file, by which osu!'s collections know it.
ALTER TABLE maps ADD COLUMN md5 BLOB NOT NULL DEFAULT x'00000000000000000000000000000000';

-- The maps stay listed, and the next scan reads them again.
UPDATE sources SET converter = 0;
