"""Checks that a real osu!lazer data folder is listed as a table has it, and is left untouched.

Usage: lazer.py BEATLANE FOLDER TABLE. The table's rows are `file SET SHA256 NAME`, `beatmap SHA256 MD5`
and `collection NAME MD5`, separated by tabs.
"""

import json, os, pathlib, subprocess, sys, tempfile

beatlane, folder, table = sys.argv[1], pathlib.Path(sys.argv[2]), pathlib.Path(sys.argv[3])
rows = [line.split("\t") for line in table.read_text(encoding="utf-8").splitlines()]
names = {row[2]: row[3] for row in rows if row[0] == "file"}
md5s = {row[1]: row[2] for row in rows if row[0] == "beatmap"}
collections = {row[1]: set() for row in rows if row[0] == "collection"}
for _, name, md5 in (row for row in rows if row[0] == "collection"):
    collections[name] |= {sha256 for sha256 in md5s if md5s[sha256] == md5}


def state():
    return {path: (path.stat().st_size, path.stat().st_ctime_ns) for path in [folder, *folder.rglob("*")]}


def expect(what, found, expected):
    if found != expected:
        sys.exit(f"osu!lazer's {what}: found {found}, expected {expected}")


before = state()
with tempfile.TemporaryDirectory() as home:

    def run(*args):
        return subprocess.check_output([beatlane, *args], env={**os.environ, "BEATLANE_HOME": home})

    def listed(*search):
        maps = json.loads(run("list", "--json", *search))
        return {map["source_hash"]: map["file"] for map in maps if "client.realm" in map["location"]}

    run("import", folder)
    expect("maps", listed(), {sha256: names[sha256] for sha256 in md5s})
    counts = {row["name"]: row["difficulties"] for row in json.loads(run("list", "--collections", "--json"))}
    expect("collections", counts, {name: len(maps) for name, maps in collections.items()})
    for name, maps in collections.items():
        expect(f"collection {name}", set(listed(f"collection={name}")), maps)
expect("folder", state(), before)
print(f"osu!lazer: {len(md5s)} maps and {len(collections)} collections, with no file touched")
