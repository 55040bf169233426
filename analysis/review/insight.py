"""What a player could have worked out at each decision: the outs, and the opponents' likely hands.

It is too much to store for every hand, so it is made when a hand is opened. Like a verdict, it uses
only what the hero had seen.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from analysis.engine.card_tables import natural_draws, plan_draw
from analysis.engine.networks import Committee
from analysis.engine.prospects import new_prospects
from analysis.engine.ranges import Range, dealt_range
from analysis.kernels.ranking_tables import Masks, ranking_table
from analysis.kernels.records import new_record
from analysis.kernels.shapes import all_catches
from analysis.kernels.table import OPTIONS, Choice, Table
from analysis.opponents.fitting import style_of
from analysis.opponents.read import Read
from analysis.poker.cards import Cards, from_mask, show_cards, to_mask
from analysis.poker.games import Game, Side
from analysis.poker.hand import Action, Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.poker.starting_hands import Group, group_of, outside_a_chart
from analysis.review.halves import omaha_kinds
from analysis.review.hero_turns import hero_turns
from analysis.review.spot import Spot
from analysis.strategy.holds import Ints
from analysis.strategy.walk import choice_of, opening_table, walk, why_unpriced

# This many hands give each share to within a few points.
_SAMPLES = 1_000
_MOST_KINDS = 8
_STILL_DRAWING = ("", "drawing one", "drawing two", "drawing three or more")


class DrawChance(NamedTuple):
    """What the next draw to a hold can make."""

    hold: str
    cards_drawn: int
    aim: str
    # The chance is exact, given the cards that the hero had not seen.
    chance: float
    # The outs are listed only for a draw of one card.
    outs: str


class LikelyHands(NamedTuple):
    player: str
    # Which half of the pot it speaks of. Empty if there is only one.
    side: str
    # Kinds of hand, best first, with their shares.
    shares: list[tuple[str, float]]


class Insight(NamedTuple):
    prospects: list[DrawChance]
    ranges: list[LikelyHands]


class _View:
    """A hand from the hero's seat. A range is worked out only when it is asked for."""

    def __init__(
        self, replay: Replay, hero: str, committee: Committee, reads: Mapping[str, Read]
    ) -> None:
        self.game, self.table = committee.game, opening_table(replay.hand, Rake())
        self._committee, self._hero = committee, hero
        self._turns = deque(hero_turns(replay, hero, Rake()))
        self._styles = [style_of(reads.get(player, Read())) for player in replay.hand.players]
        # These have each seat's range, and the actions that it has not yet been updated for.
        self._ranges: dict[int, Range] = {}
        self._unseen: defaultdict[int, list[tuple[Table, Choice]]] = defaultdict(list)

    def see(self, action: Action) -> None:
        if action.player == self._hero:
            self._turns.popleft()
        elif action.player:
            step = new_record(Table, self.table), choice_of(action, self.table)
            self._unseen[self.table.turn].append(step)

    def spot(self) -> Spot:
        turn, cards, holds = self._turns[0], self._committee.cards, np.zeros(OPTIONS, np.int64)
        return turn.spot(
            self.game, int(holds[plan_draw(cards, turn.table, holds, new_prospects())])
        )

    def hands_as_read(self, seat: int, count: int) -> Masks:
        seen, held = self._turns[0].seen, self._ranges.get(seat)
        style = self._styles[seat]
        held = held.clear_of(seen) if held else dealt_range(self._committee, count, seen, style)
        for table, choice in self._unseen.pop(seat, ()):
            held = held.after(table, choice)
        self._ranges[seat] = held
        return held.cards[held.equally_likely(count)]

    def natural_draws(self, hands: Masks, round_: int) -> Ints:
        return natural_draws(self._committee.cards, hands, round_)


