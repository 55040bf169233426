"""Whose hands to look at, which, and in what unit. Every report reads the view `selected`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypedDict

from analysis.errors import StandpatError
from analysis.poker.games import GAMES, Betting
from analysis.poker.hand import ENTERED
from analysis.poker.money import CHIPS, PLAY_MONEY
from analysis.results.selection import (
    ALL_HANDS,
    BIG_BLINDS,
    EVERYONE,
    Choices,
    Picked,
    PlayMoney,
    Selection,
)
from analysis.results.unjudged import Unjudged, UnjudgedSums
from analysis.review.decision import FAULTS, Verdict
from analysis.review.leaks import leaks_in
from ingest.store.database import Connection, Database
from ingest.store.rows import records
from ingest.store.stages import EVENT, OTHER_HANDS, STAGES, SUMMARIES

# A decision keeps its `leak` even when a coach's ruling clears it, so queries must test this too.
AT_FAULT = f"verdict IN {tuple(map(str, FAULTS))}"
# Whether a review put a price on anything. A hand's worst verdict is "unjudged" only if all its
# verdicts are, but a coach's ruling can replace that verdict, and a ruling sets no price.
IS_PRICED = f"""(
    reason IS NULL AND worst_verdict IS DISTINCT FROM '{Verdict.UNJUDGED}' AND text_id NOT IN (
        SELECT text_id FROM stored_decisions WHERE text_id IN (
            SELECT text_id FROM stored_decisions WHERE engine_verdict = '{Verdict.UNJUDGED}'
        ) GROUP BY text_id HAVING count(loss) = 0
    )
)"""
# A tournament is for play money if its buy-in has no currency, as in "100+9 tournament".
IS_PLAY_MONEY = f"""CASE WHEN in_tournament
    THEN regexp_full_match(stakes, '[0-9][0-9,.+KkMB]* tournament')
    ELSE currency = '{PLAY_MONEY}' END"""
# A rate uses the unit of the hand that scores highest here: priced hands first, then limit hands.
_PRECEDENCE = "2 * priced::TINYINT + in_limit::TINYINT"

_PICKS = {
    "numbers": "list_contains(getvariable('chosen_numbers'), hand_no)",
    "tag": "(room, hand_no, hero) IN (SELECT room, hand_no, hero FROM stored_notes "
    "WHERE list_contains(tags, lower(getvariable('chosen_tag'))))",
}
_FILTERS = {
    "game": "game = {}",
    "betting": f"{{}} IN (betting, CASE WHEN NOT in_limit THEN '{BIG_BLINDS}' ELSE betting END)",
    "stakes": "stakes = {}",
    "in_tournament": "in_tournament = {}",
    "fewest_players": "players >= {}",
    "most_players": "players <= {}",
    "seat": "text_id IN (SELECT text_id FROM stored_reviews WHERE position = {})",
    "since": "played_at >= {}",
    "until": "played_at <= {}",
    "currency": "currency = {}",
    "play_money": f"{IS_PLAY_MONEY} = {{}}",
    "room": "room = {}",
    "tournament": "tournament = {}",
    "least_depth": "stack >= {} * bet",
    "under_depth": "stack < {} * bet",
    "stage": "(room, hand_no, hero) IN "
    f"(SELECT room, hand_no, hero FROM {STAGES} WHERE stage = {{}})",
}
# A tournament of which there is only a summary has one row, with no game.
_OTHERS = f"""(
    FROM {OTHER_HANDS}
    UNION ALL BY NAME SELECT {EVENT}, played_at, '{CHIPS}' AS currency, true AS in_tournament,
        coalesce(buy_in || ' tournament', 'tournament') AS stakes, 0 AS net
    FROM {SUMMARIES} ANTI JOIN stored_plays USING ({EVENT})
    ANTI JOIN stored_other_hands USING ({EVENT})
)"""


def select(
    connection: Connection,
    selection: Selection,
    picked: Picked = ALL_HANDS,
    test: str = "true",
    *,
    with_others: bool = False,
) -> None:
    """Make `selected` the selection's rows of `stored_plays`, with their reviews if any.

    `selected_plays` is the same without the reviews, which DuckDB joins even when none is read.
    `with_others` also makes `selected_others`, of the games that are not reviewed.
    """
    tests = _FILTERS | {"player": "student = {}" if selection.is_student else "hero = {}"}
    given = {name: value for name in tests if (value := getattr(selection, name)) is not None}
    picks = {name: value for name, value in picked._asdict().items() if value}
    # A view takes no parameters, and users' text must not be spliced into it.
    for name, value in (given | picks).items():
        connection.execute(f"SET VARIABLE chosen_{name} = ?", [value])
    wanted = [tests[name].replace("{}", f"getvariable('chosen_{name}')") for name in given]
    wanted += [_PICKS[name] for name in picks]
    if not (selection.with_entered or selection.room or picks):
        wanted.append(f"room <> '{ENTERED}'")
    join = "JOIN" if selection.is_student else "ANTI JOIN" if selection.only_unfiled else None
    roster = f"{join} stored_screen_names USING (room, hero)" if join else ""
    connection.execute(
        f"""
        CREATE OR REPLACE TEMP VIEW selected_plays AS
        FROM stored_plays {roster} WHERE {" AND ".join([test, *wanted])};
        CREATE OR REPLACE TEMP VIEW selected AS
        SELECT *, {_PRECEDENCE} AS precedence FROM (
            SELECT *, engine IS NOT NULL AND {IS_PRICED} AS priced
            FROM selected_plays LEFT JOIN stored_reviews USING (text_id)
        )
        """
    )
    if with_others:
        connection.execute(
            "CREATE OR REPLACE TEMP VIEW selected_others AS "
            f"FROM {_OTHERS} {roster} WHERE {' AND '.join([test, *wanted])}"
        )


@contextmanager
def selecting(
    database: Database,
    selection: Selection,
    picked: Picked = ALL_HANDS,
    *,
    every_hand: bool = False,
) -> Iterator[Connection]:
    """Opens a read with the view `selected`. `every_hand` includes entered hands, for lists."""
    with database.reading() as connection:
        select(
            connection, selection._replace(with_entered=True) if every_hand else selection, picked
        )
        yield connection


def selected_ids(connection: Connection) -> str:
    return ids_in(connection, "selected_plays")


def ids_in(connection: Connection, rows: str) -> str:
    """Returns an SQL test that `text_id` is in those rows. It is valid until the next call.

    `rows` is what follows FROM. On a long table the test takes a fraction of the time of a join.
    """
    [(first, last, hands)] = connection.execute(
        f"SELECT min(text_id), max(text_id), count(*) FROM {rows}"
    ).fetchall()
    if not hands:
        return "false"
    within = f"text_id BETWEEN {first} AND {last}"
    if hands == last - first + 1:
        return within
    connection.execute(
        f"SET VARIABLE selected_bits = (SELECT bitstring_agg(text_id, {first}, {last}) FROM {rows})"
    )
    bit = f"get_bit(getvariable('selected_bits'), (text_id - {first})::INTEGER)"
    # DuckDB may try either side of an AND first, and a bit out of range is an error.
    return f"{within} AND CASE WHEN {within} THEN {bit} = 1 END"


def _whose(selection: Selection) -> str:
    """Returns the SQL that groups by person: `student` if all students are selected, else NULL."""
    return "student" if selection.is_student and not selection.player else "NULL"


def play_money_among(connection: Connection, selection: Selection) -> dict[str | None, PlayMoney]:
    """Returns the play-money facts of the selected hands, for each value of `_whose`."""
    whose = _whose(selection)
    rows = connection.execute(
        f"""
        SELECT {whose}, count(*) FILTER (is_play), bool_or(NOT is_play AND room <> '{ENTERED}')
        FROM (SELECT *, {IS_PLAY_MONEY} AS is_play FROM selected_plays) GROUP BY 1
        """
    ).fetchall()
    return {
        name: PlayMoney(play_money_hands=hands) if has_real else PlayMoney(play_money=hands > 0)
        for name, hands, has_real in rows
    }


def select_real_money(
    connection: Connection, selection: Selection
) -> tuple[str, dict[str | None, PlayMoney]]:
    """Calls `select`, but leaves out the play-money hands of anyone who also has real ones.

    Returns the SQL test that leaves them out, and `play_money_among` for the hands before that.
    """
    select(connection, selection)
    found, whose = play_money_among(connection, selection), _whose(selection)
    if not any(each.play_money_hands for each in found.values()):
        return "true", found
    connection.execute(
        "SET VARIABLE only_play_money = ?::VARCHAR[]",
        [[name for name, each in found.items() if each.play_money]],
    )
    is_kept = f"coalesce(list_contains(getvariable('only_play_money'), {whose}), false)"
    test = f"(NOT {IS_PLAY_MONEY} OR {is_kept})"
    select(connection, selection, test=test)
    return test, found


def play_money(database: Database, selection: Selection) -> PlayMoney:
    with database.reading() as connection:
        _, found = select_real_money(connection, selection)
    return found.get(None, PlayMoney())


def unjudged_hands(chosen: str) -> str:
    """Returns SQL for the `chosen` hands that are `unpriced` or have `unjudged` decisions."""
    return f"""(
        SELECT text_id, coalesce(unjudged, 0) AS unjudged, coalesce(unpriced, false) AS unpriced
        FROM (
            SELECT text_id, count(*) AS unjudged FROM stored_decisions
            WHERE loss IS NULL AND {chosen} GROUP BY text_id
        ) FULL JOIN (
            SELECT text_id, true AS unpriced FROM stored_reviews WHERE NOT {IS_PRICED} AND {chosen}
        ) USING (text_id)
    )"""


def _unjudged(connection: Connection, whose: str) -> dict[str | None, Unjudged]:
    """Sums up the selected hands' unjudged decisions, for each value of the SQL `whose`."""
    rows = connection.execute(
        f"""
        SELECT {whose}, currency, sum(unjudged), count(unjudged), count_if(unpriced),
            sum(net) FILTER (unjudged NOT NULL), sum(abs(net)) FILTER (unjudged NOT NULL),
            sum(abs(net))
        FROM selected_plays LEFT JOIN {unjudged_hands(selected_ids(connection))} USING (text_id)
        GROUP BY 1, 2 ORDER BY 2
        """
    ).fetchall()
    return {
        name: Unjudged.of(*(UnjudgedSums(*row[1:]) for row in rows if row[0] == name))
        for name, *_ in rows
    }


