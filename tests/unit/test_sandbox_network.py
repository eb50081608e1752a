"""The closed network, on two hosts that the tests make. curl is the confined program."""

import base64
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from loreleyd.settings.sandbox import SandboxSettings, host_and_port
from tests.support.two_hosts import FAR, FAR_LINK_LOCAL, NEAR, two_hosts

pytestmark = [
    pytest.mark.skipif(not all(map(shutil.which, ("bwrap", "ip", "curl"))), reason="tools missing"),
    pytest.mark.xdist_group("two-hosts"),
]

WAYS = {"proxied": "", "tunnelled": "--proxytunnel", "direct": "--noproxy '*'"}
CURL = "curl -q -sSf -m 20"


@pytest.fixture(scope="module")
def confined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosts")
    (folder / "work").mkdir()

    def confined(scripts, env=None, **plan):
        plan = json.dumps({"worktree": str(folder / "work"), "scripts": scripts, **plan})
        argv = [*on_near_host, sys.executable, "-m", "tests.support.confine", plan]
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), **(env or {})}
        return json.loads(subprocess.check_output(argv, cwd=Path(__file__).parents[2], env=env))

    with two_hosts(folder) as on_near_host:
        yield confined


def fetching(targets, way="proxied"):
    return {target: f"{CURL} {WAYS[way]} http://{target}/" for target in targets}


def python(code):
    return f"{sys.executable} -I -S -c '{code}'"


@pytest.mark.parametrize("way", WAYS)
def test_nothing_is_reached_by_default_and_everything_with_the_hosts_network(confined, way):
    scripts = fetching(["far.test", FAR, NEAR, "localhost:8080", FAR_LINK_LOCAL], way)
    scripts["abstract"] = python('import socket; socket.socket(1).connect("\\0abstract")')
    assert confined(scripts)["succeeded"] == []
    assert confined(scripts, access={"network": True})["succeeded"] == list(scripts)


@pytest.mark.parametrize("way", WAYS)
def test_each_entry_opens_only_what_it_names(confined, way):
    allowed = ["Far.test", "other.test:5432", "*.wild.test", "localhost:8080", f"{FAR}:8080"]
    opened = ["far.test", "FAR.test:443", "other.test:5432", "a.wild.test", f"{FAR}:8080"]
    opened += ["localhost:8080", "127.0.0.1:8080"]
    closed = ["other.test", "other.test:8080", "wild.test", "notfar.test", "localhost:5432"]
    closed += ["localhost:80", FAR, f"{FAR}:5432", f"{NEAR}:8080"]
    report = confined(fetching(opened + closed, way), allow_hosts=allowed)
    assert report["succeeded"] == opened
    hosts = [json.loads(report["output"][target])["host"] for target in opened]
    assert hosts == ["far"] * 5 + ["near"] * 2


def test_what_was_blocked_is_named_as_the_setting_would_allow_it(confined):
    scripts = fetching(["far.test:8080", "localhost:5432", "localhost:5433"])
    scripts |= fetching(["wild.test", "other.test:8080"], "direct")
    report = confined(scripts, allow_hosts=["other.test"])
    # Nothing listens on the host's port 5433 either.
    assert report["blocked"] == ["far.test:8080", "localhost:5432", "wild.test", "other.test:8080"]
    again = confined(scripts, allow_hosts=report["blocked"])
    assert set(scripts) - set(again["succeeded"]) == {"localhost:5433"} and not again["blocked"]


@pytest.mark.parametrize("way", ["proxied", "direct"])
def test_a_name_that_leads_to_a_local_address_needs_that_address_too(confined, way):
    names = ["loopback.test:8080", "near.test:8080", "link.test:8080"]
    addresses = ["127.0.0.1:8080", f"{NEAR}:8080", f"{FAR_LINK_LOCAL}:8080"]
    scripts = fetching(names, way)
    report = confined(scripts, allow_hosts=names)
    assert (report["succeeded"], report["blocked"]) == ([], addresses)
    assert confined(scripts, allow_hosts=names + addresses)["succeeded"] == names
    assert confined(scripts, access={"servers": names})["succeeded"] == names


