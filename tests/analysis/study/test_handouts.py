import re

import pytest

from analysis.poker.games import GAMES
from analysis.review.leaks import LEAKS
from analysis.study.handouts import HANDOUTS, handout_for
from analysis.study.sheets import fill_in
from analysis.study.spots import LineSpot
from tests.running import standpat, standpat_json


def cells(name, game):
    table = fill_in(HANDOUTS[name], LineSpot(GAMES[game])).table
    return {name: row for name, *row in table.rows}


def test_every_leak_has_a_table_and_every_column_is_of_the_seat_that_it_says():
    assert all(handout_for(leak, GAMES[game]) for leak in LEAKS for game in ("27td", "27sd"))
    seats = {
        name: {LineSpot(GAMES["badugi"], c.line, c.players).walk().to_act for c in h.cases}
        for name, h in HANDOUTS.items()
    }
    assert seats["blind-defence"] == seats["calls-with-a-draw"] == {"Big blind"}
    assert seats["pat-or-break"] == {"Button"}
    for name, choices in (("value-bets", "xb"), ("calls-on-the-end", "fcr")):
        for case in HANDOUTS[name].cases:
            line = LineSpot(GAMES["27td"], case.line).walk()
            drew = {step.action.player: step.letter for step in line.steps if step.letter.isdigit()}
            yours, theirs = drew.pop(line.to_act), drew.popitem()[1]
            told = {"11": "both drew one", "00": "both pat", "01": "you pat, they drew one"}
            assert case.detail == told.get(yours + theirs, "you drew one, they pat")
            assert ("".join(line.choices()), line.dealer.street) == (choices, 3)


def test_opens_widen_toward_the_button_and_a_mixed_group_has_its_cutoff():
    found = cells("opens", "badugi")
    assert [cell.text for cell in found["7 badugi or better"][:4]] == ["Raise"] * 4
    # The small blind may limp with some.
    assert found["7 badugi or better"][4].text.startswith("Raise")
    assert {cell.text for cell in found["Everything else"][:4]} == {"Fold"}
    assert [found["Two-card 2-3"][at].text.split()[0] for at in (0, 3)] == ["Fold", "Raise"]
    hijack = found["Three-card 9"][1]
    assert re.fullmatch(
        r"Raise with 9-\d or better; fold the rest", f"{hijack.text}; {hijack.note}"
    )


def test_a_made_hand_is_broken_by_the_draw_under_it_and_no_cell_is_a_share():
    found = cells("pat-or-break", "27td")
    assert found["Pat 9"][2].text.startswith("Break with a one-card draw to a seven")
    assert found["Pat 9"][2].note == "pat the rest"
    assert not any("%" in cell.text + cell.note for row in found.values() for cell in row)
    kings = cells("pat-or-break", "badugi")["K badugi"]
    assert any(re.match(r"Break with a three-card \d( or better)? under it", c.text) for c in kings)


def test_a_full_table_has_its_early_seats_and_a_stack_that_is_asked_for_is_used():
    def opens(**table):
        return fill_in(HANDOUTS["opens"], LineSpot(GAMES["badugi"], **table))

    full, usual = opens(players=8), opens()
    assert [column.unit for column in full.table.columns[1:4]] == [
        "5 off the button",
        "4 off the button",
        "",
    ]
    assert len(full.table.columns) == len(usual.table.columns) + 2
    assert opens(stacks="4").table.rows != usual.table.rows
    assert 0 < usual.loss_per_100 < 1
    assert f"{usual.loss_per_100:.2f} or less in 100 hands dealt" in usual.legend


@pytest.mark.parametrize("name", HANDOUTS)
def test_no_column_is_empty(name):
    for column in zip(*cells(name, "badugi").values(), strict=True):
        assert sum(cell.text != "·" for cell in column) >= 3


def test_the_command_writes_a_page_to_print_over_no_other_file(tmp_path):
    [sheet] = standpat_json("tables", "27td", "Blind defense", "--out", out := tmp_path / "t.html")
    assert sheet["table"]["rows"][0][0] == "Pat 7"
    assert "<h2>Blind defence: 2-7 triple draw</h2>" in out.read_text("utf-8")
    out.write_text("mine")
    assert "left as it is" in standpat("tables", "27td", "opens", "--out", out, status=1).stderr
    assert "pat-or-break" in standpat("tables", "27td", "bluffs", status=2).stderr
