"""Evolving one skill or worker prompt with GEPA, on replies from the replay ring."""
