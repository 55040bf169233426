"""The work that a review hands to its workers: stored texts in, values to store out."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from analysis.engine.shipped import shipped_committee, shipped_in, shipped_with_prizes
from analysis.opponents.public_actions import Actions, joined, opponents_actions
from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.replay import Replay, with_prizes
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import Review
from ingest.rooms.registry import read_stored_hand
from ingest.store.hands.texts import StoredText
from ingest.store.reviews.saving import Due, ReviewRows, review_rows


def actions_in(game: str, hero: str, texts: Sequence[StoredText]) -> Actions:
    """The opponents', in that hero's texts of that game. One that no longer reads has none."""
    by_betting = {GAMES[game].usual_betting: dict[int, Replay]()}
    for stored in texts:
        with suppress(IllegalHand):
            replay = read_stored_hand(stored.text)
            by_betting.setdefault(replay.hand.betting, {})[stored.id] = replay
    found = joined(
        [
            opponents_actions(shipped_committee(GAMES[game], betting), [*replays.values()], hero)
            for betting, replays in by_betting.items()
        ]
    )
    places = dict(zip(chain(*by_betting.values()), found.places, strict=True))
    return found._replace(places=[places.get(stored.id, {}) for stored in texts])


def review_with_the_shipped(hands: Sequence[HeroHand]) -> list[Review]:
    """They are of one game and betting."""
    kind = hands[0].replay.hand.game, hands[0].replay.hand.betting
    has_prizes = any(hand.replay.hand.prizes_change_the_play for hand in hands)
    return review_hands(
        shipped_in(*kind), hands, shipped_with_prizes(*kind) if has_prizes else None
    )


def review_texts(engine: str, batch: Sequence[Due], texts: Sequence[StoredText]) -> ReviewRows:
    reviews: dict[int, Review] = {}
    by_game: dict[tuple[Game, Betting], dict[int, HeroHand]] = {}
    for at, (due, stored) in enumerate(zip(batch, texts, strict=True)):
        try:
            replay = read_stored_hand(stored.text)
        except IllegalHand as fault:
            reviews[at] = Review(decisions=(), reason=f"the text no longer reads: {fault}")
            continue
        replay = with_prizes(replay, due.prizes)
        hand = HeroHand(replay, due.hero, due.rake, {s.opponent: s.read for s in due.reads})
        by_game.setdefault((replay.hand.game, replay.hand.betting), {})[at] = hand
    for hands in by_game.values():
        reviews |= zip(hands, review_with_the_shipped([*hands.values()]), strict=True)
    return review_rows(engine, [(due, reviews[at]) for at, due in enumerate(batch)])
