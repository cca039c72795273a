"""`python -m swept` is the `swept` command."""

from swept.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
