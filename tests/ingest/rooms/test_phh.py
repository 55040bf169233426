import random
import re
import tomllib
import warnings
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from pokerkit import (
    Automation,
    FixedLimitBadugi,
    FixedLimitDeuceToSevenLowballTripleDraw,
    HandHistory,
    NoLimitDeuceToSevenLowballSingleDraw,
)

from analysis.errors import StandpatError
from analysis.poker.dealer import IllegalHand
from analysis.results.selection import Selection
from ingest.export.hands import export_phh
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.running import standpat_json
from tests.samples import (
    PHH,
    ROOMS,
    SAMPLES,
    SHOWDOWN,
    WALK,
    changed,
    imported,
    line_of,
    replayed,
    rows,
    texts_in,
)

NET = {"Small": -100_00, "Big": 1100_00, "Button": -1000_00}
NO_RESULT = ("\nfinishing_stacks = [4900, 7100, 0]", "")


def stacks_by_pokerkit(phhs, but=()):
    """For each hand: the last stacks by pokerkit, which takes no rake, ours, and the rake."""
    with warnings.catch_warnings():
        # It warns when its own choice of burn card turns up later.
        warnings.simplefilter("ignore")
        for history in HandHistory.loads_all(phhs, parse_value=Decimal):
            if history.hand in but:
                continue
            *_, state = history
            assert not state.status
            ours = history.finishing_stacks
            yield state.stacks, ours, sum(history.starting_stacks) - sum(ours)


