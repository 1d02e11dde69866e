"""The kinds of patch. A kind is a subclass of `Change`, listed in the `KINDS` of a module here."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from domain.discovery import modules_in
from learning.change import Change


@cache
def all_kinds() -> Mapping[str, type[Change]]:
    return {kind.KIND: kind for module in modules_in(import_module(__name__)) for kind in module.KINDS}
