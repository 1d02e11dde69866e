"""How messages come and go. `base` is the interface, and `platforms` has one module for each channel type."""
