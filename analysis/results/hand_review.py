"""Review one hand from one hero's seat, walking forward so that the future stays unknown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from analysis.engine.networks import Committee
from analysis.opponents.read import Read
from analysis.poker.cards import show_cards
from analysis.poker.hand import Action, Move, seat_names
from analysis.poker.lines import name_draw
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.poker.starting_hands import group_of
from analysis.results.luck import LuckMeter, luck_of_hands
from analysis.results.statistic_counts import count_hand
from analysis.review.decision import FAULTS, ROOM_ACTED, STRAY, USUALLY, Decision, Review
from analysis.review.evaluated import Evaluated, HandTurns
from analysis.review.hero_turns import hero_turns
from analysis.review.hero_view import HeroView, reads_that_matter
from analysis.review.judging import judge
from analysis.review.lookahead import LookaheadView
from analysis.review.solved import Solved
from analysis.review.unpriced import has_one_target, with_exact_odds
from analysis.review.values import DrawResult, Gain, NewValuer
from analysis.strategy.lookahead.model import Model
from analysis.strategy.strategy import Strategy
from analysis.strategy.walk import BETTING_OPTION, walk, why_unfollowed, why_unpriced

_CANNOT_FOLLOW = "the betting took a turn that the model cannot follow"


def review_hand(
    replay: Replay,
    hero: str,
    rake: Rake,
    strategy: Strategy | Model | None,
    reads: Mapping[str, Read] = MappingProxyType({}),
    new_valuer: NewValuer = Solved,
) -> Review:
    """A verdict on each of the hero's decisions. The same arguments give the same review.

    `reads` is by opponent. Without a strategy there are no verdicts, only exact odds.
    """
    hand = replay.hand
    # A hand that is run twice may hide its only draw, and the all-in before it can still be priced.
    hidden = hand.game.draws == 1 and any(a.move is Move.HIDDEN_DRAW for a in hand.actions)
    unknown = None if hidden else _why_unknown(replay, hero)
    reason = why_unpriced(hand, strategy is not None) or unknown
    if reason or strategy is None:
        return _unpriced(replay, hero, reason)
    decisions, first_draw, error = _to_judge(replay, hero), None, 0.0
    if isinstance(strategy, Model):
        luck = _look_ahead(
            replay, decisions, LookaheadView(replay, hero, rake, strategy, reads)
        ).luck
    else:
        view = HeroView(replay, hero, rake, strategy, reads)
        meter = _judge_all(replay, decisions, view, new_valuer)
        luck, error, first_draw = meter.luck, meter.error, meter.first_draw
    opponents = tuple(reads_that_matter(replay, hero, reads))
    review = Review(decisions=(), opponents=opponents, luck=luck, luck_error=error)
    return _completed(review, replay, hero, decisions, first_draw)


class HeroHand(NamedTuple):
    replay: Replay
    hero: str
    rake: Rake = Rake()
    # By opponent.
    reads: Mapping[str, Read] = MappingProxyType({})


def review_hands(committee: Committee, hands: Sequence[HeroHand]) -> list[Review]:
    """Of limit hands of the committee's game. A review does not depend on the other hands."""
    reasons = [
        why_unfollowed(replay.hand) or _why_unknown(replay, hero) for replay, hero, *_ in hands
    ]
    priced = _priced(committee, [h for h, reason in zip(hands, reasons, strict=True) if not reason])
    return [
        _unpriced(hand.replay, hand.hero, reason) if reason else next(priced)
        for hand, reason in zip(hands, reasons, strict=True)
    ]


def _priced(committee: Committee, hands: Sequence[HeroHand]) -> Iterator[Review]:
    reads = [reads_that_matter(replay, hero, reads) for replay, hero, _, reads in hands]
    walked = [
        HandTurns(
            hero_turns(replay, hero, rake),
            {replay.hand.players.index(name): read for name, read in theirs.items()},
        )
        for (replay, hero, rake, _), theirs in zip(hands, reads, strict=True)
    ]
    evaluated, places = Evaluated(committee, walked), count()
    lucks = luck_of_hands(committee, [hand[:2] for hand in hands], [hand.turns for hand in walked])
    shows, wins = evaluated.found.read.showdown, evaluated.found.read.wins_showdown
    for (replay, hero, *_), hand, theirs, luck in zip(hands, walked, reads, lucks, strict=True):
        decisions, entered_weak, first_draw = _to_judge(replay, hero), False, None
        for turn, at in zip(hand.turns, places, strict=False):
            judged = evaluated.judge(at, decisions[turn.step], entered_weak=entered_weak)
            decisions[turn.step] = judged
            folds = any(play.move is Move.FOLD and share > USUALLY for play, share in judged.usual)
            entered_weak |= judged.off_chart and folds
            if judged.kind == "draw" and not judged.street:
                first_draw = DrawResult(Gain(0, 0), float(shows[at]), float(wins[at]))
        review = Review(decisions=(), opponents=tuple(theirs), luck=luck[0], luck_error=luck[1])
        yield _completed(review, replay, hero, decisions, first_draw)


