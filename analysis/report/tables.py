"""The tables that both the terminal and the dashboard show, as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.poker.money import unit_of
from analysis.poker.starting_hands import outside_a_chart
from analysis.report import findings, wording
from analysis.report.opponents import in_brief
from analysis.report.wording import estimate, percent, starred
from analysis.results.leaks import FEWEST_HANDS_TO_RANK, Direction, LeakCost, LeakReport, Rate
from analysis.results.opponents import Opponent
from analysis.results.practice import LeakProgress, Progress, Score
from analysis.results.sessions import GameResult, Session
from analysis.results.statistics import FEW_CHANCES, Figure, PlayerStatistic, StatisticsReport
from analysis.results.students import Frequency, Homework, Opens, SeatOpens, Standing
from analysis.review.leaks import LEAKS, leaks_in

# This module is imported only for its types, because it loads Numba.
if TYPE_CHECKING:
    from analysis.report.calculations import HandEquity, HoldOdds


class Column(NamedTuple):
    name: str
    unit: str = ""
    # CSS classes: a "number", a "whole" that is not wrapped, "roomy" to drop it where narrow,
    # or "spare" to drop it on a phone.
    kind: str = ""


def number(name: str, unit: str = "") -> Column:
    return Column(name, unit, "number")


def per_100(in_limit: bool) -> str:
    return f"{unit_of(in_limit)} per 100"


class Cell(NamedTuple):
    """A cell with more than text."""

    text: str
    # A second, smaller line.
    note: str = ""
    # The kind of badge to draw it as, or "signed" for an amount in its sign's colour.
    tone: str = ""
    # In a heat map, how strongly it is coloured.
    heat: float = 0.0


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[str | Cell]]


class Sheet(NamedTuple):
    """A table to hand out."""

    title: str
    about: str
    table: Table
    legend: str
    # What a player who follows the table loses to the baseline in its spots, per 100 hands dealt.
    loss_per_100: float


def leaks(report: LeakReport, *, with_margins: bool = True) -> Table:
    columns = [
        Column("Leak", kind="whole"),
        number("Cost", per_100(report.in_limit)),
        *([number(f"{report.confidence:.0%} interval")] if with_margins else []),
        Column("Times", "of your chances", "number spare"),
        Column("Finding"),
        Column("What it is", kind="roomy"),
    ]
    rows: list[list[str | Cell]] = [
        [
            LEAKS[leak.id].name,
            findings.cost_of(leak),
            *([findings.interval(leak)] if with_margins else []),
            f"{leak.count:,} of {leak.opportunities:,}",
            Cell(findings.finding(leak), tone="leak" if leak.is_current else "plain"),
            leak.adjustment or LEAKS[leak.id].meaning,
        ]
        for leak in report.leaks
    ]
    return Table(columns, rows)


def opponents(found: Sequence[Opponent]) -> Table:
    columns = [
        *(Column("Opponent"), Column("Game"), number("Hands"), number("VPIP")),
        *(
            Column("First draw", "cards", "number roomy"),
            Column("Stood pat", "of draws", "number roomy"),
        ),
        *(Column("Showed", "hands", "number roomy"), Column("Read")),
    ]
    rows: list[list[str | Cell]] = [
        [
            Cell(each.opponent, each.room),
            Cell(GAMES[each.game].name, each.currency),
            f"{each.hands:,}",
            starred(f"{each.vpip:.0%}", each.hands < FEW_CHANCES),
            estimate(each.first_draw),
            "-" if each.pat is None else f"{each.pat:.0%}",
            f"{each.shown:,}",
            in_brief(each),
        ]
        for each in found
    ]
    return Table(columns, rows)


def statistics(found: Sequence[PlayerStatistic]) -> Table:
    return Table(
        [Column("Statistic"), *map(number, ("You", "95% interval", "Baseline", "Chances"))],
        [
            [s.name, s.shown(s.value), s.shown_interval(), s.shown(s.baseline), f"{s.chances:,}"]
            for s in found
        ],
    )


def statistics_split(found: Sequence[PlayerStatistic], *, by_seat: bool) -> Table:
    """Splits the statistics by seat, or else by street. Under each figure is the baseline's."""

    def cell(statistic: PlayerStatistic, figure: Figure | None) -> str | Cell:
        if not figure:
            return ""
        value = starred(statistic.shown(figure.value), figure.chances < FEW_CHANCES)
        return Cell(value, statistic.shown(figure.baseline))

    split = [(s, s.by_seat if by_seat else s.by_street) for s in found]
    keys = [key for key in (SEATS if by_seat else "123") if any(key in by for _, by in split)]
    columns = [
        number(k.capitalize()) if by_seat else number(f"Draw {k}", "at or after") for k in keys
    ]
    return Table(
        [Column("You, over the baseline"), *columns],
        [[s.name, *(cell(s, by.get(key)) for key in keys)] for s, by in split if by],
    )


