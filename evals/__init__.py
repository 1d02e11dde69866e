"""Evaluations, benchmarks and the scripted model."""
