"""Measures the computer players: their matches, and how well a review's chances come true."""
