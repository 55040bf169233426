"""Lists of a player's hands: searched, sorted, and a page at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from analysis.errors import StandpatError
from analysis.poker.cards import RANKS, SUITS
from analysis.poker.typed_cards import ranks_and_suits
from analysis.results.hands import ListedHand, Listing
from analysis.results.selection import Search, Selection
from analysis.review.decision import FAULTS
from ingest.store.coaching.opens import hands_off_chart
from ingest.store.database import Connection, Database
from ingest.store.queries.queue import gather_queue
from ingest.store.rows import count_of, records
from ingest.store.selection import (
    AT_FAULT,
    select_real_money,
    selected_ids,
    selecting,
    selecting_rated,
)

# Converts an amount to big blinds, so that all hands sort together. A big bet is two big blinds.
_IN_BIG_BLINDS = "/ bet * (1 + in_limit::TINYINT)"
ORDERS = {
    "newest": "played_at DESC",
    "oldest": "played_at",
    "worst": f"list_position({[*map(str, FAULTS)]}, worst_verdict) DESC NULLS LAST, "
    "in_limit DESC, worst_loss DESC",
    "pot": f"pot {_IN_BIG_BLINDS} DESC",
    "won": f"net {_IN_BIG_BLINDS} DESC",
    "lost": f"net {_IN_BIG_BLINDS}",
    "dealt": "game, translate(dealt, 'ATJQKcdhs ', '1ABCD')",
    "draws": "nullif(draws, '')",
    "typical": "priority",
}
_A_HAND_NUMBER = re.compile(r"(?:hand|game)? *# *([^\s:]+):?", re.IGNORECASE)
# No game deals more to a player at the start.
_MOST_CARDS = 5
# Lists each hand with its worst decision among those that pass a test.
_BY_DECISION = f"""
CREATE TEMP TABLE listed AS
SELECT selected.* REPLACE (step AS worst_step, verdict AS worst_verdict, loss AS worst_loss)
FROM selected JOIN (
    SELECT text_id, step, verdict, loss, list_position({[*map(str, FAULTS)]}, verdict) AS badness
    FROM stored_decisions SEMI JOIN selected_plays USING (text_id) WHERE {{}}
    QUALIFY row_number() OVER (PARTITION BY text_id ORDER BY badness DESC, loss DESC, step) = 1
) USING (text_id)
"""
_BY_PRIORITY = """
CREATE TEMP TABLE listed AS
SELECT selected.* REPLACE (step AS worst_step, verdict AS worst_verdict, loss AS worst_loss),
    priority
FROM selected JOIN (
    SELECT text_id, step, verdict, loss, priority
    FROM queue JOIN stored_decisions USING (text_id, step) WHERE $leak IS NULL OR leak = $leak
    QUALIFY row_number() OVER (PARTITION BY text_id ORDER BY priority, step) = 1
) USING (text_id)
"""
_TICKED = "(room, hand_no, hero) IN (SELECT room, hand_no, hero FROM stored_notes WHERE ticked)"


def list_hands(
    database: Database, selection: Selection, search: Search, most: int, skip: int = 0
) -> Listing:
    if search.cards.strip().isdecimal() and _is_a_hand_number(database, search.cards.strip()):
        search = search._replace(cards=f"#{search.cards.strip()}")
    tests, values = _tests(search)
    matching = f"listed WHERE {' AND '.join(['true', *tests])}"
    order = f"{ORDERS[search.order]} NULLS LAST, text_id DESC"
    off_chart = hands_off_chart(database, selection, search.off_chart) if search.off_chart else None
    with selecting(database, selection, every_hand=True) as connection:
        if search.only_sure:
            select_real_money(connection, selection._replace(with_entered=True))
            gather_queue(connection)
            connection.execute(_BY_PRIORITY, {"leak": search.leak})
        else:
            _choose_decisions(connection, search.leak, off_chart)
        total = count_of(connection, matching, values)
        ids = connection.execute(
            f"SELECT text_id FROM {matching} ORDER BY {order} LIMIT ? OFFSET ?",
            [*values, most, skip],
        ).fetchall()
        return Listing(total, _listed(connection, "listed", [text_id for (text_id,) in ids]))


def listed_decisions(connection: Connection, steps: Mapping[int, int]) -> list[ListedHand]:
    """Lists selected hands. `steps` maps each hand's text id to the step of its decision."""
    step = f"list_extract({[*steps.values(), 0]}, list_position({[*steps, 0]}, text_id))"
    hands = f"(SELECT * REPLACE ({step} AS worst_step) FROM selected)"
    return _listed(connection, hands, [*steps])


