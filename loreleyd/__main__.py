"""`python -m loreleyd` is the same as `loreleyd`."""

from loreleyd.cli.main import main

if __name__ == "__main__":
    main()
