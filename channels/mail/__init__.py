"""What the email channel is made of."""
