"""The outside systems that a tenant registers, and the pure rules for reaching them."""
