"""The money of a hand of hold'em, Omaha, stud or any other game that is not reviewed.

Only the lines that move chips are read, and they must add up to the pot.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import Betting
from ingest.rooms.notation import AMOUNT, BETTING, CARD, SUMMARY, betting_of, hundredths
from ingest.rooms.room import OtherHand, Skipped
from ingest.rooms.tournament_notices import notices_in

_FAMILIES = {
    **{name: name for name in ("hold'em", "stud", "razz", "fusion", "pineapple")},
    **{name.lower(): name for name in ("Omaha", "Courchevel", "Irish")},
    "holdem": "hold'em",
    "big o": "Omaha",
}
_FAMILY = re.compile(rf"\b({'|'.join(_FAMILIES)})\b( H(?:i|igh)?[/-]L(?:ow?)?\b)?", re.I | re.ASCII)
_BETTING = re.compile(rf"\b{BETTING}\b")

_DEALT = re.compile(rf"^Dealt to (.+?):?((?: \[(?:{CARD}|X)(?: (?:{CARD}|X))*\])+)$", re.MULTILINE)
_CARD = re.compile(CARD)
_TOTAL = re.compile(rf"^Total pot ({AMOUNT})(?= |$)(?:.*?\| Rake ({AMOUNT})(?= |$))?", re.MULTILINE)
_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")
# These headings do not start a new round: the blinds or bring-in before them belong to it.
_FIRST_ROUNDS = ("HOLE CARDS", "3RD STREET", "DEALING HANDS")
_MOST_PLAYERS = 99


class OtherGame(NamedTuple):
    # Such as "Omaha", and "limit Omaha hi/lo".
    family: str
    name: str
    betting: Betting


def well_known_game(words: str) -> OtherGame | None:
    """Returns the last well-known game in the words, since a mixed game's name comes first."""
    if not (named := _FAMILY.findall(words)):
        return None
    family, is_split = _FAMILIES[named[-1][0].lower()], bool(named[-1][1])
    betting = betting_of([*["limit"], *_BETTING.findall(words)][-1])
    suffix = " hi/lo" if is_split else ""
    return OtherGame(family, f"{betting.slug} {family}{suffix}", betting)


def another_game(words: str) -> OtherGame:
    """Returns the unreviewed game that a header names. Raises IllegalHand if it names none."""
    if other := well_known_game(words):
        return other
    raise IllegalHand(f"the header names no game that standpat knows: {words:.120}")


class Heading(NamedTuple):
    room: str
    number: str
    played_at: datetime
    game: OtherGame
    currency: str
    tournament: str | None
    big_blind: int
    big_bet: int | None
    buy_in: str | None = None

    def hand_of(
        self, hero: str, stacks: Mapping[str, int], net: int | None, text: str = ""
    ) -> OtherHand:
        return OtherHand(
            room=self.room,
            hand_no=self.number,
            hero=hero,
            game=self.game.name,
            betting=self.game.betting,
            played_at=self.played_at.isoformat()[:19],
            currency=self.currency,
            tournament=self.tournament,
            buy_in=self.buy_in,
            players=min(len(stacks), _MOST_PLAYERS),
            big_blind=self.big_blind,
            big_bet=self.big_bet,
            stack=stacks.get(hero),
            table_chips=sum(stacks.values()),
            net=net,
            notices=notices_in(text) if self.tournament else None,
        )


def skip(game: OtherGame, read: Callable[[], Iterable[OtherHand]]) -> Skipped:
    """Skips a hand of a game that is not reviewed, but keeps the results that `read` returns.

    A damaged hand of such a game is skipped as "damaged", and is not rejected.
    """
    try:
        kept = tuple(read())
    except IllegalHand:
        return Skipped(f"damaged {game.family}")
    is_damaged = any(hand.net is None for hand in kept)
    return Skipped(f"damaged {game.family}" if is_damaged else game.family, kept)


def hero_of(text: str) -> str | None:
    """Returns the first player whose first deal shows several cards.

    In stud, every other player's first deal shows only one.
    """
    first: dict[str, str] = {}
    for player, cards in _DEALT.findall(text):
        if player not in first and len(_CARD.findall(first.setdefault(player, cards))) > 1:
            return str(player)
    return None


class Ledger(NamedTuple):
    """A room's lines that move chips. Each pattern has the groups `player` and `amount`."""

    seat: re.Pattern[str]
    # This pattern also has the group `verb`, which tells posts, antes and raises apart.
    wager: re.Pattern[str]
    returned: re.Pattern[str]
    collected: re.Pattern[str]
    cashed_out: re.Pattern[str] | None = None

    def read(self, heading: Heading, hero: str, text: str) -> OtherHand:
        """Reads the hero's result.

        Its `net` is None if the hand is truncated or does not balance.
        """
        play, _, summary = text.partition(f"\n{SUMMARY}\n")
        stacks = {player: n for player, n in _sums(self.seat, play).items() if n}
        if hero not in stacks or not (total := _TOTAL.search(summary)):
            return heading.hand_of(hero, stacks, None, play)
        pot, rake = hundredths(total[1]), hundredths(total[2] or "0")
        paid = self._paid(play, stacks, heading.big_blind)
        paid.subtract(_sums(self.returned, play, stacks))
        # Older texts have no line for an uncalled bet.
        if paid.total() > pot and not self.returned.search(play):
            [(top, most), (_, second), *_] = [*paid.most_common(2), ("", 0)]
            paid[top] -= min(paid.total() - pot, most - second)
        won = _sums(self.collected, play, stacks)
        cashed = _sums(self.cashed_out, play, stacks) if self.cashed_out else Counter[str]()
        if won.total() + rake != pot and not cashed:
            won = _won_by_the_summary(summary, stacks)
        # The room keeps what a player wins after cashing out.
        balances = paid.total() == pot and (cashed or won.total() + rake == pot)
        net = won[hero] + cashed[hero] - paid[hero]
        return heading.hand_of(hero, stacks, net if balances else None, play)

    def _paid(self, play: str, stacks: Mapping[str, int], big_blind: int) -> Counter[str]:
        paid, has_a_big_blind = Counter[str](), False
        in_round = Counter[str]()
        for line in play.split("\n"):
            if line.startswith("*** ") and not line[4:].upper().startswith(_FIRST_ROUNDS):
                in_round.clear()
            elif (wager := self.wager.fullmatch(line)) and wager["player"] in stacks:
                player, verb, chips = wager["player"], wager["verb"], hundredths(wager["amount"])
                if verb.startswith(("raises", "completes")):
                    chips -= in_round[player]
                is_dead = "ante" in verb or "dead" in verb or ("small" in verb and has_a_big_blind)
                live = min(chips, big_blind) if "&" in verb else 0 if is_dead else chips
                has_a_big_blind |= "big" in verb
                paid[player] += chips
                in_round[player] += live
        return paid


def _sums(
    form: re.Pattern[str], text: str, seated: Mapping[str, int] | None = None
) -> Counter[str]:
    sums = Counter[str]()
    for found in form.finditer(text):
        if seated is None or found["player"] in seated:
            sums[found["player"]] += hundredths(found["amount"])
    return sums


def _won_by_the_summary(summary: str, stacks: Mapping[str, int]) -> Counter[str]:
    won = Counter[str]()
    for line in summary.split("\n"):
        said = line.partition(": ")[2]
        if line.startswith("Seat ") and (names := [*filter(said.startswith, stacks)]):
            won[max(names, key=len)] += sum(map(hundredths, _WON.findall(said)))
    return won
