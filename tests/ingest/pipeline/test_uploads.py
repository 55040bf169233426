import pytest

from analysis.errors import StandpatError
from ingest.server.uploads import Allowance, Inbox, UploadLimits, UploadRefused
from tests.serving import MANUAL

MEGABYTE = 2**20


def test_the_limits_are_those_that_the_manual_states():
    size, an_hour, files = UploadLimits()
    assert f"{size} MB a file, and {an_hour} MB or {files:,} files an hour" in MANUAL


def test_a_file_past_the_size_is_refused_and_costs_nothing():
    allowance = Allowance(UploadLimits(megabytes=1, megabytes_an_hour=2))
    with pytest.raises(UploadRefused, match="over 1 MB"):
        allowance.spend(2 * MEGABYTE, now=0)
    allowance.spend(MEGABYTE, now=0)
    allowance.spend(MEGABYTE, now=0)


@pytest.mark.parametrize(("size", "accepted"), [(MEGABYTE, 2), (1, 5)])
def test_an_hours_allowance_runs_out_and_comes_back(size, accepted):
    allowance = Allowance(UploadLimits(1, 2, 5))
    for _ in range(accepted):
        allowance.spend(size, now=0)
    with pytest.raises(UploadRefused, match="again in 10 minutes"):
        allowance.spend(size, now=3_001)
    allowance.spend(size, now=3_600)


def test_two_files_of_one_name_are_both_read_in_their_order(database):
    inbox = Inbox(database, "owner")
    for content in (b"first", b"second"):
        inbox.accept("hands.txt", content)
    read = [[(file.name, file.read_bytes()) for file in batch] for batch in inbox.batches()]
    assert read == [[("hands.txt", b"first")], [("hands.txt", b"second")]]
    assert [*inbox.batches()] == []


def test_a_file_that_cannot_be_kept_is_not_accepted(database):
    database.beside("inbox").write_text("in the way")
    with pytest.raises(StandpatError, match=r"could not keep hands\.txt"):
        Inbox(database, "owner").accept("hands.txt", b"")
