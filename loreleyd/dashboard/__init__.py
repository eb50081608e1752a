"""The dashboard and the report: pages made on the server, from the same templates."""
