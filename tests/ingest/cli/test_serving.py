import socket

import pytest

from tests.provider import provider
from tests.running import standpat, standpat_json, standpat_process
from tests.samples import rows
from tests.serving import free_port, settings

SET_UP = settings("https://poker.example.com", "https://127.0.0.1:1")


@pytest.fixture(scope="module")
def issuer():
    with provider() as running:
        yield running.issuer


def refusal(database, *more, **changes):
    command = "serve", "--db", database.path, *(more or ("--port", free_port()))
    return standpat(*command, env=SET_UP | changes, status=1).stderr


def test_without_sign_in_it_fails_and_says_what_is_missing(database):
    said = standpat_process("serve", "--db", database.path, status=1).stderr
    assert all(name in said for name in SET_UP)
    assert not database.path.exists()


@pytest.mark.parametrize("name", SET_UP)
def test_it_names_only_the_setting_that_is_missing(database, name):
    said = refusal(database, **{name: " \r"})
    assert [each for each in SET_UP if each in said] == [name]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STANDPAT_URL", "poker.example.com"),
        ("STANDPAT_URL", "http://poker.example.com"),
        ("STANDPAT_URL", "https://poker.example.com/standpat"),
        ("STANDPAT_URL", "https://poker.example.com:port"),
        ("STANDPAT_URL", "https://pöker.example.com"),
        ("STANDPAT_COACH", "coach"),
        ("STANDPAT_COACH", "a@example.com b@example.com"),
        ("STANDPAT_PROVIDER", "google"),
        ("STANDPAT_PROVIDER", "ftp://127.0.0.1"),
    ],
)
def test_a_setting_that_cannot_work_is_named(database, name, value):
    said = refusal(database, **{name: value})
    assert name in said
    assert value in said


def test_a_provider_is_tried_before_any_student_needs_it(database, issuer):
    nobody = f"http://127.0.0.1:{free_port()}"
    assert "Cannot reach STANDPAT_PROVIDER" in refusal(database, STANDPAT_PROVIDER=nobody)
    assert "no OpenID Connect settings" in refusal(database, STANDPAT_PROVIDER=f"{issuer}/other")


def test_a_provider_that_may_never_verify_an_address_is_pointed_out(database):
    database.path.write_text("My notes")
    with provider() as entra:
        entra.claims_supported.remove("email_verified")
        assert "--approve CODE" in refusal(database, STANDPAT_PROVIDER=entra.issuer)


def test_a_busy_port_and_a_foreign_file_are_refused(database, issuer):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "in use" in refusal(database, "--port", busy.getsockname()[1])
    database.path.write_text("My notes")
    assert "not a standpat database" in refusal(database, STANDPAT_PROVIDER=issuer)


@pytest.mark.parametrize(
    "typed",
    [
        "ann@example.com",
        " Ann@Example.COM\r",
        "Ann Lee <ann@example.com>",
        "mailto:ann@example.com",
    ],
)
def test_an_address_is_invited_once_however_it_is_typed(database, typed):
    db = "--db", database.path
    first = standpat_json("invite", typed, "--student", "Ann", *db)
    assert (first["address"], first["student"]) == ("ann@example.com", "Ann")
    assert standpat_json("invite", "ann@example.com", "--student", "ann", *db) == first
    assert standpat_json("invite", *db) == [first]
    assert "hands stay" in standpat("invite", typed, "--withdraw", *db).stdout
    assert "Nobody is invited" in standpat("invite", *db).stdout
    assert rows(database, "SELECT student FROM students") == [("Ann",)]


@pytest.mark.parametrize(
    ("words", "status", "advice"),
    [
        ("ann@example.com --student Bob", 1, "invited already, as Ann"),
        ("bob --student Bob", 1, "not one email address"),
        ("a@x.org,b@x.org --student Bob", 1, "not one email address"),
        ("bob@example.com --withdraw", 1, "is not invited"),
        ("bob@example.com", 2, "--student NAME or --withdraw"),
        ("--student Bob", 2, "Give an address"),
        ("ann@example.com --student Ann --withdraw", 2, "either"),
    ],
)
def test_a_faulty_invitation_changes_nothing(database, words, status, advice):
    db = "--db", database.path
    standpat("invite", "ann@example.com", "--student", "Ann", *db)
    assert advice in standpat("invite", *words.split(), *db, status=status).stderr
    assert rows(database, "SELECT student FROM students") == [("Ann",)]
    assert rows(database, "SELECT address FROM invitations") == [("ann@example.com",)]


def test_a_second_robert_is_not_given_the_firsts_data_unasked(copy):
    def invite(address, name, *more, **options):
        return standpat("invite", address, "--student", name, *more, "--db", copy.path, **options)

    standpat("student", "Robert", "--add", "Hero", "--db", copy.path)
    assert "Robert is on the roster already, with 7" in invite("b@x.org", "robert", status=1).stderr
    invite("a@x.org", "Robert")
    assert "invited as a@x.org" in invite("b@x.org", "Robert", status=1, input="n\n").stderr
    standpat("invite", "a@x.org", "--withdraw", "--db", copy.path)
    assert "Nobody was invited" in invite("b@x.org", "Robert", status=1).stderr
    assert rows(copy, "FROM invitations") == []
    invite("a@x.org", "robert")
    invite("b@x.org", "robert", input="y\n")
    invite("c@x.org", "robert", "--yes")
    assert rows(copy, "SELECT student, count(*) FROM invitations GROUP BY 1") == [("Robert", 3)]
