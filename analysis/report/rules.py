"""Words a rule that corrects a habit, naming only hands for which it held in the player's spots."""

from collections.abc import Iterator

import polars as pl

from analysis.plurals import COUNTS
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.poker.starting_hands import Group, group_in_round, outside_a_chart
from analysis.report.lessons import hands_of, spot_of
from analysis.results.habit_search import in_its_spot
from analysis.results.habits import Habit
from analysis.review.leaks import LEAKS

# A rule's play must be the baseline's usual one in this share of the player's own spots.
_HOLDS = 0.85
# The rules together must cover this share of the times that the habit showed.
_ENOUGH = 0.5
_MOST_GROUPS, _MOST_RULES, _LATEST = 6, 2, 600
# These leaks are the right move with the wrong cards or size, which no list of hands can correct.
_WRONG_CARDS_OR_SIZE = ("wrong-hold", "bet-sizing")
# These words are used where no kind of hand is always played one way.
_WHICH_OF_THEM = {"fold": "the weakest"} | dict.fromkeys(
    ("play", "stay in", "stand pat"), "the best"
)


def rule_for(habit: Habit, decisions: pl.DataFrame, departures: pl.DataFrame) -> str:
    """Returns the rule in words. `departures` are the `decisions` in which the habit showed."""
    if habit.leak in _WRONG_CARDS_OR_SIZE:
        return LEAKS[habit.leak].fix
    game, shown = GAMES[habit.game], departures.select("text_id", "step", departed=True)
    there = decisions.filter(
        in_its_spot(habit),
        pl.col("street").is_in(departures["street"].implode()),
        kind=departures["kind"][0],
    )
    # A habit that a coach has chosen may have stopped long ago.
    first = min(there["hand"].tail(_LATEST)[0], departures["hand"][-1])
    there = there.filter(pl.col("hand") >= first).head(2 * _LATEST)
    groups = [
        group_in_round(game, parse_cards(cards), game.deal.draws_before(street))
        for cards, street in there.select("cards", "street").iter_rows()
    ]
    order: dict[str, Group] = {group.name: group for group in sorted(groups, reverse=True)}
    there = there.with_columns(group=pl.Series([group.name for group in groups], dtype=pl.String))
    there = there.join(shown, ["text_id", "step"], "left").with_columns(
        pl.col("departed").fill_null(False), right=_usual_play(habit)
    )
    # The broadest spots are tried first, since a rule with fewer conditions is easier to learn.
    for fields in ([], ["round", "faced"], ["round", "faced", "position", "against"]):
        parts = there.group_by("game", *fields, maintain_order=True)
        rules = [
            rule
            for (_, *words), rows in parts
            for rule in _rules(habit._replace(**dict(zip(fields, words, strict=True))), rows, order)
        ]
        best = sorted(rules, key=lambda rule: -rule[0])[:_MOST_RULES]
        if best and sum(times for times, _ in best) >= _ENOUGH * len(there.filter("departed")):
            return " ".join(text for _, text in best)
    right = there.filter("departed")["right"].mode().sort()[0]
    part = _WHICH_OF_THEM.get(right)
    said = f"{_opening(habit, right)} {part} of your {hands_of(habit)}. " if part else ""
    return said + LEAKS[habit.leak].fix


def _opening(where: Habit, play: str) -> str:
    joint = "" if play in ("fold", "play") else " with"
    said = ", ".join([*spot_of(where), play + joint])
    return said[0].upper() + said[1:]


def _usual_play(habit: Habit) -> pl.Expr:
    """Names the baseline's usual play. For a habit of folding, a call and a raise are one play."""
    draws = {count: f"draw {name}" for count, name in enumerate(COUNTS)} | {0: "stand pat"}
    move = pl.col("usual_move")
    if habit.leak in ("tight-entry", "over-folding"):
        on = "play" if habit.leak == "tight-entry" else "stay in"
        move = pl.when(move == "fold").then(move).otherwise(pl.lit(on))
    return pl.coalesce(move, pl.col("usual_draw").replace_strict(draws, default=None))


def _rules(where: Habit, rows: pl.DataFrame, order: dict[str, Group]) -> Iterator[tuple[int, str]]:
    """Yields each rule that holds, after the number of the player's departures that it covers."""
    for right in rows.filter("departed")["right"].unique(maintain_order=True):
        holds, mends = pl.col("right") == right, pl.col("departed") & (pl.col("right") == right)
        said = _opening(where, right)
        share, times = rows.select(holds.mean().alias("share"), mends.sum()).row(0)
        if where.hands and share >= _HOLDS:
            yield times, f"{said} {hands_of(where)}."
            continue
        # Once there is a board, a group of the hand's own half says too little.
        if GAMES[where.game].deal.board and (rows["street"] > 0).any():
            continue
        groups = rows.group_by("group").agg(share=holds.mean(), times=mends.sum())
        groups = groups.filter(pl.col("share") >= _HOLDS, pl.col("times") > 0)
        groups = groups.sort("times", "group", descending=True).head(_MOST_GROUPS)
        if len(groups):
            names = map(outside_a_chart, sorted(groups["group"], key=order.__getitem__))
            yield int(groups["times"].sum()), f"{said} these: {'; '.join(names)}."
