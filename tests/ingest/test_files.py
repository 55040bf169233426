"""Files as people save and send them."""

import codecs
import html
import io
import tracemalloc
import zipfile
from email.message import EmailMessage

import pytest

from ingest.files import decoding, limits
from ingest.files.decoding import read_blocks
from ingest.files.finding import find_files
from ingest.pipeline.batches import read_jobs
from ingest.pipeline.importing import import_paths
from ingest.rooms.cutter import cut_hands
from ingest.store.database import Database
from tests.running import standpat_json, standpat_process
from tests.samples import (
    BADEUCEY,
    CHASE,
    HOLDEM,
    PHENOM,
    PHH,
    SHOWDOWN,
    TILT_CASH,
    WALK,
    changed,
    contents,
    imported,
    rows,
)

HANDS = [
    text.replace("$", "€").replace("USD", "EUR").replace("Hero", "Zoë")
    for text in (SHOWDOWN, TILT_CASH, BADEUCEY, PHH, PHENOM, WALK)
]
CLEAN = "\n\n".join(HANDS) + "\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def mailed(text, attached):
    mail = EmailMessage()
    mail["Subject"] = "my hands"
    mail.set_content(f"Hi coach,\n\n{text}\nThanks", cte="quoted-printable")
    mail.add_attachment(attached, maintype="application", subtype="zip", filename="more.zip")
    return mail.as_bytes()


def plain_mail(text, **options):
    mail = EmailMessage()
    mail["Subject"] = "my hands"
    mail.set_content(text, **options)
    return mail.as_bytes()


def mixed_encodings(separator):
    """Each file but the first has a byte-order mark."""
    encodings = ["cp1252", "utf-16-le", "utf-8", "utf-8", "utf-16-be", "utf-8"]
    texts = [HANDS[0], *(f"\ufeff{text}" for text in HANDS[1:])]
    return b"".join((text + separator).encode(e) for text, e in zip(texts, encodings, strict=True))


SAVED = {
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "spaces and CRLF": CLEAN.replace("\n", " \r\n").encode(),
    "accents apart": CLEAN.replace("ë", "e\u0308").encode(),
    "bare CR": CLEAN.replace("\n", "\r").encode(),
    "doubled lines, indented": CLEAN.replace("\n", "\n\n \t").encode(),
    "no blank lines": CLEAN.replace("\n\n", "\n").encode(),
    "joined with marks": "\n\ufeff".join(HANDS).encode(),
    "joined with no line ends": "".join(HANDS[:3] + HANDS[4:]).encode() + b"\n" + HANDS[3].encode(),
    "joined from several encodings": mixed_encodings("\r\n"),
    "archive banners": "\n*********** # 1 **************\n".join(["", *HANDS]).encode(),
    "numbered": "\nHand #12:\n".join(["", *HANDS]).encode(),
    "mail text": f"Re: PokerStars Hand #9: help\n{CLEAN}\n*** PRIVATE ***\n{'x' * 50_000}".encode(),
    "quoted in a reply": "\n".join(
        [
            HANDS[3],
            "",
            "You wrote:",
            *(f"> {line}" for line in CLEAN.replace(HANDS[3], "").split("\n")),
        ]
    ).encode(),
    "padded by a crash": CLEAN.encode() + bytes(4_096),
    "cp1252, padded by a crash": CLEAN.encode("cp1252") + bytes(4_097),
    "HTML mail with no charset": b"Content-Type: text/html\n\n<pre>"
    + html.escape(CLEAN).encode("cp1252"),
    "zip": zipped({f"a/{at}.txt": text for at, text in enumerate(HANDS)} | {"__MACOSX/._a": "x"}),
    "zip in a zip": zipped({"inner.zip": zipped({"h.txt": CLEAN}), "photo.jpg": bytes(range(256))}),
    "zip of a dotted folder": zipped({".wine/h.txt": CLEAN}),
    "notes after each": "\nHi,\nSeat 1 is the fish\nRake 5 is high [sic]\n".join(
        [*HANDS, ""]
    ).encode(),
    "mail in its own charset": plain_mail(CLEAN, charset="iso-8859-15"),
    "HTML mail": plain_mail(html.escape(CLEAN).replace("\n", "<br>\n"), subtype="html"),
    "two mails joined": b"".join(
        plain_mail("\n".join(h), cte="base64") for h in (HANDS[:2], HANDS[2:])
    ),
    "mailbox": b"".join(
        b"From me Fri\n" + plain_mail(text, cte="base64") + b"\n" for text in HANDS
    ),
    "saved mail": mailed(HANDS[0], zipped({"h.txt": "\n".join(HANDS[1:])})),
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("clean") / "hands.duckdb")
    assert imported(database, CLEAN).imported == len(HANDS)
    return contents(database)


