"""Turning a file into knowledge, products, orders, contacts or sensitive words."""
