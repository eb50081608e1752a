"""Pausing, halting and idling. Writes the campaign's health."""

from msgspec.structs import replace

from loreleyd.domain.campaign import Health
from loreleyd.rules import health as rules
from loreleyd.store.transaction import Tx


def save(tx: Tx, health: Health) -> None:
    """Announces a halt that is new."""
    if health.halt and not tx.state.health.halt:
        tx.emit("halted", reason=health.halt)
    tx.update(health=health)


def halt(tx: Tx, reason: str | None) -> None:
    save(tx, rules.halted(tx.state.health, reason))


def lift_halt(tx: Tx) -> None:
    save(tx, Health(paused=tx.state.health.paused))


def set_paused(tx: Tx, paused: bool) -> None:
    save(tx, replace(tx.state.health, paused=paused))


def set_idle(tx: Tx, reason: str | None) -> None:
    if reason and reason != tx.state.health.idle:
        tx.emit("idle", reason=reason)
    save(tx, replace(tx.state.health, idle=reason))
