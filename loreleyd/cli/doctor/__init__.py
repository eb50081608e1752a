"""`doctor`: tries everything that a campaign needs, and spends nothing unless it is told to."""
