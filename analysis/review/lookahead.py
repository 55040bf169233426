"""A hand from the hero's seat, where each decision is priced by a solve that looks ahead."""

from collections.abc import Mapping, Sequence
from math import hypot, log

import numpy as np

from analysis.kernels.ranking_tables import Masks, Singles
from analysis.kernels.shapes import shape_of, shapes_of
from analysis.kernels.table import DRAWING, RAISE, owed
from analysis.opponents.in_a_hand import reads_in_the_pot, reads_that_matter, style_of
from analysis.opponents.read import Read
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.hand import Action, Move
from analysis.poker.lines import name_draw
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.decision import ROOM_ACTED, SELDOM, STRAY, Decision, Luck, Method, Play
from analysis.review.judging import in_its_spot, seat_to_describe
from analysis.review.lookahead_verdicts import conclude
from analysis.review.options import Option, share_of_its_kind
from analysis.review.spot import Spot, has_betting_left, spot_at
from analysis.review.values import Comparison, Gain, Matchup
from analysis.strategy.holds import Ints
from analysis.strategy.lines import betting_moves, name_bet
from analysis.strategy.lookahead.line import SolvedLine, choice_of
from analysis.strategy.lookahead.model import DEAL_SEATS, DEAL_STACKS, Model
from analysis.strategy.lookahead.real_hand import Ranges, RealHand
from analysis.strategy.lookahead.slipping import scale_of, shares_with
from analysis.strategy.lookahead.solving import Point
from analysis.strategy.lookahead.tree import Choice
from analysis.strategy.slips import SOUND
from analysis.strategy.tendencies import slips_of
from analysis.strategy.walk import opening_table

# The parts of a gain's error. The benchmarks hold them against real deals.
# As shares of: the pot; how far the real cards moved it; and the pots that it only estimates.
_OF_THE_POT, _OF_THE_CARDS, _OF_THE_LEAVES = 0.02, 0.4, 0.04
# And of the gain itself, by whether the solve goes on to every showdown.
_OF_THE_GAIN = {True: 0.1, False: 0.25}
# After a play that a sound player makes less often than this, ranges are guesswork.
RARE_PLAY, _ON_A_RARE_LINE = 0.005, 2
# By the number of draws: the most players whose pot is solved well enough.
_MOST_PLAYERS = {1: 4, 3: 3}
_BOLD = (Move.BET, Move.RAISE)
# The share of how far a read moves a gain that is added to its error.
_OF_A_READ = 0.4
# Two holds whose chances differ by less are the same play, as when a pair is split either way.
_SAME_HOLD = 0.002
_RANGE_HANDS = 400


def _gains_over_the_first(values: Sequence[float]) -> list[float]:
    return [value - values[0] for value in values]


def why_too_large(line: SolvedLine) -> str | None:
    table, most = line.table, _MOST_PLAYERS[line.model.game.draws]
    entering = table.street == 0 and table.phase != DRAWING
    players = int(table.live & (table.entered | 1 << table.turn) if entering else table.live)
    if players.bit_count() > most:
        return f"a pot of more than {most} players is too large to solve well"
    return "the pot had more players than a solve can follow" if line.is_lost else None


def errors_of(
    real: RealHand, point: Point, places: list[tuple[int, int]], gains: Sequence[float]
) -> tuple[list[float], list[float]]:
    """Of each option's gain over the first: its error, and that gain by the hand's class alone."""
    plain = RealHand(real.line, real.cards, None)
    by_class = plain.values(point, places)
    leaves = [0.0] * len(places)
    if not point.tree.is_whole:
        leaves = [a - b for a, b in zip(plain.values(point, places, 1), by_class, strict=True)]
    least, by_class = (
        _OF_THE_POT * float(point.tree.nodes["pot"][point.node]),
        _gains_over_the_first(by_class),
    )
    errors = [
        hypot(
            least,
            _OF_THE_GAIN[point.tree.is_whole] * gain,
            _OF_THE_CARDS * (gain - alone),
            _OF_THE_LEAVES * max(leaf, leaves[0]),
        )
        for gain, alone, leaf in zip(gains, by_class, leaves, strict=True)
    ]
    return errors, by_class


