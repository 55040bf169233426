from collections import Counter
from random import Random

import pytest

from analysis.opponents.read import Read
from analysis.poker.cards import parse_cards
from analysis.poker.entry import Entry, entered_hand
from analysis.poker.games import GAMES, OMAHA
from analysis.poker.replay import replay
from analysis.poker.starting_hands import group_in_round
from analysis.study.line_strategy import equity_on_a_line, strategy_at
from analysis.study.spots import PRICED, LineSpot, Lock
from analysis.zones import utc_now
from tests.analysis.reviews import review_of

BADUGI, DEUCE = GAMES["badugi"], GAMES["27td"]
# The big blind faces the button's bet on the end, after both have drawn one.
ON_THE_END = LineSpot(BADUGI, "fffrfc / 2 1 / x b c / 1 1 / x b c / 1 1 / x b")
BUTTON = 5


def locked(*reads, seat=BUTTON):
    return Lock(seat, Read(set_reads=reads))


def shares(found):
    return {option.action: option.share for option in found.options}


@pytest.mark.parametrize("game", [BADUGI, DEUCE], ids=lambda game: game.id)
def test_the_first_range_is_the_deal(game):
    rng = Random(0)
    hands = [tuple(rng.sample(range(52), game.cards)) for _ in range(20_000)]
    dealt = Counter(group_in_round(game, hand, 0).name for hand in hands)
    for group in strategy_at(LineSpot(game)).groups:
        assert group.weight == pytest.approx(dealt[group.name] / len(hands), abs=0.015), group.name


@pytest.mark.parametrize("game", PRICED.values(), ids=lambda game: game.id)
def test_a_range_adds_up_and_each_example_is_of_its_group(game):
    # A round that has a draw to come.
    round_ = min(game.draws - 1, 1)
    spot = LineSpot(game, ("r c / 2", "r c / 2 1 / x")[round_], 2)
    if game.deal.board:
        spot = spot._replace(line="r c / x x / 2", board="Kd Qh 9s")
    found = strategy_at(spot)
    sections = [group.section for group in found.groups]
    assert sections == sorted(sections, key=sections.index)
    assert sections[0].startswith("Made " if game.deal.board else "Made hands")
    assert sum(group.weight for group in found.groups) == pytest.approx(1)
    for at, option in enumerate(found.options):
        assert sum(g.weight * g.options[at].share for g in found.groups) == pytest.approx(
            option.share
        )
    for group in found.groups:
        assert sum(hands.weight for hands in group.hands) == pytest.approx(group.weight)
        examples = [parse_cards(hands.example) for hands in group.hands]
        if game.deal.board:
            board = parse_cards(spot.board)
            names = {OMAHA.ranking.family(OMAHA.value(e, board)).capitalize() for e in examples}
        else:
            names = {group_in_round(game, example, round_).name for example in examples}
        name = group.name.partition(",")[0] if game.deal.board else group.name
        assert names == {name} or group.name == "Rare hands"


def test_the_other_range_is_what_that_player_would_hold_after_the_same_actions():
    before = strategy_at(ON_THE_END._replace(line=ON_THE_END.line.removesuffix("b")))
    betting = {g.name: g.weight * shares(g)["bet"] / shares(before)["bet"] for g in before.groups}
    [theirs] = strategy_at(ON_THE_END).others
    assert theirs.player == "Button"
    for group in theirs.groups[:-1]:
        assert group.weight == pytest.approx(betting[group.name], abs=0.01)


@pytest.mark.parametrize("line", ["fffrf", "fffrfc21xb", "fffrfc21xbc1", ON_THE_END.line])
def test_a_sound_opponent_leaves_nothing_to_gain(line):
    spot = LineSpot(BADUGI, line)
    found = strategy_at(spot, lock=locked(seat=1 if spot.walk().to_act == "Button" else BUTTON))
    assert 0 <= found.reply.gain < 0.02


def test_the_best_reply_folds_to_a_player_who_never_bluffs_and_not_to_one_who_often_does():
    sound = shares(strategy_at(ON_THE_END))["fold"]
    never, often = (
        strategy_at(ON_THE_END, "As 2d 6c 6h", lock=locked(read))
        for read in ("never-bluffs", "bluffs-often")
    )
    assert shares(often.reply)["fold"] < sound - 0.1 < sound + 0.1 < shares(never.reply)["fold"]
    assert never.hand.options[1].against_the_lock < -0.5 < 0 < never.hand.options[1].value
    assert often.hand.options[1].against_the_lock > often.hand.options[1].value + 0.1


