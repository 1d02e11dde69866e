"""Finding a package's modules, so that a new feature is a new file and no list needs editing."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_in(package: ModuleType) -> list[ModuleType]:
    return [import_module(found.name) for found in iter_modules(package.__path__, f"{package.__name__}.")]
