import shutil
from contextlib import suppress
from pathlib import Path


def delete_folder(folder: Path) -> None:
    """It is renamed first, or a thread that is still running could make the database anew in it."""
    with suppress(OSError):  # Windows does not rename a folder that has open files
        folder = folder.rename(f"{folder}-ended")
    shutil.rmtree(folder, ignore_errors=True)
