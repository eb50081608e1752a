"""Whether a login outlives many expiries, with the real CLIs and refresh tokens that work once.

Run as `python -m tests.bench.logins`. It exits with 1 if a login was harmed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.expiries import run_through_expiries


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backends", nargs="*", default=["codex", "claude"])
    parser.add_argument("--expiries", type=int, default=20)
    parser.add_argument("--campaigns", type=int, default=1)
    parser.add_argument("--workers", type=int, default=4, help="of each campaign")
    parser.add_argument("--sandbox", default="required", help="sandbox.mode")
    options = parser.parse_args()
    harmed = False
    for backend in options.backends:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)  # as root, PostgreSQL runs as another user
            outcome = run_through_expiries(
                backend,
                Path(folder),
                [None] * options.campaigns,
                expiries=options.expiries,
                workers=options.workers,
                jobs=2 * options.expiries // options.campaigns,
                mode=options.sandbox,
            )
        print(backend, outcome, flush=True)
        harmed |= outcome.reuses > 0 or not outcome.login_works
        harmed |= outcome.renewals < options.expiries  # then nothing has been shown
    sys.exit(harmed)


if __name__ == "__main__":
    main()
