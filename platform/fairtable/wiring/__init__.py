"""Puts the apps together: routes, the schedule, and who handles which event."""
