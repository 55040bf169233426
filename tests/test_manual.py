"""The commands that the manual and the help show, run as they are written."""

import re
import shlex
import shutil

import pytest

from ingest.server import account_code
from tests.command_reference import fill_a_coachs_folder, reference
from tests.running import every_command, standpat
from tests.samples import ROOT

pytestmark = pytest.mark.xdist_group("manual")

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
COMMANDS = every_command()
# They serve until Ctrl-C, or take minutes, so here they are only parsed. The browser's, the
# install's and the trainer's tests run them.
ONLY_PARSED = ("dashboard", "demo", "serve", "train")


def shown_in(page):
    blocks = re.findall(r"^ *```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.S | re.M)
    found = (
        re.search(r"(?:^|uv run (?:--\S+ )?)standpat (.*)", line)
        for line in "".join(blocks).splitlines()
    )
    return [shlex.split(line[1], comments=True) for line in found if line]


@pytest.fixture(scope="module")
def a_coachs_folder(tmp_path_factory):
    """The files and the database that the examples speak of, and a copy to start again from."""
    folder, copy = tmp_path_factory.mktemp("coach"), tmp_path_factory.mktemp("copy")
    fill_a_coachs_folder(folder)
    return folder, shutil.copytree(folder, copy / "folder")


@pytest.fixture
def run(a_coachs_folder):
    # The database knows its files by their whole paths, so the folder stays where it is.
    folder, copy = a_coachs_folder
    shutil.rmtree(folder)
    shutil.copytree(copy, folder)

    def run(arguments):
        name, *rest = arguments
        if name in ONLY_PARSED:
            COMMANDS[name].make_context(name, rest)
        else:
            environment = {"STANDPAT_DB": str(folder / "hands.duckdb")}
            assert standpat(*arguments, cwd=folder, env=environment, input="y\n").stdout

    return run


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if shown_in(page)])
def test_a_pages_commands_run_from_top_to_bottom(page, run):
    for arguments in shown_in(PAGES[page]):
        run(arguments)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example_that_runs(name, run):
    example = " ".join(standpat(name, "--help").stdout.partition("Example:")[2].split())
    assert example.startswith(f"standpat {name}")
    if name == "restore":
        run(["backup", "--out", "poker.backup"])
    if name == "accounts":
        run(["invite", "ann@example.com", "--student", "Ann"])
        run(["accounts", "ann@example.com", "--approve", account_code("https://a.example", "ann")])
    run(shlex.split(example)[1:])


def options_of(command):
    return {"--help"} | {name for p in command.params for name in (*p.opts, *p.secondary_opts)}


@pytest.mark.parametrize("page", PAGES)
def test_a_command_in_a_sentence_exists_with_those_options(page):
    text = PAGES[page].read_text(encoding="utf-8")
    quoted = re.findall(r"`standpat ([a-z-]+)([^`]*)`", text)
    quoted += re.findall(r"^\| `([a-z][a-z-]*)([^`]*)`", text, re.M) * (page == "commands.md")
    for name, rest in quoted:
        if name != "--help":
            assert set(re.findall(r"--[a-z-]+", rest)) <= options_of(COMMANDS[name])


@pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page_and_the_manual_every_command():
    readme, manual = (PAGES[n].read_text(encoding="utf-8") for n in ("README.md", "commands.md"))
    assert {*re.findall(r"^\| \[.*\(docs/(.*?)\)", readme, re.M), "README.md"} == PAGES.keys()
    listed = [name for name, command in COMMANDS.items() if not command.hidden]
    assert [name for name in listed if f"| `{name}" not in manual] == []


def test_the_command_reference_is_that_of_the_commands():
    """To bring it up to date: python -m tests.command_reference"""
    assert PAGES["reference.md"].read_text(encoding="utf-8") == reference()
