import re

import pytest

from analysis.results.students import ReportForm
from ingest.export.reports import report_text
from ingest.store.coaching.notes import annotate
from ingest.store.coaching.roster import add_student, claim, find_screen_names
from tests.running import standpat
from tests.samples import BADUGI, WALK, changed, imported


def test_a_report_replaces_only_a_report(copy, tmp_path):
    (tmp_path / "mine.md").write_text("My own notes")
    standpat("report", "--out", tmp_path / "mine.md", "--db", copy.path, status=1)
    assert (tmp_path / "mine.md").read_text() == "My own notes"
    for _ in range(2):
        standpat("report", "--out", tmp_path / "new.md", "--game", "badugi", "--db", copy.path)
    assert "3 hands priced" in (tmp_path / "new.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_report_masks_opponents_in_its_hands_and_its_notes(copy, chase, form):
    annotate(copy, chase, note="River Rat never bluffs.", tags=("against river rat",))
    plain, masked = (
        report_text(copy, BADUGI, ReportForm(form, masked)) for masked in (False, True)
    )
    assert "river rat bets" in plain
    assert "900000000103" in plain
    assert "river rat" not in masked.lower()
    assert "900000000103" not in masked
    assert "Cutoff never bluffs." in masked
    assert "against Cutoff" in masked


def test_a_masked_report_has_no_number_or_name_from_any_other_hand(copy, chase):
    imported(copy, changed(WALK, ("900000000102", "4821"), ("river rat", "Maniac")))
    imported(copy, changed(WALK, ("0102", "0777"), ("Hero", "Ann"), ("river rat", "Fold")), "2.txt")
    typed = "As in #900000000101, 4821 and hand123456789 v. maniac and Fold: fold 2347, Hero."
    annotate(copy, chase, note=typed, tags=("like 900000000103", "maniac"))
    report = report_text(copy, BADUGI, ReportForm(masked=True))
    assert (
        "As in [number], [number] and hand[number] v. an opponent and an opponent: fold 2347, Hero."
    ) in report
    assert not re.search("(?i)900000000|maniac", re.sub('src="[^"]*"', "", report))


def test_a_masked_report_names_no_other_student(copy, chase):
    claim(copy, "Anna Meyer", find_screen_names(copy, "Hero", None))
    for other in ("José Meyer", "Robert Klein"):
        add_student(copy, other)
    annotate(copy, chase, note="Anna Meyer, ask robert or José Meyer. Klein knows.", tags=("josé",))
    report = report_text(copy, BADUGI, ReportForm("markdown", masked=True))
    assert "Anna Meyer, ask another student or another student. another student knows." in report
    assert "josé" not in report.lower()


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_report_says_how_many_notes_it_leaves_out(copy, chase, form, monkeypatch):
    monkeypatch.setattr("ingest.export.reports._MOST_NOTES", 1)
    for turn in range(3):
        annotate(copy, chase._replace(turn=turn), note="Think again.")
    report = report_text(copy, BADUGI, ReportForm(form))
    assert report.count("Think again.") == 1
    assert "And 2 notes on earlier hands" in report
