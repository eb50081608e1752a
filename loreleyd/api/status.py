"""The campaign's status, or while the database is away the last one that was read."""

from msgspec.structs import replace

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.campaign.status import Reader, read_status
from loreleyd.store.database import DatabaseUnavailable


async def current_status(api: Api) -> views.Status:
    folder = str(api.campaign.settings.state_dir)
    reader = Reader(
        is_daemon=api.controls is not None,
        gone=api.gone,
        draining=api.controls is not None and api.controls.draining,
        disk=views.Disk(folder, await api.disk.used(), 0, api.disk.free()),
    )
    try:
        reader = replace(reader, behind=await api.lag.look(api.read))
        api.last_status = await api.read(lambda tx: read_status(tx, reader))
    except DatabaseUnavailable as error:
        if api.last_status is None:
            raise
        outage = views.Outage("database", f"{error}; this is the last status that was read")
        return replace(api.last_status, outages=[outage, *api.last_status.outages])
    return api.last_status
