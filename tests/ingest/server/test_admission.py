"""Who a server lets in. The provider's side is in tests/dashboard/test_serve.py."""

from contextlib import closing

import pytest

from analysis.errors import StandpatError
from ingest.server import NotApproved, NotInvited, Server, SignedOut, SignIn, account_code
from ingest.store.access import changing_access, note_coaches
from ingest.workspace import Workspace
from tests.running import standpat, standpat_json

COACH, ANN = "coach@example.com", "ann@example.com"


@pytest.fixture
def server(copy):
    with closing(Server(copy.path, [COACH])) as server:
        with changing_access(copy) as connection:
            note_coaches(connection, [COACH])
        server.workspace_of(COACH).access.invite(ANN, "Ann")
        yield server


def sign_in(server, address, subject="first", issuer="https://a.example", verified=True):
    person = SignIn(address, verified, account_code(issuer, f"{subject} {address.lower()}"))
    return server.admission.sign_in(person)


@pytest.mark.parametrize("address", [COACH, ANN])
def test_an_address_is_its_first_accounts_until_it_is_reset(server, copy, address):
    first = server.workspace_for(sign_in(server, address.upper()))
    for other in ({"subject": "second"}, {"issuer": "https://b.example"}):
        with pytest.raises(NotApproved, match="another account"):
            server.workspace_for(sign_in(server, address, **other))
    assert first.roster.students() == ["Ann"]
    standpat("accounts", address, "--reset", "--db", copy.path)
    # A tab that is still open must not take the address back.
    with pytest.raises(SignedOut):
        first.roster.students()
    assert server.workspace_for(sign_in(server, address, "second")).roster.students() == ["Ann"]
    with pytest.raises(NotApproved):
        first.roster.students()


def test_an_unverified_account_takes_no_address_until_its_code_is_approved(server, copy):
    waiting, db = sign_in(server, COACH, verified=False), ("--db", copy.path)
    with pytest.raises(NotApproved, match="verified"):
        server.workspace_for(waiting)
    assert standpat_json("accounts", *db) == []
    assert "all six groups" in standpat("accounts", COACH, "--approve", "12", *db, status=1).stderr
    standpat("accounts", COACH, "--approve", f" {waiting.code.upper().replace('-', ' ')}.", *db)
    assert server.workspace_for(waiting).roster.students() == ["Ann"]
    assert [each["code"] for each in standpat_json("accounts", "--reset-all", *db)] == [
        waiting.code
    ]
    assert "nothing to reset" in standpat("accounts", COACH, "--reset", *db, status=1).stderr


def test_a_stranger_takes_no_address_and_a_student_approves_nobody(server):
    with pytest.raises(NotInvited, match="not invited"):
        server.workspace_for(eve := sign_in(server, "eve@example.com"))
    ann = server.workspace_for(sign_in(server, ANN))
    for attempt in (
        lambda: ann.access.approve_account(COACH, eve.code),
        lambda: ann.access.reset_account(COACH),
    ):
        with pytest.raises(StandpatError, match="Only the coach"):
            attempt()
    assert [each.address for each in server.workspace_of(COACH).access.accounts()] == [ANN]
    assert ann.access.accounts() == []


def test_signing_out_ends_every_tab_and_outlasts_a_restart_and_a_restore(server, copy):
    one, other, anns = sign_in(server, COACH), sign_in(server, COACH), sign_in(server, ANN)
    other_tab, backup = server.workspace_for(other), Workspace(copy).storage.back_up()
    server.admission.sign_out(one)
    with pytest.raises(SignedOut):
        other_tab.access.invite("eve@example.com", "Eve")
    Workspace(copy).storage.restore(backup)
    with closing(Server(copy.path, [COACH])) as restarted:
        assert restarted.workspace_for(sign_in(restarted, COACH)).roster.students() == ["Ann"]
        with pytest.raises(SignedOut):
            restarted.workspace_for(one)
        assert restarted.workspace_for(anns).student == "Ann"


def test_no_invitation_frees_a_coachs_address(server, copy):
    coach = server.workspace_for(sign_in(server, COACH))
    with pytest.raises(StandpatError, match="a coach's address"):
        coach.access.invite(COACH, "Me")
    # As if she had been made a coach after her invitation.
    with closing(Server(copy.path, [COACH, ANN])) as both:
        both.prepare()
        sign_in(both, ANN)
    coach.access.withdraw(ANN)
    assert [each.address for each in coach.access.accounts()] == [ANN, COACH]


def test_a_code_is_not_approved_for_a_mistyped_address(server):
    with pytest.raises(StandpatError, match=r"nan@example\.com is not invited"):
        server.workspace_of(COACH).access.approve_account("nan@example.com", account_code("a", "b"))