@pytest.mark.parametrize("content", SAVED.values(), ids=list(SAVED))
def test_however_a_file_was_saved_it_reads_the_same(database, clean, content):
    assert imported(database, content, "мои руки [1] 'x' 100%.dat").rejected == []
    assert contents(database) == clean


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


@pytest.mark.parametrize("saved", ["cp1252", "zip"])
def test_standard_input(database, clean, saved, tmp_path):
    (tmp_path / "piped").write_bytes(SAVED[saved])
    with (tmp_path / "piped").open("rb") as piped:
        options = {"stdin": piped, "input": None, "run": standpat_process}
        standpat_json("import", "-", "--no-review", "--db", database.path, **options)
    assert contents(database) == clean
    assert rows(database, "FROM histories WHERE NOT starts_with(file, 'standard input')") == []


def test_a_file_that_is_still_being_written_ends_as_the_whole_one_does(database, tmp_path):
    whole = f"{WALK}\n\n{SHOWDOWN}\n".encode()
    summary = whole.rindex(b"*** SUMMARY")
    cuts = [len(WALK) - 9, len(WALK) + 30, summary - 99, *range(summary + 37, len(whole), 43)]
    for end in [*cuts, whole.index(b" [Ac 3h"), whole.index(b"6s Jd]"), len(whole)]:
        imported(database, whole[:end])
    at_once = Database(tmp_path / "at-once.duckdb")
    imported(at_once, whole)
    assert contents(database, "histories", "rejects") == contents(at_once, "histories", "rejects")


def test_a_hand_cut_in_its_summary_and_then_whole_in_one_file_keeps_its_mucked_cards(database):
    summary = imported(database, f"{SHOWDOWN[: SHOWDOWN.index(' [Ac 3h')]}\n{SHOWDOWN}")
    assert (summary.imported, summary.duplicates) == (1, 1)
    assert rows(database, "SELECT shown FROM results WHERE seat = 3") == [("Ac 3h 6s Jd",)]


def test_a_phh_hand_that_gains_its_last_fields_is_still_one_hand(database):
    for end in (PHH.index("players"), PHH.index("4\nmonth"), len(PHH)):
        imported(database, PHH[:end])
    assert rows(database, "SELECT player FROM results ORDER BY seat") == [
        ("Small",),
        ("Big",),
        ("Button",),
    ]


def test_another_rooms_header_is_found_in_mid_line(database):
    first, second = (changed(text, ("PokerStars", "X-Poker")) for text in (HOLDEM, WALK))
    summary = imported(database, first[:-150] + second)
    assert (summary.skipped.total(), rows(database, "SELECT room FROM hands")) == (
        1,
        [("X-Poker",)],
    )


def test_one_session_over_two_files_is_one_session(database):
    imported(database, SHOWDOWN, "first.txt")
    imported(database, f"{WALK}\n{CHASE}", "second.txt")
    [session] = standpat_json("sessions", "--db", database.path)["sessions"]
    assert (session["hands"], session["net"]) == (3, 1.4)


