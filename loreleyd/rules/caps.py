"""Which spending caps hold after a start. Leaving a cap unmentioned never lifts it."""

from collections.abc import Mapping

Caps = Mapping[str, float | None]  # None says that there is to be no such cap

NAMES = ("max_cost_usd", "max_tokens", "max_hours")


def caps_after_start(*, held: Caps, flags: Caps, settings: Caps, settings_before: Caps) -> Caps:
    """A flag wins, and goes on winning until the settings give that cap another value."""

    def cap(name: str) -> float | None:
        if name in flags:
            return flags[name]
        is_new = name not in settings_before or settings_before[name] != settings.get(name)
        if name in settings and (is_new or held[name] is None):
            return settings[name]
        return held[name]

    return {name: cap(name) for name in NAMES}
