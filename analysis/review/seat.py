"""The hero's seat: what the hero knows so far, and the price of the decision at hand."""

import hashlib
from dataclasses import replace
from itertools import count

import numpy as np

from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.hand import Action, Hand, Move
from analysis.poker.replay import Replay
from analysis.review.decision import Decision
from analysis.review.explanations import explain
from analysis.review.options import BETTING_OPTION, Option, betting_options, draw_options
from analysis.review.outlook import Outlook, look_ahead
from analysis.review.patterns import pattern_of
from analysis.review.playouts import play_options
from analysis.review.pricing import Results, price
from analysis.review.rake import Rake
from analysis.review.ranges import deals_of, no_reads, observe
from analysis.review.spot import read_spot
from analysis.strategy.chance import branch
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.slips import human_slips
from analysis.strategy.table import (
    BETTING,
    CALL,
    DRAWING,
    RAISE,
    Table,
    allowed,
    announce_draw,
    bet,
    give,
    new_table,
)

_SLIPS = human_slips()


class _Unexplained(Exception):
    """No hand in an opponent's range would have played this way."""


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


class HeroSeat:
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
        self._last_draw: Action | None = None
        self._pick_up_cards()

    def _pick_up_cards(self) -> None:
        cards = to_mask(next(self._holdings))
        give(self._table, self._hero, cards)
        self._reads.dead[:] |= cards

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
            self._last_draw = action
            self._pick_up_cards()

    def see_reshuffle(self, action: Action) -> None:
        """The hero's discards are live again, all but those of the draw in progress."""
        still_out = self._table.cards[self._hero]
        if self._last_draw and self._last_draw.street == action.street:
            still_out |= to_mask(self._last_draw.thrown or ())
        self._reads.dead[action.street + 1 :] = still_out
        self._reads.reshuffled = 1

    def judge(self, decision: Decision, action: Action) -> Decision:
        baseline, table, game = self._baseline, self._table, self._game
        my_draw = self._last_draw.cards_drawn if self._last_draw else None
        spot = read_spot(game, table, self._reads, my_draw)
        decision = replace(
            decision, cards=show_cards(spot.cards), pot=spot.pot, to_call=spot.to_call, reason=None
        )
        if action.away:
            return replace(decision, reason="the room acted: the player was away or timed out")
        if BETTING_OPTION.get(action.move) == RAISE and allowed(table, RAISE) != RAISE:
            return replace(decision, reason="the model allows no further raise here")
        if action.move is Move.DRAW:
            options = draw_options(baseline, table, action, game)
        else:
            options = betting_options(baseline, table, action)

        seeds = (branch(branch(self._seed, decision.step), batch) for batch in count())

        def sample(played: list[int], samples: int) -> Results:
            codes = np.array([options[at].code for at in played])
            results = np.empty((len(codes), samples))
            deals = deals_of(game)
            if not play_options(baseline, deals, table, self._reads, codes, results, next(seeds)):
                raise _Unexplained
            return results

        try:
            decision = price(decision, options, spot.needs_to_improve, sample)
        except _Unexplained:
            return replace(decision, reason="an opponent took a line that the model cannot explain")
        kept = from_mask(options[0].code) if action.move is Move.DRAW else ()
        outlook = self._outlook(decision, options, next(seeds))
        return replace(
            decision,
            action=options[0].name,
            explanation=explain(decision, spot, options, outlook),
            charges=tuple(
                c._replace(pattern=pattern_of(c.leak, spot, action.move, kept)) if c.took else c
                for c in decision.charges
            ),
        )

    def _outlook(self, decision: Decision, options: list[Option], seed: int) -> Outlook | None:
        """Only where there is a loss to account for, and the players in the pot are known."""
        if not decision.loss or (decision.street == 0 and decision.kind == "bet"):
            return None
        best = next(option for option in options if option.name == decision.best_action)
        codes = [options[0].code, best.code] if decision.kind == "draw" else [CALL]
        return look_ahead(self._game, self._table, self._reads, codes, seed)
