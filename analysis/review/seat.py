"""The hero's seat: what the hero knows so far, and the price of the decision at hand."""

import hashlib
from itertools import count
from typing import NamedTuple

import numpy as np

from analysis.kernels.seeds import branch
from analysis.kernels.table import CALL, RAISE, allowed, give
from analysis.opponents.ranges import deals_of, no_reads, observe
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.hand import Action, Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.decision import ROOM_ACTED, Decision
from analysis.review.explanations import explain
from analysis.review.options import Option, betting_options, draw_options
from analysis.review.outlook import Outlook, look_ahead
from analysis.review.patterns import pattern_of
from analysis.review.spot import read_spot
from analysis.review.values import PLAY_ON, WON, play_options
from analysis.review.verdicts import Results, price
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.slips import Slips
from analysis.strategy.walk import BETTING_OPTION, opening_table, option_of

_SAMPLES_OF_PROSPECTS = 96


class _Unexplained(Exception):
    """No hand in an opponent's range would have played this way."""


class Prospects(NamedTuple):
    """What the baseline would make of the hero's hand from some point on."""

    # The final stack, in big bets.
    stack: float
    # The chances of a showdown, and of taking money from one.
    showdown: float
    winning_showdown: float
    # What each play-out won.
    samples: Results


class HeroSeat:
    """The table as the hero sees it, and the hero's reads. The caller walks the table forward."""

    def __init__(self, replay: Replay, hero: str, rake: Rake, field: Slips, seed: int) -> None:
        hand = replay.hand
        self.table, self.reads = opening_table(hand, rake), no_reads()
        self.number = hand.players.index(hero)
        self._game, self._field = hand.game, field
        self._baseline = shipped_baseline(hand.game)
        # Not the hero's name: renaming a player must not change a verdict.
        identity = f"{hand.number}/{self.number}/{seed}".encode()
        self._seed = int.from_bytes(hashlib.sha256(identity).digest()[:7])
        self._holdings = iter(replay.holdings[hero].by_street)
        self._last_draw: Action | None = None
        self._pick_up_cards()

    def _pick_up_cards(self) -> None:
        cards = to_mask(next(self._holdings))
        give(self.table, self.number, cards)
        self.reads.dead[:] |= cards

    def see(self, action: Action) -> None:
        """Take in the action that the table is waiting for."""
        if action.move is Move.RESHUFFLE:
            self._see_reshuffle(action)
        elif self.table.turn != self.number:
            # What the room does for an absent player says nothing about the cards.
            if not (action.away and action.move is Move.FOLD):
                observe(self._baseline, self.table, self._field, option_of(action), self.reads)
        elif action.move is Move.DRAW:
            self._last_draw = action
            self.table.thrown[self.number] |= to_mask(action.thrown or ())
            self.table.just_thrown |= to_mask(action.thrown or ())
            self._pick_up_cards()

    def _see_reshuffle(self, action: Action) -> None:
        """The hero's discards can now reach an opponent. The table knows if they can come back."""
        still_out = self.table.cards[self.number]
        if self.table.discards_return:
            still_out |= self.table.just_thrown
            self.reads.discards_back[action.street + 1 :] = True
        self.reads.dead[action.street + 1 :] = still_out
        self.reads.reshuffled = 1

    def _play(self, codes: list[int], samples: int, seed: int) -> Results:
        deals, options = deals_of(self._game), np.array(codes)
        results = play_options(
            self._baseline,
            self._field,
            deals,
            self.table,
            self.number,
            self.reads,
            options,
            samples,
            seed,
        )
        if not results.size:
            raise _Unexplained
        return results

    def prospects(self, step: int, hold: int = PLAY_ON) -> Prospects | None:
        """From here, or on drawing to `hold`. None if an opponent's line cannot be explained."""
        try:
            results = self._play([hold], _SAMPLES_OF_PROSPECTS, branch(self._seed, -2 - step))
        except _Unexplained:
            return None
        won, shows, wins = (results.sum(axis=(1, 2)) / _SAMPLES_OF_PROSPECTS).tolist()
        stack = won + self.table.stack[self.number] / self.table.big_bet
        return Prospects(stack, shows, wins, results[WON, 0])

    def judge(self, decision: Decision, action: Action) -> Decision:
        baseline, table, game = self._baseline, self.table, self._game
        my_draw = self._last_draw.cards_drawn if self._last_draw else None
        spot = read_spot(game, table, self.reads, my_draw)
        decision = decision._replace(
            cards=show_cards(spot.cards), pot=spot.pot, to_call=spot.to_call, reason=None
        )
        if action.away:
            return decision._replace(reason=ROOM_ACTED)
        if BETTING_OPTION.get(action.move) == RAISE and allowed(table, RAISE) != RAISE:
            return decision._replace(reason="the model allows no further raise here")
        if action.move is Move.DRAW:
            options = draw_options(baseline, table, action, game)
        else:
            options = betting_options(baseline, table, action)

        seeds = (branch(branch(self._seed, decision.step), batch) for batch in count())

        def sample(played: list[int], samples: int) -> Results:
            codes = [options[at].code for at in played]
            won: Results = self._play(codes, samples, next(seeds))[WON]
            return won

        try:
            decision = price(decision, options, spot.needs_to_improve, sample)
        except _Unexplained:
            return decision._replace(reason="an opponent took a line that the model cannot explain")
        kept = from_mask(options[0].code) if action.move is Move.DRAW else ()
        chases = action.move is Move.CALL and spot.needs_to_improve
        outlook = self._outlook(decision, options, chases, next(seeds))
        usual = max(options, key=lambda option: option.share)
        return decision._replace(
            action=options[0].name,
            explanation=explain(decision, spot, options, outlook),
            equity=outlook.equities[0] if outlook else None,
            cards_needed=spot.cards_needed if spot.needs_to_improve else 0,
            usual_draw=usual.play.cards_drawn if action.move is Move.DRAW else None,
            charges=tuple(
                c._replace(pattern=pattern_of(c.leak, spot, action.move, kept)) if c.took else c
                for c in decision.charges
            ),
            usual=tuple((option.play, option.share) for option in options if option.share),
        )

    def _outlook(
        self, decision: Decision, options: list[Option], chases: bool, seed: int
    ) -> Outlook | None:
        """Only for a loss or a call with a draw, and once the players in the pot are known."""
        if not (decision.loss or chases) or (decision.street == 0 and decision.kind == "bet"):
            return None
        best = next(option for option in options if option.name == decision.best_action)
        codes = [options[0].code, best.code] if decision.kind == "draw" else [CALL]
        return look_ahead(self._game, self._field, self.table, self.reads, codes, seed)
