"""What a leak report and a coach's pages find, in the sentences that every form of them shares."""

from collections import defaultdict

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.money import unit_of
from analysis.report import wording
from analysis.report.wording import estimate, figure, games
from analysis.results.hands import ListedNote
from analysis.results.leaks import (
    CONFIDENCE,
    FEWEST_TIMES,
    SMALL_SAMPLE_HANDS,
    Direction,
    LeakCost,
    LeakReport,
    Rate,
)
from analysis.results.practice import SetPractice
from analysis.results.selection import PlayMoney
from analysis.results.sessions import Session, SessionsReport
from analysis.results.students import Homework
from analysis.results.units import Rated
from analysis.results.unjudged import Unjudged, UnjudgedMoney
from analysis.review.leaks import LEAKS
from analysis.review.patterns import PATTERNS

LEGEND = (
    "The count is how often you made the play where the baseline would, at least sometimes, have "
    "made the other, out of the opportunities you had."
)
LIMITS = (
    "Costs are measured against standpat's baseline, a sound strategy and not a perfect one. Each "
    "opponent is taken to play it too, but for the tendencies that they had shown by then. "
    "The intervals cover chance, not those assumptions."
)
LEAK, UNCLEAR, NOT_SEEN = "leak", "cannot tell", "not seen"
LITTLE_COST, MENDED, ADJUSTMENT = "costs little", "mended", "adjustment"

# A leak that cannot cost more than this per 100 hands is not worth working on. The key is whether
# the game is limit.
_TRIVIAL_COST = {True: 0.5, False: 2}


def interval(leak: LeakCost) -> str:
    return f"{figure(leak.low, 2)} to {figure(leak.high, 2)}" if leak.low != leak.high else ""


def finding(leak: LeakCost) -> str:
    if leak.significant:
        return MENDED if leak.mended_since else LEAK
    if leak.adjustment:
        return ADJUSTMENT
    if not leak.count:
        return NOT_SEEN
    trivial = leak.high < _TRIVIAL_COST[leak.in_limit] and leak.count >= FEWEST_TIMES
    return LITTLE_COST if trivial else UNCLEAR


def patterns(leak: LeakCost) -> str:
    """The named parts of a leak that make a tenth of its cost or more, if there are any."""
    parts = [
        f"{PATTERNS[part.id].name} ({counted(part.count, 'time')}, {figure(part.cost_per_100, 2)})"
        for part in leak.patterns
        if part.cost_per_100 >= leak.cost_per_100 / 10 > 0
    ]
    return f"Of its {figure(leak.cost_per_100, 2)} per 100: {'; '.join(parts)}." if parts else ""


def snows(report: LeakReport) -> str:
    if not report.snows:
        return ""
    return (
        f"You snowed {counted(report.snows, 'time')}, and {report.snows_worked:,} of those won "
        "without a showdown."
    )


def scope(report: LeakReport) -> str:
    return f"{counted(report.hands, 'hand')} priced, {games(report.game)}"


def headline(report: LeakReport) -> str:
    clear = [leak for leak in report.leaks if leak.is_current]
    if not report.hands and report.unjudged_hands:
        return "No decision in these hands was judged, so there is nothing to tell."
    if not report.hands:
        return "No priced hand matches, so there is nothing to tell."
    if clear:
        return (
            f"Costliest clear leak: {LEAKS[clear[0].id].name.lower()}, "
            f"{figure(clear[0].cost_per_100)} {report.unit}."
        )
    if mended := [LEAKS[leak.id].name.lower() for leak in report.leaks if leak.mended_since]:
        return f"No clear leak now. Mended: {', '.join(mended)}."
    if report.small_sample:
        return "No leak stands out from chance yet."
    unclear = [
        LEAKS[leak.id].name.lower()
        for leak in report.leaks
        if leak.high >= _TRIVIAL_COST[leak.in_limit]
    ]
    if unclear:
        return f"No clear leak yet. The sample is too small to tell for: {', '.join(unclear)}."
    return "No leak found: no habit costs more than chance can explain."


def strength(report: LeakReport) -> str:
    """States the total loss to mistakes, which is the one measure of playing strength."""
    return f"Lost to mistakes: {wording.lost(report.loss_per_100, report.unit)}."