def test_a_locked_seat_shows_how_it_plays():
    spot = ON_THE_END._replace(line=ON_THE_END.line.removesuffix("b"))
    found = strategy_at(spot, lock=locked("never-bluffs"))
    assert found.reply is None
    assert shares(found)["bet"] < shares(strategy_at(spot))["bet"] - 0.03


@pytest.mark.parametrize(
    ("spot", "cards", "words"),
    [
        (LineSpot(BADUGI, "fffrfc21xb"), "A 2 3 x", []),
        (LineSpot(BADUGI, "fffrfc2"), "A 2 3 4", []),
        (LineSpot(BADUGI, "rc44", 2), "", ["this line"]),
        (LineSpot(BADUGI, "fff", stacks="button 1"), "", []),
        (LineSpot(BADUGI, "rffffc1"), "Ks Kd Kc Qh", ["this hand"]),
    ],
)
def test_figures_that_are_not_to_be_trusted_have_a_warning(spot, cards, words):
    warnings = strategy_at(spot, cards).warnings
    assert len(warnings) == len(words)
    assert all(map(str.__contains__, warnings, words))


def test_equity_follows_the_line():
    assert equity_on_a_line(ON_THE_END, "As 2d 3c 4h", "", None) > 0.99
    drew, pat = (
        equity_on_a_line(LineSpot(BADUGI, line), "As 2d 3c Kc", "", "As 2d 3c")
        for line in ("fffrfc21xbc11xb", "fffrfc21xbc10xb")
    )
    assert drew > 0.5 > 0.35 > pat > 0.2


def test_a_pot_of_many_has_a_best_reply_and_a_hands_value_against_a_lock():
    found = strategy_at(
        LineSpot(BADUGI, "r c"), "As 2d 3c 4h", lock=locked("plays-few-hands", seat=2)
    )
    assert found.method == "network"
    assert found.reply.gain >= 0
    assert found.hand.options[2].against_the_lock > 1


def test_the_explorer_gives_a_hand_the_values_that_its_review_does():
    line, cards = "r c / 1 1 / x b", ("As 2d 3c Kc", "As 2d 3c Qd")
    hand = entered_hand(Entry("badugi", f"{line} f", 2, "big blind", cards), "1", utc_now())
    reviewed = review_of(replay(hand)).decisions[-1]
    found = strategy_at(LineSpot(BADUGI, line, 2), cards[1], "Kc")
    explored = {option.action: option for option in found.hand.options}
    for option in reviewed.options:
        assert option.sound_gain == pytest.approx(
            explored[option.action].value - explored["fold"].value
        )
        assert option.baseline_share == pytest.approx(explored[option.action].share)
    assert (len(reviewed.options), reviewed.equity) == (3, pytest.approx(found.hand.equity))


def test_discards_that_are_not_typed_are_filled_in_and_said_to_be():
    spot = LineSpot(BADUGI, "fffrfc21xb")
    usual, typed = (strategy_at(spot, "As 2d 3c 3h", dead) for dead in ("", "Ks Qh"))
    assert ["not typed" in " ".join(found.notes) for found in (usual, typed)] == [True, False]
    assert usual.hand.options[1].value == pytest.approx(typed.hand.options[1].value, abs=0.1)


@pytest.mark.parametrize(
    ("game", "line", "players", "method"),
    [
        ("badugi", "r c / 2 1 / x b c / 1 1 / x b", 2, "solved"),
        ("a5td", "r c / 2 1 / x b c / 1 1 / x b c / 1", 2, "solved"),
        ("27td", "r c c / 2 2 1 / x x b c c / 1 1 0 / x x b c c / 1 1 0 / x x b f", 3, "solved"),
        ("27td", "r c c / 2 2 1 / x x b c c / 1 1 0 / x x b f", 3, "network"),
        ("27td", "r c / 2 1 / x b c / 1", 2, "network"),
        ("badeucey", "r c / 2 1 / x b c / 1 1 / x b", 2, "network"),
    ],
)
def test_a_second_opinion_is_a_solve_to_the_showdown_and_says_so(game, line, players, method):
    spot = LineSpot(GAMES[game], line, players)
    first, second = strategy_at(spot), strategy_at(spot, solved=True)
    assert (first.method, second.method) == ("network", method)
    notes = " ".join(second.notes)
    assert ("second opinion" in notes, "stops short" in notes) == (method == "solved", False)
    assert (second.exploitability is None) == (method == "network")
    # The two engines start from the same ranges, and play them much alike.
    assert next(iter(shares(second).values())) == pytest.approx(
        next(iter(shares(first).values())), abs=0.15
    )
