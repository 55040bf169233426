"""Review hands, each from one hero's seat, walking forward so that the future stays unknown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, count
from types import MappingProxyType
from typing import NamedTuple

from analysis.engine.networks import Committee
from analysis.opponents.in_a_hand import reads_that_matter
from analysis.opponents.read import Read
from analysis.poker.cards import show_cards
from analysis.poker.hand import Action, Move, seat_names
from analysis.poker.lines import name_draw
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.poker.starting_hands import group_of
from analysis.results.luck import luck_of_hands
from analysis.results.statistic_counts import FirstDraw, count_hand
from analysis.review.decision import ROOM_ACTED, USUALLY, Decision, Review
from analysis.review.evaluated import Evaluated, HandTurns
from analysis.review.hero_turns import hero_turns
from analysis.review.prize_money import in_a_tournament
from analysis.review.unpriced import has_one_target, with_exact_odds
from analysis.strategy.walk import BETTING_OPTION, why_unpriced

_CANNOT_FOLLOW = "the betting took a turn that the model cannot follow"


class HeroHand(NamedTuple):
    replay: Replay
    hero: str
    rake: Rake = Rake()
    # The reads are keyed by the opponent's name.
    reads: Mapping[str, Read] = MappingProxyType({})


def review_hands(
    committee: Committee | None, hands: Sequence[HeroHand], with_prizes: Committee | None = None
) -> list[Review]:
    """Returns a review of each hand, which does not depend on the other hands.

    The hands are of one game and betting. Where that is not priced, there are only exact odds.
    `with_prizes` judges the hands in which prizes change the play. Luck is always in chips.
    """
    reasons = [
        why_unpriced(replay.hand, has_a_strategy=bool(committee)) or _why_unknown(replay, hero)
        for replay, hero, *_ in hands
    ]
    known = [hand for hand, reason in zip(hands, reasons, strict=True) if not reason]
    priced = _priced(committee, with_prizes, known) if committee else iter(())
    return [
        _unpriced(hand.replay, hand.hero, reason) if reason else next(priced)
        for hand, reason in zip(hands, reasons, strict=True)
    ]


def _why_unknown(replay: Replay, hero: str) -> str | None:
    held = replay.holdings[hero]
    return f"cards unknown: {held.fault}" if held.fault and not held.before_the_fault else None


def _priced(
    committee: Committee, with_prizes: Committee | None, hands: Sequence[HeroHand]
) -> Iterator[Review]:
    reads = [reads_that_matter(replay, hero, reads) for replay, hero, _, reads in hands]
    walked = [
        HandTurns(
            hero_turns(replay, hero, rake),
            {replay.hand.players.index(name): read for name, read in theirs.items()},
        )
        for (replay, hero, rake, _), theirs in zip(hands, reads, strict=True)
    ]
    evaluated, places = Evaluated(committee, walked), count()
    bent = [hand.replay.hand.prizes_change_the_play and bool(with_prizes) for hand in hands]
    by_prizes, prize_places = evaluated, count()
    if with_prizes and any(bent):
        by_prizes = Evaluated(with_prizes, [*compress(walked, bent)])
    lucks = luck_of_hands(committee, [hand[:2] for hand in hands], [hand.turns for hand in walked])
    shows, wins = evaluated.found.read.showdown, evaluated.found.read.wins_showdown
    for (replay, hero, *_), hand, theirs, luck, is_bent in zip(
        hands, walked, reads, lucks, bent, strict=True
    ):
        decisions, entered_weak, first_draw = _to_judge(replay, hero), False, None
        for turn, at in zip(hand.turns, places, strict=False):
            judge, place = (by_prizes, next(prize_places)) if is_bent else (evaluated, at)
            judged = judge.judge(place, decisions[turn.step], entered_weak=entered_weak)
            if replay.hand.tournament or replay.hand.prizes:
                for_chips = evaluated.plays(at) if is_bent else None
                judged = in_a_tournament(judged, replay.hand, turn.table, for_chips)
            decisions[turn.step] = judged
            folds = any(play.move is Move.FOLD and share > USUALLY for play, share in judged.usual)
            entered_weak |= judged.off_chart and folds
            if judged.kind == "draw" and not judged.street:
                first_draw = FirstDraw(float(shows[at]), float(wins[at]))
        review = Review(decisions=(), opponents=tuple(theirs), luck=luck[0], luck_error=luck[1])
        yield _completed(review, replay, hero, decisions, first_draw)


def _unpriced(replay: Replay, hero: str, reason: str | None) -> Review:
    decisions = {at: made._replace(reason=reason) for at, made in _to_judge(replay, hero).items()}
    if not replay.holdings[hero].fault and has_one_target(replay.hand.game):
        decisions = {made.step: made for made in with_exact_odds(replay, hero, decisions)}
    return _completed(Review(decisions=(), reason=reason), replay, hero, decisions, None)


def _to_judge(replay: Replay, hero: str) -> dict[int, Decision]:
    """Returns the hero's decisions by step, all still unjudged."""
    fault = replay.holdings[hero].fault
    return {
        step: _unjudged(step, action, f"cards unknown: {fault}" if fault else _CANNOT_FOLLOW)
        for step, action in enumerate(replay.hand.actions)
        if action.player == hero and (action.move in BETTING_OPTION or action.move is Move.DRAW)
    }


def _completed(
    review: Review,
    replay: Replay,
    hero: str,
    decisions: dict[int, Decision],
    first_draw: FirstDraw | None,
) -> Review:
    """Returns the review with its decisions, and with the facts that need no strategy."""
    hand, dealt = replay.hand, replay.hand.dealt[hero]
    is_judged = not (review.reason or replay.holdings[hero].fault)
    snow = _snow(replay, hero) if is_judged and hand.game.only_draws else None
    if snow is not None:
        decisions[snow] = decisions[snow]._replace(snow=True)
    # Seats and starting groups need blinds. Statistics need a draw between each two rounds.
    game, counted = hand.game, not hand.game.deal.stud
    return replace(
        review,
        decisions=tuple(decisions.values()),
        seat=seat_names(hand)[hero] if counted else None,
        counts=count_hand(replay, hero, decisions, first_draw) if game.only_draws else (),
        dealt=show_cards(game.ranking.arrange(dealt)),
        start_group=group_of(game, dealt).name if counted and len(dealt) == game.cards else None,
        draws="-".join(str(d.cards_drawn) for d in decisions.values() if d.kind == "draw"),
    )


def _snow(replay: Replay, hero: str) -> int | None:
    """The step at which the hero first stood pat on a busted hand, and went on to bet it."""
    hand = replay.hand
    mine = [(step, action) for step, action in enumerate(hand.actions) if action.player == hero]
    bet_in = {action.street for _, action in mine if action.move in (Move.BET, Move.RAISE)}
    for step, action in mine:
        pat = action.move is Move.DRAW and not action.cards_drawn
        if pat and action.street + 1 in bet_in:
            held = replay.holdings[hero].by_street[action.street]
            if not hand.game.is_pat(held):
                return step
    return None


def _unjudged(step: int, action: Action, reason: str) -> Decision:
    drawing = action.move is Move.DRAW
    return Decision(
        step=step,
        street=action.street,
        kind="draw" if drawing else "bet",
        action=name_draw(action.cards_drawn) if drawing else str(action.move),
        reason=ROOM_ACTED if action.away else reason,
        cards_drawn=action.cards_drawn if drawing else None,
    )