def _listed(connection: Connection, hands: str, ids: Sequence[int]) -> list[ListedHand]:
    # Literal ids in the SQL let DuckDB skip most of each table.
    on_the_page = f"text_id IN ({', '.join(map(str, ids)) or 'NULL'})"
    rows = records(
        connection,
        f"""
        WITH hands AS (FROM {hands} WHERE {on_the_page}),
            worst AS (SELECT * EXCLUDE (pot) FROM stored_decisions WHERE {on_the_page})
        SELECT room, hand_no, hero AS player, game, betting, in_limit, played_at, stakes,
            currency, money(net) AS net, pot / bet AS pot, position AS seat, dealt, draws, step,
            street AS round, kind, cards, action, best_action, verdict, loss, error,
            CASE WHEN {AT_FAULT} THEN leak END AS leak, pattern, explanation, faced, their_draw
        FROM hands LEFT JOIN worst ON hands.text_id = worst.text_id AND step = worst_step
        ORDER BY list_position($ids, hands.text_id)
        """,
        {"ids": [*ids] or [0]},
    )
    return [ListedHand(**row) for row in rows]


def _is_a_hand_number(database: Database, digits: str) -> bool:
    """Whether the digits are a stored hand's number, since 102345 could also be five cards.

    Fewer than five digits never count as a hand number here.
    """
    found = database.rows("FROM stored_hands WHERE hand_no = ? LIMIT 1", [digits])
    return bool(found) and len(digits) >= _MOST_CARDS


def _choose_decisions(connection: Connection, leak: str | None, opened: list[int] | None) -> None:
    """Creates `listed`: the selected hands, narrowed by `leak` and `opened` if those are given.

    Each hand's worst decision is then its worst among those that match.
    """
    tests = {
        f"leak = ? AND {AT_FAULT}": leak,
        "turn = 1 AND text_id IN (SELECT unnest(?::BIGINT[]))": opened,
    }
    if given := {test: value for test, value in tests.items() if value is not None}:
        connection.execute(_BY_DECISION.format(" AND ".join(given)), [*given.values()])
    else:
        connection.execute("CREATE TEMP VIEW listed AS FROM selected")


def _tests(search: Search) -> tuple[list[str], list[object]]:
    """Conditions in SQL, and the one value that each takes."""
    tests: list[tuple[str, object]] = [
        *_card_tests(search.cards.strip()),
        ("starts_with(draws, ?)", _read_draws(search.draws) or None),
        ("start_group = ?", search.start_group),
        ("list_contains(?, worst_verdict)", [*search.verdicts] or None),
        ("pot >= bet * ?", search.least_pot),
        (f"({_TICKED}) = ?", search.ticked),
    ]
    given = [(test, value) for test, value in tests if value is not None]
    return [test for test, _ in given], [value for _, value in given]


def _card_tests(text: str) -> list[tuple[str, object]]:
    if number := _A_HAND_NUMBER.fullmatch(text):
        return [("contains(hand_no, ?)", number[1])]
    # Digits may be ranks, where a ten is written 10.
    if text.isdecimal() and not re.fullmatch(f"([2-9]|10){{1,{_MOST_CARDS}}}", text):
        return [("contains(hand_no, ?)", text)]
    cards = ranks_and_suits(text)
    ranks = Counter(RANKS[rank] for rank, _ in cards)
    return [
        *(("dealt LIKE ?", "%" + f"{rank}%" * times) for rank, times in ranks.items()),
        *(("contains(dealt, ?)", RANKS[r] + SUITS[suit]) for r, suit in cards if suit is not None),
    ]


def _read_draws(text: str) -> str:
    counts = re.sub(r"[\s,/-]", "", re.sub("pat|p", "0", text.lower()))
    if not re.fullmatch("[0-5]{0,3}", counts):
        raise StandpatError(
            f"'{text}' is not a list of draws. Give the cards taken at each, such as: 2 1 pat"
        )
    return "-".join(counts)


def verdict_counts(database: Database, selection: Selection) -> dict[str, int]:
    with selecting_rated(database, selection) as connection:
        rows = connection.execute(
            "SELECT verdict, count(*) FROM stored_decisions "
            f"WHERE {selected_ids(connection)} GROUP BY verdict"
        )
        return dict(rows.fetchall())