TRANSLATED = changed(WALK, ("Seat ", "Platz "), ("Table", "Tisch"), ("SUMMARY", "ZUSAMMENFASSUNG"))
UNREAD = {
    "translated": (TRANSLATED, "not in English"),
    "translated header": (
        changed(TRANSLATED, ("PokerStars Hand #", "Раздача PokerStars №")),
        "not in English",
    ),
    "unknown room": (
        "***** Hand History for Game 77 *****\nSeat 1: Hero ( $5 USD )\nHero folds\n" * 9_000,
        "unknown room",
    ),
    "wrapped by a mail program": (changed(WALK, (" - 2025", " -\n2025")), "broken long lines"),
    "unknown zone": (changed(WALK, (" CET [2025/07/03 20:06:30 ET]", " XYZT")), "in XYZT"),
    "empty": ("", "no hand was found"),
    "rar": (b"Rar!\x1a\x07\x00", "RAR archive"),
    "word": (zipped({"[Content_Types].xml": "", "word/document.xml": WALK}), "office document"),
    "zip of nothing": (zipped({"a.txt": "x", "b.txt": "y"}), "no hand was found"),
    "unfinished zip": (zipped({"h.txt": CLEAN})[:-40], "damaged or unfinished"),
    "damaged member": (
        zipped({"h.txt": WALK}, zipfile.ZIP_STORED).replace(b"Js 9h", b"Js 8h"),
        "damaged in its archive",
    ),
    "rare packing": (zipped({"h.txt": WALK}, zipfile.ZIP_BZIP2), "rare way"),
    "nested too deeply": (
        zipped({"3.zip": zipped({"2.zip": zipped({"1.zip": zipped({"h.txt": WALK})})})}),
        "limit of 3 archives",
    ),
    "packed too tightly": (zipped({"h.txt": " " * 20_000_000}), "500 times its size"),
    "long line": (changed(WALK, ("a:b", "a" * 2_000_000)), "limit of 10,000 characters"),
    "long hand": (
        changed(WALK, ("Hero: folds\n", 'Hero said, "hi"\n' * 100_000 + "Hero: folds\n")),
        "limit of 100,000 characters",
    ),
}


@pytest.mark.parametrize(("content", "cause"), UNREAD.values(), ids=list(UNREAD))
def test_what_cannot_be_read_gets_a_message_that_names_the_cause(database, content, cause):
    for _ in range(2):
        summary = imported(database, content)
        assert summary.imported == 0
        assert cause in summary.rejected[0].reason
        assert summary.rejections == len(rows(database, "FROM rejects")) == 1


@pytest.mark.parametrize(
    "filler", [b"x", b"Hero said, " + b"hi " * 30 + b"\n"], ids=["line", "hand"]
)
def test_an_endless_line_or_hand_is_passed_in_bounded_memory(tmp_path, filler):
    path = tmp_path / "endless.txt"
    path.write_bytes(WALK[:300].encode() + filler * (10_000_000 // len(filler)) + CHASE.encode())
    tracemalloc.start()
    [job] = read_jobs(find_files([path]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert job.passages[0].hands[-1].text == CHASE
    assert peak < 8_000_000


def test_an_archive_of_too_many_files_is_refused_whole(database, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 2)
    summary = imported(database, zipped({"a": WALK, "b": CHASE, "c": SHOWDOWN}))
    assert (summary.imported, summary.rejections) == (0, 1)


def test_a_folder_that_links_to_itself_or_goes_too_deep_ends(database, tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.files.finding.DEEPEST_FOLDER", 2)
    (tmp_path / "top/a/b/c").mkdir(parents=True)
    (tmp_path / "top/a/loop").symlink_to(tmp_path / "top")
    (tmp_path / "top/a/hands.txt").write_text(WALK)
    summary = import_paths(database, [tmp_path / "top"])
    assert (summary.imported, summary.duplicates) == (1, 0)
    assert "2 folders deep" in summary.rejected[0].reason
