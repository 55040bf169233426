"""A review of many hands: its field, what goes stale, and its processes."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from analysis.errors import StandpatError
from analysis.kernels.table import CALL, FOLD
from analysis.poker.games import GAMES
from analysis.poker.hand import Payout
from analysis.results.selection import Selection
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import SOUND, slips_from
from ingest.pipeline import rebuilding, reviewing
from ingest.pipeline.importing import import_paths
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.backups import back_up, restore
from ingest.store.database import Database
from ingest.store.hands.texts import hands_with_texts
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.sql import run_query
from tests.running import COMMAND, standpat, standpat_json
from tests.samples import CHASE, SHOWDOWN, WALK, contents, imported, rows

LOOSE = slips_from({(0, FOLD, CALL): 0.6})
# Enough for two processes, and for one batch to be stored while others are still to do.
MANY = 3_000


def import_hands(database, hands, hero="Hero", others=LOOSE, first_number=1, seed=0):
    habits = {hero: SOUND} | {f"P{seat}": others for seat in range(5)}
    table = SimulatedTable(
        game=GAMES["badugi"], habits=habits, first_number=first_number, seed=seed
    )
    path = database.path.with_name("hands.txt")
    path.write_text("\n\n".join(write_hand(table.play(at)[0], hero) for at in hands))
    import_paths(database, [path])


def fields(database, hero="Hero"):
    return leak_report(database, Selection(hero)).fields


def decisions(database):
    return run_query(database, "FROM decisions ORDER BY hand_no, player, step").rows


def test_the_field_is_fitted_again_only_when_the_hands_have_doubled(database):
    def add(start, stop):
        import_hands(database, range(start, stop))
        return review_due(database).hands, [field.hands for field in fields(database)]

    assert add(0, 29) == (29, [])
    assert add(29, 35) == (35, [30])
    assert add(35, 59) == (24, [30])
    assert add(59, 61) == (61, [60])
    assert review_due(database).hands == 0
    loose = fields(database)[0].tendencies["loose-entry"]
    assert loose == pytest.approx(0.6, abs=0.15)
    told = re.search(r"they\splay\s(\d+)%", standpat("leaks", "--db", database.path).stdout)
    assert int(told[1]) == pytest.approx(100 * loose, abs=2.5)


def test_the_reviews_do_not_depend_on_how_the_hands_arrived(database, tmp_path):
    for hands in (range(40, 80), range(40)):
        import_hands(database, hands)
        review_due(database)
    at_once = Database(tmp_path / "at-once.duckdb")
    import_hands(at_once, range(80))
    review_due(at_once)
    assert decisions(database) == decisions(at_once)


def test_one_heros_hands_never_shape_anothers_field(database):
    import_hands(database, range(60))
    review_due(database)
    alone = fields(database)
    import_hands(database, range(120), hero="Other", others=SOUND, first_number=1_000)
    assert review_due(database).hands == 120
    assert fields(database) == alone
    [soft], [sound] = alone, fields(database, "Other")
    assert sound.tendencies["loose-entry"] < 0.05 < 0.4 < soft.tendencies["loose-entry"]


def raked(hand, rate, cap):
    first, *others = hand.payouts
    drew = any(action.street for action in hand.actions)
    rake = min(int(hand.pot * rate), cap) if drew else 0
    return hand._replace(rake=rake, payouts=(Payout(*first[:2], first.amount - rake), *others))


def results_of(database, hero):
    whose = f"WHERE player = '{hero}' ORDER BY ALL"
    found = [rows(database, f"FROM {view} {whose}") for view in ("decisions", "luck", "charges")]
    return *found, fields(database, hero)


@pytest.mark.parametrize("seed", range(2))
def test_a_players_results_depend_on_their_own_hands_alone(database, tmp_path, seed):
    """Bob has hands of his own under another rake, and tells some of Ann's in his own way."""
    rng = random.Random(seed)
    habits = dict.fromkeys(["Ann", "Bob", "P1", "P2"], LOOSE)
    hands = [*SimulatedTable(game=GAMES["badugi"], habits=habits, seed=seed).deal(90)]
    anns = [raked(hand, 0.05, 50) for hand in hands[:36]]
    retold = [
        hand._replace(
            played_at=hand.played_at + timedelta(hours=rng.randint(-9, 9)),
            currency=rng.choice(["USD", "EUR"]),
        )
        for hand in rng.sample(anns, 15)
    ]
    bobs = retold + [raked(hand, 0.1, 200) for hand in hands[36:]]
    files = [("Bob", bobs[:10]), ("Ann", anns), ("Bob", bobs[10:])]
    alone = Database(tmp_path / "alone.duckdb")
    imported(alone, "\n\n".join(write_hand(hand, "Ann") for hand in anns))
    review_due(alone)
    for at, (hero, some) in enumerate(files):
        imported(database, "\n\n".join(write_hand(hand, hero) for hand in some), f"{at}.txt")
        review_due(database)
    assert rows(alone, "SELECT DISTINCT rake_rate, rake_cap FROM stored_reviews") == [(0.05, 50)]
    assert results_of(database, "Ann") == results_of(alone, "Ann")
    standpat("remove", "--player", "Bob", "--yes", "--db", database.path)
    assert review_due(database).hands == 0


