"""PostgreSQL: the pool, migrations, the private cluster and one module of SQL per feature."""
