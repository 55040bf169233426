import re
import subprocess
import sys

from analysis.kernels.records import new_record
from analysis.kernels.table import (
    Table,
    blinds_table,
)
from analysis.poker.games import TRIPLE_DRAW
from tests.samples import ROOT


def test_a_table_has_its_fields_as_attributes_and_no_others():
    table = blinds_table(TRIPLE_DRAW, [100, 100])
    assert (table.pot, hasattr(table, "ante")) == (15, False)


def test_a_copy_has_the_same_fields_and_is_a_record_of_its_own():
    table = blinds_table(TRIPLE_DRAW, [100, 100])
    copy = new_record(Table, copy_of=table)
    copy.stack[0] = 1
    assert (isinstance(copy, Table), copy.pot, table.stack[0]) == (True, 15, 90)


MISUSES = """\
from analysis.kernels.records import Records
from analysis.kernels.table import Table
from analysis.engine.styles import CardTables, would_bluff
def misuse(cards: CardTables, table: Table, tables: Records[Table]) -> None:
    would_bluff(cards, tables[0])
    print(table.pott)
    table.pott = 1
    table.stack = 1
    would_bluff(table, table)
    would_bluff(cards, tables)
"""


def test_mypy_refuses_a_misspelt_field_and_one_record_for_another():
    run = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c", MISUSES]
    report = subprocess.run(run, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"<string>:(\d+): error", report) == ["6", "7", "8", "9", "10"]
