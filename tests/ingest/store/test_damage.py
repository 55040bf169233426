import pytest

from ingest.store.backups import inspect_backup
from ingest.store.database import DatabaseError
from tests.samples import CHASE, imported, rows


def test_a_database_that_is_cut_short_anywhere_is_never_written_to(copy):
    whole = copy.path.read_bytes()
    headers, block = 12_288, 262_144
    for length in (5_000, len(whole) - 1, *range(headers, len(whole), block // 2)):
        copy.path.write_bytes(whole[:length])
        with pytest.raises(DatabaseError, match="seems damaged"), copy.writing():
            pass
        assert (copy.path.read_bytes(), copy.beside("wal").exists()) == (whole[:length], False)
        with pytest.raises(DatabaseError, match="seems damaged"):
            inspect_backup(copy.path)


def test_a_database_with_a_damaged_block_is_never_written_to(database):
    imported(database, CHASE)
    whole = database.path.read_bytes()
    with database.reading() as connection:
        [(block,)] = connection.execute(
            "SELECT max(block_id) FROM pragma_storage_info('stored_texts')"
        ).fetchall()
    damaged = bytearray(whole)
    damaged[12_288 + block * 262_144 + 100] ^= 0xFF
    database.path.write_bytes(damaged)
    with pytest.raises(DatabaseError, match="seems damaged"), database.writing() as connection:
        connection.execute("INSERT INTO stored_folders (folder) VALUES ('new')")
    assert database.path.read_bytes() == damaged


def test_a_sound_database_that_gave_its_last_blocks_back_is_not_taken_for_cut_short(copy):
    add = "INSERT INTO stored_folders (folder) SELECT md5(range::VARCHAR) FROM range(100_000)"
    for change in (add, "DELETE FROM stored_folders") * 2:
        with copy.writing() as connection:
            connection.execute(change)
    [(blocks,)] = rows(copy, "SELECT max(total_blocks) FROM pragma_database_size()")
    assert copy.path.stat().st_size < blocks * 262_144
    assert inspect_backup(copy.path).hands == 7
