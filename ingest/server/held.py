"""One connection for all of a server's visitors, which is given up whenever a command asks.

With a connection for each unit of work, every page would wait for every other, and for imports.
"""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Condition, Lock, Thread

import duckdb

from ingest.store.connections import cursor
from ingest.store.damage import NO_ROOM
from ingest.store.database import Connection, Database, DatabaseError

_WATCH_SECONDS = 0.05
# The connection is closed after this long unused, so that other programs can open the file.
_IDLE_SECONDS = 300
# The owner that is recorded for a write that may touch anyone's rows.
ANYONES = None


@contextmanager
def without_details(what_failed: str) -> Iterator[None]:
    """Logs a DatabaseError, and raises one without its details in its place.

    The original can name a path or quote another student's rows.
    """
    try:
        yield
    except _ForVisitors:
        raise
    except DatabaseError as error:
        logging.getLogger(__name__).error("%s", error)
        why = "Its disk is full" if NO_ROOM.search(str(error)) else "Its log says why"
        raise _ForVisitors(f"{what_failed} {why}. Tell whoever runs it, and try again.") from error


class _ForVisitors(DatabaseError):
    pass


class Holder:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._root: Connection | None = None
        # `_door` is held while the file is opened or closed, and `_state` guards the counts.
        self._door, self._state, self._one_writer = Lock(), Condition(), Lock()
        self._users, self._idle_at = 0, 0.0
        self._spare: defaultdict[Hashable, list[Connection]] = defaultdict(list)
        self._changes: Counter[str | None] = Counter()
        self._left_as = database.last_change()

    @contextmanager
    def reading(
        self, kind: Hashable, prepare: Callable[[Connection], None]
    ) -> Iterator[Connection]:
        """Yields a connection in a read-only transaction.

        `prepare` runs once on each new connection, which is then reused only for the same `kind`.
        """
        with self._using() as root:
            with self._state:
                spare = self._spare[kind].pop() if self._spare[kind] else None
            if spare:
                connection = spare
            else:
                connection = cursor(root)
                prepare(connection)
            connection.execute("BEGIN TRANSACTION READ ONLY")
            try:
                yield connection
            finally:
                # This drops the reader's temporary tables.
                connection.rollback()
            with self._state:
                self._spare[kind].append(connection)

    @contextmanager
    def writing(self, whose: str | None) -> Iterator[Connection]:
        """Yields a connection in a write transaction. Writers take turns, and readers carry on."""
        with self._one_writer, self._using() as root, cursor(root) as connection:
            connection.begin()
            yield connection
            connection.commit()
            with self._state:
                self._changes[whose] += 1

    def changes(self, *whose: str | None) -> tuple[int, ...]:
        """Returns the number of writes so far for each of these owners, or else the total."""
        with self._state:
            if not self._root:
                self._notice_other_commands()
            return tuple(self._changes[each] for each in whose) or (self._changes.total(),)

    def close(self) -> None:
        """Closes the connection. The next query opens it again."""
        while self._root:
            self._idle_at = 0
            time.sleep(_WATCH_SECONDS)

    def _notice_other_commands(self) -> None:
        if (now := self.database.last_change()) != self._left_as:
            self._left_as = now
            self._changes[ANYONES] += 1

    @contextmanager
    def _using(self) -> Iterator[Connection]:
        with without_details("The server cannot use its database."), self.database.explained():
            with self._door:
                root = self._root or self._open()
                with self._state:
                    self._users += 1
                    self._idle_at = time.monotonic() + _IDLE_SECONDS
            try:
                yield root
            except (duckdb.FatalException, duckdb.IOException):
                # After a fault such as a full disk, DuckDB may refuse work until it is reopened.
                self._idle_at = 0
                raise
            finally:
                with self._state:
                    self._users -= 1
                    self._state.notify_all()

    def _open(self) -> Connection:
        with ExitStack() as turn:
            turn.enter_context(self.database.writers_turn())
            with self._state:
                self._notice_other_commands()
            self._root = self.database.connect(read_only=False)
            Thread(target=self._give_way, args=[self._root, turn.pop_all()], daemon=True).start()
        return self._root

    def _give_way(self, root: Connection, turn: ExitStack) -> None:
        time.sleep(_WATCH_SECONDS)
        # If an OSError such as a full disk ended this thread, the database would never be released.
        with suppress(OSError):
            while time.monotonic() < self._idle_at and not self.database.is_awaited():
                time.sleep(_WATCH_SECONDS)
        with self._door, turn, self._state:
            self._state.wait_for(lambda: not self._users)
            self._spare.clear()
            root.close()
            self._root, self._left_as = None, self.database.last_change()