def test_a_hand_is_marked_as_repriced_only_when_its_review_shows_a_change(database):
    def marked():
        query = "SELECT text_id, repriced_at FROM stored_reviews WHERE repriced_at IS NOT NULL"
        return dict(rows(database, query))

    imported(database, f"{SHOWDOWN}\n{WALK}\n{CHASE}")
    assert (review_due(database).repriced, marked()) == (0, {})
    with database.writing() as connection:
        connection.execute(
            """
            UPDATE stored_reviews SET engine = 'older';
            UPDATE stored_reviews SET deal_luck = deal_luck + 1 WHERE text_id = 1;
            UPDATE stored_decisions SET explanation = 'Other words.' WHERE text_id = 2;
            UPDATE stored_decisions SET verdict = 'blunder' WHERE text_id = 3 AND turn = 1
            """
        )
    began = datetime.now(UTC).replace(tzinfo=None)
    assert standpat_json("review", "--db", database.path)["repriced"] == 2
    first = marked()
    assert first.keys() == {1, 3}
    assert began <= first[1] <= datetime.now(UTC).replace(tzinfo=None)
    rebuild(database)
    assert (review_due(database), marked()) == ((3, 18, 0), first)


@pytest.fixture
def other_backup(tmp_path):
    """The same ids, numbers and hero as `import_hands` gives, with other cards."""
    other = Database(tmp_path / "other.duckdb")
    import_hands(other, range(31), others=SOUND, seed=1)
    return back_up(other)


def restore_before(monkeypatch, module, step, database, backup):
    go_on = getattr(module, step)

    def restore_first(*arguments):
        monkeypatch.setattr(module, step, go_on)
        restore(database, backup)
        return go_on(*arguments)

    monkeypatch.setattr(module, step, restore_first)


@pytest.mark.parametrize("hero", ["Hero", "Ann"])
@pytest.mark.parametrize("step", ["texts_to_fit", "save_field", "_review_jobs", "save_reviews"])
def test_a_restore_during_a_review_leaves_nothing_on_the_wrong_hands(
    database, other_backup, monkeypatch, step, hero
):
    import_hands(database, range(31), hero)
    restore_before(monkeypatch, reviewing, step, database, other_backup)
    review_due(database)
    undisturbed = Database(other_backup.path)
    for each in (database, undisturbed):
        review_due(each)
    assert decisions(database) == decisions(undisturbed)
    assert rows(database, "FROM stored_fields") == rows(undisturbed, "FROM stored_fields")


def test_a_restore_stops_a_rebuild_or_an_export_before_it_mixes_the_hands(
    database, other_backup, monkeypatch
):
    import_hands(database, range(31), "Ann")
    _, anns = hands_with_texts(database, Selection("Ann"))
    restore_before(monkeypatch, rebuilding, "derive_again", database, other_backup)
    with pytest.raises(StandpatError, match="restored"):
        rebuild(database)
    assert contents(database) == contents(Database(other_backup.path))
    with pytest.raises(StandpatError, match="restored"):
        next(anns)


@pytest.fixture(scope="module")
def many_hands(tmp_path_factory):
    """A database that awaits its review, and the decisions that one core makes of it."""
    waiting, done = (Database(tmp_path_factory.mktemp("many") / "hands.duckdb") for _ in range(2))
    import_hands(waiting, range(MANY), others=SOUND)
    shutil.copy(waiting.path, done.path)
    review_due(done, cores=1)
    return waiting, decisions(done)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["Ctrl-C", "kill"])
@pytest.mark.long
@pytest.mark.xdist_group("many hands")
def test_a_stopped_review_leaves_no_process_and_resumes_to_the_same_result(
    many_hands, database, stop
):
    waiting, expected = many_hands
    shutil.copy(waiting.path, database.path)
    # A user's own module of that name must not reach the workers.
    (database.path.parent / "analysis.py").write_text("raise SystemExit('shadowed')")
    review = subprocess.Popen(
        [COMMAND, "review", "--db", database.path],
        cwd=database.path.parent,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background passes on that Ctrl-C is to be ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while review.poll() is None:
        # It is stopped during our turn, so that it cannot store its last batch first.
        with database.reading() as connection:
            if connection.execute("FROM luck LIMIT 1").fetchall():
                review.kill() if stop == "kill" else os.killpg(review.pid, signal.SIGINT)
                break
        time.sleep(0.05)
    # The workers share this pipe, so it closes only when the last of them has gone.
    _, said = review.communicate(timeout=60)
    assert review.returncode == (-signal.SIGKILL if stop == "kill" else 130)
    assert "Traceback" not in said

    assert 0 < standpat_json("review", "--db", database.path)["hands"] < MANY
    assert decisions(database) == expected
