"""One module for each platform. Its `TYPES` lists the channel types that it offers."""
