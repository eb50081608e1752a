"""The one way to start, confine and kill a child process."""