def test_an_offline_command_does_not_get_the_allowed_hosts(confined):
    scripts = fetching(["far.test"]) | {"asks": f"{CURL} -x 127.0.0.1:1008 http://far.test/"}
    assert confined(scripts, allow_hosts=["far.test"], access={"offline": True})["succeeded"] == []


def test_a_command_can_listen_on_a_port_that_is_taken_on_the_host(confined):
    scripts = {"listen": python('import socket; socket.create_server(("", 8080))')}
    assert confined(scripts)["succeeded"] == ["listen"]
    assert confined(scripts, access={"network": True})["succeeded"] == []


def test_bodies_pass_whole(confined):
    post = f"head -c 3000000 /dev/zero | {CURL} -H Expect: --data-binary @- http://far.test/a?b"
    scripts = {"sized": post, "chunked": f"{post} -H 'Transfer-Encoding: chunked'"}
    for output in confined(scripts, allow_hosts=["far.test"])["output"].values():
        assert (json.loads(output)["path"], json.loads(output)["body"]) == ("/a?b", 3_000_000)


def test_the_hosts_proxy_is_used_and_its_password_stays_outside(confined):
    proxy = f"http://me:dummy%40word@{FAR}:3128"
    login = "Basic " + base64.b64encode(b"me:dummy@word").decode()
    env = {"HTTPS_PROXY": proxy, "http_proxy": proxy, "NO_PROXY": "x.test, .wild.test"}
    scripts = fetching(["only-the-proxy-knows.test", "a.wild.test", "localhost:8080", "other.test"])
    scripts |= fetching(["far.test:443"], "direct") | {"env": "env"}
    allowed = ["only-the-proxy-knows.test", "far.test", "*.wild.test", "localhost:8080"]
    report = confined(scripts, env, allow_hosts=allowed)

    assert report["blocked"] == ["other.test:80"]
    assert "dummy" not in report["output"]["env"]
    seen = {name: json.loads(report["output"][name]) for name in report["succeeded"][:-1]}
    assert {name: (s["path"], s["login"], s["tunnel"]) for name, s in seen.items()} == {
        "only-the-proxy-knows.test": ("http://only-the-proxy-knows.test:80/", login, None),
        "a.wild.test": ("/", None, None),
        "localhost:8080": ("/", None, None),
        "far.test:443": ("/", None, ["far.test:443", login]),
    }


def test_a_second_request_does_not_ride_on_the_first_to_the_hosts_proxy(confined):
    requests = "".join(
        f"GET http://{host}/ HTTP/1.1\\r\\n\\r\\n" for host in ("far.test", "b.test")
    )
    code = 'import socket; s = socket.create_connection(("127.0.0.1", 1008))'
    code += f'; s.sendall(b"{requests}"); print(s.makefile().read())'
    env = {"http_proxy": f"{FAR}:3128"}
    output = confined({"two": python(code)}, env, allow_hosts=["far.test"])["output"]["two"]
    assert "far.test" in output and "b.test" not in output


def test_a_socks_proxy_is_used(confined):
    env = {"ALL_PROXY": f"socks5h://me:dummy@{FAR}"}
    report = confined(fetching(["far.test"]), env, allow_hosts=["far.test"])
    assert json.loads(report["output"]["far.test"])["tunnel"] == ["far.test:80", "me:dummy"]


def test_a_host_that_is_allowed_but_away_is_not_called_blocked(confined):
    report = confined(fetching(["far.test:81", "unknown.test"]), allow_hosts=["*.test"])
    assert report["blocked"] == [] and all("502" in said for said in report["output"].values())


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        (" Example.ORG. ", ("example.org", None)),
        ("*.example.org:8443", ("*.example.org", 8443)),
        ("[0::1]:5432", ("::1", 5432)),
        ("bücher.example", ("xn--bcher-kva.example", None)),
    ],
)
def test_entries_are_read_as_people_write_them(entry, parts):
    assert host_and_port(entry) == parts


@pytest.mark.parametrize(
    "entry", ["", "*", "https://a.org", "a.org/b", "a.org:0", "a.*.org", "10.0.0.0/8", "localhost"]
)
def test_an_entry_that_could_not_work_is_refused(entry):
    with pytest.raises(ValidationError, match="localhost:5432"):
        SandboxSettings(allow_hosts=[entry])
