"""What is shown of a decision agrees with itself, in every stored one."""

import re
from random import Random

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    RAISE,
    Choice,
    allowed,
    chips_for,
    decision_seed,
    most_chips,
)
from analysis.poker.cards import from_mask, to_mask
from analysis.strategy.planted_habits import planted_habit
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.games import SIZED, limit_games
from tests.samples import REAL, imported, needs_real_files, rows
from tests.simulated_text import text_of

WILD = planted_habit(
    {(stage, a, b): 0.1 for stage in range(7) for a in range(3) for b in range(3) if a != b}
)
SPOTS = REAL.with_name("cases") / "spots"
JUDGED = "(FROM decisions WHERE verdict <> 'unjudged')"
WITH_OPTIONS = f"{JUDGED} d JOIN options o USING (room, hand_no, player, step)"
FAULT = "verdict NOT IN ('good', 'close')"
GOES_ON = "best_action <> 'fold'"
NEEDS = "to_call / (pot + to_call)"
PAST_EXCUSE = "(sound_gain > 4 * greatest(sound_error - 0.001, 0.1))"
STORED = "(FROM stored_decisions JOIN (SELECT text_id, hand_no FROM stored_plays) USING (text_id))"
FOR_A_BET = ["limp", "entry_raise", "value", "bluff", "free_card", "lead"]
AGAINST_A_BET = ["let_them_bet", "bad_bluff", "too_thin", "into_pat", "behind"]
# Each finds the decisions that break it.
NEVER = {
    "an option beats the best": f"{WITH_OPTIONS} WHERE gain > loss + 0.001 "
    "+ greatest(o.error, 0.1)",
    "the loss is not the best's gain": f"{WITH_OPTIONS} "
    "WHERE o.action = best_action AND abs(gain - loss) > 0.001",
    "a gain is not the lower value": f"{WITH_OPTIONS} WHERE gain <> least(sound_gain, read_gain) "
    f"AND NOT {PAST_EXCUSE}",
    "a fault gains against one": f"{WITH_OPTIONS} WHERE {FAULT} AND o.action = best_action "
    f"AND (sound_gain < sound_error OR read_gain < read_error) AND NOT {PAST_EXCUSE}",
    "a usual play is a fault": f"{WITH_OPTIONS} WHERE {FAULT} "
    "AND o.action = d.action AND baseline_share > 0.2",
    "off the chart and plainly good": f"{JUDGED} WHERE off_chart AND verdict = 'good' "
    "AND NOT starts_with(explanation, 'Off the chart')",
    "sure and no fault": f"{JUDGED} WHERE sure AND NOT {FAULT}",
    "a fault has no amount": f"{JUDGED} WHERE {FAULT} "
    "AND NOT contains(explanation, printf('%.2f', loss))",
    "a tip rests on nothing": f"{JUDGED} WHERE tip NOT NULL "
    "AND NOT contains(explanation, read_from)",
    "a hopeless call gains": f"{JUDGED} WHERE {FAULT} AND round = 3 AND action = 'fold' "
    f"AND best_action = 'call' AND equity < {NEEDS} / 2",
    "the price is misread": f"{JUDGED} WHERE {FAULT} AND list_contains(reasons, 'price') "
    f"AND ({GOES_ON}) <> (round(equity, 2) >= round({NEEDS}, 2))",
    "a good play gets another's argument": f"{JUDGED} WHERE verdict = 'good' AND ("
    f"action IN ('check', 'call', 'fold') AND list_has_any(reasons, {FOR_A_BET}) OR "
    f"regexp_matches(action, '^(bet|raise)') AND list_has_any(reasons, {AGAINST_A_BET}))",
    "the reason is against the best play": f"{JUDGED} WHERE {FAULT} AND ("
    f"best_action IN ('check', 'call', 'fold') AND list_has_any(reasons, {FOR_A_BET}) OR "
    f"regexp_matches(best_action, '^(bet|raise)') AND list_has_any(reasons, {AGAINST_A_BET}))",
    "a fold to a raise does not name it": f"{STORED} WHERE action = 'fold' "
    "AND best_action = 'fold' AND faced IN ('raise', 're-raise') "
    "AND NOT regexp_matches(explanation, '(?i)facing|raising')",
    "no outs, and yet it wins": f"{JUDGED} WHERE regexp_matches(explanation, "
    r"'\(no outs to [^,)]*\) (wins|against [^.]*you had) [2-9]\d%')",
    "the stated share is not the equity": f"{JUDGED} WHERE kind = 'bet' AND abs(100 * equity - "
    r"nullif(regexp_extract(explanation, 'you had (\d+)%', 1), '')::INTEGER) > 0.501",
    "the stated price is not the pot's": f"{JUDGED} WHERE valued_in = 'chips' "
    f"AND abs(100 * {NEEDS} "
    r"- nullif(regexp_extract(explanation, 'needs (\d+)%', 1), '')::INTEGER) > 0.501",
    "a bluff is called value": f"{JUDGED} WHERE leak = 'missed-value' "
    "AND list_contains(reasons, 'bluff') AND pattern IS DISTINCT FROM 'missed-bluff'",
    "a monster is called over-betting": f"{JUDGED} WHERE leak = 'over-betting' AND action = 'bet' "
    "AND list_contains(reasons, 'let_them_bet') AND pattern IS DISTINCT FROM 'fast-play'",
}


