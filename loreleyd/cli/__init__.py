"""The command line: its commands, what they print, `init`, `doctor` and the demo."""
