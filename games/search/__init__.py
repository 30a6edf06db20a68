"""What the strong players of the built-in games share."""