class Unit(NamedTuple):
    in_limit: bool
    other_unit_hands: int


class Scope(TypedDict):
    """The fields of a `Rated` report."""

    in_limit: bool
    other_unit_hands: int
    play_money: bool
    play_money_hands: int
    unjudged: Unjudged


def scope_of(unit: Unit, money: PlayMoney, unjudged: Unjudged) -> Scope:
    return Scope(
        in_limit=unit.in_limit,
        other_unit_hands=unit.other_unit_hands,
        play_money=money.play_money,
        play_money_hands=money.play_money_hands,
        unjudged=unjudged,
    )


def _units(connection: Connection, selection: Selection) -> dict[str | None, Unit]:
    """Returns the unit of rates for each value of `_whose`. The key None has the default."""
    rows = connection.execute(
        f"""
        SELECT {_whose(selection)}, arg_max(in_limit, precedence),
            count(*) FILTER (priced AND in_limit), count(*) FILTER (priced AND NOT in_limit)
        FROM selected GROUP BY 1
        """
    ).fetchall()
    units = {}
    for key, usual, limit, others in [
        (None, selection.betting in (None, Betting.LIMIT), 0, 0),
        *rows,
    ]:
        in_limit = usual if selection.rates_in_limit is None else selection.rates_in_limit
        units[key] = Unit(in_limit, others if in_limit else limit)
    return units