def sessions(listed: Sequence[Session], zone: str, *, split_luck: bool = False) -> Table:
    parts = ["Deal", "Draws", "All-ins"] if split_luck else []
    units = {s.unit for s in listed if s.priced_hands}
    mixed = len(units) > 1
    unit = "" if mixed else "".join(units)
    in_bets = ["Result", "Luck", *parts, "Without luck"]

    def row(s: Session) -> list[str | Cell]:
        lucks = (s.deal_luck, s.draw_luck, s.all_in_luck)[: len(parts)]
        figures = [estimate(s.result, sign="+"), estimate(s.luck, s.luck_error, "+")]
        figures += [estimate(part, sign="+") for part in (*lucks, s.adjusted)]
        remark = "may be partial" if s.may_be_partial else wording.finish(s.place, s.prize)
        games = [GAMES[game].name for game in s.games]
        others = len(s.by_game) - len(games)
        games += (
            [counted(others, "other game")]
            if games and others > 1
            else [wording.game_name(each.game) for each in s.by_game if each.game not in GAMES]
        )
        notes = [f"{s.priced_hands:,} in {s.unit}"] if s.other_unit_hands else []
        if s.other_hands:
            notes.append(f"and {s.other_hands:,} other")
        return [
            wording.when(s.start, zone),
            Cell(
                ", ".join(games),
                wording.tournament(s.tournament, s.buy_in) if s.tournament else "",
            ),
            Cell(f"{s.hands:,}", ", ".join(notes)),
            Cell(wording.result_of(s), "incomplete" if s.rejected_hands else remark, "signed"),
            *([s.unit if s.priced_hands else ""] if mixed else []),
            *("-" if s.tournament else figure for figure in figures),
            Cell(wording.lost(s.loss), findings.unjudged_in_brief(s.unjudged)),
        ]

    columns = [
        Column("Start", wording.zone_name(zone), "whole"),
        Column("Games", kind="roomy"),
        *(number("Hands"), number("Net")),
        *([Column("Unit", kind="whole")] if mixed else []),
        # With the luck split there is no room for a unit over each column.
        *(
            Column(name, "" if split_luck and at else unit, "number spare")
            for at, name in enumerate(in_bets)
        ),
        number("Lost", unit),
    ]
    return Table(columns, [*map(row, listed)])


def by_game(results: Sequence[GameResult], currency: str) -> Table:
    rows: list[list[str | Cell]] = [
        [wording.game_name(game), f"{hands:,}", Cell(wording.net(net, currency), tone="signed")]
        for game, hands, net in results
    ]
    return Table([Column("Game"), number("Hands"), number("Net")], rows)


def by_unit(students: Sequence[Standing]) -> list[list[Standing]]:
    """Groups the students by unit, to be ranked apart. Any with no priced hand join the first."""
    first = next((s.in_limit for s in students if s.hands), True)
    apart = [s for s in students if s.hands and s.in_limit != first]
    return [some for some in ([s for s in students if s not in apart], apart) if some]


def _priced_hands(s: Standing) -> Cell:
    notes = []
    if s.play_money:
        notes.append("of play money")
    if s.other_unit_hands:
        notes.append(f"{s.other_unit_hands:,} more in {unit_of(not s.in_limit)}")
    if s.play_money_hands:
        notes.append(f"{s.play_money_hands:,} more of play money")
    return Cell(f"{s.hands:,}", ", ".join(notes))


