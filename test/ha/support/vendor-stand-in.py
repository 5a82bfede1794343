"""Answers in the vendors' stead, below their libraries, so that all of Core's own code for them runs and none is dialled.

Each price is a function of its start, which the test works out again: quarter hour n since 1970 has the market price
(n % 97) - 10 EUR/MWh.
"""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from easyenergy import EasyEnergy
from energyzero.api.rest import RESTClient
from forecast_solar import ForecastSolar
from pynordpool import NordPoolClient

MARKET_ZONE = ZoneInfo("Europe/Berlin")
VAT = 1.25
TAX_PER_KWH = 0.125


def periods(day: date, minutes: int):
    start, end = (datetime.combine(day + timedelta(days), time.min, MARKET_ZONE).astimezone(UTC) for days in (0, 1))
    while start < end:
        until = start + timedelta(minutes=minutes)
        yield f"{start:%Y-%m-%dT%H:%M:%SZ}", f"{until:%Y-%m-%dT%H:%M:%SZ}", int(start.timestamp()) // 900 % 97 - 10
        start = until


async def nord_pool(_client, _url, params):
    areas = params["deliveryArea"].split(",")
    entries = [
        {"deliveryStart": start, "deliveryEnd": end, "entryPerArea": {area: price + 1000 * (area != "FI") for area in areas}}
        for start, end, price in periods(date.fromisoformat(params["date"]), 15)
    ]
    return {
        "deliveryDateCET": params["date"],
        "updatedAt": "2026-01-01T12:00:00Z",
        "multiAreaEntries": entries,
        "blockPriceAggregates": [],
        "currency": params["currency"],
        "exchangeRate": 1,
        "areaStates": [{"state": "Final", "areas": areas}],
        "areaAverages": [{"areaCode": area, "price": 40} for area in areas],
    }


async def energy_zero(_client, _uri, *, params):
    day = datetime.strptime(params["date"], "%d-%m-%Y").date()
    rows = list(periods(day, 15 if "QUARTER" in params["interval"] else 60))
    streams = {"base": (0, 1), "base_with_vat": (0, VAT), "all_in": (TAX_PER_KWH, 1), "all_in_with_vat": (TAX_PER_KWH, VAT)}
    return {
        name: [{"start": start, "end": end, "price": {"value": (price / 1000 + tax) * vat}} for start, end, price in rows]
        for name, (tax, vat) in streams.items()
    }


async def easy_energy(_client, _uri, *, params):
    rows = periods(date.fromisoformat(params["start"]), 15 if params["granularity"] == "quarter" else 60)
    prices = [
        {
            "from": start,
            "until": end,
            "price": price / 1000,
            "priceIncVat": price / 1000 * VAT,
            "energyTax": TAX_PER_KWH * VAT,
            "purchasePrice": 0,
            "invoicePrice": (price / 1000 + TAX_PER_KWH) * VAT,
            "average": 0.04,
            "averageInc": 0.05,
            "unit": "kWh",
            "granularity": params["granularity"],
        }
        for start, end, price in rows
    ]
    return {"prices": prices}


async def forecast_solar(_client, _uri, **_options):
    """As the vendor keys it: each period by its end, from sunrise to sunset."""
    day_by_end = {"08:19:41": 0, "09:00:00": 100, "10:00:00": 500, "11:00:00": 900, "12:00:00": 400, "12:14:07": 14}
    days = [datetime.now(MARKET_ZONE).date() + timedelta(days) for days in (0, 1)]
    energy = {
        datetime.combine(day, time.fromisoformat(end), MARKET_ZONE).isoformat(): wh
        for day in days
        for end, wh in day_by_end.items()
    }
    return {
        "result": {"watts": energy, "watt_hours_period": energy, "watt_hours_day": {str(day): 1914 for day in days}},
        "message": {"ratelimit": {"limit": 12}, "info": {"timezone": MARKET_ZONE.key}},
    }


async def async_setup(_hass, _config) -> bool:
    NordPoolClient._get = nord_pool
    RESTClient._request = energy_zero
    EasyEnergy._request = easy_energy
    ForecastSolar._request = forecast_solar
    return True
