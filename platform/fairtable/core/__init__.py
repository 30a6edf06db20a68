"""Code that every app uses. It knows nothing of members or games."""
