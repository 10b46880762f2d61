"""Beat detection in pauses, at extreme rates and with a poor lead."""
