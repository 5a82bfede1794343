"""Actions that do what a conversation agent and the hassio integration do, so that a test needs neither."""

from homeassistant.config_entries import SOURCE_HASSIO
from homeassistant.core import SupportsResponse
from homeassistant.helpers import llm
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from probatio import to_openapi


async def async_setup(hass, _config):
    async def api_of(call):
        context = llm.LLMContext("llm_probe", call.context, "en", "conversation", None)
        return await llm.async_get_api(hass, call.data["api"], context)

    async def discover(call):
        info = HassioServiceInfo(**call.data)
        flow = await hass.config_entries.flow.async_init("mcp", context={"source": SOURCE_HASSIO}, data=info)
        return {key: flow.get(key) for key in ("type", "flow_id", "step_id", "reason")}

    async def list_tools(call):
        api = await api_of(call)
        return {tool.name: to_openapi(tool.parameters, custom_serializer=api.custom_serializer) for tool in api.tools}

    async def call_tool(call):
        result = await (await api_of(call)).async_call_tool(llm.ToolInput(call.data["name"], call.data["arguments"]))
        return {"error": result.error, **result.data}

    for action in (discover, list_tools, call_tool):
        hass.services.async_register("llm_probe", action.__name__, action, supports_response=SupportsResponse.ONLY)
    return True
