from random import Random

import pytest

from analysis.opponents.read import Read
from analysis.poker.games import GAMES, Betting
from analysis.report.frames import frames_of
from analysis.review.decision import FAULTS
from analysis.study.handouts import handouts_of
from analysis.study.line_strategy import strategy_at
from analysis.study.position import standard_choices
from analysis.study.practice_spots import Focus, leaks_of, next_hand
from analysis.study.sheets import fill_in
from analysis.study.spots import LineSpot, Lock, open_decision
from tests.analysis.review.test_big_bets import entered
from tests.analysis.reviews import review_of
from tests.ingest.rooms.test_caps import TILT_CAP
from tests.running import standpat, standpat_json
from tests.samples import SINGLE_DRAW, replayed

NO_LIMIT = LineSpot(GAMES["27sd"], betting=Betting.NO_LIMIT)
FACING_A_BET = NO_LIMIT._replace(line="f f f r3 f c / 1 1 / x b6.5")


def test_solve_takes_the_betting_from_the_line_and_answers_in_its_unit():
    found = standpat_json(
        "solve", "27sd", "r2.5", "--players", 2, "--stack", 20, "--cards", "23457"
    )
    assert (found["betting"], found["unit"], found["pot"]) == ("no limit", "big blinds", 3.5)
    actions = [option["action"] for option in found["hand"]["options"]]
    assert actions == ["fold", "call", "raise to 6.3", "raise to 20 all-in"]
    assert found["hand"]["options"][0]["value"] == 0
    assert standpat_json("solve", "5cd", "r", "--players", 2)["unit"] == "big bets"
    assert standpat_json("solve", "27td", "r3 c / 1", "--players", 2)["betting"] == "pot limit"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["27sd", "r", "--betting", "no-limit"], "such as r3"),
        (["27sd", "r1.5"], "allows r2 to r100"),
        (["27td", "r4"], "allows r2 to r3.5"),
        (["27td", "a"], "the most here is r3.5"),
        (["27sd", "r3.3.3"], "give the total"),
        (["27sd", "--ante", "lots"], "not an ante"),
        (["27sd", "--straddle", "1"], "not a straddle"),
        (["27sd", "--straddle", "4, 2"], "not a straddle"),
        (["27sd", "--straddle", "bb 2"], "Nobody can post"),
        (["27sd", "--straddle", "2", "--players", 2], "Nobody can post"),
        (["27sd", "--straddle", "20", "--stack", 10], "more than that seat's stack"),
        (["27sd", "--play", "r4"], "Give the hand"),
        (["27sd", "--cards", "2347K", "--play", "r4 f"], "not one action"),
        (["27sd", "--cards", "2347K", "--play", "r1.5"], "allows r2 to r100"),
        (["27sd", "r3 f f f f c", "--cards", "2347K", "--play", "2 8"], "not part of"),
    ],
)
def test_what_cannot_be_solved_is_refused(arguments, told):
    assert told in " ".join(standpat("solve", *arguments, status=2).stderr.split())


def test_the_explorers_choices_are_the_baselines_options():
    for line in ("f f f r3 f", "f f f r3 f c / 1 1", FACING_A_BET.line):
        spot = NO_LIMIT._replace(line=line, stacks="20")
        assert [*standard_choices(spot).values()] == [o.action for o in strategy_at(spot).options]


def test_the_best_reply_to_a_player_who_never_bluffs_is_to_fold_more():
    found = strategy_at(FACING_A_BET, lock=Lock(5, Read(set_reads=("never-bluffs",))))
    assert found.reply.options[0].share > found.options[0].share + 0.1


def test_a_limped_pot_of_seven_has_a_strategy():
    found = strategy_at(NO_LIMIT._replace(line="c c c c c c x", players=7), "2 3 4 7 K")
    assert max(found.hand.options, key=lambda option: option.share).action.startswith("draw 1")


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize(
    ("line", "cards", "played", "name"),
    [
        ("", "T 8 6 4 2", "a", "raise to 100 all-in"),
        ("r3 c", "2c 3d 4h 7s Kd", "K 7 4 3", "draw 1, keep 3d 4h 7s Kd"),
    ],
)
def test_a_size_or_hold_of_ones_own_has_a_row(line, cards, played, name, solved):
    spot = NO_LIMIT._replace(line=line, players=2)
    *others, own = strategy_at(spot, cards, played=played, solved=solved).hand.options
    assert others == strategy_at(spot, cards, solved=solved).hand.options
    assert (own.action, own.share) == (name, 0)
    assert own.value < max(option.value for option in others) - 0.3