def unit_for(connection: Connection, selection: Selection) -> Unit:
    [(least, most)] = connection.execute(
        "SELECT min(in_limit), max(in_limit) FROM selected_plays"
    ).fetchall()
    # With hands of one unit there is nothing to choose, and the reviews need not be joined.
    if least is not None and least == most and selection.rates_in_limit in (None, least):
        return Unit(least, 0)
    return _units(connection, selection)[None]


_IS_UNPRICED = f"text_id NOT IN (SELECT text_id FROM stored_reviews WHERE {IS_PRICED})"


def _select_for_a_rate(
    connection: Connection, selection: Selection, leak: str | None
) -> tuple[Unit, PlayMoney]:
    beyond_limit = leak is not None and leak not in leaks_in(True)
    if beyond_limit:
        selection = selection._replace(rates_in_limit=False)
    test, money = select_real_money(connection, selection)
    unit = unit_for(connection, selection)
    if unit.other_unit_hands:
        in_unit = f"(in_limit = {unit.in_limit} OR {_IS_UNPRICED})"
        select(connection, selection, test=f"{test} AND {in_unit}")
    # That leak cannot occur in limit, so limit hands are not reported as left out.
    return Unit(False, 0) if beyond_limit else unit, money.get(None, PlayMoney())


def select_one_unit(connection: Connection, selection: Selection, leak: str | None = None) -> Scope:
    """Calls `select_real_money`, and also leaves out the priced hands of the other unit.

    If `leak` cannot occur in limit, the unit is big blinds.
    """
    unit, money = _select_for_a_rate(connection, selection, leak)
    return scope_of(unit, money, _unjudged(connection, "NULL").get(None, Unjudged()))


