"""Judge the turns of many hands from one batch of the networks' values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import hypot, isnan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, best_for_each_half
from analysis.engine.evaluation import OWN, evaluate
from analysis.engine.networks import Committee
from analysis.engine.styles import TENDENCIES
from analysis.engine.tells import tells_at
from analysis.kernels.prizes import stakes_of_a_call
from analysis.kernels.ranking_tables import Floats, ranking_table
from analysis.kernels.records import Records, new_records
from analysis.kernels.sizes import ODD_SIZE
from analysis.kernels.table import BETTING, CALL, FOLD, MAX_SEATS, OPTIONS, RAISE, Table
from analysis.margins import Z95
from analysis.opponents.fitting import style_of
from analysis.opponents.in_a_hand import reads_in_the_pot
from analysis.opponents.read import Read
from analysis.poker.cards import from_mask, parse_cards, show_cards
from analysis.poker.games import Game, Side
from analysis.poker.hand import Move
from analysis.poker.lines import name_draw
from analysis.poker.rankings import HIGH
from analysis.review.case import MadeHands, TheirRange
from analysis.review.decision import OFF_CHART, Decision, Play
from analysis.review.halves import Halves
from analysis.review.hero_turns import HeroTurn
from analysis.review.judging import in_its_spot, in_words, ready_to_grade, seat_to_describe
from analysis.review.options import Option, usual_option
from analysis.review.spot import Spot
from analysis.review.values import Comparison, Gain, Matchup, scale_of
from analysis.review.verdicts import graded
from analysis.strategy.lines import betting_moves, name_bet

_WORST_PAIR = HIGH.value(parse_cards("2s 2h 3d 4c 5s"))
_style_of = lru_cache(4_096)(style_of)


class HandTurns(NamedTuple):
    turns: Sequence[HeroTurn]
    # The reads are keyed by seat.
    reads: Mapping[int, Read]


class Evaluated:
    """The networks' values for a batch of hands. A turn's index runs over all the hands' turns."""

    def __init__(self, committee: Committee, hands: Sequence[HandTurns]) -> None:
        self._game, self._cards = committee.game, committee.cards
        self._turns = turns = [turn for hand in hands for turn in hand.turns]
        self._reads = [hand.reads for hand in hands for _ in hand.turns]
        styles = np.zeros((len(hands), MAX_SEATS, TENDENCIES), np.float32)
        for at, hand in enumerate(hands):
            for seat, read in hand.reads.items():
                styles[at, seat] = _style_of(read)
        styles = styles.repeat([len(hand.turns) for hand in hands], axis=0)
        tables = new_records(Table, [turn.table for turn in turns])
        taken, own = np.array([(t.taken, t.own) for t in turns], np.int64).reshape(-1, 2).T
        self.found = found = evaluate(committee, tables, styles, own)
        # These are lists, since Python reads those several times as fast as arrays.
        self._sound, self._read = (
            np.stack(found.gains(taken, as_read=as_read), axis=-1).tolist()
            for as_read in (False, True)
        )
        self._shares, self._holds = found.shares.tolist(), found.holds.tolist()
        self._natural, self._chips = found.natural_draw.tolist(), found.chips.tolist()
        self._like_own = found.like_own.tolist()
        self._hands_played = _hands_played(committee, tables) if committee.survey else {}
        self._outlooks = found.sound, found.read
        self._equities = [outlook.equity.tolist() for outlook in self._outlooks]
        self._folds = [outlook.takes_the_pot.tolist() for outlook in self._outlooks]
        if self._cards.has_board:
            self._omaha = [outlook.omaha_equity.tolist() for outlook in self._outlooks]
            self._add_one_way_holds(committee, styles)

    def _add_one_way_holds(self, committee: Committee, styles: NDArray[np.float32]) -> None:
        """At each draw, the best hold for each half becomes a further option, after OWN."""
        wanted = [
            (at, hold)
            for at, turn in enumerate(self._turns)
            if turn.action.move is Move.DRAW
            for hold in {*best_for_each_half(self._cards, turn.table)} - {*self._holds[at]}
        ]
        places, holds = np.array(wanted, np.int64).reshape(-1, 2).T.copy()
        tables = new_records(Table, [self._turns[at].table for at in places])
        found = evaluate(committee, tables, styles[places], holds)
        counts = self._game.cards - np.bitwise_count(holds).astype(np.int64)
        for as_read, outlook in enumerate((found.sound, found.read)):
            by_turn = self._read if as_read else self._sound
            # Its gain is that over the best hold of its size, plus that hold's over the one taken.
            gains = np.stack(found.gains(counts, as_read=bool(as_read)), axis=-1)[:, OWN].tolist()
            equities = outlook.equity[:, OWN].tolist(), outlook.omaha_equity[:, OWN].tolist()
            for at, count, (gain, error), equity, omaha in zip(
                places, counts, gains, *equities, strict=True
            ):
                of_the_best, its_error = by_turn[at][count]
                by_turn[at].append([of_the_best + gain, hypot(its_error, error)])
                self._equities[as_read][at].append(equity)
                self._omaha[as_read][at].append(omaha)
        for at, hold in wanted:
            self._holds[at].append(hold)
            self._shares[at].append(0.0)

    def judge(self, at: int, decision: Decision, *, entered_weak: bool) -> Decision:
        turn, holds = self._turns[at], self._holds[at]
        table, drawing = turn.table, turn.action.move is Move.DRAW
        spot = turn.spot(self._game, holds[self._natural[at]], self._hands_played.get(at))
        if self._cards.has_prizes and spot.to_call:
            gain, loss = stakes_of_a_call(table)
            spot.needs_with_prizes = min(max(loss, 0) / max(gain + loss, 1e-9), 1.0)
        decision = in_its_spot(decision, spot, table)
        if turn.action.away:
            return decision
        places, options = zip(*(self._draws(at) if drawing else self._bets(at)), strict=True)
        reads = reads_in_the_pot(self._reads[at], table)
        values = self._compare(at, places, options, reads, spot)
        decision = ready_to_grade(decision, spot, options[0], reads, entered_weak=entered_weak)
        may_tip = any(read.is_firm for read in reads)
        decision = graded(decision, options, spot.needs_to_improve, values, may_tip=may_tip)

        def matchup(right: Option, wrong: Option, as_read: bool) -> Matchup | None:
            pair = [places[options.index(option)] for option in (right, wrong)]
            has_one = (
                spot.street or drawing or (_closes_the_entry(table) and {*pair} == {FOLD, CALL})
            )
            return self._matchup(at, pair, as_read) if has_one else None

        return in_words(decision, spot, options, values, matchup)

    def plays(self, at: int) -> tuple[tuple[Play, float], ...]:
        """Returns the baseline's plays at that turn, with their shares."""
        table, shares = self._turns[at].table, enumerate(self._shares[at][:OPTIONS])
        if table.phase != BETTING:
            return tuple((Play(Move.DRAW, count), share) for count, share in shares)
        return tuple((Play(betting_moves(table)[min(o, RAISE)]), share) for o, share in shares)

    def _bets(self, at: int) -> Iterator[tuple[int, Option]]:
        """Yields each betting option after its index in the evaluation, the one taken first."""
        turn, shares, chips = self._turns[at], self._shares[at], self._chips[at]
        table, moves = turn.table, betting_moves(turn.table)
        for place in dict.fromkeys([turn.taken, *range(ODD_SIZE)]):
            is_open = place != self._like_own[at] and not isnan(self._sound[at][place][0])
            if place == turn.taken or is_open:
                code = min(place, RAISE)
                name, size = str(moves[code]), 0.0
                if code == RAISE and table.pot_share:
                    name, size = name_bet(table, code, chips[place]), chips[place] / table.unit
                yield place, Option(code, Play(moves[code]), name, shares[place], float(size))

    def _draws(self, at: int) -> Iterator[tuple[int, Option]]:
        """Yields the hold chosen, then the best hold of each size, each after its index."""
        game, holds = self._game, self._holds[at]
        for place in (OWN, *range(game.cards + 1), *range(OWN + 1, len(holds))):
            hold = holds[place]
            if place == OWN or hold != holds[OWN]:
                count = game.cards - hold.bit_count()
                name = name_draw(count, show_cards(game.ranking.arrange(from_mask(hold))))
                yield place, Option(hold, Play(Move.DRAW, count), name, self._shares[at][place])

    def _compare(
        self,
        at: int,
        places: Sequence[int],
        options: Sequence[Option],
        reads: Sequence[Read],
        spot: Spot,
    ) -> Comparison:
        sound, read = {0: Gain(0.0, 0.0)}, {0: Gain(0.0, 0.0)}
        doubt = Z95 * max((each.doubt for each in reads), default=0)
        for option, place in [*enumerate(places)][1:]:
            sound[option], (gain, error) = Gain(*self._sound[at][place]), self._read[at][place]
            read[option] = Gain(gain, hypot(error, doubt * (gain - sound[option].gain)))
        counts = [option.play.cards_drawn for option in options]
        usual = usual_option(options).play.cards_drawn
        return Comparison(
            sound,
            read,
            # Far-fetched draws are left out: nobody asks why a made hand did not draw four.
            contenders=[
                option
                for option, count in enumerate(counts)
                if abs(count - usual) <= 1
                or count == counts[0]
                or options[option].share >= OFF_CHART
                or places[option] > OWN
            ],
            unbiased_gains={option: found.gain for option, found in read.items()},
            worse=[option for option, found in read.items() if found.gain < 0],
            scale=scale_of(spot.pot + spot.to_call, spot.in_limit),
        )

    @cached_property
    def _would_win(self) -> list[list[Floats]]:
        halves = range(len(self._game.sides))
        return [[outlook.would_win(half) for half in halves] for outlook in self._outlooks]

    def _matchup(self, at: int, places: Sequence[int], as_read: bool) -> Matchup:
        turn, equities = self._turns[at], self._equities[as_read][at]
        table, drawing = turn.table, turn.action.move is Move.DRAW
        live = int(table.live) & ~(1 << int(table.turn))
        latest = {s: made[-1] for s, made in enumerate(turn.draws) if made and live >> s & 1}
        seat = seat_to_describe(latest, np.array([*map(len, turn.draws)]), table)
        theirs = None
        if seat is not None and table.street:
            by_half = [chances[at] for chances in self._would_win[as_read]]
            theirs = _their_range(self._game, self._cards, by_half)
        folds = [self._folds[as_read][at][p] for p in places if p >= RAISE and not drawing]
        if not drawing:
            places = [next(place for place, each in enumerate(equities) if not isnan(each))]
        halves = [
            Halves.of(equities[place], self._omaha[as_read][at][place])
            for place in places
            if self._cards.has_board
        ]
        return Matchup([equities[place] for place in places], theirs, folds, halves)


