"""`loreleyd-check`: the program that an agent runs, and the desk that answers it."""
