"""`python -m classifierlab`, for a machine where the command is not on the PATH."""

from classifierlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
