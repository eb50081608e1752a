"""One module for each kind of agent: its command line, and how to read what it prints."""
