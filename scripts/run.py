"""Runs the site. Its arguments are those of `fairtable serve`."""

import sys

from launch import launch

if __name__ == "__main__":
    launch(["manage.py", "serve", *sys.argv[1:]], with_test_tools=False)
