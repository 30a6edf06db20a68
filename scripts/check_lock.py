"""Checks that uv.lock is current, and that anyone can fetch what it names."""

import subprocess
import sys
import tomllib
from urllib.parse import urlsplit

from launch import ROOT, find_uv, uv_environment

PUBLIC_HOSTS = {"pypi.org", "files.pythonhosted.org"}


def private_sources(lock):
    addresses = []
    for package in lock["package"]:
        if package["source"] != {"editable": "."}:
            addresses += package["source"].values()
        files = [package.get("sdist", {}), *package.get("wheels", [])]
        addresses += [file["url"] for file in files if "url" in file]
    return {urlsplit(address).hostname or address for address in addresses} - PUBLIC_HOSTS


if __name__ == "__main__":
    private = private_sources(tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8")))
    if private:
        sys.exit(f"uv.lock names sources that are not public: {', '.join(sorted(private))}")
    sys.exit(subprocess.call([find_uv(), "lock", "--check"], cwd=ROOT, env=uv_environment()))
