"""The private PostgreSQL cluster that a campaign gets when no database is named."""
