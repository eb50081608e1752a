"""PostgreSQL: the only code that holds SQL."""
