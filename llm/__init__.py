"""Model calls: scenes, chains and provider profiles."""
