"""Secrets in a change: which values count, and that git never stores one."""

import subprocess

import pytest

from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.leaks import SecretScreen
from loreleyd.git.repository import Repository
from loreleyd.settings.scope import ScopeSettings
from loreleyd.text.known_secrets import KnownSecrets, could_be_secret
from tests.support.repos import git, make_repo

pytestmark = pytest.mark.anyio

SECRET = "dummy-1234/for+tests"
PUBLIC = "a-fixture-of-the-root"
LABEL = "-----BEGIN DUMMY KEY-----"
PEM = f"{LABEL}\nfirst-line-of-a-dummy-key\nsecond-line-of-a-dummy-key"


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "private")


@pytest.fixture
async def snapshot_after(tmp_path, repository):
    user = make_repo(tmp_path / "user", {"a.txt": "a\n", "fixture.txt": f"{PUBLIC}\n"})
    root = await repository.fetch_root(str(user), "HEAD")
    screen = SecretScreen(repository, KnownSecrets([SECRET, PUBLIC, PEM, "debug"]), root)
    async with CheckoutPool(repository, tmp_path / "pool", screen=screen).lease() as checkout:
        await checkout.reset(root)

        async def snapshot_after(script):
            subprocess.run(["sh", "-ec", script], cwd=checkout.path, check=True)
            return await checkout.snapshot(ScopeSettings())

        yield snapshot_after


@pytest.mark.parametrize(
    "script",
    [
        f"echo 'key = {SECRET}' >> a.txt",
        f"printf '\\0\\377{SECRET}' > new.bin",
        "echo 'https://host/?k=dummy-1234%2Ffor%2Btests' > url",
        "printf 'second-line-of-a-dummy-key\\r\\n' > half.pem",
        f"mkdir dummy-1234; touch {SECRET}",
        f"git init -q {SECRET}",
        f"ln -s {SECRET} link",
        f"ln -sf {SECRET} a.txt",
    ],
)
async def test_a_secret_is_a_problem_and_is_never_stored(snapshot_after, repository, script):
    snapshot = await snapshot_after(f"echo kept > other.txt; {script}")

    assert snapshot.problems
    objects = await repository.git.output("cat-file", "--batch-all-objects", "--batch")
    for text in (objects, str(snapshot.problems).encode()):
        assert not any(part in text for part in (b"for+tests", b"for%2Btests", b"a-dummy-key"))
    assert git(repository.path, "show", f"{snapshot.tree}:other.txt") == "kept"


async def test_the_rest_of_a_file_is_kept_and_its_source_is_unharmed(
    snapshot_after, repository, tmp_path
):
    source = tmp_path / "login"
    source.write_text(f"key = {SECRET}\n")
    source.chmod(0o700)

    snapshot = await snapshot_after(f"ln {source} run.sh")

    assert snapshot.problems[0].startswith("run.sh: held a secret")
    assert git(repository.path, "show", f"{snapshot.tree}:run.sh") == "key = [redacted]"
    assert git(repository.path, "ls-tree", snapshot.tree, "run.sh").startswith("100755")
    assert SECRET in source.read_text()


@pytest.mark.parametrize("encoding", ["UTF-16LE", "UTF-16BE"])
async def test_a_file_in_utf_16_is_redacted_before_git_converts_it(
    snapshot_after, repository, encoding
):
    snapshot = await snapshot_after(
        f"echo '*.rc working-tree-encoding={encoding}' > .gitattributes; "
        f"echo 'key = {SECRET};' | iconv -t {encoding} > a.rc"
    )

    assert snapshot.problems[0].startswith("a.rc: held a secret")
    assert git(repository.path, "show", f"{snapshot.tree}:a.rc") == "key = [redacted];"


async def test_a_short_value_or_one_of_the_roots_costs_no_change(snapshot_after, repository):
    snapshot = await snapshot_after(f"rm fixture.txt; echo debug {PUBLIC} {LABEL} > moved.txt")

    assert snapshot.problems == ()
    assert git(repository.path, "show", f"{snapshot.tree}:moved.txt") == f"debug {PUBLIC} {LABEL}"


def test_plain_values_are_no_secrets(tmp_path):
    plain = ["", "1", "true", "postgres", "production", "20261229", str(tmp_path)]
    assert not any(map(could_be_secret, plain))
    assert all(map(could_be_secret, ["hunter22", "correcthorsebattery", "/looks/like+a/path"]))
