"""What pip leaves beside a package, so that a process with that folder on its path finds it."""


def install(folder, key, target):
    record = folder / f"fairtable_{key.replace('-', '_')}-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: fairtable-{key}\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[fairtable.games]\n{key} = {target}\n")
    return record