def test_a_hand_is_spelled_out_from_the_rules():
    replay = replayed(PHH)
    hand = replay.hand
    assert (replay.net, replay.dispute, hand.pot, hand.rake) == (NET, None, 2100_00, 0)
    assert (hand.room, hand.currency, hand.tournament) == ("PHH", "chips", "Sample event")
    assert hand.played_at == datetime(2024, 7, 2, 4, 30, tzinfo=UTC)
    assert [(a.move, a.amount // 100) for a in hand.actions if a.player == "Big"][:4] == [
        *(("big blind", 200), ("call", 200), ("draw", 0), ("bet", 200))
    ]


def test_every_player_whose_cards_are_known_is_reviewed(database):
    imported(database, PHH)
    assert review_due(database).hands == 2
    judged = "SELECT DISTINCT player FROM decisions WHERE verdict <> 'unjudged' ORDER BY 1"
    assert rows(database, judged) == [("Big",), ("Button",)]
    assert rows(database, "SELECT count(*) FROM hands") == [(1,)]


def test_without_a_result_the_cards_decide_and_a_muck_gives_up():
    assert replayed(PHH, NO_RESULT).net == NET
    mucked = ("p2 sm As2d7h8c", "p2 sm"), ('"p3 sm"', '"p3 sm -"')
    assert replayed(PHH, NO_RESULT, *mucked).net["Button"] == 1100_00


def test_the_rake_is_what_nobody_gets_back_but_only_from_money():
    raked = ("7100, 0]", "7090.5, 0]")
    assert replayed(PHH, raked, ("hand = 7", 'currency = "EUR"')).hand.rake == 950
    with pytest.raises(IllegalHand, match="does not balance"):
        replayed(PHH, raked)


def test_a_big_blinds_ante_is_dead_money():
    replay = replayed(PHH, NO_RESULT, ("antes = [0, 0, 0]", "antes = [0, 200, 0]"))
    assert (replay.net, replay.hand.pot, replay.dispute) == (NET, 2300_00, None)


def test_a_straddler_acts_last_and_the_hand_is_priced(database):
    start = PHH[: PHH.index('"p3 cbr 400"')]
    imported(database, changed(start, ("200, 0]", "200, 400]")) + '"p1 f", "p2 f"]')
    review_due(database)
    assert rows(database, "SELECT net FROM results ORDER BY seat") == [(-100,), (-200,), (300,)]
    assert rows(database, "SELECT DISTINCT reason, method FROM decisions") == [(None, "network")]


def _random_hand(rng):
    """Played by pokerkit, on stacks short enough for all-in blinds and side pots."""
    players = rng.randint(2, 6)
    stacks = [rng.choice([rng.randint(1, 30), rng.randint(30, 200), 400]) for _ in range(players)]
    by_us = {Automation.HOLE_DEALING, Automation.HOLE_CARDS_SHOWING_OR_MUCKING}
    forced = (
        tuple(set(Automation) - by_us),
        rng.random() < 0.5,
        rng.choice([0, 2]),
        rng.choice([(5, 10), (10, 10)]),
    )
    game = rng.choice(
        [
            FixedLimitBadugi(*forced, 10, 20),
            FixedLimitDeuceToSevenLowballTripleDraw(*forced, 10, 20),
            NoLimitDeuceToSevenLowballSingleDraw(*forced, 10),
        ]
    )
    state = game(stacks, players)
    while state.status:
        if state.can_deal_hole():
            state.deal_hole()
        elif state.can_stand_pat_or_discard():
            held = state.hole_cards[state.stand_patter_or_discarder_index]
            state.stand_pat_or_discard(held[: rng.randint(0, 3)])
        elif state.can_check_or_call():
            if rng.random() < 0.25 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif rng.random() < 0.2 and state.checking_or_calling_amount:
                state.fold()
            else:
                state.check_or_call()
        else:
            state.show_or_muck_hole_cards(True)
    return HandHistory.from_game_state(game, state, finishing_stacks=state.stacks).dumps(), state


@pytest.mark.filterwarnings("ignore:Returning reserved")
def test_random_hands_that_pokerkit_plays_are_read_and_paid_as_it_pays_them():
    # pokerkit shuffles with the shared generator.
    random.seed(1)
    rng = random.Random(1)
    for _ in range(200):
        text, state = _random_hand(rng)
        replay = replayed(text)
        assert [replay.net[player] / 100 for player in replay.hand.players] == state.payoffs, text
        assert replay.dispute is None, text
        assert not any(held.fault for held in replay.holdings.values()), text


@pytest.mark.parametrize("key", ["time_zone", "time_zone_abbreviation"])
def test_a_zones_abbreviation_is_read(key):
    zone = ('time_zone = "America/Los_Angeles"', f'{key} = "PDT"')
    assert replayed(PHH, zone).hand.played_at == replayed(PHH).hand.played_at


@pytest.mark.parametrize("quote", ["'", '"'])
@pytest.mark.parametrize("between", ["\n", ""])
def test_keys_may_be_quoted(quote, between):
    quoted = re.sub(r"(?m)^(\w+) =", rf"{quote}\1{quote} =", PHH)
    assert texts_in(quoted + between + quoted) == [quoted, quoted]
    assert replayed(quoted).hand._replace(text=PHH) == replayed(PHH).hand


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [("Late [x]: checks", "Late [x]: folds"), ("$0.50\nLate [x]: folds", "$0.50")],
        [
            ("posts big blind $0.50\n***", "posts small & big blinds $0.75\n***"),
            (".40", ".65"),
            ("$7.75", "$8"),
        ],
    ],
    ids=["checks", "folds", "with a dead blind"],
)
def test_a_newcomers_post_goes_out_with_no_negative_blind(database, tmp_path, edits):
    original = replayed(SHOWDOWN, *edits)
    imported(database, original.hand.text)
    export_phh(database, tmp_path / "one.phhs")
    text = (tmp_path / "one.phhs").read_text(encoding="utf-8")
    assert tomllib.loads(text)["1"]["blinds_or_straddles"] == [0.25, 0.5, 0, 0]
    [(theirs, ours, rake)] = stacks_by_pokerkit(text)
    assert sorted(a - b for a, b in zip(theirs, ours, strict=True)) == [0, 0, 0, rake]
    again = replayed(*texts_in(text))
    assert (again.net, again.vpip) == (original.net, original.vpip)


def test_two_events_may_each_have_a_hand_seven_and_layout_changes_nothing():
    number = replayed(PHH).hand.number
    assert number.startswith("7-")
    assert replayed(PHH, ("Sample event", "Another")).hand.number != number
    assert replayed(PHH, ('"', "'"), (" # made it", ""), ("200\n", "200.0\n")).hand.number == number


def test_another_game_is_skipped():
    assert replayed(PHH, ('"FB"', '"FT"')).reason == "hold'em"


