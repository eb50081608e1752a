"""Campaign files as people save them, and the environment over them."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loreleyd.domain.errors import UsageError
from loreleyd.settings.load import known_keys, load_settings, make_settings
from loreleyd.settings.root import Settings

CLEAN = '''
[campaign]
name = "café"
goal = """
Réduire le temps.
Keep the output."""

[[objectives]]
name = "ms"
direction = "min"

[agent]
backend = "command"
command = ["./agent.sh"]

[evaluator]
steps = [{kind = "test", command = ["pytest"]}]

[search]
policy = "champion"
'''


@pytest.fixture
def load(tmp_path):
    def load(content=CLEAN):
        file = tmp_path / "loreleyd.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(file)

    return load


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"min"', '"Min"').replace("champion", "CHAMPION"),
        CLEAN.replace('"command"', '"Command"').replace('"test"', '"Test"'),
        CLEAN.replace('["pytest"]', '"pytest"'),
        CLEAN.replace("café", "cafe\N{COMBINING ACUTE ACCENT}"),
    ],
)
def test_another_way_of_saving_gives_the_same_campaign(load, saved):
    assert load(saved) == load()


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        (CLEAN.encode("cp1252"), "save it as UTF-8"),
        (CLEAN.replace('"ms"', "“ms”"), r"not valid TOML.*line 9"),
        (CLEAN.replace("policy", "polcy"), r"search\.polcy: unknown key.* search\.policy"),
        (CLEAN + "workers = 3", r"search\.workers: unknown key.* campaign\.workers"),
        (CLEAN.replace('"min"', '"down"'), r"objectives\[1\]\.direction: .*'min' or 'max'"),
        (CLEAN.replace("[[objectives]]", "[objectives]"), r"objectives: should be a list"),
        (CLEAN.replace('["pytest"]', '"make && pytest"'), "no shell runs this"),
        (CLEAN + "n = " + "9" * 5000, "not valid TOML"),
        (CLEAN + "#" * 2**20, "larger than 1 MiB"),
        ("", r"campaign\.goal: required"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_mistake_is_named_with_its_file_and_cause(load, saved, complaint):
    with pytest.raises(UsageError, match=rf"loreleyd\.toml.*{complaint}"):
        load(saved)


def test_paths_are_relative_to_the_file(load, tmp_path, monkeypatch):
    monkeypatch.chdir("/")
    campaign = load()
    assert campaign.campaign.repo == str(tmp_path)
    assert campaign.agent.command == (str(tmp_path / "agent.sh"),)
    assert not campaign.state_dir.is_relative_to(tmp_path)


def test_the_environment_wins_over_the_file(load, monkeypatch):
    monkeypatch.setenv("LORELEYD_SEARCH__POLICY", "root")
    monkeypatch.setenv("LORELEYD_SCOPE__EDITABLE", '["src/"]')
    monkeypatch.setenv("LORELEYD_AGENT__ENV__Mixed_Case", "1")
    campaign = load()
    assert (campaign.search.policy, campaign.scope.editable) == ("root", ("src/",))
    assert campaign.agent.env == {"Mixed_Case": "1"}

    monkeypatch.setenv("LORELEYD_CAMPAIGN__WORKER", "3")
    with pytest.raises(UsageError, match="LORELEYD_CAMPAIGN__WORKERS"):
        load()


@pytest.mark.parametrize("text", ["[" * 5000, f"[{'9' * 5000}]"], ids=["deep", "long"])
def test_a_variable_that_json_gives_up_on_is_named_as_a_mistake(load, monkeypatch, text):
    monkeypatch.setenv("LORELEYD_CAMPAIGN__WORKERS", text)
    with pytest.raises(UsageError, match=r"campaign\.workers"):
        load()


def test_the_rework_variables(load, monkeypatch):
    wanted = {"enabled": False, "max_attempts": 3, "max_seconds": 60}
    for key, value in {**wanted, "failure_kinds": "Test, lint_failed,"}.items():
        monkeypatch.setenv(f"WORKER_EVALUATOR_REWORK_{key.upper()}", str(value).lower())
    assert load().rework.model_dump() == {**wanted, "failure_kinds": ("test", "lint")}


@pytest.mark.parametrize(
    ("dsn", "host"),
    [("/db?host=/srv/pg&port=7", ""), ("%2Fsrv%2Fpg:7/db", ""), ("/db?port=7", "/srv/pg")],
)
def test_the_databases_socket_is_known_however_it_is_named(load, monkeypatch, dsn, host):
    monkeypatch.setenv("PGHOST", host)
    sockets = load(f'{CLEAN}[database]\ndsn = "postgresql://me@{dsn}"').database.sockets
    assert "/srv/pg/.s.PGSQL.7" in map(str, sockets)


SCALARS = st.one_of(st.booleans(), st.integers(), st.floats(), st.text(max_size=8))


def containers(inner):
    return st.lists(inner) | st.dictionaries(st.text(max_size=4), inner)


VALUES = st.recursive(SCALARS, containers, max_leaves=4)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(key=st.sampled_from(known_keys(Settings)), value=VALUES)
def test_any_value_for_any_key_is_taken_or_explained(tmp_path_factory, key, value):
    file = tmp_path_factory.getbasetemp() / "loreleyd.toml"
    values = {"campaign": {"goal": "Go."}, "evaluator": {"plugin": "a.py:b"}}
    section, *inner = key.split(".")
    for name in reversed(inner):
        value = {name: value}
    values[section] = values.get(section, {}) | value if inner else value
    try:
        assert make_settings(values, file).file == file
    except UsageError as error:
        assert str(error).startswith(f"{file}: ")


@pytest.mark.parametrize("sign", "/?#@[]")
def test_a_database_password_that_needs_encoding_is_explained_and_not_repeated(load, sign):
    section = '[database]\ndsn = "postgresql://me:hunter{}two@a:5432,b.example/x"'
    with pytest.raises(UsageError, match=r"database\.dsn: .*percent-encode") as refused:
        load(CLEAN + section.format(sign))
    assert "hunter" not in str(refused.value)
    assert load(CLEAN + section.format(f"%{ord(sign):X}")).database.dsn


@pytest.mark.parametrize("name", ["", ".", "/abs", "../up", ".git", "*.egg-info"])
def test_keep_must_name_a_folder_in_the_repository(load, name):
    with pytest.raises(UsageError, match=r"loreleyd\.toml: campaign\.keep: "):
        load(CLEAN.replace("[campaign]", f'[campaign]\nkeep = ["{name}"]'))
