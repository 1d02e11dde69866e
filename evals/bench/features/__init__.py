"""Every feature at its usual size and at ten times that, with each result checked. One module for each group."""
