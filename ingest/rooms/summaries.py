"""Read a tournament's summary, as PokerStars and Full Tilt write it."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from analysis.poker.prizes import TICKETS
from ingest.rooms import fulltilt
from ingest.rooms.notation import DATE, TIME, WORDED_DATE, Money, in_utc, money_in
from ingest.rooms.pokerstars import reader as pokerstars
from ingest.rooms.room import A_SUMMARY, Room, Skipped, Summary
from ingest.rooms.sheet import AGAIN

OPENING = re.compile(
    r"PokerStars(?:\.[a-zA-Z]{2,3})? Tournament #(?P<number>\d{1,20}),"
    r"|Full ?Tilt ?Poker(?:\.\w{2,3})? Tournament Summary .{0,300}\((?P<tilt>\d{1,20})\)"
)
_TIMES = [
    re.compile(rf"{date},?(?: -)? {TIME}(?: \(?(?P<zone>[A-Z]+))?", re.ASCII)
    for date in (DATE, WORDED_DATE)
]
_STARS_PLACE = re.compile(
    r"^(\d{1,9}): (.+?)(?: \[(\d+)\])? \([^()\n]*(?:\([^()\n]*\))?\),(.*)$", re.M
)
_TILT_PLACE = re.compile(r"^(\d{1,9})(?::| -) ([^,\n]+)(),?(.*)$", re.M)
_FINISHED = re.compile(r"^.+ finished in (\d{1,9})(?:st|nd|rd|th) place", re.M)
_ENTRANTS = re.compile(r"^(\d{1,9}) (?:players|Entries)$", re.M)
_SHARE = re.compile(r" ?\([\d.]+%\)$")
_PLAYING, _QUALIFIED = "still playing", "(qualified for the target tournament)"


class _Place(NamedTuple):
    player: str
    # The number of this entry among the player's entries, from 1.
    entry: int
    prize: str


def _after(label: str, text: str) -> str:
    """Returns the rest of the first line that starts with the pattern `label`, or ""."""
    found = re.search(rf"^{label}(.*)", text, re.M | re.I)
    return found[1].strip() if found else ""


def _read(text: str) -> Skipped:
    opening, finished = OPENING.match(text), _FINISHED.search(text)
    assert opening
    if not finished and re.search(r"still (?:playing|in progress)", text, re.I):
        return Skipped("summary of a tournament still being played")
    places = {
        int(place): _Place(player, int(entry or 1), _SHARE.sub("", prize.strip()))
        for place, player, entry, prize in (
            _TILT_PLACE if opening["tilt"] else _STARS_PLACE
        ).findall(text)
    }
    is_whole = int(finished[1]) in places if finished else "Tournament finished" in text
    if not (is_whole and places):
        raise IllegalHand(f"the tournament's summary stops before your finish. {AGAIN}")
    number, buy_in = opening["tilt"] or opening["number"], _buy_in(text)
    ticket = money_in(_after(r"Target Tournament #\d+ Buy-In:", text))
    (prizes, currency), (entries, rebuys) = _prizes(places, ticket), _entries_and_rebuys(text)
    of_a_player = partial(
        Summary,
        room=fulltilt.NAME if opening["tilt"] else pokerstars.NAME,
        hand_no=f"summary {number}",
        tournament=number,
        played_at=_played_at(text).isoformat()[:19],
        buy_in=buy_in,
        entrants=int(found[1]) if (found := _ENTRANTS.search(text)) else None,
        is_own=bool(finished),
        prize_currency=currency,
        rebuys=rebuys,
        bounties=_bounties(text),
        has_bounties="Knockout Bounty" in text or (buy_in or "").count("+") > 1,
    )
    kept: list[Summary] = []
    for place in [int(finished[1])] if finished else places:
        (player, entry, prize), won = places[place], _worth(places[place].prize, ticket)
        kept.append(
            of_a_player(
                hero=player,
                place=place,
                prize={_QUALIFIED: "a ticket", _PLAYING: None}.get(prize, prize or None),
                won=won and won.amount,
                won_in=won and won.currency,
                prizes=None if kept else prizes,
                entries=max(entries, entry),
            )
        )
    return Skipped(A_SUMMARY, tuple(kept))


def _played_at(text: str) -> datetime:
    started = _after("Tournament started", text)
    if not (stamps := [stamp for form in _TIMES for stamp in form.finditer(started)]):
        raise IllegalHand("the summary has no line such as: Tournament started 2024/01/31 20:15 ET")
    return in_utc(stamps[:2])


def _buy_in(text: str) -> str | None:
    """Returns the buy-in in the form that a hand's header uses, such as "$3.20+$0.30"."""
    if parts := _after("Buy-In:", text):
        return re.sub(r" ?[/+] ?", "+", parts.replace(" Play Chips", ""))
    return "Freeroll" if re.search("^Freeroll", text, re.M) else None


def _worth(prize: str, ticket: Money | None) -> Money | None:
    return ticket if prize == _QUALIFIED else money_in(prize.replace(" Play Chips", ""))


def _prizes(places: dict[int, _Place], ticket: Money | None) -> tuple[Sequence[int] | None, str]:
    """Returns the prizes from first place down and their currency, or None if any is unknown.

    If all prizes are the same ticket of unstated value, each counts as one unit of TICKETS.
    """
    last = max((at for at, place in places.items() if place.prize), default=0)
    paid = [places[at].prize if at in places else _PLAYING for at in range(1, last + 1)]
    if not paid or _PLAYING in paid:
        return None, ""
    worths = [_worth(prize, ticket) for prize in paid]
    known = [worth for worth in worths if worth]
    if len(known) == len(paid) and len({worth.currency for worth in known}) == 1:
        return sorted((worth.amount for worth in known), reverse=True), known[0].currency
    return ([100] * len(paid), TICKETS) if len({*paid}) == 1 else (None, "")


def _entries_and_rebuys(text: str) -> tuple[int, int]:
    """The player's entries, and what their rebuys and add-ons cost."""
    entries, cost = 1, 0
    for count, what, total in re.findall(
        r"^You made (\d{1,4}) (.+) for a total of (.+)\.$", text, re.M
    ):
        if what.startswith("re-entr"):
            entries += int(count)
        elif paid := money_in(total):
            cost += paid.amount
    for kind in ("Rebuy", "Add-On"):
        count, each = re.search(rf" performed (\d{{1,4}}) {kind}", text), _after(f"{kind}:", text)
        if count and (price := money_in(each)):
            cost += int(count[1]) * price.amount
    return entries, cost


def _bounties(text: str) -> int:
    if total := re.search(r"^You collected \d+ bount\w+ for a total of (.+?)\.?$", text, re.M):
        found = money_in(total[1])
        return found.amount if found else 0
    count = re.search(r" received (\d{1,4}) Knockout Bounty Award", text)
    each = money_in(_after("Knockout Bounty:", text))
    return int(count[1]) * each.amount if count and each else 0


ROOM = Room(
    "tournament summaries",
    OPENING,
    _read,
    played_at=lambda _: None,
    heroes=lambda _: [],
    other_numbers=(r"PokerStars(?:\.\w+)? Tournament #", " Tournament Summary "),
)
