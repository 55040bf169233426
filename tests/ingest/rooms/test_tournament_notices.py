import pytest

from ingest.rooms.tournament_notices import Finish, finish_of, notices_in
from tests.samples import SPLIT_POT, changed


def _with(line):
    return notices_in(changed(SPLIT_POT, ("*** SUMMARY", f"{line}\n*** SUMMARY"))) or ""


@pytest.mark.parametrize(
    ("said", "place", "prize"),
    [
        ("finished the tournament in 3rd place and received $1.60.", 3, "$1.60"),
        ("finished the tournament in 2nd place and received Rs. 1,500", 2, "Rs. 1,500"),
        ("finished the tournament in 132nd place", 132, None),
        ("finished the tournament", None, None),
        ("wins the tournament and receives 200.00 - congratulations!", 1, "200.00"),
        ("wins the tournament - congratulations!", 1, None),
        ("wins a 'Step 2' ticket", None, "a 'Step 2' ticket"),
    ],
)
def test_a_finish(said, place, prize):
    assert finish_of(_with(f"a.b [1] {said}"), "a.b [1]") == Finish(place, prize)


@pytest.mark.parametrize(
    "line",
    [
        'Hero said, "Hero wins the tournament and receives $9 - congratulations!"',
        'Hero wins the tournament and receives $9 said, "my name is long"',
        "Hero: Hero finished the tournament in 3rd place",
        "Super Hero finished the tournament in 3rd place",
        "Hero 2 finished the tournament in 3rd place",
        "Hero wins $19.90 for eliminating Deep",
    ],
)
def test_chat_a_bounty_or_anothers_finish_is_no_finish(line):
    assert finish_of(_with(line), "Hero") is None
