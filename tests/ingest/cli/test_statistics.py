import re

from tests.running import standpat, standpat_json


def test_statistics_are_printed_beside_the_baselines(sample_database):
    options = ("--game", "badugi", "--db", sample_database.path)
    printed = standpat("stats", "--definitions", *options).stdout
    assert re.search(r"^VPIP +\*0% +\*100% +\*100% *\n +0% +100% +\d+%", printed, re.MULTILINE)
    assert "A walk in the big blind" in printed
    vpip, *others = standpat_json("stats", *options)["statistics"]
    assert (vpip["id"], vpip["chances"], vpip["by_seat"]["button"]["value"]) == ("vpip", 3, 1)
    assert all(statistic["definition"] for statistic in others)
