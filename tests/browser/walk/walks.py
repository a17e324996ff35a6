"""The list of walks, each with the pages that it must reach."""

from games.engine import GAMES

WALKS = {}


def page_name(url_name, route):
    """Name a URL pattern, by its route if it has no name. Each game's pages share their names."""
    name = url_name or route
    return next((name.replace(slug, "game") for slug in GAMES if name.startswith(slug)), name)


def walks(*pages):
    """Add a walk to the list. Its pages are named as by `page_name`."""

    def add(walk):
        WALKS[walk] = set(pages)
        return walk

    return add
