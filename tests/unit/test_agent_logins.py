"""The copy of a login that a call gets, and what of it reaches the user's file."""

import json
import shutil

import anyio
import pytest

from loreleyd.agents.logins.copy import lent
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.sandbox import SandboxSettings
from loreleyd.text.known_secrets import KnownSecrets
from tests.support.agent_clis import CLIS, SETUPS
from tests.support.agents import Scripted, make_empty_home

pytestmark = pytest.mark.anyio

LOGINS = {
    "codex": (".codex/auth.json", "$CODEX_HOME/auth.json"),
    "claude": (".claude/.credentials.json", "$CLAUDE_CONFIG_DIR/.credentials.json"),
    "opencode": (".local/share/opencode/auth.json", "$XDG_DATA_HOME/opencode/auth.json"),
    "kilo": (".local/share/kilo/auth.json", "$XDG_DATA_HOME/kilo/auth.json"),
    "gemini": (".gemini/oauth_creds.json", "$GEMINI_CLI_HOME/.gemini/oauth_creds.json"),
}


def tokens(number):
    return {"access": f"access-number-{number}", "refresh": f"refresh-number-{number}"}


def save(file, login):
    file.write_text(login if isinstance(login, str) else json.dumps(login))


def load(file):
    return json.loads(file.read_text())


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "user/auth.json"
    file.parent.mkdir()
    save(file, {"a": tokens(1), "b": tokens(50)})
    file.chmod(0o640)
    return file


@pytest.fixture
def place(tmp_path):
    return tmp_path / "call/auth.json"


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
@pytest.mark.parametrize("backend", CLIS)
@pytest.mark.parametrize("confined", [True, False])
@pytest.mark.parametrize("saving", ["mv next {}", "cat next > {}"])
async def test_a_renewal_reaches_the_user_while_the_call_runs(
    tmp_path, monkeypatch, backend, confined, saving
):
    login, inside = make_empty_home(tmp_path, monkeypatch) / LOGINS[backend][0], LOGINS[backend][1]
    login.parent.mkdir(parents=True)
    save(login, tokens(1))
    login.with_name("history").touch()
    sandbox = Sandbox()
    if confined:
        sandbox = await open_sandbox(SandboxSettings(), hidden=[], needed=True)
    script = (
        f"cat {inside} > seen; ls $(dirname {inside}) | grep history >> seen; "
        f"echo '{json.dumps(tokens(2))}' > next; {saving.format(inside)}; "
        f"until [ -e go ]; do sleep 0.02; done; cat {inside} >&2"
    )
    agent = Scripted(tmp_path, script, sandbox, backend=backend, model=SETUPS[backend][1])

    with anyio.fail_after(30):
        async with anyio.create_task_group() as group:
            group.start_soon(agent.call)
            while load(login) != tokens(2):
                await anyio.sleep(0.02)
            (agent.worktree / "go").touch()

    assert load(agent.worktree / "seen") == tokens(1)
    assert agent.meter.transcript == ['{"access": "[redacted]", "refresh": "[redacted]"}\n']


def test_a_renewal_is_merged_with_what_the_user_changed_meanwhile(file, place):
    with lent(file, place, KnownSecrets()):
        save(file, {"a": tokens(1), "b": tokens(51), "c": tokens(90)})
        save(place, {"a": tokens(2), "b": tokens(50)})

    assert load(file) == {"a": tokens(2), "b": tokens(51), "c": tokens(90)}
    assert file.stat().st_mode & 0o777 == 0o640
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "saved",
    [
        *("", "{}", "[]", '{"a": {"access": "access-nu', "[" * 100_000),
        {"a": {"access": "", "refresh": ""}},
        {"a": {"access": "access-number-3"}},
        {"a": None},
        {"a": tokens(1)},
    ],
    ids=lambda saved: str(saved)[:40],
)
def test_an_empty_broken_or_older_login_never_replaces_a_good_one(file, place, saved):
    with lent(file, place, KnownSecrets()) as login:
        save(place, {"a": tokens(2), "b": tokens(50)})
        login.carry_back()
        save(place, saved)

    assert load(file) == {"a": tokens(2), "b": tokens(50)}


@pytest.mark.parametrize(
    ("users", "kept"),
    [
        ({"a": tokens(7)}, {"a": tokens(7)}),  # signed in again
        ({}, {}),  # signed out
        ({"a": {"access": "", "refresh": ""}}, {"a": tokens(2)}),  # their CLI lost the race
    ],
)
def test_what_the_user_did_meanwhile_stands_unless_it_is_blank(file, place, users, kept):
    with lent(file, place, KnownSecrets()):
        save(file, users)
        save(place, {"a": tokens(2), "b": tokens(50)})

    assert load(file) == kept


def test_a_login_that_the_user_deleted_does_not_come_back(file, place):
    with lent(file, place, KnownSecrets()):
        file.unlink()
        save(place, {"a": tokens(2)})

    assert not file.exists()


def test_a_login_that_is_a_link_stays_one(file, place):
    link = file.with_name("link.json")
    link.symlink_to(file)
    with lent(link, place, KnownSecrets()):
        save(place, {"a": tokens(2)})

    assert link.is_symlink()
    assert load(file)["a"] == tokens(2)


def test_an_encrypted_login_is_carried_back_when_the_cli_has_ended(file, place):
    save(file, "00:ff")
    with lent(file, place, KnownSecrets()) as login:
        save(place, "11:ee")
        login.carry_back()
        assert file.read_text() == "00:ff"

    assert file.read_text() == "11:ee"


def test_a_link_in_place_of_the_copys_folder_is_not_followed(file, place, tmp_path):
    other = tmp_path / "other/auth.json"
    other.parent.mkdir()
    save(other, {"c": tokens(90)})

    with lent(file, place, KnownSecrets()) as login:
        place.parent.rename(tmp_path / "moved")
        place.parent.symlink_to(other.parent)
        login.carry_back()
        login.lend()

    assert (list(load(file)), list(load(other))) == (["a", "b"], ["c"])
