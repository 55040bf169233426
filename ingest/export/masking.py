"""Take other people's names, and hands' numbers, out of what a coach has written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analysis.poker.hand import SEATS
from analysis.report.frames import masks
from analysis.results.hands import ListedNote
from analysis.results.selection import EVERYONE, Selection
from ingest.store.database import Database
from ingest.store.queries.hand import replay_of, reviewed_hand
from ingest.store.queries.mentions import Mentions, mentions

_AN_OPPONENT, _A_STUDENT, _A_NUMBER = "an opponent", "another student", "[number]"
_EVERYDAY_WORDS = frozenset(
    Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8").split()
)
_WORD_ENDING = re.compile(r"(?:s|es|d|ed|ing|ly)$")
# A screen name may also read as a hand, such as 2347, or as a card.
_RANKS_OR_CARD = re.compile(r"\d{1,5}|[2-9TJQKA][cdhs]?")

# These patterns match the text before or after a word, and show how the sentence uses it.
_BEFORE_AN_ADJECTIVE = re.compile(r"\b(?:too|very|quite|more|less)\s+$", re.IGNORECASE)
_BEFORE_A_NOUN = re.compile(r"\b(?:an?|the|your)\s+$", re.IGNORECASE)
_BEFORE_A_NAME = re.compile(r"(?:\b(?:against|versus|vs?\.?|ask|tell)\s+|@)$", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])\W*$")
_CLAUSE_START = re.compile(r"(?:^|[.!?:;,\n]|\b(?:and|but|so|if|when|because|since))\W*$")
_PHRASE_END = re.compile(r"\s*(?:$|[^\w\s-])")
_AFTER_A_NAME = re.compile(
    r"['\u2019]s\b|\s+(?:is|was|has|had|does|did|will|would|never|always|often|only|likes|loves"
    r"|(?:bet|call|raise|fold|check|draw|pat|bluff|snow|limp|open|play|show|chase|make)(?:s|e?d))\b"
    # "Loose calls cost you" has the word as an adjective.
    r"(?!\s+(?:are|were|cost|lose|win|like|add)\b)",
    re.IGNORECASE,
)

# Shorter than this, a number that stands alone is more likely a count than a stored hand's.
_SHORTEST_BARE_NUMBER = 4
# Shorter than this, a number that no stored hand has is more likely an amount.
_SHORTEST_UNKNOWN_NUMBER = 9
_BEFORE_A_HAND_NUMBER = re.compile(r"\b(?:hand|game)\s*(?:no\.?\s*|number\s+)?$", re.IGNORECASE)
_BEFORE_AN_AMOUNT = re.compile(
    r"(?:[$€£₹¥]|\d[.,/]|\b(?:(?:pot|stack|bet)(?: of| is| was)?|raises?(?: to)?|bets)\s+)$",
    re.IGNORECASE,
)
_AFTER_AN_AMOUNT = re.compile(
    r"[.,/]\d|\s*(?:[$€£₹¥%]|(?:chips?|bbs?|big|usd|eur|gbp|dollars|hands|times|behind|deep"
    r"|pot|stack)\b)",
    re.IGNORECASE,
)


def masked_notes(
    database: Database, selection: Selection, notes: Sequence[ListedNote]
) -> list[ListedNote]:
    """Masks names and hand numbers in notes. Opponents in a note's hand are named by seat."""
    if not notes:
        return []
    typed = "\n".join(text for note in notes for text in (note.note, *note.tags))
    found = mentions(database, EVERYONE.of(selection), typed)
    strangers = _stand_ins(found)

    def masked(note: ListedNote) -> ListedNote:
        text = reviewed_hand(database, note.hand_no, note.player, note.room).text
        stand_ins = strangers | masks(replay_of(text).hand, note.player)

        def hide(text: str) -> str:
            return without_numbers(without_names(text, stand_ins), found.hand_numbers)

        return replace(note, note=hide(note.note), tags=[hide(tag) for tag in note.tags])

    return [masked(note) for note in notes]


def masked_text(database: Database, selection: Selection, text: str) -> str:
    """Masks names and hand numbers in text that is not about one hand, such as a covering note."""
    found = mentions(database, EVERYONE.of(selection), text)
    return without_numbers(without_names(text, _stand_ins(found)), found.hand_numbers)


