async def async_get_solar_forecast(hass, config_entry_id: str) -> dict:
    return dict(hass.config_entries.async_get_entry(config_entry_id).data)
