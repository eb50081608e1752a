"""The daemons of one Project, each with a state folder of its own, and ways to stop them dead."""

import contextlib
import copy
import signal
import subprocess

from tests.support.campaigns import wait_until
from tests.support.server import Session

# Each names a row change, at which `trap` holds a transaction.
STEPS = {
    "plan": "update on jobs {} when (old.plan is null and new.plan is not null)",
    "draft": "update on jobs {} when (old.draft is null and new.draft is not null)",
    "failed attempt": "insert on attempts {} when (new.outcome <> 'passed')",
    "ledger": "insert on candidates {} when (new.number > 0)",
    "archive": "update on candidates {} when (old.archive_status = 'not_considered')",
    "push record": "update on refs {} when (old.pushed is distinct from new.pushed)",
}
# Held before its commit, a transaction dies with its daemon. Held in it, it commits unheard.
TRAPS = [(step, moment) for step in STEPS for moment in ("before commit", "in commit")]


class Host:
    def __init__(self, project, name, wrap=(), **sections):
        self.project = copy.deepcopy(project)
        self.project.file = project.folder / f"{name}.toml"
        self.project.configure(campaign={"state_dir": name})
        self.project.configure(**sections)
        self.log = project.folder / f"{name}.log"
        self.process = None
        self._wrap = wrap

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with open(self.log, "ab") as log:
            argv = [*self._wrap, *self.project.argv("serve")]
            self.process = subprocess.Popen(argv, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == 0, self.log.read_text()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    @contextlib.contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def row(self, database):
        """Its row in `hosts`, once it has joined."""

        def joined():
            assert self.process.poll() is None, self.log.read_text()
            return database.rows("select * from hosts where pid = $1", self.process.pid)

        return wait_until(joined)[0]

    def outages(self):
        return {each["kind"]: each["message"] for each in self.project.json("status")["outages"]}


def is_finished(database):
    sql = """
        select bool_and(state #>> '{health,idle}' is not null)
            and not exists (select from refs where wanted is distinct from pushed) from campaigns
    """
    return database.column(sql)[0]


def lay_traps(database):
    """Adds triggers that wait for an advisory lock, which is free unless `trap` holds it."""
    database.rows("select from refs")
    database.rows("""
        create function wait_for_trap() returns trigger language plpgsql as $$
        begin perform pg_advisory_xact_lock_shared(tg_argv[0]::int); return null; end $$
    """)
    for number, (step, moment) in enumerate(TRAPS):
        when = "initially deferred" if moment == "in commit" else ""
        change = STEPS[step].format(f"{when} for each row")
        database.rows(
            f"create constraint trigger trap_{number} after {change}"
            f" execute function wait_for_trap({number})"
        )


@contextlib.contextmanager
def trap(database, step, moment):
    """Yields a function that says whether a transaction is held at that step."""
    with Session(database.dsn) as session:
        session.value("select pg_advisory_lock($1)", TRAPS.index((step, moment)))
        blocked = "select from pg_stat_activity where pg_backend_pid() = any(pg_blocking_pids(pid))"
        yield lambda: bool(session.rows(blocked))
