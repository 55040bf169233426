import re

import pytest

from analysis.strategy.slips import SOUND
from ingest.pipeline.reviewing import review_due
from tests.ingest.simulated import fields, import_hands
from tests.running import standpat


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


def test_one_heros_hands_never_shape_anothers_field(database):
    import_hands(database, range(60))
    review_due(database)
    alone = fields(database)
    import_hands(database, range(120), hero="Other", others=SOUND, first_number=1_000)
    assert review_due(database).hands == 120
    assert fields(database) == alone
    [soft], [sound] = alone, fields(database, "Other")
    assert sound.tendencies["loose-entry"] < 0.05 < 0.4 < soft.tendencies["loose-entry"]
