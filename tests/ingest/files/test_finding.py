from ingest.pipeline.importing import import_paths
from tests.samples import WALK


def test_a_folder_that_links_to_itself_or_goes_too_deep_ends(database, tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.files.finding.DEEPEST_FOLDER", 2)
    (tmp_path / "top/a/b/c").mkdir(parents=True)
    (tmp_path / "top/a/loop").symlink_to(tmp_path / "top")
    (tmp_path / "top/a/hands.txt").write_text(WALK)
    summary = import_paths(database, [tmp_path / "top"])
    assert (summary.imported, summary.duplicates) == (1, 0)
    assert "2 folders deep" in summary.rejected[0].reason
