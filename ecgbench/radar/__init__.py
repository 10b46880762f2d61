"""Delay and Doppler shift of an echo of a pulsed, linear-frequency-modulated radar."""

from ecgbench.radar.echo import Burst, Radar, cramer_rao_bound
from ecgbench.radar.measured import Estimate, as_burst, estimate

__all__ = ["Burst", "Estimate", "Radar", "as_burst", "cramer_rao_bound", "estimate"]