@pytest.mark.parametrize(
    "joined", ["{0}\n{0}", "{0}{0}", "[1]\n{0}\n\n# next\n[2]\n{0}\n", "Hi,\n{0}\n{0}\n\nBye"]
)
def test_hands_are_found_however_they_are_joined(joined):
    assert texts_in(joined.format(PHH)) == [PHH, PHH]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"p1 f"', '"p1 x"', "not understood"),
        ('"p1 f"', '"p9 f"', "not understood"),
        ('"p1 f"', '"p2 f"', "out of turn"),
        ('"p1 f"', "p1 f", "not valid TOML"),
        ("p2 sd Kh", "p2 sd Kd", "not held"),
        ("p2 8c", "p2 9s", "already held"),
        ("p2 8c", "p2 8x", "not a card"),
        ("p3 cbr 400", "p3 cbr 500", "stakes do not allow"),
        ('"FB"', '"XX"', "code of a game"),
        ("antes = [0, 0, 0]", "antes = [0, 0]", "one amount for each player"),
        ("[5000, 6000", "[5000.001, 6000", "2 decimals"),
        ("[5000, 6000", "[5e400, 6000", "12 digits"),
        ("[5000, 6000", "[nan, 6000", "12 digits"),
        ("small_bet = 200", 'small_bet = "200"', "an amount"),
        ('"Big", "Button"', '"Big", "Big"', "different names"),
        ("America/Los_Angeles", "../Nowhere", "a zone such as"),
        ("day = 1", "day = 32", "real date"),
        ("[4900, 7100", "[4800, 7200", "puts in 100, but loses 200"),
    ],
)
def test_a_fault_is_refused_at_its_line(old, new, reason):
    with pytest.raises(IllegalHand, match=reason) as refusal:
        replayed(PHH, (old, new))
    assert refusal.value.line == line_of(PHH, old)


@pytest.mark.parametrize("nest", ["[" * 4_000 + "]" * 4_000, "{a" + ".a" * 4_000 + " = 1}"])
def test_deep_nesting_is_refused(nest):
    with pytest.raises(IllegalHand, match="nested too deeply"):
        replayed(PHH, ("hand = 7", f"_x = {nest}"))


def test_an_export_is_phh_that_pokerkit_plays_to_our_result(database, tmp_path):
    import_paths(database, [SAMPLES, ROOMS])
    out = tmp_path / "all.phhs"
    done = standpat_json("export", "--out", out, "--db", database.path)
    assert (done["hands"], sum(done["left_out"].values())) == (12, 6)
    for theirs, ours, rake in stacks_by_pokerkit(out.read_text(encoding="utf-8")):
        # It splits an odd chip.
        assert all(
            -0.5 <= a - b <= rake + Decimal("0.5") for a, b in zip(theirs, ours, strict=True)
        )
    again = import_paths(database, [out])
    assert (again.imported, again.duplicates, again.rejected) == (0, 12, [])
    with pytest.raises(StandpatError, match="exists already"):
        export_phh(database, out)


def test_an_export_is_the_same_on_several_cores(database, tmp_path, monkeypatch):
    import_paths(database, [SAMPLES, ROOMS])
    monkeypatch.setattr("ingest.export.hands._HANDS_A_PROCESS", 1)
    monkeypatch.setattr("ingest.export.hands._HANDS_A_JOB", 3)
    paths = {cores: tmp_path / f"{cores}.phhs" for cores in (1, 2)}
    one, two = (export_phh(database, path, cores=cores) for cores, path in paths.items())
    assert (one.hands, one.left_out.total()) == (12, 6)
    assert (one, paths[1].read_bytes()) == (two, paths[2].read_bytes())


def test_an_export_is_reviewed_as_its_original_was(sample_database, database, tmp_path):
    export_phh(sample_database, tmp_path / "out")
    assert import_paths(database, [tmp_path / "out"]).imported == 7
    review_due(database)
    # One sample has impossible cards, which go out as unknown.
    query = "SELECT * EXCLUDE (step) FROM decisions WHERE hand_no < '900000000400' ORDER BY ALL"
    assert rows(database, query) == rows(sample_database, query)


def test_an_export_has_every_heros_cards_or_only_the_chosen_ones(database, tmp_path):
    imported(database, WALK)
    imported(database, changed(WALK, ("Hero [Ks Qs Js 9h]", "river rat [Kd Kh Kc 8d]")), "rat.txt")
    for name, player in (("both", None), ("one", "Hero")):
        export_phh(database, tmp_path / f"{name}.phh", Selection(player))
    both, one = ((tmp_path / f"{name}.phh").read_text() for name in ("both", "one"))
    assert ("KsQsJs9h" in both, "KdKhKc8d" in both) == (True, True)
    assert ("KsQsJs9h" in one, "KdKhKc8d" in one) == (True, False)


def test_a_rooms_name_cannot_lead_an_export_out_of_its_folder(tmp_path):
    database = Database(tmp_path / "hands.duckdb")
    imported(database, changed(PHH, ("hand = 7", 'hand = "../7"\n_room = "../.."')))
    export_phh(database, tmp_path / "a" / "out")
    assert [path.parent.name for path in tmp_path.rglob("*.phh")] == ["out"]
