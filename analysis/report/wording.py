"""Amounts, times and the moments of a hand, in a player's words."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal

from analysis.plurals import COUNTS, counted
from analysis.poker.cards import parse_cards
from analysis.poker.games import BOARD_ROUNDS, GAMES, SINGLE_DRAW, Game
from analysis.poker.money import CHIPS, SIGNS
from analysis.poker.prizes import PERCENT, Prizes
from analysis.results.hands import ListedHand, ReviewedHand
from analysis.results.leaks import CostlyHand
from analysis.results.sessions import BREAK_MINUTES, Session, Total
from analysis.results.tournaments import Outcome, Payouts, PrizeSource, Return
from analysis.review.decision import ValuedIn
from analysis.review.situation import Faced, has_one_low
from analysis.zones import city_of, in_zone

SIMULATED = "Simulated hands: these are computer players with planted habits, not real people."
EXACT_ODDS = "Exact. Misses stay dead, and cards that help are kept on the way."
SESSIONS = (
    f"A session is one tournament, or cash play up to a break of over {BREAK_MINUTES} minutes. "
    "Net is of every game. From Result on, figures are of the priced draw hands, and ± is a 95% "
    "interval."
)
PARTIAL = (
    "It may lack hands of other games, which an earlier release skipped or which are damaged. "
    "Import its files again to count all that can be read."
)
# The keys are the values of `Method`.
_PRICED_BY = {
    "network": "Priced by the networks, from the cards seen and the whole line.",
    "solved": "Priced by a solve of this pot, with the cards seen.",
}
FACED: dict[str, str] = {
    Faced.FIRST_IN: "first in",
    Faced.LIMP: "after a limp",
    Faced.NO_BET: "with no bet to call",
    Faced.BET: "facing a bet",
    Faced.RAISE: "facing a raise",
    Faced.RE_RAISE: "facing a re-raise",
}
_MOST_PRIZES = 9
_DRAWS = ("first ", "second ", "third ")
_RANK_NAMES = (
    *("deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_DID = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet", "raise": "raised"}
_STUD_ROUNDS = ("third", "fourth", "fifth", "sixth", "seventh")


def how_priced(method: str, read_from: str | None) -> str:
    strangers = "sound" if method == "network" else "usual"
    read = (
        f"The read is from {read_from}"
        if read_from
        else f"With no read, they are taken for {strangers} players"
    )
    priced_by = _PRICED_BY.get(method, "Priced by an earlier release.")
    return f"{priced_by} {read}. The best play gains most against both, but for near ties."


def valued_in(hand: ReviewedHand) -> str:
    """Says whether the hand was valued in chips or in prize money, or nothing for a cash game."""
    kinds = {decision.valued_in for decision in hand.decisions}
    if ValuedIn.PRIZES in kinds:
        return (
            f"Valued in prize money, by ICM, with prizes of {hand.prizes}. The {hand.unit} of a "
            "value are what those are worth to you in an all-in here."
        )
    if ValuedIn.CHIPS in kinds and (hand.tournament or hand.prizes):
        return "Valued in chips, and not in prize money. Near the money, a fold can be worth more."
    return ""


def moment(game: str, street: int, kind: str) -> str:
    deal = GAMES[game].deal
    if deal is SINGLE_DRAW:
        return f"{'at' if kind == 'draw' else 'after' if street else 'before'} the draw"
    if kind == "draw":
        ordinal = _DRAWS[deal.draws_after.index(street)]
        return f"at the {ordinal}draw" if len(deal.draws_after) > 1 else "at the draw"
    if deal.stud:
        return f"on {_STUD_ROUNDS[street]} street"
    if deal.board:
        return BOARD_ROUNDS[street]
    return f"after the {_DRAWS[street - 1]}draw" if street else "before the draw"


def street_name(game: str, street: int, drawing: bool) -> str:
    """Returns a short name for a heading. URLs use these names too."""
    name = moment(game, street, "draw" if drawing else "bet").removeprefix("at ")
    for number, ordinal in enumerate(_DRAWS, start=1):
        name = name.replace(f"the {ordinal}draw", f"draw {number}")
    return name.capitalize()


def stage(street: int, kind: str, single_draw: bool, with_a_board: bool) -> str:
    """Names a stage of any priced game. The round after a single draw has a name of its own."""
    if with_a_board:
        return "Drawmaha's draw" if kind == "draw" else BOARD_ROUNDS[street].capitalize()
    if single_draw:
        return "The single draw" if kind == "draw" else "After the single draw"
    return street_name("badugi", street, kind == "draw")


def draws(counts: Iterable[int | str]) -> str:
    """
    >>> draws([2, 1, 0])
    '2, 1, pat'
    """
    return ", ".join("pat" if int(count) == 0 else str(count) for count in counts if count != "")


def draws_made(counts: Sequence[int]) -> str:
    """
    >>> draws_made([0, 0]), draws_made([2]), draws_made([2, 1, 0])
    ('stood pat twice', 'drew 2', 'draws: 2, 1, pat')
    """
    if any(counts):
        return f"{'drew' if all(counts) else 'draws:'} {draws(counts)}"
    return "stood pat" + {1: "", 2: " twice"}.get(len(counts), f" {len(counts)} times")


def estimate(
    value: float | None, error: float | None = None, sign: str = "", digits: int = 1
) -> str:
    if value is None:
        return "-"
    # Samples that all agree may only have missed a rare result, so no error is shown as zero.
    reach = "" if error is None else f" ± {max(error, 10**-digits):,.{digits}f}"
    return f"{value:{sign}z,.{digits}f}{reach}"


def _is_undated(played_at: datetime) -> bool:
    """A PHH hand need not have a date."""
    return played_at.year == 1970


def when(played_at: datetime, zone: str) -> str:
    return "undated" if _is_undated(played_at) else f"{in_zone(played_at, zone):%d %b %Y %H:%M}"


def days(first: datetime, last: datetime, zone: str) -> str:
    named = (when(moment, zone).rsplit(" ", 1)[0] for moment in (first, last))
    return " to ".join(dict.fromkeys(named))


def zone_name(zone: str) -> str:
    return "UTC" if city_of(zone) == "UTC" else f"{city_of(zone)} time"


def day(moment: datetime, zone: str) -> str:
    return days(moment, moment, zone)


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank]


def a_rank(rank: int) -> str:
    return f"{'an' if _RANK_NAMES[rank][0] in 'ae' else 'a'} {_RANK_NAMES[rank]}"


def _made_hand(game: Game, cards: str | None) -> str | None:
    """Names a made hand in a game of one low, or returns None for any other hand."""
    held = parse_cards(cards or "")
    if len(held) != game.cards or not (has_one_low(game) and game.is_pat(held)):
        return None
    top = a_rank(game.ranking.arrange(held)[-1] >> 2)
    return f"{top} {'badugi' if game.ranking.suits_must_differ else 'low'}"


def _draw_in_words(action: str, *, done: bool, with_the_hold: bool) -> str:
    if not (found := re.match(r"draw (\d)(?:, keep (.+))?", action)):
        return "stood pat" if done else "stand pat"
    to = f" to {found[2]}" if found[2] and with_the_hold else ""
    return f"{'drew' if done else 'draw'} {COUNTS[int(found[1])]}{to}"


def _did(hand: CostlyHand | ListedHand) -> str:
    made, best = hand.action or "", hand.best_action or ""
    if hand.kind == "bet":
        move, _, size = made.partition(" ")
        if move == "call" and not hand.round and hand.faced in (Faced.FIRST_IN, Faced.LIMP):
            return "limped"
        return f"{_DID.get(move, move)} {size}".strip()
    held = _made_hand(GAMES[hand.game], hand.cards)
    if held and best == "pat" != made:
        return f"broke {held}"
    did = _draw_in_words(made, done=True, with_the_hold="keep" in best)
    return f"{did} on {held}" if held and made == "pat" else did


def what_went_wrong(hand: CostlyHand | ListedHand) -> str:
    """Describes the play at the decision that a hand is listed by, and the better one."""
    best, when = hand.best_action or "", moment(hand.game, hand.round or 0, hand.kind or "")
    said = f"{when.removeprefix('at the ').capitalize()}: {_did(hand)}."
    if best in ("", hand.action):
        return said
    best = best if hand.kind == "bet" else _draw_in_words(best, done=False, with_the_hold=True)
    return f"{said} Better: {best}."


def situation(hand: CostlyHand | ListedHand) -> str:
    """The seat, and the action that the listed decision faced."""
    against = None
    if hand.their_draw is not None:
        against = f"a draw of {COUNTS[hand.their_draw]}" if hand.their_draw else "a pat hand"
    parts = [hand.seat, FACED.get(hand.faced or ""), against and f"against {against}"]
    return ", ".join(filter(None, parts)).capitalize()


def lost(value: float | None, unit: str = "") -> str:
    """Formats a loss to mistakes. Chance can put one below zero, which is shown as none.

    >>> lost(1.24, "big bets"), lost(-1.6, "big bets"), lost(None)
    ('1.2 big bets', 'none', '-')
    """
    if value is None:
        return "-"
    return f"{figure(value)} {unit}".strip() if round(value, 1) > 0 else "none"


def margin(value: float | None, error: float | None, sign: str = "") -> str:
    """States a figure with its margin, for the help text beside it."""
    return "" if error is None else f"With its 95% margin: {estimate(value, error, sign)}."


def starred(text: str, has_few_chances: bool) -> str:
    return f"*{text}" if has_few_chances else text


def net(amount: Decimal, currency: str) -> str:
    return (f"{amount:+,}".removesuffix(".00") if amount else "0") + f" {currency}"


def luck_in_money(amount: Decimal, error: Decimal | None, currency: str) -> str:
    """
    >>> luck_in_money(Decimal("-212.37"), Decimal("80.6"), "chips")
    '-212 ± 81 chips'
    """
    digits = 0 if currency == CHIPS else 2
    reach = None if error is None else float(error)
    return f"{estimate(float(amount), reach, '+', digits)} {currency}"


def place(number: int) -> str:
    """
    >>> [place(number) for number in (1, 2, 3, 4, 11, 112, 132)]
    ['1st', '2nd', '3rd', '4th', '11th', '112th', '132nd']
    """
    ending = "th" if 10 <= number % 100 < 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def finish(number: int | None, prize: str | None) -> str:
    """Describes a tournament finish, or returns "" if the hands do not give one."""
    return ", ".join(filter(None, [place(number) if number else "", prize and f"won {prize}"]))


def money(amount: Decimal, currency: str) -> str:
    return f"{amount:,}".removesuffix(".00") + f" {currency}"


def paid_and_won(ended: Outcome) -> str:
    """Says what was paid and won in a tournament, as far as that is known."""
    said = []
    if ended.paid is not None and ended.paid_in:
        entries = f" for {ended.entries} entries" if (ended.entries or 0) > 1 else ""
        said.append(f"paid {money(ended.paid, ended.paid_in)}{entries}")
    if ended.won is not None and ended.won_in:
        said.append(f"won {money(ended.won, ended.won_in) if ended.won else 'nothing'}")
    if ended.bounties:
        bounties = money(ended.bounties, ended.won_in or ended.paid_in or "").strip()
        said.append(f"{'' if ended.won is None else 'with '}{bounties} in bounties")
    return ", ".join(said)


def result_of(session: Session) -> str:
    """Describes a session's result. A tournament's is in money, and never in chips."""
    if not session.tournament:
        return net(session.net, session.currency)
    if session.profit is not None:
        return net(session.profit, str(session.won_in))
    if session.won and session.won_in:
        return f"won {money(session.won, session.won_in)}"
    return "won a prize" if session.prize else "no prize" if session.place else "not known"


def total_result(total: Total) -> tuple[str, str]:
    """Returns the result, and a phrase for the hands or tournaments that it covers."""
    if not total.tournaments:
        hands = counted(total.hands + total.other_hands, "hand")
        others = f", {total.other_hands:,} of them of other games" if total.other_hands else ""
        return net(total.net, total.currency), f"in {hands}{others}"
    known = sum(each.tournaments for each in total.returns)
    of = f"in {known:,} of " if 0 < known < total.tournaments else "in "
    figures = ", ".join(net(each.profit, each.currency) for each in total.returns)
    return figures or "not known", of + counted(total.tournaments, "tournament")


def returned(found: Return) -> str:
    roi = "" if found.roi is None else f": a return of {found.roi:+z.0%}"
    paid, won = (money(amount, found.currency) for amount in (found.paid, found.won))
    return f"Paid {paid} and won {won} in {counted(found.tournaments, 'tournament')}{roi}."


def game_name(game: str) -> str:
    """Returns the name for a game's id, or capitalises the name of a game that is not reviewed."""
    return GAMES[game].name if game in GAMES else game[0].upper() + game[1:]


