"""Review one hand from one hero's seat, walking forward so that the future stays unknown."""

from dataclasses import replace
from functools import lru_cache

from analysis.odds.starting_hands import group_of
from analysis.poker.cards import show_cards
from analysis.poker.hand import Action, Move, seat_names
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.results.counting import count_hand
from analysis.results.luck import LuckMeter
from analysis.review.by_odds import can_be_told_by_odds, review_by_odds
from analysis.review.decision import ROOM_ACTED, Decision, Review
from analysis.review.options import name_draw
from analysis.review.seat import HeroSeat
from analysis.strategy.tendencies import USUAL, Style, slips_of
from analysis.strategy.walk import BETTING_OPTION, beyond_the_baseline, walk

_LOST = "the betting took a turn that the model cannot follow"
_slips_of = lru_cache(64)(slips_of)


def review_hand(
    replay: Replay, hero: str, rake: Rake, seed: int = 0, field: Style = USUAL
) -> Review:
    """A verdict on each of the hero's decisions. The same arguments give the same review."""
    game, dealt = replay.hand.game, replay.hand.dealt[hero]
    review = _review(replay, hero, rake, seed, field)
    grouped = game.only_draws and len(dealt) == game.cards
    return replace(
        review,
        dealt=show_cards(game.ranking.arrange(dealt)),
        start_group=group_of(game, dealt).name if grouped else None,
        draws="-".join(str(d.cards_drawn) for d in review.decisions if d.kind == "draw"),
    )


def _review(replay: Replay, hero: str, rake: Rake, seed: int, field: Style) -> Review:
    hand = replay.hand
    decisions = {
        step: _undecided(step, action)
        for step, action in enumerate(hand.actions)
        if action.player == hero and (action.move in BETTING_OPTION or action.move is Move.DRAW)
    }
    fault = replay.holdings[hero].fault
    if reason := beyond_the_baseline(hand) or (fault and f"cards unknown: {fault}"):
        decisions = {step: made._replace(reason=reason) for step, made in decisions.items()}
        unjudged = tuple(decisions.values())
        if not fault and can_be_told_by_odds(hand.game):
            unjudged = tuple(review_by_odds(replay, hero, decisions))
        # The statistics are defined by draws and blinds.
        if not hand.game.only_draws:
            return Review(decisions=unjudged, reason=reason)
        return Review(
            decisions=unjudged,
            reason=reason,
            seat=seat_names(hand)[hero],
            counts=count_hand(replay, hero, decisions, None),
        )

    seat = HeroSeat(replay, hero, rake, _slips_of(field), seed)
    meter, last_step = LuckMeter(replay, seat), max(decisions, default=-1)
    for step, action in walk(replay, seat.table):
        meter.after_draw()
        if step in decisions:
            decisions[step] = seat.judge(decisions[step], action)
            if action.move is Move.DRAW:
                meter.before_draw(step, action)
        if step > last_step:
            break
        seat.see(action)
    meter.after_draw()
    if (snow := _snow(replay, hero)) is not None:
        decisions[snow] = decisions[snow]._replace(snow=True)
    return Review(
        decisions=tuple(decisions.values()),
        luck=meter.luck,
        luck_error=meter.error,
        seat=seat_names(hand)[hero],
        counts=count_hand(replay, hero, decisions, meter.first_prospects),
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


def _undecided(step: int, action: Action) -> Decision:
    drawing = action.move is Move.DRAW
    return Decision(
        step=step,
        street=action.street,
        kind="draw" if drawing else "bet",
        action=name_draw(action.cards_drawn) if drawing else str(action.move),
        reason=ROOM_ACTED if action.away else _LOST,
        cards_drawn=action.cards_drawn if drawing else None,
    )
