"""The fault drill: `python -m bench.drill`. docs/drill.md has its method."""