def check(database, fewest_faults):
    broken = {
        name: rows(database, f"SELECT hand_no, step FROM {test}") for name, test in NEVER.items()
    }
    assert {name: found for name, found in broken.items() if found} == {}
    [(faults, with_a_reason)] = rows(
        database, f"SELECT count(*), count_if(len(reasons) > 0) FROM {JUDGED} WHERE {FAULT}"
    )
    assert with_a_reason >= 0.95 * faults >= 0.95 * fewest_faults
    for (text,) in rows(database, f"SELECT explanation FROM {JUDGED}"):
        assert re.fullmatch(r"[A-Z0-9].*[^.]\.", text)
        assert not re.search(r"None|nan\b|  |\. [a-z]", text)


def test_in_simulated_hands_of_every_game(database):
    habits = dict.fromkeys(["Hero", "A", "B"], WILD)
    tables = [
        SimulatedTable(game=game, habits=habits, stacks={"B": 700}, first_number=100 * at + 1)
        for at, game in enumerate(limit_games().values())
    ]
    imported(database, "\n\n".join(text_of(h, "Hero") for table in tables for h in table.deal(50)))
    review_due(database)
    check(database, 60)


def at_random(table, seed):
    """Any legal play of any size, but seldom a fold."""
    rng, cards = Random(decision_seed(table, seed)), from_mask(table.cards[table.turn])
    if table.phase == DRAWING:
        return to_mask(rng.sample(cards, len(cards) - rng.choice([0, 1, 1, 2, 2, 3, 4])))
    option = allowed(table, rng.choice([FOLD, CALL, CALL, RAISE]))
    least, most = chips_for(table, option), most_chips(table)
    sizes = [least, min(3 * least, most), rng.randint(least, max(least, most))]
    return Choice(option, rng.choice(sizes) if option == RAISE else least)


def wild_hands(seed, each):
    """Of every game with sizes or one draw, at any table."""
    rng = Random(seed)
    for number, (game, betting) in enumerate(SIZED * each, start=1):
        players = ["Hero", *"ABCDEFG"[: rng.randrange(1, game.max_seats)]]
        yield from SimulatedTable(
            game=game,
            betting=betting,
            habits=dict.fromkeys(rng.sample(players, len(players)), at_random),
            stacks={player: rng.choice([60, 300, 2_500, 10_000, 100_000]) for player in players},
            seed=1_000 * seed + number,
            first_number=number,
        ).deal(1)


def test_in_hands_of_any_sizes_and_stacks(database):
    imported(database, "\n\n".join(text_of(hand, "Hero") for hand in wild_hands(0, 5)))
    review_due(database)
    check(database, 20)
    assert not rows(database, "SELECT reason FROM decisions WHERE verdict = 'unjudged'")


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("public") / "hands.duckdb")
    import_paths(database, [REAL, SPOTS])
    review_due(database)
    return database


def of(database, number):
    columns = "action, verdict, explanation, tip, snow"
    found = database.rows(
        f"SELECT {columns} FROM decisions WHERE hand_no = ? ORDER BY step", [number]
    )
    return [dict(zip(columns.split(", "), row, strict=True)) for row in found]


def faults(decisions):
    return [d["action"] for d in decisions if d["verdict"] not in ("good", "close")]


@needs_real_files
@pytest.mark.xdist_group("public verdicts")
class TestThePublicHands:
    def test_every_decision_agrees_with_itself(self, public):
        check(public, 25)

    def test_no_open_limp_at_a_full_table_is_plainly_good(self, public):
        limps = rows(
            public,
            "SELECT verdict, off_chart FROM decisions d JOIN hands USING (room, hand_no) "
            "WHERE players > 2 AND action = 'call' AND (d.pot, to_call) = (0.75, 0.5)",
        )
        assert len(limps) == 12
        assert ("good", False) not in limps

    @pytest.mark.parametrize("number", ["31331199611", "52477589263", "32617272179", "7011"])
    def test_sound_play_is_left_in_peace(self, public, number):
        decisions = of(public, number)
        assert len(decisions) >= 7
        assert (faults(decisions), {d["tip"] for d in decisions}) == ([], {None})

    def test_a_queen_is_not_kept_at_the_first_draw(self, public):
        query = "SELECT best_action FROM decisions WHERE hand_no = '35839926911' AND turn = 2"
        assert rows(public, query) == [("draw 2, keep 2d 5s 8d",)]

    def test_three_aces_are_all_thrown(self, public):
        query = "SELECT best_action FROM decisions WHERE hand_no = '35839619404' AND turn = 2"
        assert rows(public, query) == [("draw 3, keep 5d 7s",)]

    def test_a_snow_with_four_deuces_is_named_and_no_fault(self, public):
        decisions = of(public, "7005")
        [snow] = [d for d in decisions if d["snow"]]
        assert faults(decisions) == []
        assert re.search("snow.*four deuces.*block", snow["explanation"])

    def test_an_open_with_3456_is_told_of_its_straights(self, public):
        assert "any 2 or 7 makes a straight" in of(public, "7006")[0]["explanation"]

    def test_a_rough_defence_and_a_junk_limp_are_not_passed(self, public):
        defence, *later = of(public, "7007")
        assert defence["verdict"] != "good"
        assert re.search("^Off the chart.*rough draw", defence["explanation"])
        assert faults(later) == ["call", "call"]
        limp, call, *_ = of(public, "7010")
        assert faults([limp]) == ["call"]
        assert call["verdict"] != "good" or call["explanation"].startswith("Off the chart")
