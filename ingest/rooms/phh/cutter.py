"""Find PHH hands in text: alone, under the headings of a .phhs file, or joined end to end."""

import re
from collections.abc import Iterator

_KEY = (
    "(?:variant|antes|blinds_or_straddles|bring_in|small_bet|big_bet|min_bet|starting_stacks"
    "|actions|ante_trimming_status|author|event|url|venue|address|city|region|postal_code|country"
    "|time|time_zone|time_zone_abbreviation|day|month|year|hand|level|seats|seat_count|table"
    r"|players|finishing_stacks|winnings|currency|currency_symbol|time_limit|time_banks|_\w+)"
)
# TOML lets any key be quoted.
QUOTE = "['\"]?"
OPENING = re.compile(rf"{QUOTE}{_KEY}{QUOTE}[ \t]*=")

_SIGN = re.compile(
    rf"^{QUOTE}(?:starting_stacks|blinds_or_straddles){QUOTE}\s*=\s*\[", re.MULTILINE
)
# A file need not end in a line end, so the next one's first key may follow on that line.
_KEY_OR_HEADING = re.compile(
    rf"^{QUOTE}({_KEY}){QUOTE}[ \t]*="
    r"""|(?<=[^\s_])(variant|"variant"|'variant') *= *['"][\w/]+['"]$"""
    r"|^\[[^\[\]\n]+\](?: *#.*)?$",
    re.MULTILINE,
)
_LAST_LINE = re.compile(
    r"""(?:[\w."'-]+|["'].*["'])\s*=|(?:["'0-9].*)?\](?: *#.*)?$|.*(?:'''|\"\"\")$"""
)


def hand_starts(text: str) -> Iterator[int]:
    """A hand starts at its first key, and ends at a heading or where a key comes again."""
    if ("_stacks" not in text and "_straddles" not in text) or not _SIGN.search(text):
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


def hand_end(text: str) -> int:
    """Before the next hand's heading and comments, or the rest of a mail."""
    lines = text.split("\n")
    while len(lines) > 1 and not _LAST_LINE.match(lines[-1]):
        lines.pop()
    return len("\n".join(lines))
