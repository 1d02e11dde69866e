"""How messages come and go: one module for each channel type."""