def _lost(found: Rate) -> str:
    return (
        f"{wording.lost(found.per_100)} (at most {wording.figure(max(found.high, 0))})"
        if round(found.per_100, 1) <= 0
        else findings.rate(found)
    )


def standings(students: Sequence[Standing], zone: str) -> Table:
    """Tabulates students whose rates are all in one unit."""

    def row(s: Standing) -> list[str | Cell]:
        lost = _lost(Rate(s.loss_per_100, s.loss_low, s.loss_high))
        top = next((leak for leak in s.leaks if leak.id == s.top_leak), None)
        trend = Cell("no clear change", tone="plain")
        if s.trend in (Direction.BETTER, Direction.WORSE):
            trend = Cell(f"{s.trend} by {abs(s.change_per_100):.1f}", tone=s.trend)
        hands, unjudged = _priced_hands(s), findings.unjudged_in_brief(s.unjudged)
        if not s.hands:
            return [s.student, hands, Cell("-", unjudged), "", "", ""]
        return [
            s.student,
            hands,
            Cell("too few hands" if s.hands < FEWEST_HANDS_TO_RANK else lost, unjudged),
            trend,
            f"{LEAKS[top.id].name}, {wording.figure(top.cost_per_100)}" if top else "none clear",
            wording.when(s.last_played, zone) if s.last_played else "",
        ]

    columns = [
        Column("Student"),
        number("Hands", "priced"),
        number("Lost to mistakes", per_100(students[0].in_limit)),
        Column("Trend", kind="whole"),
        Column("Top leak", "and its cost", "whole"),
        Column("Last played", wording.zone_name(zone), "number roomy"),
    ]
    return Table(columns, [*map(row, students)])


def leak_map(students: Sequence[Standing]) -> dict[str, dict[str, Cell]]:
    """Returns each cost by student and leak, for one unit.

    Only a clear leak has a tone and heat.
    """

    def cost(leak: LeakCost) -> Cell:
        text = wording.figure(leak.cost_per_100)
        if leak.is_current:
            return Cell(text, "", "clear", leak.cost_per_100**0.5)
        return Cell(text, findings.finding(leak) if leak.mended_since or leak.adjustment else "")

    by_id = {s.student: {leak.id: leak for leak in s.leaks} for s in students if s.hands}
    return {
        student: {leak: cost(theirs[leak]) for leak in LEAKS if leak in theirs}
        for student, theirs in by_id.items()
    }


def leaks_side_by_side(reports: Sequence[LeakReport]) -> Table:
    """Compares reports that are all in one unit, with the costliest leaks first."""
    in_limit = reports[0].in_limit
    by_id = [{leak.id: leak for leak in report.leaks} for report in reports]
    order = sorted(
        leaks_in(in_limit), key=lambda leak: -max(theirs[leak].cost_per_100 for theirs in by_id)
    )

    def total(report: LeakReport) -> str:
        lost = Rate(report.loss_per_100, report.loss_low, report.loss_high)
        return _lost(lost) if report.hands else "-"

    def cost(leak: LeakCost) -> str:
        if not leak.opportunities:
            return "-"
        mark = f"{findings.finding(leak)}: " if leak.significant or leak.adjustment else ""
        return mark + findings.rate(Rate(leak.cost_per_100, leak.low, leak.high))

    return Table(
        [
            Column(per_100(in_limit).capitalize()),
            *(number(str(report.player)) for report in reports),
        ],
        [
            ["Hands priced", *(f"{report.hands:,}" for report in reports)],
            ["All mistakes", *map(total, reports)],
            *([LEAKS[leak].name, *(cost(theirs[leak]) for theirs in by_id)] for leak in order),
        ],
    )


def statistics_side_by_side(reports: Sequence[StatisticsReport]) -> Table:
    def cell(s: PlayerStatistic) -> str:
        return f"{s.shown(s.value)} ({s.shown(s.baseline)})" if s.chances else "-"

    return Table(
        [Column("Statistic"), *(number(str(report.player)) for report in reports)],
        [
            [both[0].name, *map(cell, both)]
            for both in zip(*(report.statistics for report in reports), strict=True)
        ],
    )


