"""Detectors file reports, and never sanction."""
