"""How Lobster reaches outside systems. Every request goes through `http`."""
