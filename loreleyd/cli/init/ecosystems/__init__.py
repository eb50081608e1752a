"""Each module's `describe` fills in a draft for one kind of project."""
