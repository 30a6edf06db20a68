"""The lobby page."""
