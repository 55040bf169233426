"""Find habits by how often a play is made, beside the baseline's shares in the very same spots.

A frame of decisions has a row for each, in the order of play, with `hand`, `game`, `street`,
`kind`, `holding`, `faced`, `seat`, `their_draw`, `cards`, `needs_to_improve`, `may_go_below`,
`usual`, `played`, `share_below`, `share_above`, `fault` and `cost`. A play is 0, 1 or 2: a fold, a
call or a raise; or at a draw fewer cards than is usual, as many, or more.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import exp, lgamma, log
from typing import NamedTuple

import polars as pl

from analysis.poker.hand import Move
from analysis.results.habits import AGAINST_DRAWS, AGAINST_PAT, HANDS, POSITIONS, ROUNDS, Habit
from analysis.review.decision import OFTEN, Play
from analysis.review.leaks import Fork, leak_of
from analysis.review.situation import Holding

# Of all the habits that are tried on one player, a false one comes up at most this often.
_FALSE_ALARMS = 0.05
# Another sound player makes a play this much more often than the baseline, where that seldom does.
_OTHER_STYLES = 0.06
_FEWEST_TIMES = 4
# The log-likelihood ratio that a habit must gain to be narrowed by each further field.
_COST_OF_A_WORD = {"hands": 0.5, "round": 2, "faced": 1.5, "position": 2.5, "against": 2.5}
# A habit that was seen so many times is narrowed to any part that has this much of its cost.
_PLENTY, _MUCH_OF_ITS_COST = 40, 0.25
_PARTS: dict[str, list[str]] = {"hands": [*map(str, Holding)], "round": [*ROUNDS]}
_PLAYS = {
    "bet": [Play(move) for move in (Move.FOLD, Move.CALL, Move.RAISE)],
    "draw": [Play(Move.DRAW, count) for count in range(3)],
}
_KEY = ["kind", "street", "needs_to_improve", "may_go_below", "usual"]
_KINDS_OF = {
    holding: [kind for kind, holdings in HANDS.items() if holding in holdings]
    for holdings in HANDS.values()
    for holding in holdings
}


class _Tally(NamedTuple):
    times: int
    chances: int
    # The sum of the baseline's shares.
    expected: float
    cost: float

    @property
    def usual(self) -> float:
        """The highest rate at which a sound player is taken to make the play."""
        return self.expected / self.chances + _OTHER_STYLES

    @property
    def evidence(self) -> float:
        """The log-likelihood ratio of the player's rate to the usual one, or 0 if lower."""
        parts = (self.times, self.usual), (self.chances - self.times, 1 - self.usual)
        odds = sum(seen * log(seen / self.chances / share) for seen, share in parts if seen)
        return odds if self.times > self.usual * self.chances else 0.0

    @property
    def by_chance(self) -> float:
        """An upper bound on the chance that a sound player makes the play so many times or more."""
        n, k, p = self.chances, self.times, self.usual
        ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
        # Each further term is at most this share of the one before.
        ratio = (n - k) / (k + 1) * p / (1 - p)
        return exp(ways + k * log(p) + (n - k) * log(1 - p)) / (1 - ratio) if ratio < 1 else 1.0


@cache
def _leaks_open(in_limit: bool) -> pl.DataFrame:
    """For each kind of decision and each leak that can show there: the plays that would show it."""
    rows: dict[tuple[object, ...], list[bool]] = defaultdict(lambda: [False] * 3)
    for key in product(_PLAYS, range(4), (False, True), (False, True), range(3)):
        kind, street, needs, may_go_below, usual = key
        # The usual play shows a leak only with the wrong cards, or in the wrong size.
        has_a_form = may_go_below if kind == "draw" else usual == 2 and not in_limit
        for play in range(not may_go_below, 3):
            if play != usual or has_a_form:
                leak = leak_of(Fork(street, needs, _PLAYS[kind][play], _PLAYS[kind][usual]))
                rows[*key, leak][play] = True
    names = [*_KEY, "leak", "shows_0", "shows_1", "shows_2"]
    return pl.DataFrame([(*key, *shows) for key, shows in rows.items()], names, orient="row")


def in_their_spots(decisions: pl.DataFrame) -> pl.DataFrame:
    """Adds each decision's `round`, `position` and `against`, as a `Habit` names them."""
    positions = {seat: name for name, seats in POSITIONS.items() for seat in seats}
    is_entry = (pl.col("street") == 0) & (pl.col("kind") == "bet")
    return decisions.with_columns(
        round=pl.col("street").replace_strict([*ROUNDS.values()], [*ROUNDS]).cast(pl.String),
        position=pl.when(is_entry).then(pl.col("seat").replace(positions)),
        against=pl.when(pl.col("their_draw") == 0)
        .then(pl.lit(AGAINST_PAT))
        .when(pl.col("their_draw") > 0)
        .then(pl.lit(AGAINST_DRAWS)),
    )


