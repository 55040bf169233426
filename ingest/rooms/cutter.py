"""Cut a stream of text into the texts of single hands, whichever rooms they are from."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ingest.files.limits import LONGEST_HAND
from ingest.rooms import registry, summaries
from ingest.rooms.notation import SUMMARY
from ingest.rooms.phh import reader as phh
from ingest.rooms.phh.reader import KEY, QUOTE

# Matches a hand number such as "#123:". Most headers have one, and few other lines do.
_NUMBERED = re.compile(r"#[0-9A-Za-z-]*:")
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

# PHH has no header. Its hands come alone, under the headings of a .phhs file, or end to end.
_PHH_SIGN = re.compile(
    rf"^{QUOTE}(?:starting_stacks|blinds_or_straddles){QUOTE}\s*=\s*\[", re.MULTILINE
)
# A file need not end in a newline, so the first key of an appended file may start in mid-line.
_KEY_OR_HEADING = re.compile(
    rf"^{QUOTE}({KEY}){QUOTE}[ \t]*="
    r"""|(?<=[^\s_])(variant|"variant"|'variant') *= *['"][\w/]+['"]$"""
    r"|^\[[^\[\]\n]+\](?: *#.*)?$",
    re.MULTILINE,
)
_LAST_PHH_LINE = re.compile(
    r"""(?:[\w."'-]+|["'].*["'])\s*=|(?:["'0-9].*)?\](?: *#.*)?$|.*(?:'''|\"\"\")$"""
)


class HandText(NamedTuple):
    # The file's line on which it starts, counting from 1.
    line: int
    text: str


def cut_hands(blocks: Iterable[str]) -> Iterator[HandText]:
    """Yields the text of each hand, and any text that looks like part of a hand.

    Each block must be whole lines, stripped at both ends. Blank lines do not separate hands. A hand
    over the length limit is truncated to just past it, so that the reader can reject it.
    """
    rest, line, in_a_hand, stray_reported = "", 1, False, False
    sign = registry.sign_of_a_hand()
    # An empty block marks the end.
    for block in chain(filter(None, blocks), [""]):
        text, start = rest + block, 0
        ends = sorted({*_header_starts(text), *_phh_starts(text)})
        last = max(ends, default=0)
        if not block or len(text) - last > registry.longest_text(text, last):
            ends.append(len(text))
        for end in ends:
            for at, piece, stray in _divide(text[start:end], in_a_hand, sign):
                # Consecutive strays are reported once, so that a file from an unknown room or an
                # overlong hand gives only one error.
                if not (stray and stray_reported):
                    yield HandText(line + at, piece)
                stray_reported = stray or len(piece) > registry.longest_text(piece)
            line += text.count("\n", start, end)
            start, in_a_hand = end, end < len(text)
        rest = text[start:]


def _header_starts(text: str) -> Iterator[int]:
    # A pattern for every form of hand number is three times as slow, so it is used only if a rare
    # form occurs.
    forms = sorted({form for room in registry.ROOMS for form in room.other_numbers})
    rare = any(re.search(form, text) for form in forms)
    numbered = re.compile("|".join([_NUMBERED.pattern, *forms])) if rare else _NUMBERED
    # Fast path: most matches are plain headers of the first room.
    opens = registry.ROOMS[0].opening.match
    found, last = numbered.search(text), None
    while found:
        end = text.find("\n", found.end())
        end = end if end >= 0 else len(text)
        start = max(text.rfind("\n", 0, found.start()) + 1, end - _LONGEST_HEADER)
        line, after_number = text[start:end], max(found.end() - start, 0)
        usual = _DATED.search(line, after_number) and not numbered.search(line, after_number)
        column = 0 if usual and opens(line) else _header_in(line, last)
        if column is not None:
            last = line[column:]
            yield start + column
        found = numbered.search(text, end)


