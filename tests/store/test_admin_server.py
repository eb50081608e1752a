"""The admin server's sockets, its guards against bad input, and its event streams."""

import contextlib
import grp
import io
import os
import socket
import stat

import aiohttp
import anyio
import pytest

from loreleyd.api import events
from loreleyd.api.client import DaemonUnreachable, connect
from loreleyd.api.context import API
from loreleyd.api.server import serve_admin
from loreleyd.api.sockets import unix_socket
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.settings.service import AdminSettings
from tests.support.staged import open_stage

pytestmark = pytest.mark.anyio

BAD_REQUESTS = [
    ("POST", "jobs", b'{"goal": ', 400, "JSON"),
    ("POST", "jobs", b"[" * 100_000, 400, "JSON"),
    ("POST", "jobs", b'{"goal": "\xff"}', 400, "JSON"),
    ("POST", "jobs", b'{"goal": "\\ud800"}', 400, "JSON"),
    ("POST", "jobs", b'{"goal": "a\\u0000"}', 400, "goal"),
    ("POST", "jobs", b'{"goal": "  "}', 400, "goal"),
    ("POST", "jobs", b"", 400, "goal: required"),
    ("POST", "jobs", b'{"gaol": "x"}', 400, "nearest known one is goal"),
    ("POST", "jobs", b'{"goal": "%s"}' % (b"x" * 2**20), 413, "1 MiB"),
    ("POST", "pause", b"{", 400, "JSON"),
    ("POST", "pause", b" " * 2**21, 413, "1 MiB"),
    ("POST", "jobs/0123/cancel", b"", 404, "no job '0123'"),
    ("POST", "jobs/%25/retry", b"", 404, "no job"),
    ("POST", "candidates/best/promote", b"", 404, "no such route"),
    ("POST", "candidates/best/quarantine", b"", 409, "root"),
    ("POST", "candidates/best/quarantine?descendants=false", b"", 400, "query"),
    ("GET", "pause", b"", 405, "method"),
    ("GET", "candidates/%00", b"", 404, "no candidate"),
    ("GET", "jobs?status=done", b"", 400, "status"),
    ("GET", "jobs?cursor=" + "9" * 30, b"", 400, "cursor"),
    ("GET", "jobs?limit=0", b"", 400, "limit"),
    ("GET", "lineage?mode=all", b"", 400, "mode"),
    ("GET", "verify/1", b"", 404, "no verification"),
]


async def test_bad_requests_get_a_reason_and_change_nothing(stage):
    before = await stage.state()
    for method, path, body, status, words in BAD_REQUESTS:
        response = await stage.http.request(method, path, data=io.BytesIO(body))
        error = (await response.json())["error"]
        assert (response.status, error.keys()) == (status, {"code", "message"}), (path, error)
        assert words in error["message"], (path, error)
    assert await stage.state() == before


async def test_broken_http_is_refused_and_not_logged(stage, caplog):
    start = b"POST /api/v1/pause HTTP/1.1\r\nHost: localhost\r\n"
    for rest in (
        b"Authorization: Bearer a\0b\r\n\r\n",
        b"Content-Encoding: gzip\r\nContent-Length: 12\r\n\r\nnot gzip at ",
    ):
        async with await anyio.connect_unix(stage.settings.socket) as connection:
            await connection.send(start + rest)
            assert (await connection.receive()).split()[1] == b"400"
    assert not (await stage.state()).health.paused
    assert caplog.text == ""


async def test_a_body_is_read_as_people_save_it(stage):
    response = await stage.http.post("jobs", data='\ufeff{\r\n"goal": "Café"\r\n}\r\n'.encode())
    assert (response.status, (await response.json())["goal"]) == (201, "Café")


async def test_an_ambiguous_prefix_is_refused(stage):
    ids = [str((await stage.client.submit("x")).id) for _ in range(17)]
    firsts = [job_id[0] for job_id in ids]
    with pytest.raises(UsageError, match="give more of it"):
        await stage.client.act_on_job(max(firsts, key=firsts.count), "cancel")


async def test_tcp_needs_the_token_and_refuses_foreign_hosts_and_origins(tmp_path, dsn):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfa-token-for-tests\r\n")
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    good = {"Authorization": "Bearer a-token-for-tests"}
    async with (
        open_stage(tmp_path, dsn, admin={"token_file": "token"}) as stage,
        serve_admin(stage.campaign, stage.controls, inherited=[listener]),
        aiohttp.ClientSession(url) as http,
    ):
        for headers, status in [
            ({}, 401),
            ({"Authorization": "Bearer a-token-for-test"}, 401),
            ({"Authorization": "Bearer é"}, 401),
            (good | {"Host": "elsewhere.example"}, 403),
            (good | {"Host": "localhost.elsewhere.example:80"}, 403),
            (good | {"Origin": "http://elsewhere.example"}, 403),
            (good | {"Origin": "http://127.0.0.1:1"}, 403),
            (good | {"Origin": "null"}, 403),
        ]:
            for path in ("/api/v1/pause", "/metrics", "/nowhere"):
                assert (await http.post(path, headers=headers)).status == status, headers
        assert not (await stage.state()).health.paused
        assert (await http.post("/api/v1/pause", headers=good | {"Origin": url})).status == 200
        async with connect(url, token="a-token-for-tests") as client:
            assert (await client.status()).state == "paused"
        async with connect(stage.settings.socket) as client:  # which needs no token
            assert (await client.health()).daemon


