"""`doctor`: tries everything that a campaign needs, and spends nothing."""
