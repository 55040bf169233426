from ingest.pipeline.importing import import_paths
from tests.running import standpat, standpat_json
from tests.samples import SHOWDOWN, rows


def test_chosen_hands_go_out_as_their_text_and_read_back(copy, database, tmp_path):
    standpat("note", "900000000101", "--tag", "keep", "--db", copy.path)
    standpat("export", "--tag", "keep", "--out", tmp_path / "kept.txt", "--db", copy.path)
    numbers = "--hand", "900000000102", "--hand", "900000000103"
    assert (
        standpat_json("export", *numbers, "--out", tmp_path / "two.phhs", "--db", copy.path)[
            "hands"
        ]
        == 2
    )
    import_paths(database, [tmp_path / "kept.txt"])
    assert rows(database, "SELECT text FROM histories") == [(SHOWDOWN,)]