def payouts(found: Payouts) -> str:
    if not found.prizes:
        return "Its prizes are not known, so its hands are priced in chips."
    shown = Prizes(
        tuple(int(100 * each) for each in found.prizes[:_MOST_PRIZES]), found.currency or ""
    )
    unlisted = len(found.prizes) - _MOST_PRIZES
    more = f" and {unlisted:,} more" if unlisted > 0 else ""
    unit = f" ({found.currency})" if found.currency not in (*SIGNS, PERCENT, "", None) else ""
    source = "from its summary" if found.source is PrizeSource.SUMMARY else found.source
    if found.has_bounties:
        use = "It has bounties, which ICM cannot value, so its hands are priced in chips."
    elif found.last_table_hands:
        hands = counted(found.last_table_hands, "draw hand")
        use = f"Everyone who was left was at the table in {hands}."
    else:
        use = (
            "No draw hand is known to have had everyone who was left at its table, so all are "
            "priced in chips."
        )
        if not found.entrants:
            use += " The number of entrants may show one."
    return f"It pays {shown}{more}{unit}, {source}. {use}"


def tournament(number: str, buy_in: str | None) -> str:
    return f"Tournament #{number}" + (f", buy-in {buy_in}" if buy_in else "")


def rejected(hands: int, of: str) -> str:
    return f"{counted(hands, 'hand')} {of} could not be imported, so the result is incomplete."