def strength_margin(report: LeakReport) -> str:
    """States the total loss's interval, and why a leak costs more than the total if one does."""
    said = (
        f"All your decisions together lost {figure(report.loss_low)} to "
        f"{figure(report.loss_high)} {report.unit}, at {CONFIDENCE:.0%} confidence."
    )
    first = report.leaks[0]
    if not first.significant or round(first.cost_per_100, 1) <= round(report.loss_per_100, 1):
        return said
    return (
        f"{said} {LEAKS[first.id].name} alone costs more than the total, because other departures "
        "from the baseline won a little back in these hands."
    )


def adjustments(report: LeakReport) -> list[str]:
    """Describes the deviations that won against these opponents.

    They do not offset the mistakes.
    """
    gains = defaultdict[str, float](float)
    for leak in report.leaks:
        if leak.adjustment:
            gains[leak.adjustment] -= leak.cost_per_100
    return [f"{said} That gained {figure(gain)} {report.unit}." for said, gain in gains.items()]


def cost_of(leak: LeakCost) -> str:
    return (
        f"won {figure(-leak.cost_per_100, 2)}" if leak.adjustment else figure(leak.cost_per_100, 2)
    )


def caveats(report: LeakReport) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes = []
    if report.hands and report.small_sample:
        notes.append(
            f"The sample is too small to tell for most leaks: only a very costly habit shows in "
            f"{counted(report.hands, 'hand')}. Most need {SMALL_SAMPLE_HANDS:,} or more."
        )
    if report.tournament_hands:
        notes.append(
            f"Tournament hands ({report.tournament_hands:,}) are priced in chips, but for those "
            "at a last table whose prizes are known."
        )
    if report.overruled:
        notes.append(
            f"The coach overruled {counted(report.overruled, 'verdict')}, which took "
            f"{figure(report.excused_per_100, 2)} {report.unit} off these costs."
        )
    return notes


def other_unit(rated: Rated | Session) -> str:
    """Says how many hands in the other unit were left out, or nothing if none were."""
    if not rated.other_unit_hands:
        return ""
    hands, unit = counted(rated.other_unit_hands, "priced hand"), unit_of(not rated.in_limit)
    kind = "of pot-limit or no-limit" if rated.in_limit else "of limit"
    return (
        f"Left out of the figures in {unit_of(rated.in_limit)}: {hands} {kind}, counted in {unit}."
    )


def play_money(money: Rated | PlayMoney) -> str:
    """Says whether play-money hands were left out or are all there is, if there are any."""
    if money.play_money_hands:
        of = " of the rates" if isinstance(money, SessionsReport) else ""
        return f"Left out{of}: {counted(money.play_money_hands, 'play-money hand')}."
    return "These hands are for play money." if money.play_money else ""


def _share(share: float) -> str:
    return f"{share:.0%}" if share in (0, 1) or 0.01 <= share <= 0.99 else wording.percent(share)


def _held(money: UnjudgedMoney) -> str:
    amount = wording.net(money.won_and_lost, money.currency).removeprefix("+")
    return f"{amount} ({_share(money.share)})"


def unjudged(found: Unjudged) -> str:
    """Says which decisions were not judged, or nothing if all were."""
    if not found.hands:
        return ""
    said = (
        f"Not judged, so any loss there is unknown: {counted(found.decisions, 'decision')} in "
        f"{counted(found.hands, 'hand')}, which held {' and '.join(map(_held, found.money))} of "
        "the money won and lost."
    )
    if not found.unpriced_hands:
        return said
    return f"{said} Not priced at all: {counted(found.unpriced_hands, 'hand')}."


def unjudged_in_brief(found: Unjudged) -> str:
    """Returns a short form for a table's cell, which the `UNJUDGED` note explains."""
    if not found.hands:
        return ""
    return f"{found.decisions:,} unjudged, {_share(found.highest_share)}"


