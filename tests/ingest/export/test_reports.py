from tests.running import standpat


def test_a_report_replaces_only_a_report(copy, tmp_path):
    (tmp_path / "mine.md").write_text("My own notes")
    standpat("report", "--out", tmp_path / "mine.md", "--db", copy.path, status=1)
    assert (tmp_path / "mine.md").read_text() == "My own notes"
    for _ in range(2):
        standpat("report", "--out", tmp_path / "new.md", "--game", "badugi", "--db", copy.path)
    assert "3 hands priced" in (tmp_path / "new.md").read_text(encoding="utf-8")