async def test_tcp_is_never_served_without_a_token(stage):
    with pytest.raises(ValueError, match="needs token_file"):
        AdminSettings(listen="127.0.0.1:8750")
    with pytest.raises(ValueError, match="host:port"):
        AdminSettings(listen="8750", token_file="token")
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        pytest.raises(UsageError, match="token"),
    ):
        async with serve_admin(stage.campaign, stage.controls, inherited=[listener]):
            pass


async def test_a_stale_socket_is_replaced_but_not_a_live_one_or_a_file(stage):
    live = stage.settings.socket
    assert stat.S_IMODE(live.stat().st_mode) == 0o600
    with pytest.raises(CampaignError, match="another process"), unix_socket(live, None):
        pass
    assert await stage.client.health()

    path = live.with_name("other.sock")
    path.write_text("mine")
    with pytest.raises(UsageError, match="not a socket"), unix_socket(path, None):
        pass
    path.unlink()
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(str(path))
    with pytest.raises(KeyError):  # and not a group of exceptions
        async with serve_admin(stage.campaign, None, path=path), connect(path) as client:
            assert not (await client.health()).daemon
            raise KeyError
    assert not path.exists()
    with pytest.raises(DaemonUnreachable):
        async with connect(path) as client:
            await client.health()


async def test_an_inherited_socket_is_served_and_left_in_place(stage):
    path = stage.settings.socket.with_name("inherited.sock")
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(path))
    async with serve_admin(stage.campaign, None, inherited=[listener]), connect(path) as client:
        assert await client.health()
    assert path.exists()


async def test_the_sockets_folder_must_be_safe_and_a_group_may_share_it(stage):
    folder = stage.settings.socket.with_name("shared")
    with unix_socket(folder / "s", grp.getgrgid(os.getegid()).gr_name):
        assert [stat.S_IMODE(p.stat().st_mode) for p in (folder, folder / "s")] == [0o710, 0o660]
    with pytest.raises(UsageError, match="no group"), unix_socket(folder / "s", "no such group"):
        pass
    with pytest.raises(UsageError, match="too long"), unix_socket(folder / ("s" * 100), None):
        pass
    folder.chmod(0o777)
    with pytest.raises(UsageError, match="anyone can write"), unix_socket(folder / "s", None):
        pass
    if os.geteuid() == 0:
        folder.chmod(0o755)
        os.chown(folder, 12345, -1)
        with pytest.raises(UsageError, match="another user"), unix_socket(folder / "s", None):
            pass


async def test_events_resume_from_an_id_and_go_on_live(stage, monkeypatch):
    monkeypatch.setattr(events, "HEARTBEAT_SECONDS", 0.05)
    seen = (await stage.state()).last_event
    await stage.emit("tick", count=600, text="two\nlines")

    async with contextlib.aclosing(stage.client.events(after=seen)) as stream:
        missed = [await anext(stream) for _ in range(600)]
        await stage.client.steer("pause")
        live = await anext(stream)
    assert [event.id for event in missed] == list(range(seen + 1, seen + 601))
    assert (missed[0].data, live.type) == ({"text": "two\nlines"}, "paused")

    async with stage.http.get("events", headers={"Last-Event-ID": str(live.id - 1)}) as response:
        text = (await response.content.readuntil(b": heartbeat")).decode()
    assert f"id: {live.id}\nevent: paused\ndata: " in text
    assert "tick" not in text


async def test_a_subscriber_that_stops_reading_is_dropped_and_holds_nobody_up(stage, monkeypatch):
    monkeypatch.setattr(events, "STALL_SECONDS", 1.0)
    path = stage.settings.socket.with_name("other.sock")
    after = (await stage.state()).last_event
    await stage.emit("tick", count=1000, text="x" * 2000)
    async with (
        serve_admin(stage.campaign, stage.controls, path=path) as runner,
        await anyio.connect_unix(path) as stalled,
        connect(path) as client,
    ):
        await stalled.send(b"GET /api/v1/events?after=0 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        await stalled.receive(1)
        assert len([event async for event in client.events(after=after, follow=False)]) == 1000
        with anyio.fail_after(30):
            while runner.app[API].subscribers:
                await anyio.sleep(0.05)


async def test_a_stream_ends_cleanly_with_the_last_events_when_the_server_stops(stage):
    path = stage.settings.socket.with_name("other.sock")
    async with connect(path) as client:
        async with serve_admin(stage.campaign, stage.controls, path=path):
            stream = client.events(after=(await stage.state()).last_event - 1)
            await anext(stream)
            await stage.emit("goodbye")
        assert [event.type async for event in stream] == ["goodbye"]
