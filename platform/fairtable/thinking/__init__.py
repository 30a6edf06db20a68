"""The child processes in which strong players, hints and reviews think."""
