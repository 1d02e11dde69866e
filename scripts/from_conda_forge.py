"""Usage: from_conda_forge.py PREFIX PACKAGE

Adds a package of conda-forge to a folder, on a machine that has no conda. `install-programs` runs it.
"""

import asyncio
import sys
from pathlib import Path

from rattler import PrefixRecord, VirtualPackage, install, solve


async def add(prefix: Path, package: str, present: list[PrefixRecord]) -> None:
    wanted = [package, *(record.name.normalized for record in present)]
    records = await solve(["conda-forge"], wanted, locked_packages=present, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, execute_link_scripts=False)


folder = Path(sys.argv[1])
try:
    asyncio.run(add(folder, sys.argv[2], [PrefixRecord.from_path(file) for file in folder.glob("conda-meta/*.json")]))
except Exception as error:  # The library's errors share no class.
    sys.exit(f"conda-forge: {error}")
