import pytest

from analysis.poker.games import GAMES
from analysis.report.frames import frames_of
from analysis.report.lab import spot_of
from tests import samples
from tests.samples import replayed

TEXTS = [
    *(samples.SHOWDOWN, samples.CHASE, samples.WALK, samples.SIDE_POTS, samples.SINGLE_DRAW),
    *(samples.CASH_OUT, samples.RUN_TWICE, samples.IMPOSSIBLE_REDEAL, samples.TILT_TOURNAMENT),
    *(samples.BADEUCEY, samples.DRAWN_TWICE, samples.DRAWMAHA, samples.RAZZ, samples.PHH),
]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_the_chips_add_up_and_only_the_end_shows_another_players_cards(text):
    replay = replayed(text)
    hand, hero = replay.hand, next(iter(replay.hand.dealt), replay.hand.players[0])
    frames = frames_of(replay, hero)
    end = frames[-1]
    for frame in frames[: -1 - len(hand.reruns)]:
        assert frame.pot + sum(s.stack for s in frame.seats) == sum(s.stack for s in hand.seats)
        assert {seat.player for seat in frame.seats if seat.cards} <= {hero}
    assert {seat.player for seat in end.seats if seat.cards} - {hero} == {*hand.shown} - {hero}
    assert end.pot == hand.pot
    assert {s.player: s.stack for s in end.seats} == {
        s.player: s.stack + replay.net[s.player] for s in hand.seats
    }


def _ends(text, *edits):
    frames = frames_of(replayed(text, *edits), "Hero")
    return [frame for frame in frames if frame.step is None]


def test_each_run_has_its_own_cards_and_its_own_winner():
    first, second = _ends(samples.DRAWN_TWICE)
    assert first.caption == "Hero draws 1. Run 1. Hero wins 298 with 9-7-6-4-2 low."
    assert second.caption == "Run 2. Rival wins 298 with J-8-5-3-2 low."
    assert [(end.run, end.seats[0].cards, end.seats[0].new_cards) for end in (first, second)] == [
        (1, "2s 4c 6d 7d 9h", ""),
        (2, "2s 4c 4s 6d 7d", "4s"),
    ]
    assert [seat.did for seat in second.seats] == ["", "wins 298"]
    assert [end.seats[1].did for end in _ends(samples.RUN_TWICE)] == ["", "wins €39.37"]


def test_one_player_may_win_both_runs():
    both = ("7c Jd]", "7c 9d]"), ("Deep collected", "Hero collected")
    assert [[seat.did for seat in end.seats] for end in _ends(samples.RUN_TWICE, *both)] == [
        ["wins €39.38", ""],
        ["wins €39.37", ""],
    ]


def test_a_run_that_is_not_shown_has_only_the_pat_hands():
    _, second = _ends(
        samples.DRAWN_TWICE,
        ("Hero discards [Ac] draws [9h] [4s]", "Dealt to Hero: [9h 4s Ac]"),
        ("Run 1: ", ""),
        ("Run 2: Hero shows [2s 4c 6d 7d 4s]\n", ""),
    )
    assert [(s.cards, s.did) for s in second.seats] == [("", ""), ("2h 3h 5c 8c Js", "wins 298")]


def test_a_cash_out_is_no_win():
    [end] = _ends(samples.CASH_OUT)
    assert [seat.did for seat in end.seats] == ["cashes out for $15.82", "wins $20"]


def test_a_frame_has_the_draws_and_discards_so_far():
    frames = frames_of(replayed(samples.SHOWDOWN), "Hero")
    last_bet = [frame for frame in frames if frame.to_act == "Hero"][-1]
    hero = last_bet.seats[0]
    assert (hero.cards, hero.draws, hero.has_button) == ("As 2h 5d 7c", (1, 1, 0), True)
    assert last_bet.discards.startswith("Kd ")
    spot = spot_of(GAMES["badugi"], last_bet, "bet")
    assert (spot["draws"], spot["dead"]) == ("0", last_bet.discards)
