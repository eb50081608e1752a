"""Turns tokens into dollars."""

import importlib
from typing import Annotated, Self

import msgspec

from loreleyd.settings.agent import Prices

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Dollars = Annotated[float, msgspec.Meta(ge=0, le=10**9)]


class Spend(msgspec.Struct, frozen=True, kw_only=True):
    """What a backend reported, for one request or for several. Input includes the cache's part."""

    input_tokens: Count | None = None
    cached_tokens: Count | None = None
    cache_write_tokens: Count | None = None
    output_tokens: Count | None = None
    cost_usd: Dollars | None = None
    model: str | None = None

    @classmethod
    def checked(cls, **fields: object) -> Self:
        """Raises ValueError for a figure that is no count, or no amount."""
        return msgspec.convert(fields, cls)

    @classmethod
    def from_parts(
        cls, *, fresh: int, cached: int | None, written: int | None, output: int, **rest: object
    ) -> Self:
        """For backends whose count of input leaves out the cache."""
        cached, written = cached or 0, written or 0
        return cls.checked(
            input_tokens=fresh + cached + written,
            cached_tokens=cached,
            cache_write_tokens=written,
            output_tokens=output,
            **rest,
        )


def load_price_list() -> None:
    """Takes most of a second the first time. The list is the one that the package ships."""
    importlib.import_module("genai_prices.data")


def price(spend: Spend, model: str | None, own: Prices | None) -> float | None:
    """By the user's prices, else as the backend reported, else by the list; None if unknown."""
    if spend.input_tokens is None or spend.output_tokens is None:
        return spend.cost_usd
    cached = min(spend.cached_tokens or 0, spend.input_tokens)
    written = min(spend.cache_write_tokens or 0, spend.input_tokens - cached)
    if own:
        return (
            (spend.input_tokens - cached - written) * own.input
            + cached * (own.input if own.cached is None else own.cached)
            + written * (own.input if own.cache_write is None else own.cache_write)
            + spend.output_tokens * own.output
        ) / 1e6
    if spend.cost_usd is not None:
        return spend.cost_usd
    if spend.input_tokens == spend.output_tokens == 0:
        return 0.0
    name = spend.model or model
    return _listed(name, spend.input_tokens, cached, written, spend.output_tokens) if name else None


def _listed(name: str, tokens_in: int, cached: int, written: int, tokens_out: int) -> float | None:
    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=tokens_in,
        cache_read_tokens=cached,
        cache_write_tokens=written,
        output_tokens=tokens_out,
    )
    readings: list[tuple[str | None, str]] = [(None, name)]
    for separator in ":/":
        provider, found, model = name.partition(separator)
        if found:
            readings += [(provider, model), (None, model)]
    for provider_id, model in readings:
        try:
            return float(genai_prices.calc_price(usage, model, provider_id=provider_id).total_price)
        except (LookupError, ValueError):
            continue
    return None