def insights(
    replay: Replay, hero: str, committee: Committee | None, reads: Mapping[str, Read]
) -> dict[int, Insight]:
    """Returns an Insight for the step of each of the hero's decisions, or none if unpriced."""
    hand, found = replay.hand, {}
    if committee is None or why_unpriced(hand) or replay.holdings[hero].fault:
        return {}
    view = _View(replay, hero, committee, reads)
    # The number of cards taken at each draw, for each seat that has acted.
    draws: dict[int, list[int]] = {}
    for step, action in walk(replay, view.table):
        if action.player == hero:
            spot = view.spot()
            kept = tuple(card for card in spot.cards if card not in (action.thrown or ()))
            holds = dict.fromkeys([kept, spot.hold] if action.move is Move.DRAW else [spot.hold])
            found[step] = Insight(
                [chance for hold in holds for chance in _draw_chances(spot, hold)],
                [
                    LikelyHands(player, *kinds)
                    for at, player in enumerate(hand.players)
                    if at in draws and view.table.live >> at & 1
                    for kinds in _range(view, at, draws[at])
                ],
            )
            if action.move is Move.FOLD:
                break
        elif action.player:
            made = draws.setdefault(hand.players.index(action.player), [])
            if action.move is Move.DRAW:
                made.append(action.cards_drawn)
        view.see(action)
    return found


def _draw_chances(spot: Spot, hold: Cards) -> list[DrawChance]:
    count = len(spot.cards) - len(hold)
    if not count:
        return []
    catches = all_catches(count, spot.seen)
    found = {}
    for side in spot.game.without_the_board.ways_to_win:
        table, (good, aim) = ranking_table(side.ranking, spot.game.cards), side.good
        chance = float(np.mean(table.of(catches | to_mask(hold)) < table.count_up_to(good)))
        outs = show_cards(spot.game.ranking.arrange(spot.outs(hold, side))) if count == 1 else ""
        # An aim that the hold has already reached is left out.
        if chance < 1:
            found[aim] = DrawChance(show_cards(hold), count, aim, chance, outs)
    return [*found.values()]


def _range(
    view: _View, seat: int, draws: Sequence[int]
) -> list[tuple[str, list[tuple[str, float]]]]:
    game, round_ = view.game, len(draws)
    hands = view.hands_as_read(seat, _SAMPLES)
    board = int(view.table.board)
    if not (draws or board):
        return [("", _shares([_start(game, hand) for hand in hands.tolist()]))]
    needs = np.zeros(len(hands), np.int64)
    if round_ < game.draws and not board and draws[-1]:
        needs = view.natural_draws(hands, round_)
    sides = game.sides if len(game.sides) > 1 else game.ways_to_win
    return [
        (
            ("Omaha" if side.with_board else side.ranking.name) if len(sides) > 1 else "",
            _shares(
                omaha_kinds(hands, board)
                if side.with_board
                else _kinds(game, side, hands, needs.tolist())
            ),
        )
        for side in sides
    ]


def _start(game: Game, hand: int) -> Group:
    group = group_of(game, from_mask(hand))
    return group._replace(name=outside_a_chart(group.name))


def _kinds(
    game: Game, side: Side, hands: Masks, needs: list[int]
) -> list[tuple[tuple[int, ...], str]]:
    """For each hand: a key that sorts the best first, and the name of its kind."""
    table = ranking_table(side.ranking, game.cards)
    kinds: list[tuple[tuple[int, ...], str]] = []
    for place, needed in zip(table.of(hands).tolist(), needs, strict=True):
        value = table.values[place]
        name = side.ranking.family(value) if side.qualifies(value) else "no qualifier"
        kinds.append(((needed, place), _STILL_DRAWING[min(needed, 3)] or name))
    return kinds


def _shares(kinds: Sequence[tuple[tuple[int, ...], str]]) -> list[tuple[str, float]]:
    """Returns each kind's share, joining the rarest neighbours until the list is short."""
    runs = [([name], count) for name, count in Counter(name for _, name in sorted(kinds)).items()]
    while len(runs) > _MOST_KINDS:
        at = min(range(len(runs) - 1), key=lambda at: runs[at][1] + runs[at + 1][1])
        (names, count), (more, others) = runs[at : at + 2]
        runs[at : at + 2] = [(names + more, count + others)]
    return [
        (" … ".join(dict.fromkeys([names[0], names[-1]])), count / len(kinds))
        for names, count in runs
    ]
