"""One module for each command, or group of them. Each imports what it needs late, so that `--help` is instant."""