def _why_unknown(replay: Replay, hero: str) -> str | None:
    return (fault := replay.holdings[hero].fault) and f"cards unknown: {fault}"


def _unpriced(replay: Replay, hero: str, reason: str | None) -> Review:
    decisions = {at: made._replace(reason=reason) for at, made in _to_judge(replay, hero).items()}
    if not replay.holdings[hero].fault and has_one_target(replay.hand.game):
        decisions = {made.step: made for made in with_exact_odds(replay, hero, decisions)}
    return _completed(Review(decisions=(), reason=reason), replay, hero, decisions, None)


def _to_judge(replay: Replay, hero: str) -> dict[int, Decision]:
    """By step."""
    return {
        step: _unjudged(step, action)
        for step, action in enumerate(replay.hand.actions)
        if action.player == hero and (action.move in BETTING_OPTION or action.move is Move.DRAW)
    }


def _completed(
    review: Review,
    replay: Replay,
    hero: str,
    decisions: dict[int, Decision],
    first_draw: DrawResult | None,
) -> Review:
    """With its decisions, and all that needs no strategy."""
    hand, dealt = replay.hand, replay.hand.dealt[hero]
    is_judged = not (review.reason or replay.holdings[hero].fault)
    if is_judged and (snow := _snow(replay, hero)) is not None:
        decisions[snow] = decisions[snow]._replace(snow=True)
    # Seats, statistics and starting groups are defined by draws and blinds.
    game, counted = hand.game, hand.game.only_draws
    return replace(
        review,
        decisions=tuple(decisions.values()),
        seat=seat_names(hand)[hero] if counted else None,
        counts=count_hand(replay, hero, decisions, first_draw) if counted else (),
        dealt=show_cards(game.ranking.arrange(dealt)),
        start_group=group_of(game, dealt).name if counted and len(dealt) == game.cards else None,
        draws="-".join(str(d.cards_drawn) for d in decisions.values() if d.kind == "draw"),
    )


def _judge_all(
    replay: Replay, decisions: dict[int, Decision], view: HeroView, new_valuer: NewValuer
) -> LuckMeter:
    """Replace each of `decisions` with its judged form, and measure the luck on the way."""
    valuer = new_valuer(view)
    meter, last_step = LuckMeter(view, valuer), max(decisions, default=-1)
    for step, action in walk(replay, view.table):
        meter.after_draw()
        if step in decisions:
            judged = judge(decisions[step], action, view, valuer)
            if judged.verdict in FAULTS and (deep := view.deepened()):
                # A habit's charges cancel only if they are found alike, whatever the verdict.
                solved = judge(decisions[step], action, deep, new_valuer(deep))
                judged = solved._replace(charges=judged.charges, usual=judged.usual)
            decisions[step] = judged
            if any(taken.baseline_share < STRAY for taken in judged.options[:1]):
                view.has_strayed = True
                view.entered_weak |= any(play.move is Move.FOLD for play, _ in judged.usual)
            if action.move is Move.DRAW:
                meter.before_draw(step, action)
        if step > last_step:
            break
        view.see(action)
    meter.after_draw()
    return meter


def _look_ahead(
    replay: Replay, decisions: dict[int, Decision], view: LookaheadView
) -> LookaheadView:
    """As `_judge_all`. The view measures the luck itself."""
    last_step = max(decisions, default=-1)
    for step, action in walk(replay, view.table):
        unknown = action.move is Move.DRAW and not replay.holdings[view.hero].by_street
        if step > last_step or unknown or view.table.live != view.line.table.live:
            break
        if step in decisions:
            decisions[step] = view.judge(decisions[step], action)
        view.see(action)
    return view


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


def _unjudged(step: int, action: Action) -> Decision:
    drawing = action.move is Move.DRAW
    return Decision(
        step=step,
        street=action.street,
        kind="draw" if drawing else "bet",
        action=name_draw(action.cards_drawn) if drawing else str(action.move),
        reason=ROOM_ACTED if action.away else _CANNOT_FOLLOW,
        cards_drawn=action.cards_drawn if drawing else None,
    )
