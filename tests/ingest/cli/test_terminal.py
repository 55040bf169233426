from tests.running import standpat
from tests.samples import CHASE, changed


def test_a_screen_name_is_printed_as_typed(database, tmp_path):
    name = "[red]x[/] :smile: ';--"
    (tmp_path / "hand.txt").write_text(changed(CHASE, ("Hero", name)))
    db = ("--db", database.path)
    standpat("import", tmp_path / "hand.txt", "--no-review", *db)
    assert f"Leaks of {name}:" in standpat("leaks", "--player", name, *db).stdout
    assert name in standpat("sql", "SELECT player FROM results", *db).stdout
