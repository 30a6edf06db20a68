"""What every page links to: the language switch and the app's manifest."""
