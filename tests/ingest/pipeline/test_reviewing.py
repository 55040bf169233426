import os
import random
import shutil
import signal
import subprocess
import sys
import time
from datetime import timedelta

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.poker.hand import Payout
from analysis.results.selection import Selection
from analysis.strategy.planted_habits import SOUND
from ingest.pipeline import fitting, importing, reviewing
from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.backups import back_up, restore
from ingest.store.database import Database
from ingest.store.hands.texts import hands_with_texts
from tests.ingest.faults import fingerprint, kill_again_and_again, write_hands
from tests.ingest.simulated import LOOSE, fields, import_hands
from tests.running import COMMAND, standpat, standpat_json
from tests.samples import SAMPLES, THREE_HANDS, WALK, changed, contents, imported, rows

# Enough for two processes, and for one batch to be stored while others are still to do.
MANY = 3_000
FITS = "FROM stored_styles ORDER BY ALL"


def test_a_watched_hand_is_stored_and_not_reviewed(database):
    assert imported(database, changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]\n", ""))).imported == 1
    assert review_due(database) == (0, 0, 0)


def test_only_new_and_stale_hands_are_reviewed(database):
    imported(database, THREE_HANDS)
    assert review_due(database) == (3, 18, 0)
    before = rows(database, "FROM decisions ORDER BY ALL")
    assert review_due(database) == (0, 0, 0)
    with database.writing() as connection:
        connection.execute("UPDATE stored_reviews SET engine = 'older' WHERE text_id = 1")
    assert review_due(database) == (1, 7, 0)
    assert rows(database, "FROM decisions ORDER BY ALL") == before


def test_reviews_do_not_depend_on_the_order_of_import(database, sample_database):
    # The first hand shows no rake, so its review goes stale when the others arrive.
    imported(database, WALK)
    review_due(database)
    import_paths(database, sorted(SAMPLES.iterdir(), reverse=True))
    assert review_due(database).hands == 7
    query = "FROM decisions ORDER BY hand_no, step"
    assert rows(database, query) == rows(sample_database, query)


@pytest.mark.long
def test_a_review_killed_at_random_points_ends_with_the_clean_result(database, tmp_path):
    write_hands(tmp_path / "hands.txt", range(1, 100))
    clean = Database(tmp_path / "clean.duckdb")
    for each in (database, clean):
        import_paths(each, [tmp_path / "hands.txt"])
    review_due(clean)
    # The first write stores the fits, and a later one the reviews.
    command = [COMMAND, "review", "--db", database.path]
    assert kill_again_and_again(command, database.last_change, 0.05, lambda: None) >= 2
    standpat("review", "--db", database.path)
    assert fingerprint(database, "decisions", "luck") == fingerprint(clean, "decisions", "luck")


def decisions(database):
    return rows(database, "FROM decisions ORDER BY hand_no, player, step")


def test_the_reviews_do_not_depend_on_how_the_hands_arrived(database, tmp_path):
    for hands in (range(40, 80), range(40)):
        import_hands(database, hands)
        review_due(database)
    at_once = Database(tmp_path / "at-once.duckdb")
    import_hands(at_once, range(80))
    review_due(at_once)
    assert decisions(database) == decisions(at_once)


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


@pytest.fixture(scope="module")
def other_backup(tmp_path_factory):
    """The same ids, numbers and hero as `import_hands` gives, with other cards."""
    other = Database(tmp_path_factory.mktemp("other") / "hands.duckdb")
    import_hands(other, range(31), others=SOUND, seed=1)
    return back_up(other)


@pytest.fixture(scope="module")
def undisturbed(other_backup):
    """That backup, reviewed."""
    database = Database(shutil.copy(other_backup.path, other_backup.path.with_name("done.duckdb")))
    review_due(database)
    return database


def restore_before(monkeypatch, module, step, database, backup):
    go_on = getattr(module, step)

    def restore_first(*arguments):
        monkeypatch.setattr(module, step, go_on)
        restore(database, backup)
        return go_on(*arguments)

    monkeypatch.setattr(module, step, restore_first)


@pytest.mark.long
@pytest.mark.parametrize("hero", ["Hero", "Ann"])
@pytest.mark.parametrize("step", ["fit_jobs", "save_fits", "_review_jobs", "save_reviews"])
def test_a_restore_during_a_review_leaves_nothing_on_the_wrong_hands(
    database, other_backup, undisturbed, monkeypatch, step, hero
):
    import_hands(database, range(31), hero)
    restore_before(
        monkeypatch, fitting if "fit" in step else reviewing, step, database, other_backup
    )
    review_due(database)
    review_due(database)
    assert decisions(database) == decisions(undisturbed)
    assert rows(database, FITS) == rows(undisturbed, FITS)


def test_a_restore_stops_a_rebuild_or_an_export_before_it_mixes_the_hands(
    database, other_backup, monkeypatch
):
    import_hands(database, range(31), "Ann")
    _, anns = hands_with_texts(database, Selection("Ann"))
    restore_before(monkeypatch, importing, "derive_again", database, other_backup)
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
