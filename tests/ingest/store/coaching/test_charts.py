from analysis.results.students import BASELINE
from ingest.store.coaching.opens import charts, opens
from tests.running import standpat
from tests.samples import BADUGI, ROOT

GOOD = ROOT / "data" / "charts" / "badugi-opens.txt"
EMPTY_LINE = "game: badugi\nearly: A2\nbutton:"


def test_a_faulty_chart_leaves_the_good_one(copy, tmp_path):
    standpat("my-chart", GOOD, "--db", copy.path)
    (bad := tmp_path / "bad.txt").write_text(EMPTY_LINE)
    said = standpat("my-chart", bad, "--forget", "badugi", "--db", copy.path, status=1).stderr
    assert "bad.txt, line 3" in said
    assert "No chart was changed" in " ".join(said.split())
    assert charts(copy)["badugi"][0] == GOOD.name


def test_a_faulty_chart_that_is_stored_already_gives_way_to_the_baselines_and_says_so(copy):
    copy.execute("INSERT INTO stored_charts VALUES ('badugi', 'old.txt', ?)", [EMPTY_LINE])
    [found] = opens(copy, BADUGI)
    assert (found.chart, found.seats) == (BASELINE, opens(copy, BADUGI, baseline=True)[0].seats)
    assert "old.txt, line 3" in found.chart_fault
    assert "Your chart is not used" in standpat("audit", "--db", copy.path).stdout