def test_a_straddled_hand_opens_with_its_straddle_and_the_size_that_was_bet():
    hand = entered("r7.3 f f f f f", "hijack", "2c 3d 4h 7s Kd", straddle="2")
    [decision] = review_of(hand).decisions
    [frame] = [frame for frame in frames_of(hand, "Hero") if frame.step == decision.step]
    spot, cards, dead, played = open_decision(hand.hand, frame)
    assert (spot.straddle, played) == ("early 2", "r7.3")
    values = {o.action: o.value for o in strategy_at(spot, cards, dead, played=played).hand.options}
    [fold] = [option for option in decision.options if option.action == "fold"]
    assert values["raise to 7.3"] == pytest.approx(-fold.sound_gain, abs=0.01)


@pytest.mark.parametrize("text", [SINGLE_DRAW, TILT_CAP], ids=["sizes", "a cap and antes"])
def test_a_real_decision_opens_at_its_own_pot_and_price(text):
    hand = replayed(text)
    frames = {frame.step: frame for frame in frames_of(hand, "Hero")}
    for decision in review_of(hand).decisions:
        found = strategy_at(*open_decision(hand.hand, frames[decision.step])[:3])
        assert (found.pot, found.to_call) == pytest.approx(
            (decision.pot, decision.to_call), abs=0.03
        )
        assert found.hand.cards == decision.cards


def test_a_chart_follows_the_stack_and_the_ante():
    def chart(*options):
        found = standpat_json("chart", "27sd", "--players", 4, *options)
        return found["groups"][-1]["raises"][0], found["all_ins"][0]

    (deep, none), (with_antes, _), (_, all_ins) = (
        chart(),
        chart("--ante", 0.25),
        chart("--stack", 4),
    )
    assert 0.15 < deep < with_antes
    assert (none, all_ins) == (0, pytest.approx(1, abs=0.3))


def test_a_limit_chart_follows_the_ante_too():
    plain, with_antes = (standpat_json("chart", "27td", *more) for more in ([], ["--ante", 0.25]))
    assert plain["groups"][-1]["raises"][0] + 0.03 < with_antes["groups"][-1]["raises"][0]


def test_the_tables_of_a_single_draw_leave_out_what_short_stacks_cannot_reach():
    for name, handout in handouts_of(NO_LIMIT.game).items():
        deep, short = (fill_in(handout, NO_LIMIT._replace(stacks=s)).table for s in ("", "2"))
        assert len(deep.columns) == 1 + sum(
            case.players <= NO_LIMIT.players for case in handout.cases
        )
        assert deep.rows
        assert (len(short.columns) == 1) == name.endswith(("bets", "end", "pots"))


@pytest.mark.parametrize("leak", ["bet-sizing", "paying-off", "under-drawing"])
def test_a_leaks_spots_can_be_practised(leak):
    assert leak in leaks_of(NO_LIMIT.game, Betting.NO_LIMIT)
    focus = Focus(NO_LIMIT.game, 2, leak=leak, betting=Betting.NO_LIMIT, stacks="15")
    # With this seed the habit is the wrong play. In half of the spots it is the right one.
    hand = next_hand(focus, Random(0))
    turns = (
        map(hand.best_hold, range(4)) if hand.is_drawing else (t for _, t in hand.bets().values())
    )
    graded = [*map(hand.grade, turns)]
    assert leak in {decision.leak for decision in graded}
    assert 0 < sum(decision.verdict in FAULTS for decision in graded) < len(graded)


def test_limit_has_no_sizing_and_a_single_draw_no_chasing():
    assert {"chasing", "bet-sizing"}.isdisjoint(leaks_of(GAMES["5cd"], Betting.LIMIT))