def _closes_the_entry(table: Table) -> bool:
    """Returns whether this is a big-bet raise to call with nobody left to enter.

    Before the first draw, only then does an equity explain the decision.
    """
    yet_to_enter = int(table.live) & ~int(table.entered) & ~(1 << int(table.turn))
    return bool(table.pot_share and table.bets > 1 and not yet_to_enter)


def _hands_played(committee: Committee, tables: Records[Table]) -> dict[int, float]:
    """Returns the share of hands that sound play keeps, for each first turn facing a bet."""
    assert committee.survey
    every = np.asarray(tables)
    seats = np.arange(len(every)), every["turn"]
    is_first = (every["actions"][seats] == 0) & (every["street"] == 0) & (every["phase"] == BETTING)
    places = np.flatnonzero(is_first & (every["in_round"][seats] < every["high_bet"]))
    odds, legal = tells_at(committee.cards, committee.survey.tells, every[places])
    chances = np.exp(odds[..., 0].astype(float)) * (legal[:, None] >> np.arange(OPTIONS) & 1)
    return dict(
        zip(places.tolist(), (1 - chances[:, FOLD] / chances.sum(axis=1)).tolist(), strict=True)
    )


def _their_range(game: Game, cards: CardTables, would_win: Sequence[Floats]) -> TheirRange:
    """Sums up the opposing range.

    `would_win` is indexed by half of the pot and edge of the steps.
    """
    made, made_hands = [], []
    for side, steps, chances in zip(game.sides, cards.steps, would_win, strict=False):
        table, better = ranking_table(side.ranking, game.cards), 1 - np.minimum.accumulate(chances)
        # Few high hands could stand pat, but where there is no low to draw to, any pair can win.
        is_high_only = game.ways_to_win == (Side(HIGH),)
        worst = table.count_up_to(_WORST_PAIR if is_high_only else side.worst_pat) - 1
        share = float(np.interp(worst + 0.5, steps, better))
        made.append(share)
        places = np.interp([share / 4, share / 2, 3 * share / 4], better, steps).round()
        first, middle, last = (table.values[min(int(place), worst)] for place in places)
        made_hands.append(
            MadeHands(side, side.ranking.family(first), side.ranking.family(last), middle)
        )
    has_a_qualifier = any(side.qualifier for side in game.sides)
    return TheirRange(() if has_a_qualifier else tuple(made_hands), 1 - max(made))
