import anyio
import msgspec
import pytest

from actors import messages
from actors.runtime import ActorCrashed, GaveUp, Mailbox, Request, RequestFailed, Supervisor
from loreleyd.system.background import running

pytestmark = pytest.mark.anyio


class Say(Request[str]):
    word: str


class Echo:
    def __init__(self, name="echo", diary=None):
        self.name, self.diary = name, [] if diary is None else diary
        self.mailbox = Mailbox(name, capacity=2)
        self.hanging = anyio.Event()

    async def run(self):
        self.diary.append(f"{self.name} started")
        try:
            await self.mailbox.serve(self.answer)
        finally:
            self.diary.append(f"{self.name} stopped")

    async def answer(self, request):
        self.diary.append(request.word)
        if request.word == "crash":
            raise RuntimeError("a bug")
        if request.word == "hang":
            try:
                self.hanging.set()
                await anyio.sleep_forever()
            finally:
                with anyio.CancelScope(shield=True):
                    await anyio.sleep(0.05)
                    self.diary.append("cleaned up")
        return request.word.upper()


async def test_a_cancelled_ask_returns_only_once_its_handler_has_finished():
    echo = Echo()
    async with running(echo.run):
        async with running(lambda: echo.mailbox.ask(Say("hang"))):
            await echo.hanging.wait()
            assert await echo.mailbox.ask(Say("meanwhile")) == "MEANWHILE"
        assert echo.diary[-1] == "cleaned up"


async def test_a_request_cancelled_in_the_mailbox_is_never_handled():
    echo = Echo()
    async with running(*[lambda: echo.mailbox.ask(Say("crash"))] * 5):
        await anyio.wait_all_tasks_blocked()
    async with running(echo.run):
        assert await echo.mailbox.ask(Say("alive")) == "ALIVE"
    assert "crash" not in echo.diary


async def test_a_handlers_crash_costs_its_request_and_spares_the_others():
    echo = Echo()
    async with running(echo.run), running(lambda: echo.mailbox.ask(Say("hang"))):
        await echo.hanging.wait()
        with pytest.raises(RequestFailed, match="a bug"):
            await echo.mailbox.ask(Say("crash"))
        assert await echo.mailbox.ask(Say("again")) == "AGAIN"
        assert echo.diary == ["echo started", "hang", "crash", "again"]


async def test_no_more_handlers_run_than_the_mailbox_has_room_for():
    echo = Echo()
    async with running(echo.run, *[lambda: echo.mailbox.ask(Say("hang"))] * 1000):
        await anyio.wait_all_tasks_blocked()
        assert echo.diary.count("hang") == 2


async def test_an_actors_crash_fails_the_request_in_flight_and_restarts_that_actor_alone():
    class Fragile(Echo):
        async def run(self):
            async with running(super().run):
                await self.hanging.wait()
                self.hanging = anyio.Event()
                raise RuntimeError("a bug")

    diary = []
    echo, other = Fragile("echo", diary), Echo("other", diary)
    supervisor = Supervisor([echo], [other], first_pause_seconds=0.01)
    async with running(supervisor.run):
        with pytest.raises(ActorCrashed):
            await echo.mailbox.ask(Say("hang"))
        assert await echo.mailbox.ask(Say("again")) == "AGAIN"
    assert (diary.count("hang"), diary.count("other started"), supervisor.restarts) == (1, 1, 1)


async def test_stages_start_in_order_and_stop_in_reverse():
    diary = []
    async with running(Supervisor(*([Echo(name, diary)] for name in "abc")).run):
        await anyio.wait_all_tasks_blocked()
    assert diary == [f"{name} started" for name in "abc"] + [f"{name} stopped" for name in "cba"]


async def test_too_many_crashes_stop_everything_and_name_the_cause():
    class Broken:
        name = "broken"

        async def run(self):
            raise KeyError("lost")

    echo = Echo()
    with pytest.raises(GaveUp, match=r"broken crashed 3 times.*lost"):
        await Supervisor([echo], [Broken()], max_restarts=2, first_pause_seconds=0.001).run()
    assert echo.diary[-1] == "echo stopped"


async def test_messages_are_frozen_and_tagged():
    request = messages.NextTask(3)
    assert msgspec.to_builtins(request)["type"] == "NextTask"
    with pytest.raises(AttributeError):
        request.worker = 4
