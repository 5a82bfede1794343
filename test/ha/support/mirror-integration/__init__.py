"""Brings into a real Core what its API cannot: a solar forecast, and five-minute statistics."""

from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.db_schema import StatisticsShortTerm
from homeassistant.util.dt import parse_datetime

DOMAIN = "mirror"


async def async_setup_entry(hass, _entry) -> bool:
    async def import_five_minutes(call) -> None:
        rows = [{**row, "start": parse_datetime(row["start"])} for row in call.data["stats"]]
        get_instance(hass).async_import_statistics(dict(call.data["metadata"]), rows, StatisticsShortTerm)
        await get_instance(hass).async_block_till_done()

    hass.services.async_register(DOMAIN, "import_five_minutes", import_five_minutes)
    return True
