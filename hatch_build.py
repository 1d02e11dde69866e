"""Puts the console in the package. Without Node.js the package is still built, and the server says what it lacks."""

import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ConsoleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if subprocess.run(["bash", "scripts/build-console"], cwd=self.root, check=False).returncode:
            self.app.display_warning("The console could not be built. It needs Node.js 20.19 or later, and npm.")
        build_data["artifacts"].append("/server/static/console")
