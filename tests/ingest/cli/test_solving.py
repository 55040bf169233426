from itertools import pairwise

import pytest

from tests.running import standpat, standpat_json

HEADS_UP = "--players", 2
ON_THE_END = "r c / 2 1 / x b c / 1 0 / x b c / 1 0 / x b"


def shares(options):
    return {option["action"].partition(",")[0]: option["share"] for option in options}


def test_a_lines_groups_add_up_to_its_whole_strategy():
    found = standpat_json("solve", "27td", "r c / 2 1 / x b", *HEADS_UP)
    assert (found["seat"], found["pot"], found["method"]) == ("big blind", 2.5, "network")
    assert found["exploitability"] is None
    assert found["hand"] is None
    whole = shares(found["options"])
    assert [*whole] == ["fold", "call", "raise"]
    assert sum(whole.values()) == pytest.approx(1)
    for action, share in whole.items():
        by_group = [g["weight"] * shares(g["options"])[action] for g in found["groups"]]
        assert sum(by_group) == pytest.approx(share)


@pytest.mark.parametrize(("cards", "play"), [("7s5h4d3c2s", "raise"), ("KsKhQdQcJs", "fold")])
def test_one_hand_has_values_from_here_on(cards, play):
    options = standpat_json("solve", "27td", ON_THE_END, *HEADS_UP, "--cards", cards)["hand"]
    values = {option["action"]: option["value"] for option in options["options"]}
    assert values["fold"] == 0
    assert max(values, key=values.get) == play
    assert shares(options["options"])[play] > 0.8


def test_at_a_draw_the_options_name_the_cards_kept():
    done = standpat("solve", "badugi", "r c / 1", *HEADS_UP, "--cards", "As2h3dKd")
    assert "draw 1, keep As 2h 3d" in done.stdout


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("", "network"),
        ("f f f r f c / 2", "network"),
        ("f f f r c c / 2 2 1", "network"),
        ("f f f r f c / 2 1 / x b c / 1 0 / x b", "solved"),
    ],
)
def test_six_handed_it_says_how_the_spot_was_worked_out(line, method):
    found = standpat_json("solve", "badugi", line, "--cards", "As2h3dKd")
    assert found["method"] == method
    assert (found["exploitability"] is None) == (method == "network")
    assert sum(shares(found["hand"]["options"]).values()) == pytest.approx(1)


def test_the_networks_can_be_asked_where_the_solver_is_quick():
    solved, asked = (
        standpat_json("solve", "27td", ON_THE_END, *HEADS_UP, *more)
        for more in ([], ["--networks"])
    )
    assert (solved["method"], asked["method"]) == ("solved", "network")
    assert 0 <= solved["exploitability"] < 5


def test_a_short_stack_is_all_in_and_only_draws():
    found = standpat_json("solve", "27td", "r c / 1 1", *HEADS_UP, "--stack", 2)
    assert [*shares(found["options"])] == ["pat", *(f"draw {n}" for n in range(1, 6))]


@pytest.mark.parametrize("typed", ["R C/2 1/X B", " r,c / 2,1 / x,b ", "rc21xb", "r\xa0c 2 1 x b"])
def test_a_line_can_be_typed_loosely(typed):
    clean = standpat_json("solve", "27td", "r c / 2 1 / x b", *HEADS_UP)
    assert standpat_json("solve", "27td", typed, *HEADS_UP) == clean


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("r x", "Action 2, x, is not possible"),
        ("r c / 6", "from 0 to 5"),
        ("r / c", "The round is not over"),
        ("r r r r", "Action 4, r,"),
        ("r r3", "has no size"),
        ("r f c", "The hand is over by then"),
        ("r f", "nobody is to act"),
        ("c " * 300, "at most 500 characters"),
    ],
)
def test_an_illegal_line_is_refused(line, told):
    assert told in " ".join(standpat("solve", "27td", line, *HEADS_UP, status=2).stderr.split())


def test_the_error_points_at_the_action():
    lines = standpat("solve", "27td", "r c / 2 1 / c b", *HEADS_UP, status=2).stderr.splitlines()
    [(text, pointer)] = [(a, b) for a, b in pairwise(lines) if "^" in b]
    assert text[pointer.index("^") :].startswith("c b")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["drawmaha-49"], "not priced"),
        (["drawmaha", "r c", "--players", 2], "the board has 3 cards"),
        (
            ["drawmaha", "r c", "--players", 2, "--board", "2c3c4c", "--cards", "2c5d6d7d8h"],
            "twice",
        ),
        (["27td", "--board", "2c3c4c"], "has none"),
        (["27td", "--players", 9], "2 to"),
        (["27td", "--betting", "no-limit"], "--betting limit"),
        (["27td", "--betting", "fixed"], "pot-limit"),
        (["27td", "--cards", "2345"], "has 5 cards"),
        (["27td", "--cards", "2s3s4s5s7h", "--dead", "2s"], "2s"),
        (["27td", "--stack", "nan"], "is not a stack"),
    ],
)
def test_what_cannot_be_solved_is_refused(arguments, told):
    assert told in " ".join(standpat("solve", *arguments, status=2).stderr.split())


def test_tables_go_to_a_path_whose_start_the_shell_left(tmp_path):
    out, environment = "%PAGES%/opens.html", {"PAGES": str(tmp_path / "pages")}
    standpat("tables", "27td", "opens", "--out", out, cwd=tmp_path, env=environment)
    assert (tmp_path / "pages" / "opens.html").exists()
