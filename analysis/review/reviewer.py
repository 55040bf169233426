"""Review one hand from one hero's seat, walking forward so that the future stays unknown."""

import hashlib
from dataclasses import replace
from functools import cache

from analysis.poker.games import GAMES
from analysis.poker.hand import POSTS, Action, Betting, Move
from analysis.poker.replay import Replay
from analysis.review.decision import Decision, Review
from analysis.review.options import BETTING_OPTION, name_draw
from analysis.review.rake import Rake
from analysis.review.seat import HeroSeat
from analysis.strategy.shipped import has_baseline, table_path
from analysis.strategy.table import MAX_SEATS

# Raise this with any change that can alter a review. Stored reviews are then made again.
_METHOD = 1
_LOST = "the betting took a turn that the model cannot follow"


@cache
def engine_version() -> str:
    """Changes with the method and with any shipped baseline."""
    tables = b"".join(table_path(g).read_bytes() for g in GAMES.values() if has_baseline(g))
    return f"{_METHOD}-{hashlib.sha256(tables).hexdigest()[:8]}"


def review_hand(replay: Replay, hero: str, rake: Rake, seed: int = 0) -> Review:
    """A verdict on each of the hero's decisions. The same arguments give the same review."""
    hand = replay.hand
    decisions = {
        step: _undecided(step, action)
        for step, action in enumerate(hand.actions)
        if action.player == hero and (action.move in BETTING_OPTION or action.move is Move.DRAW)
    }
    if reason := _why_not(replay, hero):
        unjudged = tuple(replace(decision, reason=reason) for decision in decisions.values())
        return Review(decisions=unjudged, reason=reason)

    seat = HeroSeat(replay, hero, rake, seed)
    for step, action in enumerate(hand.actions[: max(decisions, default=-1) + 1]):
        if action.move in POSTS or action.move is Move.RETURN:
            continue
        if action.move is Move.RESHUFFLE:
            seat.see_reshuffle(action)
        elif seat.expects(action):
            if step in decisions:
                decisions[step] = seat.judge(decisions[step], action)
            seat.see(action, replay.chips[step])
        # Some rooms let the last player with chips check to nobody, which changes nothing.
        elif action.move is not Move.CHECK:
            break
    if (snow := _snow(replay, hero)) is not None:
        decisions[snow] = replace(decisions[snow], snow=True)
    return Review(decisions=tuple(decisions.values()))


def _snow(replay: Replay, hero: str) -> int | None:
    """The step at which the hero first stood pat on a busted hand, and went on to bet it."""
    hand = replay.hand
    mine = [(step, action) for step, action in enumerate(hand.actions) if action.player == hero]
    bet_in = {action.street for _, action in mine if action.move in (Move.BET, Move.RAISE)}
    for step, action in mine:
        pat = action.move is Move.DRAW and not action.cards_drawn
        if pat and action.street + 1 in bet_in:
            held = replay.holdings[hero].by_street[action.street]
            if not hand.game.ranking.is_pat(held):
                return step
    return None


def _undecided(step: int, action: Action) -> Decision:
    drawing = action.move is Move.DRAW
    return Decision(
        step=step,
        street=action.street,
        kind="draw" if drawing else "bet",
        action=name_draw(action.cards_drawn) if drawing else str(action.move),
        reason=_LOST,
    )


def _why_not(replay: Replay, hero: str) -> str | None:
    hand = replay.hand
    if hand.betting is not Betting.LIMIT or not has_baseline(hand.game):
        return f"there is no baseline for {hand.betting} {hand.game.name}"
    if len(hand.seats) > MAX_SEATS:
        return f"there is no baseline for more than {MAX_SEATS} players"
    if fault := replay.holdings[hero].fault:
        return f"cards unknown: {fault}"
    return None
