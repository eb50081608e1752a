"""What runs in a plugin's own process. Standard library only, Python 3.10, and few imports."""
