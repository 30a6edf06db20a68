"""What every app uses, and that knows nothing of members or games."""
