import pytest

from analysis.odds.typed_ranges import read_range
from analysis.poker.games import GAMES
from tests.running import standpat, standpat_json


def test_the_commands_keep_their_contract():
    ranked = standpat_json("rank", "badacey", "As2h3d4c9s", "A♣ 2♦ 3♥ 4♠ 8♠")
    assert (ranked["shares"], len(ranked["descriptions"])) == ([0.25, 0.75], 2)
    odds = standpat_json("odds", "27td", "2c,3d,4h,7s", "--target", 8, "--draws", 1, "--dead", "Kd")
    assert (odds["outs"], odds["unseen"], odds["probability"]) == (12, 47, 12 / 47)
    found = standpat_json("equity", "27td", "87642", "2347", "--draws", 1)
    assert found["equity"] == pytest.approx([33 / 43, 10 / 43])
    assert (found["exact"], found["error"]) == (True, 0)
    assert [game["id"] for game in standpat_json("games")] == list(GAMES)
    assert "'2x'" in standpat("rank", "27td", "2x457", status=2).stderr


def test_the_calculators_take_what_players_type_and_say_what_they_may_not_mean():
    any_badugi = standpat_json("odds", "badugi", "A23", "--target", "badugi", "--draws", 1)
    assert any_badugi["outs"] == 10
    assert len(read_range(GAMES["badugi"], "pat badugi")) == 17_160
    assert "two of a suit" in standpat_json("odds", "badugi", "As2s3d", "--target", 8)["notes"][0]
    king = standpat_json("equity", "27td", "2347K", "vs", "98652", "--draws", 1)
    assert (king["equity"], "leave out its discards" in king["notes"][0]) == ([0, 1], True)
