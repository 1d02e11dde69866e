"""What may be said, and what must go to a person."""