@contextmanager
def rating(
    database: Database, selection: Selection, leak: str | None = None
) -> Iterator[tuple[Connection, Scope]]:
    """Opens a read for a report of rates, with `select_one_unit`. It also yields the scope."""
    with database.reading() as connection:
        yield connection, select_one_unit(connection, selection, leak)


@contextmanager
def selecting_rated(
    database: Database, selection: Selection, leak: str | None = None
) -> Iterator[Connection]:
    """Selects the same hands as `rating`, but does not work out the scope."""
    with database.reading() as connection:
        _select_for_a_rate(connection, selection, leak)
        yield connection


def select_students(
    connection: Connection, filters: Selection, students: Sequence[str]
) -> dict[str, Scope]:
    """Does what `select_one_unit` does, for all these students at once. Returns their scopes."""
    everyone = filters._replace(player=None, is_student=True)
    test, money = select_real_money(connection, everyone)
    units = _units(connection, everyone)
    if any(unit.other_unit_hands for unit in units.values()):
        connection.execute(
            "SET VARIABLE rated_in_limit = ?::VARCHAR[]",
            [[name for name, unit in units.items() if name and unit.in_limit]],
        )
        in_unit = "in_limit = list_contains(getvariable('rated_in_limit'), student)"
        select(connection, everyone, test=f"{test} AND ({in_unit} OR {_IS_UNPRICED})")
    unjudged = _unjudged(connection, "student")
    return {
        name: scope_of(
            units.get(name, units[None]),
            money.get(name, PlayMoney()),
            unjudged.get(name, Unjudged()),
        )
        for name in students
    }


def in_one_unit(database: Database, selections: Sequence[Selection]) -> list[Selection]:
    """Gives the selections one unit, so that they can be compared.

    The unit is big bets, unless more of them have priced hands in big blinds.
    """
    kinds = []
    for selection in selections:
        with database.reading() as connection:
            select_real_money(connection, selection)
            kinds += connection.execute(
                "SELECT DISTINCT in_limit FROM selected WHERE priced"
            ).fetchall()
    in_limit = kinds.count((True,)) >= kinds.count((False,)) if kinds else None
    return [selection._replace(rates_in_limit=in_limit) for selection in selections]


def find_room(database: Database, typed: str) -> str:
    """The room as its hands name it, whatever letter case and spaces it was typed with."""
    rooms = database.column("SELECT DISTINCT room FROM stored_hands ORDER BY room")
    alike = [r for r in rooms if r.replace(" ", "").lower() == typed.replace(" ", "").lower()]
    if not alike:
        advice = f"Choose one of: {', '.join(rooms)}" if rooms else "Import its files first"
        raise StandpatError(f"No stored hand is from the room '{typed}'. {advice}.")
    return typed if typed in rooms else alike[0]


def choices(database: Database, whose: Selection = EVERYONE) -> Choices:
    """Returns the values that the filters can offer for this player, ignoring other filters."""
    with selecting(database, EVERYONE.of(whose), every_hand=True) as connection:
        rows = records(
            connection,
            f"SELECT game, betting, stakes, count(*) FILTER (room = '{ENTERED}') AS entered, "
            f"bool_or({IS_PLAY_MONEY}) AS is_play, bool_or(in_tournament) AS in_one "
            "FROM selected_plays GROUP BY ALL ORDER BY bool_or(in_tournament), min(bet), stakes",
        )
    return Choices(
        games=[game for game in GAMES if any(row["game"] == game for row in rows)],
        bettings=[kind for kind in Betting if any(row["betting"] == kind for row in rows)],
        stakes=[*dict.fromkeys(row["stakes"] for row in rows)],
        entered=sum(row["entered"] for row in rows),
        has_play_money=any(row["is_play"] for row in rows),
        has_tournaments=any(row["in_one"] for row in rows),
    )
