import io

import pytest

from ingest.files import decoding
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from tests.ingest.files.saved import CLEAN, HANDS, SAVED
from tests.samples import SHOWDOWN, TILT_CASH, WALK, imported, rows, zipped


@pytest.mark.parametrize("size", [700, 1_001, 4_096])
@pytest.mark.parametrize("saved", ["UTF-16", "spaces and CRLF", "joined from several encodings"])
def test_where_the_blocks_end_changes_nothing(saved, size, monkeypatch):
    def cut():
        return list(cut_hands(read_blocks(io.BytesIO(SAVED[saved]))))

    whole = cut()
    monkeypatch.setattr(decoding, "_BLOCK", size)
    assert cut() == whole
    assert [hand.text for hand in whole] == HANDS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("short_of_a_block", [0, 1, 2, 3, 300_000])
def test_the_first_letter_that_is_not_ascii_may_come_late(encoding, short_of_a_block):
    text = ("x" * 63 + "\n") * (2 * decoding._BLOCK // 64)
    text = text[: len(text) - short_of_a_block] + "é€\n"
    assert "".join(read_blocks(io.BytesIO(text.encode(encoding)))) == text


@pytest.mark.parametrize("line_end", ["\r\n", ""])
def test_a_file_with_no_mark_after_a_utf16_one_is_not_lost_in_silence(database, line_end):
    summary = imported(database, (TILT_CASH + line_end).encode("utf-16") + WALK.encode())
    [rejected] = summary.rejected
    assert "another encoding" in rejected.reason


def test_names_in_any_script_survive_utf16_in_small_blocks(monkeypatch):
    monkeypatch.setattr(decoding, "_BLOCK", 300)
    text = SHOWDOWN.replace("Hero", "上一🂡🂡 Игрок") + "\n"
    for encoding in ("utf-16", "utf-16-be"):
        assert "".join(read_blocks(io.BytesIO((text * 9).encode(encoding)))) == text * 9


FOOTER = "\n© 2020 The Room\n"
MIXED = CLEAN.encode() + FOOTER.encode("cp1252")


@pytest.mark.parametrize(
    "content",
    [
        MIXED,
        b"\xef\xbb\xbf" + MIXED,
        CLEAN.encode("cp1252") + FOOTER.encode(),
        zipped({"h.txt": MIXED}),
        b"Content-Type: text/plain; charset=utf-8\n\n" + MIXED,
    ],
    ids=["UTF-8", "marked", "Windows-1252", "zip", "mail"],
)
def test_a_line_in_another_encoding_is_pointed_out_and_makes_no_second_player(database, content):
    imported(database, HANDS[0], "earlier.txt")
    [rejected] = imported(database, content).rejected
    assert rejected.line == CLEAN.count("\n") + 2
    assert all(words in rejected.reason for words in ("UTF-8", "Windows-1252", FOOTER.strip()))
    assert rows(database, "SELECT DISTINCT hero FROM stored_plays") == [("Zoë",)]


def test_an_html_mail_in_two_encodings_is_refused(database):
    [rejected] = imported(database, b"Content-Type: text/html\n\n<pre>" + MIXED).rejected
    assert "mixes UTF-8 and Windows-1252" in rejected.reason


def test_windows_1252_letters_that_could_be_utf8_are_not_refused():
    text = "Seat 1: \xd7\xb0\xd7 ($5 in chips)\nSeat 2: José ($5 in chips)\n"
    assert "".join(read_blocks(io.BytesIO(text.encode("cp1252")))) == text
