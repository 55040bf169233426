"""The commands of a coach's server: starting it, and inviting students to it."""

import json
import os
import re
import sys
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from analysis.errors import StandpatError
from ingest.cli.command import Run, Yes, command
from ingest.cli.dashboard import choose_port
from ingest.cli.options import argument, flag, option
from ingest.cli.terminal import confirm, note, print_rows

if TYPE_CHECKING:
    from ingest.workspace import Workspace
    from ingest.workspace.records import Invitation

app = typer.Typer()

_DISCOVERY = "/.well-known/openid-configuration"
_SECRET = "STANDPAT_CLIENT_SECRET"
# They are not options, since those show in the list of processes.
_NEEDED = {
    "STANDPAT_URL": "the address that students open, such as https://poker.example.com",
    "STANDPAT_COACH": "your own email address",
    "STANDPAT_PROVIDER": "the OpenID Connect provider, such as https://accounts.google.com",
    "STANDPAT_CLIENT_ID": "the id that the provider gave you for this server",
    _SECRET: "the secret that came with that id",
}


@command(app, "serve --port 8501", without=["json"])
def serve(
    run: Run,
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1.")] = 8501,
) -> None:
    """Serve the dashboard to students, behind sign-in."""
    # A value that is pasted, or saved on Windows, may bring spaces or a carriage return along.
    given = {name: os.environ.get(name, "").strip() for name in _NEEDED}
    if missing := [f"\n  {name}: {what}" for name, what in _NEEDED.items() if not given[name]]:
        raise StandpatError(
            "Sign-in is not set up, so nothing is served. Set these environment variables, as "
            f"docs/server.md explains:{''.join(missing)}\n"
            "For this computer alone, with no sign-in: standpat dashboard"
        )
    if not (find_spec("authlib") and find_spec("httpx2")):
        raise StandpatError(
            "Sign-in needs libraries that are not installed. In standpat's folder, run: "
            'python -m uv tool install ".[serve]"'
        )
    workspace = run.workspace(may_be_new=True)
    settings = {
        "database": str(workspace.path),
        "url": _origin(given["STANDPAT_URL"]),
        "coaches": [
            _coach(workspace, each)
            for each in re.split("[,;]", given["STANDPAT_COACH"].strip(",;"))
        ],
        "port": choose_port(port),
        "provider": {
            "server_metadata_url": _discover(given["STANDPAT_PROVIDER"]),
            "client_id": given["STANDPAT_CLIENT_ID"],
            "client_secret": given[_SECRET],
        },
    }
    workspace.storage.prepare_to_write()
    # It holds other people's hands.
    workspace.path.chmod(0o600)
    environment = {**os.environ, "STANDPAT_SERVING": json.dumps(settings)}
    del environment[_SECRET]
    # In this process's place, so that whatever stops this stops the server.
    os.execve(sys.executable, [sys.executable, "-P", "-m", "dashboard.server.serve"], environment)


def _coach(workspace: "Workspace", typed: str) -> str:
    try:
        return workspace.access.read_address(typed)
    except StandpatError as error:
        raise StandpatError(f"In STANDPAT_COACH, {error} Put commas between several.") from None


