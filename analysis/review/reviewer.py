"""Review one hand from one hero's seat, walking forward so that the future stays unknown."""

import hashlib
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np

from analysis.poker.cards import Cards, show_cards, to_mask
from analysis.poker.games import GAMES
from analysis.poker.hand import POSTS, Action, Betting, Hand, Move
from analysis.poker.replay import Replay
from analysis.review.decision import Decision, Review
from analysis.review.options import BETTING_OPTION, betting_options, draw_options, name_draw
from analysis.review.playouts import play_options
from analysis.review.pricing import Results, price
from analysis.review.rake import Rake
from analysis.review.ranges import deals_of, no_reads, observe
from analysis.strategy.baseline import bucket_of
from analysis.strategy.chance import branch
from analysis.strategy.shipped import has_baseline, shipped_baseline, table_path
from analysis.strategy.slips import human_slips
from analysis.strategy.table import (
    BETTING,
    DRAWING,
    LAST_ROUND,
    MAX_SEATS,
    PAT,
    RAISE,
    Table,
    allowed,
    announce_draw,
    bet,
    give,
    new_table,
    owed,
)

# Raise this with any change that can alter a review. Stored reviews are then made again.
_METHOD = 1
_SLIPS = human_slips()
_LOST = "the betting took a turn that the model cannot follow"


class _Unexplained(Exception):
    """No hand in an opponent's range would have played this way."""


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

    seat = _HeroSeat(replay, hero, rake, seed)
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
    return Review(decisions=tuple(decisions.values()))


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


def _opening_table(hand: Hand, rake: Rake) -> Table:
    def posted(*moves: Move) -> list[int]:
        posts = [action for action in hand.actions if action.move in moves]
        return [sum(a.amount for a in posts if a.player == player) for player in hand.players]

    dead = posted(Move.DEAD_BLIND)
    table = new_table(
        stacks=[seat.stack - lost for seat, lost in zip(hand.seats, dead, strict=True)],
        blinds=posted(Move.SMALL_BLIND, Move.BIG_BLIND),
        antes=posted(Move.ANTE),
        dead_money=sum(dead),
        big_blind_seat=hand.players.index(hand.big_blind_player),
        small_bet=hand.big_blind,
        big_bet=hand.big_bet or 0,
    )
    table.rake_rate, table.rake_cap = rake.rate, rake.cap or np.inf
    return table


class _HeroSeat:
    """The table as the hero sees it, and the hero's reads, up to the action in hand."""

    def __init__(self, replay: Replay, hero: str, rake: Rake, seed: int) -> None:
        hand = replay.hand
        self._game, self._players = hand.game, hand.players
        self._hero = self._players.index(hero)
        self._baseline = shipped_baseline(hand.game)
        self._table = _opening_table(hand, rake)
        self._reads = no_reads()
        # Not the hero's name: renaming a player must not change a verdict.
        identity = f"{hand.number}/{self._hero}/{seed}".encode()
        self._seed = int.from_bytes(hashlib.sha256(identity).digest()[:7])
        self._holdings = iter(replay.holdings[hero].by_street)
        self._held: Cards = ()
        self._last_thrown = (0, 0)
        self._pick_up_cards()

    def _pick_up_cards(self) -> None:
        self._held = next(self._holdings)
        give(self._table, self._hero, to_mask(self._held))
        self._reads.dead[:] |= to_mask(self._held)

    def expects(self, action: Action) -> bool:
        phase = DRAWING if action.move is Move.DRAW else BETTING
        return bool(self._table.phase == phase and self._players[self._table.turn] == action.player)

    def see(self, action: Action, chips: int) -> None:
        drawing, mine = action.move is Move.DRAW, self._table.turn == self._hero
        option = action.cards_drawn if drawing else BETTING_OPTION[action.move]
        if not mine and action.move is not Move.FOLD:
            observe(self._baseline, self._table, _SLIPS, option, self._reads)
        if not drawing:
            bet(self._table, option, chips)
            return
        announce_draw(self._table, option)
        if mine:
            self._last_thrown = (action.street, to_mask(action.thrown or ()))
            self._pick_up_cards()

    def see_reshuffle(self, action: Action) -> None:
        """The hero's discards are live again, all but those of the draw in progress."""
        street, thrown = self._last_thrown
        still_out = to_mask(self._held) | (thrown if street == action.street else 0)
        self._reads.dead[action.street + 1 :] = still_out
        self._reads.reshuffled = 1

    def judge(self, decision: Decision, action: Action) -> Decision:
        baseline, table, game = self._baseline, self._table, self._game
        drawing = action.move is Move.DRAW
        decision = replace(
            decision,
            cards=show_cards(game.ranking.arrange(self._held)),
            pot=float(table.pot / table.big_bet),
            to_call=0.0 if drawing else float(owed(table) / table.big_bet),
            reason=None,
        )
        if action.away:
            return replace(decision, reason="the room acted: the player was away or timed out")
        if BETTING_OPTION.get(action.move) == RAISE and allowed(table, RAISE) != RAISE:
            return replace(decision, reason="the model allows no further raise here")
        if drawing:
            options = draw_options(baseline, table, action, game)
        else:
            options = betting_options(baseline, table, action)

        codes = np.array([option.code for option in options])
        seeds = (branch(branch(self._seed, decision.step), batch) for batch in count())

        def sample(samples: int) -> Results:
            results = np.empty((len(codes), samples))
            deals = deals_of(game)
            if not play_options(baseline, deals, table, self._reads, codes, results, next(seeds)):
                raise _Unexplained
            return results

        decision = replace(decision, action=options[0].name)
        try:
            return price(decision, options, self._needs_to_improve(), sample)
        except _Unexplained:
            return replace(decision, reason="an opponent took a line that the model cannot explain")

    def _needs_to_improve(self) -> bool:
        table = self._table
        if table.street == LAST_ROUND or table.drew[self._hero] <= PAT:
            return False
        return bool(self._baseline.natural_draw[table.street, bucket_of(self._baseline, table)])
