"""The pages of those who donate to the site."""