def _is_safe(url: str) -> bool:
    """Whether it has TLS, or stays on this machine."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if (
            parts.hostname
            and parts.port != 0
            and not (parts.username or parts.query or parts.fragment)
        ):
            return parts.scheme == "https" or (
                parts.scheme == "http"
                and (parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback)
            )
    return False


def _origin(typed: str) -> str:
    """As a browser writes it."""
    url = typed.rstrip("/").lower()
    if not _is_safe(url) or urlsplit(url).path or not re.fullmatch("[!-~]+", url):
        raise StandpatError(
            f"STANDPAT_URL is '{typed}'. Give https:// and the server's name, with nothing after "
            "it, such as https://poker.example.com. Write a name with accents in its xn-- form."
        )
    return url.removesuffix(":443" if url.startswith("https") else ":80")


def _discover(typed: str) -> str:
    """Asked now, since a student would otherwise be the first to find that it is mistyped."""
    import httpx2

    url = typed.rstrip("/").removesuffix(_DISCOVERY) + _DISCOVERY
    advice = "Give the provider's issuer, such as https://accounts.google.com."
    if not _is_safe(url):
        raise StandpatError(f"STANDPAT_PROVIDER is '{typed}', which is no https address. {advice}")
    try:
        answer = httpx2.get(url, timeout=20)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise StandpatError(f"Cannot reach STANDPAT_PROVIDER at {url}: {error}. {advice}") from None
    if not (answer.is_success and "authorization_endpoint" in answer.text):
        raise StandpatError(f"STANDPAT_PROVIDER has no OpenID Connect settings at {url}. {advice}")
    if "email_verified" not in answer.text:
        note(
            "This provider does not list email_verified among its claims. If it does not send it, "
            "each person's first sign-in shows a code, yours too. To let them in: standpat "
            "accounts ADDRESS --approve CODE"
        )
    return url


@command(app, "invite ann@example.com --student Ann")
def invite(
    run: Run,
    address: Annotated[str | None, argument("ADDRESS", "Default: list the invitations.")] = None,
    student: Annotated[
        str | None, option("NAME", "Whose it is. A new name joins the roster.")
    ] = None,
    withdraw: Annotated[bool, flag("--withdraw", "End its access. The hands stay.")] = False,
    yes: Yes = False,
) -> None:
    """Let a student sign in to your server."""
    if (address or student or withdraw) and (not address or bool(student) == withdraw):
        raise typer.BadParameter("Give an address, with either --student NAME or --withdraw.")
    workspace = run.workspace(may_be_new=bool(student))
    if address and student:
        made = _invite(workspace, address, student, asks=not yes)
        run.answer(
            made,
            f"{made.address} can now sign in as {made.student}. No mail is sent: give them your "
            "server's address.",
        )
    elif address:
        gone = workspace.access.withdraw(address)
        run.answer(gone, f"{gone.address} can no longer sign in. {gone.student}'s hands stay.")
    elif listed := workspace.access.invitations():
        rows = [[each.student, each.address] for each in listed]
        run.answer(listed, lambda: print_rows(["Student", "Address"], rows))
    else:
        run.answer(listed, "Nobody is invited. To invite: standpat invite ADDRESS --student NAME")


def _invite(workspace: "Workspace", address: str, name: str, *, asks: bool) -> "Invitation":
    from ingest.workspace.records import OnTheRoster

    try:
        return workspace.access.invite(address, name, same_person=not asks)
    except OnTheRoster as namesake:
        # A script may give a first address to a student whom it names exactly. Its input is not
        # read, since that may be its list of students.
        is_plain = name == namesake.student and not namesake.addresses
        is_script = not (sys.stdin and sys.stdin.isatty())
        if not ((is_plain and is_script) or confirm(f"{namesake} Is this the same person?")):
            raise StandpatError(
                "Nobody was invited. For another person, give --student another name. For the "
                "same one, add --yes."
            ) from None
    return workspace.access.invite(address, name, same_person=True)


@command(app, "accounts ann@example.com --reset")
def accounts(
    run: Run,
    address: Annotated[str | None, argument("ADDRESS", "Default: list the accounts.")] = None,
    approve: Annotated[
        str | None, option("CODE", "Give the address to the account that was shown this code.")
    ] = None,
    reset: Annotated[
        bool, flag("--reset", "Give the address to the next account that signs in with it.")
    ] = False,
    reset_all: Annotated[
        bool, flag("--reset-all", "The same for every address, after a change of provider.")
    ] = False,
) -> None:
    """Show or change which account has each address."""
    if bool(address) != bool(approve or reset) or sum(map(bool, (approve, reset, reset_all))) > 1:
        raise typer.BadParameter(
            "Give an address with either --approve CODE or --reset, or else --reset-all alone."
        )
    workspace = run.workspace()
    if address and approve:
        account = workspace.access.approve_account(address, approve)
        run.answer([account], f"The account {account.code} now has {account.address}.")
    elif reset or reset_all:
        gone = workspace.access.reset_account(address)
        which = ", ".join(each.address for each in gone) or "an address"
        run.answer(gone, f"The next account to sign in with {which} takes it.")
    elif listed := workspace.access.accounts():
        rows = [[each.address, each.code, "yes" if each.approved else "no"] for each in listed]
        run.answer(listed, lambda: print_rows(["Address", "Account", "Approved by code"], rows))
    else:
        run.answer(listed, "Nobody has signed in yet.")
