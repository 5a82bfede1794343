from homeassistant.config_entries import ConfigFlow

from . import DOMAIN


class MirrorFlow(ConfigFlow, domain=DOMAIN):
    async def async_step_user(self, user_input=None):
        if user_input is None:
            return self.async_show_form(step_id="user")
        return self.async_create_entry(title="Simulated solar forecast", data=user_input)
