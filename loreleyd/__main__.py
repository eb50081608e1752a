"""`python -m loreleyd` is the same as `loreleyd`."""

from loreleyd.app.cli import main

if __name__ == "__main__":
    main()
