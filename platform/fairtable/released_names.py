"""Keeps the old import paths of modules that a release's docs or migrations name."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED_MODULES = {
    "fairtable.core.batching": "fairtable.core.concurrency.shared_reads",
    "fairtable.core.database": "fairtable.core.concurrency.database_threads",
    "fairtable.core.live": "fairtable.core.news.live",
    "fairtable.moderation.seal": "fairtable.moderation.audit_triggers",
    "fairtable.play.express": "fairtable.play.commit_batches",
    "fairtable.schedule": "fairtable.wiring.schedule",
}
# By old module: each old name, and what it is called now.
RENAMED = {"fairtable.moderation.seal": {"seal": "add_triggers", "unseal": "drop_triggers"}}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED_MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        moved = import_module(MOVED_MODULES[module.__name__])
        for old, new in RENAMED.get(module.__name__, {}).items():
            setattr(moved, old, getattr(moved, new))
        # The importer gets whatever stands here, so both paths give the very same module.
        sys.modules[module.__name__] = moved


def install() -> None:
    sys.meta_path.append(_OldPaths())
