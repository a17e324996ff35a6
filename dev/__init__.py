"""The development server, which `make dev` runs. It is no part of the installed package."""
