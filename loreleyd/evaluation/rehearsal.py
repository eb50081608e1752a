"""The evaluation of the root that `doctor` made, kept for a `run` that follows soon."""

import contextlib
import hashlib
import time
from collections.abc import Mapping

import msgspec
import platformdirs

from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Value
from loreleyd.evaluation.root_record import Epoch, RootRecord
from loreleyd.sandbox.environment import child_environment
from loreleyd.settings.root import Settings

# The host's programs and libraries are in no fingerprint, so it is believed only for a while.
FRESH_SECONDS = 1800


class _Saved(Value):
    evaluation: Evaluation
    record: RootRecord | None


class Rehearsal:
    """Its file's name stands for all that the evaluation depends on. It serves once."""

    def __init__(self, settings: Settings, epoch: Epoch, fingerprints: Mapping[str, str]) -> None:
        evaluator = settings.evaluator
        depends_on = [
            epoch.name,
            fingerprints,
            settings.campaign.goal,
            str(settings.state_dir),
            settings.model_dump_json(include={"evaluator", "sandbox", "scope"}),
            child_environment(evaluator.pass_env, evaluator.env),
        ]
        name = hashlib.sha256(repr(depends_on).encode()).hexdigest()
        self._epoch = epoch
        # Not in the state folder, which `doctor` leaves alone: a service may have to own it.
        self._folder = platformdirs.user_cache_path("loreleyd") / "rehearsals"
        self._file = self._folder / name

    def save(self, evaluation: Evaluation) -> None:
        """A failure is not kept, since the user is about to mend it."""
        with contextlib.suppress(OSError):
            self._file.unlink(missing_ok=True)
            self._drop_stale()
            if evaluation.passed:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                saved = _Saved(
                    msgspec.structs.replace(evaluation, artifacts=()), self._epoch.record
                )
                self._file.write_bytes(msgspec.msgpack.encode(saved))

    def take(self) -> Evaluation | None:
        """Also teaches the epoch what that evaluation learnt of the root."""
        try:
            self._drop_stale()
            content = self._file.read_bytes()
            self._file.unlink()
            saved = msgspec.msgpack.decode(content, type=_Saved)
        except (OSError, msgspec.DecodeError):
            return None
        if saved.record:
            self._epoch.save(saved.record)
        return saved.evaluation

    def _drop_stale(self) -> None:
        for file in self._folder.glob("*"):
            with contextlib.suppress(FileNotFoundError):  # another campaign's, just taken
                if abs(time.time() - file.stat().st_mtime) > FRESH_SECONDS:
                    file.unlink()