def opens(seats: Sequence[SeatOpens], chances: str = "First in") -> Table:
    def off_chart(count: int, groups: list[str]) -> str:
        return f"{count:,}: {'; '.join(map(outside_a_chart, groups[:2]))}" if count else "0"

    columns = [
        Column("Seat", kind="whole"),
        *map(number, (chances, "Played", "Raised", "Chart plays")),
        *(Column(name, "and mostly with") for name in ("Too loose", "Too tight")),
    ]
    rows = [
        [
            seat.seat.capitalize(),
            f"{seat.chances:,}",
            *(f"{share:.0%}" for share in (seat.played, seat.raised, seat.chart_plays)),
            off_chart(seat.too_loose, seat.loose_with),
            off_chart(seat.too_tight, seat.tight_with),
        ]
        for seat in seats
    ]
    return Table(columns, rows)


def against_a_chart(game: Opens) -> list[Table]:
    found = [opens(game.seats), opens(game.facing_a_raise, "Faced a raise")]
    return [table for table in found if table.rows]


def before_and_after(work: Homework) -> Table:
    cost = work.cost
    return Table(
        [Column(""), number("Hands"), number("How often"), number("Cost", per_100(work.in_limit))],
        [
            [name, f"{hands:,}", _how_often(often), findings.rate(paid) if hands else "-"]
            for name, hands, often, paid in (
                ("Before", cost.hands_before, work.rate_before, cost.before),
                ("After", cost.hands_after, work.rate_after, cost.after),
            )
        ],
    )


def practice(found: Progress) -> Table:
    """Tabulates practice, with a column for each of the latest periods."""

    def cell(score: Score | None) -> Cell:
        if not score:
            return Cell("")
        loss = estimate(score.loss_per_100, score.error)
        return Cell(loss, f"{score.right:.0%} right of {score.decisions:,}")

    def name(row: LeakProgress) -> Cell:
        if not row.leak:
            return Cell("All decisions", "in hands and rounds")
        return Cell(LEAKS[row.leak].name, "chosen spots" if row.focused else "chances that came up")

    periods = found.periods if len(found.periods) > 1 else []
    form = {"day": "%d %b", "week": "Week of %d %b", "month": "%b %Y"}[found.period]
    return Table(
        [Column(""), *(number(f"{start:{form}}") for start in periods), number("In all")],
        [
            [name(row), *(cell(row.by_period.get(start)) for start in periods), cell(row.in_all)]
            for row in found.leaks
        ],
    )


def _how_often(found: Frequency) -> str:
    if found.share is None or found.low is None:
        return "no chances"
    return (
        f"{found.share:.0%} ({100 * found.low:.0f} to {found.high:.0%}) of "
        f"{counted(found.opportunities, 'chance')}"
    )


def holds(found: Sequence["HoldOdds"]) -> Table:
    draws = [counted(n + 1, "draw") for n in range(len(found[0].by_draws))]
    rows = [
        [h.hold or "nothing", str(h.cards_drawn or "pat"), str(h.outs), *map(percent, h.by_draws)]
        for h in found
    ]
    return Table([Column("Keep"), *map(number, ("Draw", "Outs", *draws))], rows)


def equity(found: "HandEquity") -> Table:
    is_stud, split = GAMES[found.game].deal.stud, bool(found.by_side)
    figures = {"Equity": found.equity} | {
        each.side[0].upper() + each.side[1:]: each.equity for each in found.by_side
    }
    figures |= {"Scoop": found.scoop} if split else {}
    rows = [
        [hand or "nothing", str(drawn or ("none" if is_stud else "pat")), *map(percent, shares)]
        for hand, drawn, *shares in zip(
            found.hands, found.cards_drawn, *figures.values(), strict=True
        )
    ]
    return Table(
        [Column("Hand"), *map(number, ("Unknown" if is_stud else "Draws", *figures))], rows
    )