def _stand_ins(found: Mentions) -> dict[str, str]:
    """Maps each name to its replacement. The selected player's own names map to themselves.

    Each part of another student's name is masked too, since a note may use any of them.
    """
    parts = [part for name in found.students for part in re.findall(r"[^\W\d_]{2,}", name)]
    own_parts = [part for name in found.own_students for part in name.split()]
    return {
        **dict.fromkeys(found.players, _AN_OPPONENT),
        **dict.fromkeys([*parts, *found.students, *found.addresses], _A_STUDENT),
        **{name: name for name in (*own_parts, *found.own_students, *found.own_screen_names)},
    }


def without_names(text: str, stand_ins: Mapping[str, str]) -> str:
    """Replaces names with their stand-ins, in any letter case and longest name first.

    >>> without_names("You are too loose against Loose.", {"Loose": "Button"})
    'You are too loose against Button.'
    """
    if not stand_ins:
        return text
    pattern = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
    by_letters = {name.casefold(): name for name in stand_ins}

    def stand_in(found: re.Match[str]) -> str:
        name = found[0] if found[0] in stand_ins else by_letters.get(found[0].casefold(), "")
        other = stand_ins.get(name, _AN_OPPONENT)
        return other if other != name and _is_used_as_a_name(found) else found[0]

    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", stand_in, text, flags=re.IGNORECASE)


def _is_everyday(word: str) -> bool:
    return not _EVERYDAY_WORDS.isdisjoint(
        [word, word.removesuffix("s"), word.removesuffix("d"), _WORD_ENDING.sub("", word)]
    )


def _is_used_as_a_name(found: re.Match[str]) -> bool:
    """Guesses from the context whether a match is a player's name or an ordinary word.

    Replacing an ordinary word would spoil the advice, and would also reveal the name.
    """
    word, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    # Some histories call their players by their seats, which gives nothing away.
    if word.casefold() in SEATS:
        return False
    is_ranks = bool(_RANKS_OR_CARD.fullmatch(word))
    is_everyday, is_plain = (
        is_ranks or _is_everyday(word.casefold()),
        word.isalpha() and word.islower(),
    )
    if (is_everyday or is_plain) and _BEFORE_AN_ADJECTIVE.search(before):
        return False
    if is_plain and _BEFORE_A_NOUN.search(before):
        return False
    if not is_everyday or (_BEFORE_A_NAME.search(before) and _PHRASE_END.match(after)):
        return True
    if _CLAUSE_START.search(before) and _AFTER_A_NAME.match(after):
        return not is_ranks
    return word.istitle() and not is_ranks and not _SENTENCE_START.search(before)


def without_numbers(text: str, stored: Sequence[str]) -> str:
    """Masks hand numbers: those in `stored`, and any others that look like one in context.

    >>> without_numbers("In hand 4821 you had 150000 chips.", ["4821"])
    'In hand [number] you had 150000 chips.'
    """
    with_letters = sorted((no for no in stored if not no.isdecimal()), key=len, reverse=True)
    numbers = "|".join([*(rf"(?<!\w){re.escape(no)}(?!\w)" for no in with_letters), r"\d+"])
    known = {number.casefold() for number in stored}

    def stand_in(found: re.Match[str]) -> str:
        sign, number = found.groups()
        before, after = text[: found.start()], text[found.end() :]
        is_stored, is_long = number.casefold() in known, len(number) >= _SHORTEST_BARE_NUMBER
        if sign and is_long:
            return _A_NUMBER
        if _AFTER_AN_AMOUNT.match(after) or _BEFORE_AN_AMOUNT.search(before):
            is_a_hands = is_stored and len(number) >= _SHORTEST_UNKNOWN_NUMBER
        elif _BEFORE_A_HAND_NUMBER.search(before):
            # Ranks, as in "hand 75432", run to five digits.
            is_a_hands = is_stored or len(number) > len("75432")
        else:
            is_a_hands = (is_stored and is_long) or len(number) >= _SHORTEST_UNKNOWN_NUMBER
        return _A_NUMBER if is_a_hands else found[0]

    return re.sub(rf"(#\s?)?({numbers})", stand_in, text, flags=re.IGNORECASE)
