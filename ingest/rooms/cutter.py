"""Cut a stream of text into the texts of single hands, whichever rooms they are from."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ingest.files.limits import LONGEST_HAND
from ingest.rooms import fulltilt, kingsclub, unread
from ingest.rooms.notation import SUMMARY
from ingest.rooms.phh import cutter as phh
from ingest.rooms.pokerstars.header import ANY_OPENING, OPENING

# Every room's header has this, and few other lines do.
_NUMBERED = re.compile(r"#[0-9A-Za-z-]*:")
# Some converters drop the #. One pattern for both would search three times as slowly.
_HASHLESS = (re.compile(r"Hand \d+:"), re.compile(r"Game \d+:"))
_ANY_NUMBERED = re.compile("|".join(form.pattern for form in (_NUMBERED, *_HASHLESS)))
_LONGEST_HEADER = 1_000
_DATED = re.compile(r" - \d{4}[/-]\d")
_HEADER_WORDS = re.compile(r"(?:#|Hand |Game )\d+: .*(?:Limit|Tournament #|Table )")
_NAMELESS = re.compile(r"(?:Hand|Game) [#\d][0-9A-Za-z-]+:")
_MAIL_SUBJECT = re.compile(r"(?:Subject|Re|Fwd?): ", re.IGNORECASE)
_QUOTED = re.compile(r"(?:> *)+")
_SUMMARY_LINE = (
    r"(?:Seat \d+:|Total pot \D{0,5}\d|Rake [\d.,]+(?!.)|Duration \d|.+ wins (?:pot )?\(\d).*"
)
# Full Tilt lists the seats again for each run of a hand that is run twice.
_SUMMARY_OF_A_RUN = re.compile(r"\*\*\* SUMMARY \d \*\*\*")
_WHOLE_SUMMARY = re.compile(rf"(?:\n+{_SUMMARY_LINE})*")
_SUMMARY_SEAT = re.compile(r"Seat (\d{1,2}):")


class HandText(NamedTuple):
    # The file's line on which it starts, counting from 1.
    line: int
    text: str


def cut_hands(blocks: Iterable[str]) -> Iterator[HandText]:
    """Each hand, cut at its header. Text that only looks like part of a hand comes out too.

    A block is whole lines, each stripped at both ends. Blank lines mean nothing. Of a hand that
    runs past the limit, just enough is kept to show that it does.
    """
    rest, line, in_a_hand, strays_told = "", 1, False, False
    for block in _then_nothing(blocks):
        text, start = rest + block, 0
        ends = sorted({*_header_starts(text), *phh.hand_starts(text)})
        if not block or len(text) - max(ends, default=0) > LONGEST_HAND:
            ends.append(len(text))
        for end in ends:
            for at, piece, stray in _divide(text[start:end], in_a_hand):
                # A file from an unknown room is one fault however long, and so is an endless hand.
                if not (stray and strays_told):
                    yield HandText(line + at, piece)
                strays_told = stray or len(piece) > LONGEST_HAND
            line += text.count("\n", start, end)
            start, in_a_hand = end, end < len(text)
        rest = text[start:]


def _then_nothing(blocks: Iterable[str]) -> Iterator[str]:
    yield from filter(None, blocks)
    yield ""


def _header_starts(text: str) -> Iterator[int]:
    numbered = _ANY_NUMBERED if any(form.search(text) for form in _HASHLESS) else _NUMBERED
    found, last = numbered.search(text), None
    while found:
        end = text.find("\n", found.end())
        end = end if end >= 0 else len(text)
        start = max(text.rfind("\n", 0, found.start()) + 1, end - _LONGEST_HEADER)
        line, after_number = text[start:end], max(found.end() - start, 0)
        usual = _DATED.search(line, after_number) and not numbered.search(line, after_number)
        column = 0 if usual and OPENING.match(line) else _header_in(line, last)
        if column is not None:
            last = line[column:]
            yield start + column
        found = numbered.search(text, end)


def _header_in(line: str, last_header: str | None) -> int | None:
    """Where the header starts. After a cut hand or a file with no last line end, in mid-line."""
    if _MAIL_SUBJECT.match(line) or (' said, "' in line and line[-1] == '"'):
        return None
    # A header that a mail program has wrapped has no date, but is still no screen name.
    dated = _DATED.search(line)
    headed = dated or (_HEADER_WORDS.search(line) and not line.startswith("Seat "))
    openings = (OPENING, fulltilt.OPENING, kingsclub.OPENING) if headed else (kingsclub.OPENING,)
    starts = [found.start() for opening in openings for found in opening.finditer(line)]
    indent = quote.end() if (quote := _QUOTED.match(line)) else 0
    if dated and not starts and (nameless := _NAMELESS.search(line)):
        # Another room's name can be told from the words before it only if it has just been seen.
        last = ANY_OPENING.match(last_header or "")
        at = line.rfind(f"{last[1]} ", 0, nameless.start()) if last else -1
        if at < 0:
            at = indent if ANY_OPENING.match(line, indent) else nameless.start()
        starts = [at]
    start = max(starts, default=None)
    return 0 if start == indent else start


def _divide(text: str, in_a_hand: bool) -> Iterator[tuple[int, str, bool]]:
    """The hand that the text starts with, and any stray part of another after it.

    Each with the number of lines before it, and whether it is a stray.
    """
    end = 0
    if in_a_hand and text:
        if quote := _QUOTED.match(text):
            text = re.sub(rf"(?m)^(?:> *){{1,{quote[0].count('>')}}}", "", text)
        end = phh.hand_end(text) if phh.OPENING.match(text) else _hand_end(text)
        yield 0, text[:end].rstrip("\n")[: LONGEST_HAND + 1], False
    if text[end:].strip() and (sign := unread.SIGN.search(text, end)):
        start = sign.start()
        yield text.count("\n", 0, start), text[start : start + LONGEST_HAND].rstrip("\n"), True


def _hand_end(text: str) -> int:
    """Before what follows the summary: an archive's banner, the rest of a mail, a stray."""
    summary = text.find(f"\n{SUMMARY}\n")
    if summary < 0:
        return len(text)
    start = end = summary + len(SUMMARY) + 1
    plain = _WHOLE_SUMMARY.match(text, start)
    if plain and not text[plain.end() :].strip():
        return plain.end()
    # A line that is not understood stays in the hand if more of its seats follow.
    seat, at, unbroken = -1, start, True
    for line in text[start:].split("\n"):
        at += len(line) + 1
        if numbered := _SUMMARY_SEAT.match(line):
            if int(numbered[1]) <= seat or line.lower().endswith(" in chips)"):
                break
            seat, unbroken = int(numbered[1]), True
        elif _SUMMARY_OF_A_RUN.fullmatch(line):
            seat = -1
        elif unread.SIGN.match(line):
            break
        if re.match(_SUMMARY_LINE, line) and (unbroken or seat < 0):
            end = at - 1
        elif line:
            unbroken = False
    return end
