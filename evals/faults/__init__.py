"""The fault run: conversations on two servers, while servers are killed and Postgres and Redis restart."""