def repriced(at: datetime, zone: str) -> str:
    return (
        f"Some of these hands were priced again on {day(at, zone)}, after more came in or "
        "standpat was upgraded. Their luck and verdicts may differ from what you saw before."
    )


def games(game: str | None) -> str:
    return GAMES[game].name if game else "all games"


def hand_caption(
    game: str, played_at: datetime, zone: str, won: Decimal | None, currency: str
) -> str:
    result = "" if won is None else f" Result: {net(won, currency)}."
    clock = "" if _is_undated(played_at) else f" {zone_name(zone)}"
    return f"{GAMES[game].name}, {when(played_at, zone)}{clock}.{result}"


def luck(deal: float, draws: float, all_in: float, unit: str) -> str:
    later = {"in your draws": draws, "once all-in": all_in}
    parts = "".join(f", {amount:+z.1f} {where}" for where, amount in later.items() if amount)
    return f"Luck, roughly, in {unit}: {deal:+z.1f} in the deal{parts}."


def occasion(game: str, street: int, kind: str, cards: str | None) -> str:
    return moment(game, street, kind).capitalize() + (f" with {cards}" if cards else "")


def figure(value: float, digits: int = 1) -> str:
    """Formats a rounded number, and never shows a negative zero."""
    return f"{value:z,.{digits}f}"


def in_several_rooms(hand_no: str, rooms: Iterable[str]) -> str:
    return f"#{hand_no} is a hand on each of {' and '.join(rooms)}. Choose with --room NAME."


def percent(share: float) -> str:
    """Formats a share so that only a certainty reads as 0% or 100%."""
    if 0 < share < 0.0005 or 0.9995 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"
