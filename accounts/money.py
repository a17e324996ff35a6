def dollars(cents: int) -> str:
    """`$1,250.50`, or `−$0.25`."""
    whole, part = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}${whole:,}.{part:02}"


def signed_dollars(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"


def brief_dollars(cents: int) -> str:
    """As on a coin or a chip: `25¢`, `$5`, `$1.25`."""
    return f"{cents}¢" if 0 < cents < 100 else dollars(cents).removesuffix(".00")
