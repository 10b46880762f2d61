"""Beats that start in the ventricles: paced ones, and runs of tachycardia."""
