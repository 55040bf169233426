"""Cut a stream of lines into the texts of single hands."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

LONGEST_HAND = 2_000
SUMMARY = "*** SUMMARY ***"

# Not anchored: when the client stops in mid-line, the next header follows on that line.
HEADER = re.compile(r"PokerStars (?:Zoom |Home |Home Game )?(?:Hand|Game) #", re.IGNORECASE)
_INSIDE_A_HAND = re.compile(
    r"Table '.*' \d+-max|Seat \d+: .+ \(\S+ in chips[^()]*\)$|\*\*\* [A-Z0-9 ]+ \*\*\*"
)


class HandText(NamedTuple):
    # The file's line on which it starts, counting from 1.
    line: int
    lines: list[str]


def cut_hands(lines: Iterable[str]) -> Iterator[HandText]:
    """Each hand, cut at its header. A hand that has lost its header comes out too.

    Blank lines mean nothing, and text between hands that looks like no part of one is dropped.
    """
    hand: HandText | None = None
    summed_up = False
    for number, line in enumerate(lines, start=1):
        header = HEADER.search(line) if "#" in line else None
        if header and ' said, "' in line[: header.start()] and line.endswith('"'):
            header = None
        headless = (hand is None or summed_up) and _INSIDE_A_HAND.match(line)
        if header or headless:
            if hand:
                if header and header.start():
                    hand.lines.append(line[: header.start()].rstrip())
                yield _trimmed(hand, summed_up)
            hand = HandText(number, [line[header.start() :] if header else line])
            summed_up = line == SUMMARY
        elif hand and len(hand.lines) <= LONGEST_HAND:
            hand.lines.append(line)
            summed_up = summed_up or line == SUMMARY
    if hand:
        yield _trimmed(hand, summed_up)


def _trimmed(hand: HandText, summed_up: bool) -> HandText:
    """Without what follows the summary: blank lines, an archive's banner, the rest of a mail."""
    last_lines = ("Seat ", "Total pot", SUMMARY)
    while summed_up and not hand.lines[-1].startswith(last_lines):
        hand.lines.pop()
    return hand
