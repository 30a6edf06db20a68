"""Every change to a tournament. Each holds the tournament's row: see `editing.py`."""
