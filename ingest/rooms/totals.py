"""The summary as PokerStars and Full Tilt write it: the total pot, then a line for each seat."""

import re

from analysis.poker.hand import Hand, Payout
from ingest.rooms.notation import AMOUNT, CARDS, SEAT_NUMBER, SUMMARY, hundredths
from ingest.rooms.sheet import AGAIN, Sheet

_TOTAL = re.compile(rf"Total pot ({AMOUNT})(?: [^|]*?)?(?: ?\| Rake ({AMOUNT})(?: .*)?)?")
_SEAT = re.compile(rf"Seat {SEAT_NUMBER}: ")
_SEEN = re.compile(rf".* (?:mucked|showed) {CARDS}(?: (?:and|-) .*)?")
_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")
_RUN = re.compile(r"\*\*\* SUMMARY ([1-9]) \*\*\*")
_NOISE = re.compile(rf"Duration \d+s|Hand was run \w+(?: times)?|Pot \d {AMOUNT}")


class TotalledSheet(Sheet):
    def read_noise(self, line: str) -> bool:
        """Whether the line is chat or a notice, which may come anywhere."""
        raise NotImplementedError

    def read_summary(self, line: str) -> None:
        if line.startswith("Seat ") and line[5].isdigit():
            # The only place where a mucked hand appears.
            if "[" in line and (seat := _SEAT.match(line)):
                player = self.player_in_seat(seat[1])
                if player and player not in [self.shown, *self.reruns][self.run]:
                    self._read_cards(player, line)
        elif self.pot is None and (total := _TOTAL.fullmatch(line)):
            self.pot, self.rake = hundredths(total[1]), hundredths(total[2] or "0")
            self.run = 0
        elif run := _RUN.fullmatch(line):
            self.come_to_run(int(run[1]) - 1)
        elif not _NOISE.fullmatch(line) and not self.read_noise(line):
            raise self.not_understood(line)

    def _read_cards(self, player: str, line: str) -> None:
        if seen := _SEEN.fullmatch(line):
            self.shows(player, seen[1])
        elif " mucked [" in line.partition(player)[2]:
            raise self.illegal(f"the cards that {player} mucked are cut off or garbled. {AGAIN}")

    def fate(self, player: str) -> str | None:
        """What the summary says after the player's name, of every run."""
        opening = f"Seat {self.seats[player].number}: {player}"
        _, *rests = self.text.partition(f"\n{SUMMARY}\n")[2].split(opening)
        return "".join(rest.partition("\n")[0] for rest in rests) if rests else None

    def was_dealt_in(self, player: str) -> bool:
        # Whoever has a fate and no action has lost a line, which the replay will then miss.
        fate = None if player in self.absent else self.fate(player)
        return bool(fate and "sitting out" not in fate) or super().was_dealt_in(player)

    def hand(self) -> Hand:
        for player in self.mucked:
            # Stored now, the hand would lack the loser's cards.
            if player not in self.shown and self.fate(player) is None:
                raise self.illegal(f"the summary stops before a mucked hand. {AGAIN}")
        if sum([payout.amount for payout in self.payouts]) + self.rake < (self.pot or 0):
            self._note_wins_only_in_the_summary()
        return super().hand()

    def _note_wins_only_in_the_summary(self) -> None:
        """A room may drop the winner's line, and has none for a player who cashed out."""
        for player in self.seats:
            paid = sum(payout.amount for payout in self.payouts if payout.player == player)
            more = sum(map(hundredths, _WON.findall(self.fate(player) or ""))) - paid
            cashed_out = player in self.cashouts
            if more > 0 and (cashed_out or not paid):
                self.payouts.append(Payout(player, None, more, awarded=not cashed_out))
