"""Delay and Doppler of a pulsed LFM radar's echo."""

from ecgbench.radar.echo import Burst, Radar, cramer_rao_bound
from ecgbench.radar.measured import Estimate, as_burst, estimate

__all__ = ["Burst", "Estimate", "Radar", "as_burst", "cramer_rao_bound", "estimate"]