def _header_in(line: str, last_header: str | None) -> int | None:
    """Returns the column at which a header starts in this line, or None if it has none.

    A header starts in mid-line after a truncated hand, or after a file with no final newline.
    """
    if _MAIL_SUBJECT.match(line) or (' said, "' in line and line[-1] == '"'):
        return None
    # A header that a mail program has wrapped lacks its date, so its other words also count as
    # proof that it is not a screen name.
    dated = _DATED.search(line)
    headed = dated or (_HEADER_WORDS.search(line) and not line.startswith("Seat "))
    rooms = [
        r for r in registry.ROOMS if r is not phh.ROOM and (headed or not r.needs_date_or_game)
    ]
    starts = [found.start() for room in rooms for found in room.opening.finditer(line)]
    quote = _QUOTED.match(line)
    indent = quote.end() if quote else 0
    if dated and not starts and (nameless := _NAMELESS.search(line)):
        # The start of an unknown room's name is certain only if the previous header had that name.
        last = _copied_opening(last_header or "", 0)
        at = line.rfind(f"{last[1]} ", 0, nameless.start()) if last else -1
        if at < 0:
            at = indent if _copied_opening(line, indent) else nameless.start()
        starts = [at]
    start = max(starts, default=None)
    return 0 if start == indent else start


def _copied_opening(line: str, at: int) -> re.Match[str] | None:
    found = (room.copies.match(line, at) for room in registry.ROOMS if room.copies)
    return next(filter(None, found), None)


def _divide(text: str, in_a_hand: bool, sign: re.Pattern[str]) -> Iterator[tuple[int, str, bool]]:
    """Yields the hand at the start of the text, and any stray part of another hand after it.

    Each item is the number of lines before the piece, the piece, and whether it is a stray.
    """
    end = 0
    if in_a_hand and text:
        if quote := _QUOTED.match(text):
            text = re.sub(rf"(?m)^(?:> *){{1,{quote[0].count('>')}}}", "", text)
        end = _phh_end(text) if phh.OPENING.match(text) else _hand_end(text, sign)
        yield 0, text[:end].rstrip("\n")[: registry.longest_text(text) + 1], False
    if text[end:].strip() and (stray := sign.search(text, end)):
        start = stray.start()
        yield text.count("\n", 0, start), text[start : start + LONGEST_HAND].rstrip("\n"), True


def _hand_end(text: str, sign: re.Pattern[str]) -> int:
    """Returns where the hand ends, before any banner, rest of a mail or stray text after it."""
    if opening := summaries.OPENING.match(text):
        stray = sign.search(text, opening.end())
        return stray.start() if stray else len(text)
    summary = text.find(f"\n{SUMMARY}\n")
    if summary < 0:
        return len(text)
    start = end = summary + len(SUMMARY) + 1
    plain = _WHOLE_SUMMARY.match(text, start)
    if plain and not text[plain.end() :].strip():
        return plain.end()
    # An unknown line stays in the hand if more of the summary's seat lines follow it.
    seat, at, unbroken = -1, start, True
    for line in text[start:].split("\n"):
        at += len(line) + 1
        if numbered := _SUMMARY_SEAT.match(line):
            if int(numbered[1]) <= seat or line.lower().endswith(" in chips)"):
                break
            seat, unbroken = int(numbered[1]), True
        elif _SUMMARY_OF_A_RUN.fullmatch(line):
            seat = -1
        elif sign.match(line):
            break
        if re.match(_SUMMARY_LINE, line) and (unbroken or seat < 0):
            end = at - 1
        elif line:
            unbroken = False
    return end


def _phh_starts(text: str) -> Iterator[int]:
    """Yields where each PHH hand starts. A heading or a repeated key ends the hand before."""
    if ("_stacks" not in text and "_straddles" not in text) or not _PHH_SIGN.search(text):
        return
    keys: set[str] = set()
    for found in _KEY_OR_HEADING.finditer(text):
        key = (found[1] or found[2] or "").strip("'\"")
        if not found[1] or key in keys:
            keys.clear()
        if key:
            if not keys:
                yield found.start()
            keys.add(key)


def _phh_end(text: str) -> int:
    """Returns where a PHH hand ends, before the next heading, comments or the rest of a mail."""
    lines = text.split("\n")
    while len(lines) > 1 and not _LAST_PHH_LINE.match(lines[-1]):
        lines.pop()
    return len("\n".join(lines))
