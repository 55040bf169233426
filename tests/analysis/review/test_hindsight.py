"""A verdict uses only what the player could see."""

import random

from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.results.hand_review import review_hand
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import SOUND
from analysis.strategy.tendencies import Leaning, style_with
from tests.games import every_priced_game

FIELD = style_with(loose_entry=Leaning(1, 2), passivity=Leaning(0, 1))


def with_other_cards(hand, step, rng):
    """Every card that the hero has not seen by that step becomes another such card."""
    seen = set(hand.dealt["Hero"])
    seen.update(*(a.received or () for a in hand.actions[:step] if a.player == "Hero"))
    unseen = sorted(set(range(52)) - seen)
    other = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swap(cards):
        return cards and tuple(other.get(card, card) for card in cards)

    return hand._replace(
        dealt={player: swap(cards) for player, cards in hand.dealt.items()},
        shown={player: swap(cards) for player, cards in hand.shown.items()},
        actions=tuple(
            a._replace(thrown=swap(a.thrown), kept=swap(a.kept), received=swap(a.received))
            for a in hand.actions
        ),
    )


def verdicts(hand):
    reviewed = review_hand(replay(hand), "Hero", Rake(0.05, 100), field=FIELD)
    # The snow label alone looks ahead, to whether the hero went on to bet.
    return [decision._replace(snow=False) for decision in reviewed.decisions]


@every_priced_game
def test_later_cards_and_the_opponents_cards_change_no_verdict(game):
    rng, later_changed, showdowns = random.Random(1), 0, 0
    table = SimulatedTable(game=game, habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    for hand in table.deal(60):
        made = verdicts(hand)
        if not made or any(action.move is Move.RESHUFFLE for action in hand.actions):
            continue
        kept = rng.randint(1, len(made))
        again = verdicts(with_other_cards(hand, made[kept - 1].step, rng))
        assert again[:kept] == made[:kept]
        later_changed += again != made
        showdowns += bool(hand.shown)
    assert min(later_changed, showdowns) >= 10
