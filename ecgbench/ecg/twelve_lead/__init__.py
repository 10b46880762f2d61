"""Resting ECGs of twelve leads: their checks, measurements and diagnostic statements."""