UNJUDGED = (
    "A loss leaves out the unjudged decisions. Beside their number is their hands' share of the "
    "money won and lost, in the currency where that is highest."
)
TREND = (
    f"Intervals are {CONFIDENCE:.0%}. The trend compares the later half of a student's hands "
    "with the earlier half, and is named only where that is more than chance."
)
HOMEWORK = (
    f"Costs have {CONFIDENCE:.0%} intervals. A leak that was picked for looking costly tends to "
    "look a little better afterwards by chance alone."
)
OPENS = (
    "First in means that nobody had yet entered. Too loose is a hand played that the chart folds, "
    "and too tight one folded that it plays. On the baseline's chart, hands that it mixes "
    "count as neither."
)
SIDE_BY_SIDE = (
    f"A cost has its {CONFIDENCE:.0%} interval in brackets, and a clear leak is marked so. A "
    "statistic has the baseline's figure for the same spots. A dash means that the student had no "
    "such hand."
)
NOTHING_TO_WORK_ON = "No habit of yours stands out in these hands. Keep playing, and send more."
METHOD = (
    "Each decision is priced by networks that learned the game by playing it, from only what you "
    "could see. A mistake loses both against sound play and against your opponents. "
    f"{LIMITS} Luck is that of your own cards; the luck of your opponents' stays in the "
    "result. Trust a leak over many hands more than the verdict on one."
)


def rate(found: Rate, sign: str = "") -> str:
    """
    >>> rate(Rate(1.24, 0.5, 2))
    '1.2 (0.5 to 2.0)'
    """
    return f"{found.per_100:{sign}z,.1f} ({figure(found.low)} to {figure(found.high)})"


def homework_name(work: Homework) -> str:
    return work.title or LEAKS[work.leak].name


def outcome(work: Homework) -> str:
    """Says in one sentence whether the homework worked."""
    if not work.cost.hands_before:
        return "No priced hand comes before that day, so there is nothing to compare with."
    if not work.cost.hands_after:
        return "No hands since then."
    return {
        Direction.BETTER: "It worked.",
        Direction.WORSE: "It has got worse.",
        Direction.SAME: "The cost has not halved.",
        Direction.UNCLEAR: "Too early to tell.",
    }[work.cost.direction]


def did_it_work(work: Homework) -> str:
    change, said = work.cost, outcome(work)
    if not change.hands_before:
        return said
    if change.hands_after:
        said += f" The cost changed by {rate(change.change, '+')} {work.unit}."
    if change.direction is not Direction.UNCLEAR:
        return said
    if change.hands_needed:
        return f"{said} About {change.hands_needed:,} more hands would show a fall of half or more."
    return (
        f"{said} The hands before show the leak too faintly to prove a fall; earlier ones "
        "would help."
    )


def rules(leak: LeakCost) -> list[str]:
    """What to do instead, in the spots where the player's own hands lost most."""
    return [
        f"{GAMES[each.game].name}. {each.rule} ({counted(each.count, 'time')}, "
        f"{figure(each.cost_per_100, 2)} per 100)"
        for each in leak.rules
        if leak.is_current
    ]


def what_is_noted(note: ListedNote) -> str:
    if note.kind is None or note.round is None:
        return f"Decision {note.turn}, not yet reviewed" if note.turn else "The whole hand"
    return f"{wording.moment(note.game, note.round, note.kind).capitalize()}: {note.action}"


def earlier_notes(count: int) -> str:
    return f"And {counted(count, 'note')} on earlier hands, which a report on earlier days has."


def about_practice(in_limit: bool) -> str:
    return (
        f"{unit_of(in_limit).capitalize()} lost to faults per 100 decisions, with a 95% interval. "
        "Spots that were chosen for a leak are all near the line, so they are counted apart. None "
        "of this counts as real play."
    )


def practice_done(done: SetPractice) -> str:
    """Describes the practice so far, or returns "" if none was set and none was done."""
    if not done.spots_done:
        return f"Practice: none yet of {counted(done.spots_set, 'spot')}." if done.spots_set else ""
    of = (
        f"{done.spots_done:,} of {done.spots_set:,} spots"
        if done.spots_done <= (done.spots_set or 0)
        else None
    )
    so_far = f"Practice: {of or counted(done.spots_done, 'spot')} done."
    halves = [
        f"{score.right:.0%} right, losing {estimate(score.loss_per_100, score.error)}"
        for score in (done.first_half, done.second_half)
        if score
    ]
    if not halves:
        return so_far
    return (
        f"{so_far} The first half: {halves[0]} {done.unit} per 100 decisions. "
        f"The second: {halves[1]}."
    )
