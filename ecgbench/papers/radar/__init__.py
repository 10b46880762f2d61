"""Radar delay and Doppler by KLMS, EKF, UKF and an iterated UKF."""