def chances_in(decisions: pl.DataFrame, in_limit: bool) -> pl.DataFrame:
    """A row for each `leak` that the baseline seldom shows in a decision, with its `share`.

    `departed` is whether the player showed it.
    """
    below, above, usual, played = map(pl.col, ("share_below", "share_above", "usual", "played"))
    shows = [pl.col(f"shows_{play}") & (usual != play) for play in range(3)]
    shares = zip(shows, (below, 1 - below - above, above), strict=True)
    departures = pl.any_horizontal(shown & (played == play) for play, shown in enumerate(shows))
    leaks = _leaks_open(in_limit).cast({name: decisions.schema[name] for name in _KEY})
    return (
        decisions.join(leaks, _KEY, maintain_order="left")
        .with_columns(
            share=pl.sum_horizontal(shown * share for shown, share in shares).clip(0),
            departed=departures | ((played == usual) & pl.col("fault").eq_missing(pl.col("leak"))),
        )
        .filter(pl.col("share") < OFTEN)
    )


def in_its_spot(habit: Habit) -> pl.Expr:
    """Returns a filter for the decisions in the habit's spot, whatever their leak."""
    tests = [
        pl.col(field).eq_missing(word)
        for field in ("game", "round", "faced", "position", "against")
        if (word := getattr(habit, field))
    ]
    kinds = [pl.col("holding").is_in([*map(str, HANDS[habit.hands])])] if habit.hands else []
    return pl.all_horizontal(*tests, *kinds)


def _tallies(chances: pl.DataFrame) -> dict[Habit, _Tally]:
    sums = chances.group_by("game", "leak", "holding", *Habit._fields[3:]).agg(
        pl.sum("departed"), pl.len(), pl.sum("share"), (pl.col("cost") * pl.col("departed")).sum()
    )
    totals: dict[tuple[str | None, ...], tuple[int, int, float, float]] = {}
    for game, leak, holding, *spot, times, count, expected, cost in sums.iter_rows():
        words = ((None, word) if word else (None,) for word in spot)
        for key in product([game], [leak], (None, *_KINDS_OF[holding]), *words):
            was = totals.get(key, (0, 0, 0.0, 0.0))
            totals[key] = was[0] + times, was[1] + count, was[2] + expected, was[3] + cost
    return {Habit._make(key): _Tally(*total) for key, total in totals.items()}


def _plainest(tallies: dict[Habit, _Tally], level: float) -> Habit | None:
    def merit(habit: Habit) -> tuple[float, str]:
        words = sum(cost for field, cost in _COST_OF_A_WORD.items() if getattr(habit, field))
        return round(tallies[habit].evidence - words, 6), habit.id

    certain = {
        habit
        for habit, tally in tallies.items()
        if tally.times >= _FEWEST_TIMES and tally.by_chance < level
    }
    habit = max(certain, key=merit, default=None)
    # A wide habit makes a vague lesson, so its costliest part is taught first.
    while habit and tallies[habit].times >= _PLENTY:
        parts = [
            (round(tallies[part].cost, 6), part.id, part)
            for field, words in _PARTS.items()
            for word in words
            if not getattr(habit, field) and (part := habit._replace(**{field: word})) in certain
        ]
        cost, _, part = max(parts, default=(0, "", habit))
        if cost <= max(tallies[habit].cost, 0) * _MUCH_OF_ITS_COST:
            break
        habit = part
    return habit


def _with_its_rows(habit: Habit, rows: pl.DataFrame) -> tuple[Habit, pl.DataFrame]:
    """Narrows the habit to any kind of hand, round and action that all its chances share."""
    its = rows.filter(in_its_spot(habit))
    held = set(its["holding"])
    kinds = sorted((kind for kind in HANDS if held <= {*HANDS[kind]}), key=lambda k: len(HANDS[k]))
    alike = {field: its[field][0] for field in ("round", "faced") if its[field].n_unique() == 1}
    return habit._replace(hands=next(iter(kinds), None), **alike), its


def find_habits(chances: pl.DataFrame) -> Iterator[tuple[Habit, pl.DataFrame]]:
    """Yields each habit with the rows in which it could show. No two habits share a row."""
    by_leak = defaultdict[tuple[str, str], dict[Habit, _Tally]](dict)
    for each, tally in _tallies(chances).items():
        by_leak[each.game, each.leak][each] = tally
    # Habits with the same chances are one test, and one with too few could never be found.
    tried = sum(
        chances >= _FEWEST_TIMES
        for tallies in by_leak.values()
        for chances, _ in {(t.chances, round(t.expected, 6)) for t in tallies.values()}
    )
    level = _FALSE_ALARMS / max(tried, 1)
    for (game, leak), tallies in sorted(by_leak.items()):
        if not (habit := _plainest(tallies, level)):
            continue
        rows = chances.filter(game=game, leak=leak)
        yield _with_its_rows(habit, rows)
        # A leak has at most two habits.
        others = rows.filter(~in_its_spot(habit))
        if second := _plainest(_tallies(others), level):
            yield _with_its_rows(second, others)