class LookaheadView:
    """The caller walks `table` forward, and shows each action to `see` first.

    It never holds a later card or action, or a hidden card.
    """

    def __init__(
        self, replay: Replay, hero: str, rake: Rake, model: Model, reads: Mapping[str, Read]
    ) -> None:
        hand, self._model = replay.hand, model
        self.game, self.hero, self.seat = hand.game, hero, hand.players.index(hero)
        self.table = opening_table(hand, rake)
        self.line = SolvedLine(model, self.table)
        self._reads = {
            hand.players.index(name): read
            for name, read in reads_that_matter(replay, hero, reads).items()
        }
        self._field = {seat: slips_of(style_of(read)) for seat, read in self._reads.items()}
        self._holdings = replay.holdings[hero].by_street
        self._cards = self._dead = to_mask(hand.dealt[hero])
        self._has_strayed = self._entered_weak = False
        self.luck = Luck(deal=self._deal_luck())

    def _deal_luck(self) -> float:
        """By the nearest table that was valued in advance, so that no action enters into it."""
        table, classes = self.table, self._model.classes
        stacks = (table.stack + table.paid)[: table.seats].tolist()
        stack = max(min(stacks.pop(self.seat), max(stacks)) / table.small_bet, 1)
        size = np.abs(np.array(DEAL_SEATS) - table.seats - 0.5).argmin()
        depth = np.abs(np.log(DEAL_STACKS) - log(stack)).argmin()
        values = self._model.leaves.deal_values[size, depth] * min(stack / DEAL_STACKS[0], 1)
        return float(values[classes.of_shape[shape_of(self._cards), 0]] - values @ classes.dealt)

    def see(self, action: Action) -> None:
        """Take in the action that the table is waiting for."""
        if action.move is Move.RESHUFFLE:
            # Where discards can come back, only those of the draw in progress stay out.
            if self.table.discards_return:
                self._dead = to_mask(self._holdings[action.street]) | self._cards
            return
        choice, is_mine = choice_of(action, self.table), self.table.turn == self.seat
        if is_mine and action.move is Move.DRAW:
            caught = to_mask(self._holdings[action.street + 1])
            if action.cards_drawn:
                self._measure_luck(
                    choice, self._cards & caught & ~to_mask(action.thrown or ()), caught
                )
            self._cards, self._dead = caught, self._dead | caught
        self.line = self.line.after(choice)

    def _measure_luck(self, choice: Choice, hold: int, caught: int) -> None:
        if not (found := self.line.point_with(choice)):
            return
        real, table = RealHand(self.line, self._cards, self._dead), self.table
        worth = real.after_draw(*found)
        label = self._model.classes.of_shape[shape_of(caught), table.street + 1]
        gain, (deal, draws, all_in) = float(worth[label] - worth @ real.catches(hold)), self.luck
        bets_on = has_betting_left(table, self.seat)
        self.luck = (
            Luck(deal, draws + gain, all_in) if bets_on else Luck(deal, draws, all_in + gain)
        )

    def spot(self) -> Spot:
        """At the hero's turn."""
        return self._spot(RealHand(self.line, self._cards, self._dead), None)

    def _spot(self, real: RealHand, hands_played: float | None) -> Spot:
        return spot_at(
            self.game,
            self.table,
            self._cards,
            real.natural_hold,
            seen=self._dead,
            draws=real.draws,
            my_draw=next(reversed(real.draws[self.seat]), None),
            hands_played=hands_played,
        )

    def hands_as_read(self, seat: int, count: int) -> Masks | None:
        if self.line.is_lost:
            return None
        return Ranges(self.line, self._dead, self._field).example_hands(seat, count)

    def natural_draws(self, hands: Masks, round_: int) -> Ints:
        classes = self._model.classes
        counts: Ints = classes.natural[round_, classes.of_shape[shapes_of(hands), round_]]
        return counts

    def judge(self, decision: Decision, action: Action) -> Decision:
        """At the hero's turn, before the action is seen."""
        line, table = self.line, self.table
        real, choice = RealHand(line, self._cards, self._dead), choice_of(action, table)
        reason = ROOM_ACTED if action.away else why_too_large(line)
        if reason or not (found := line.point_with(choice, beside=True)):
            reason = reason or "the pot is too large to solve"
            return in_its_spot(decision, self._spot(real, None))._replace(reason=reason)
        point, taken = found
        shares = shares_with(self._model, point, line.ranges, SOUND)
        entering = not table.street and table.phase != DRAWING and owed(table)
        folded = float(shares[0] @ line.ranges[self.seat]) if entering else None
        spot = self._spot(real, None if folded is None else 1 - folded)
        listed = self._draws if table.phase == DRAWING else self._bets
        options, places = zip(*listed(real, point, taken, shares, action), strict=True)
        as_read = RealHand(line, self._cards, self._dead, self._field)
        played = as_read.as_played(point)
        values = self._compare(real, point, as_read.values(played, [*places]), [*places])

        def matchup(right: Option, wrong: Option, read: bool) -> Matchup | None:
            hand, at = (as_read, played) if read else (real, point)
            sizes = [places[options.index(o)][0] for o in (right, wrong) if o.play.move in _BOLD]
            return self._matchup(hand, at, (right, wrong), sizes)

        reads = reads_in_the_pot(self._reads, table)
        judged = conclude(
            in_its_spot(decision, spot), spot, options, values, matchup, reads,
            entered_weak=self._entered_weak,
        )  # fmt: skip
        if share_of_its_kind(options[0], options) < STRAY:
            self._has_strayed = True
            self._entered_weak |= any(play.move is Move.FOLD for play, _ in judged.usual)
        return judged

    def _bets(
        self, real: RealHand, point: Point, taken: int, shares: Singles, action: Action
    ) -> list[tuple[Option, tuple[int, int]]]:
        """Each with its place in the solve. The one taken comes first."""
        table, choices, listed = self.table, point.choices(), []
        choices[taken], moves = choice_of(action, table), betting_moves(table)
        mine = shares[:, real.label].tolist()
        bold = sum(share for share, (code, _) in zip(mine, choices, strict=True) if code == RAISE)
        for at in dict.fromkeys([taken, *range(len(choices))]):
            code, chips = choices[at]
            size = chips / table.big_bet if code == RAISE and table.pot_share else 0.0
            # Of the sizes, the most used one stands for a bet that is split among them.
            is_trick = mine[at] < SELDOM * (bold if size and bold >= SELDOM else 1)
            name = name_bet(table, code, chips)
            listed.append(
                (
                    Option(code, Play(moves[code]), name, mine[at], is_trick, size=float(size)),
                    (at, 0),
                )
            )
        return listed

    def _draws(
        self, real: RealHand, point: Point, taken: int, shares: Singles, action: Action
    ) -> list[tuple[Option, tuple[int, int]]]:
        """The hold chosen, then the best hold of each size."""
        chosen, game = self._cards & ~to_mask(action.thrown or ()), self.game
        chance, found = self._model.classes.hold_chance[real.street], {chosen: (taken, 0.0)}
        for at, (count, _) in enumerate(point.choices()):
            hold = real.best_hold(count)
            if (
                at == taken
                and count
                and chance[shape_of(hold)] - chance[shape_of(chosen)] < _SAME_HOLD
            ):
                hold = chosen
            found[hold] = at, float(shares[at, real.label])
        listed = []
        for hold, (at, share) in found.items():
            count, is_natural = game.cards - hold.bit_count(), hold == real.natural_hold
            name = name_draw(count, show_cards(game.ranking.arrange(from_mask(hold))))
            is_trick = share < SELDOM and at != taken
            # The solve would snow with a hand that nobody expects here, and only for that reason.
            if self._has_strayed and at != taken and not game.is_pat(from_mask(self._cards)):
                is_trick = count == 0 or (is_trick and not is_natural)
            option = Option(
                hold, Play(Move.DRAW, count), name, share, is_trick, is_natural=is_natural
            )
            listed.append((option, (at, hold)))
        return listed

    def _compare(
        self, real: RealHand, point: Point, read: list[float], places: list[tuple[int, int]]
    ) -> Comparison:
        sound = _gains_over_the_first(real.values(point, places))
        errors, by_class = errors_of(real, point, places, sound)
        theirs = (step for step in self.line.steps if step.before.table.turn in real.rivals)
        is_unsettled = self._has_strayed or any(step.chance < RARE_PLAY for step in theirs)
        errors = [error * (_ON_A_RARE_LINE if is_unsettled else 1) for error in errors]
        errors[0], read = 0.0, _gains_over_the_first(read)
        return Comparison(
            sound={at: Gain(gain, errors[at]) for at, gain in enumerate(sound)},
            read={
                at: Gain(gain, hypot(errors[at], _OF_A_READ * (gain - sound[at])))
                for at, gain in enumerate(read)
            },
            contenders=range(len(sound)),
            method=Method.SOLVED,
            by_class=dict(enumerate(by_class)),
            # No read is fitted in these games, so a habit is priced against sound play.
            unbiased_gains=dict(enumerate(sound)),
            worse=[at for at, gain in enumerate(sound) if gain < 0],
            is_unsettled=is_unsettled,
            scale=scale_of(float(point.tree.nodes["pot"][point.node]), not self.table.pot_share),
        )

    def _matchup(
        self, hand: RealHand, point: Point, options: tuple[Option, Option], sizes: list[int]
    ) -> Matchup | None:
        table = self.table
        drawing = table.phase == DRAWING
        # Before the first draw, an equity speaks only of a call against those who are in.
        all_are_in = table.live & ~table.entered & ~(1 << self.seat) == 0 and table.bets > 1
        moves = {option.play.move for option in options}
        if not (table.street or drawing or (all_are_in and moves == {Move.CALL, Move.FOLD})):
            return None
        latest = {seat: hand.draws[seat][-1] for seat in hand.rivals if hand.draws[seat]}
        seat = seat_to_describe(latest, np.array([*map(len, hand.draws)]), table)
        replies = [*(hand.replies(point, at) for at in sizes), None, None]
        return Matchup(
            [hand.equity(option.code) for option in options] if drawing else [hand.equity()],
            None if seat is None else hand.example_hands(seat, _RANGE_HANDS),
            replies[0],
            replies[1],
        )
