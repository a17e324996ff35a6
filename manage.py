#!/usr/bin/env python
"""`python manage.py X` in a checkout is `casino X` when installed."""

from casino.cli import main

if __name__ == "__main__":
    main()
