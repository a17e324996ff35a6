"""The Cache-Control header by which a view lets everyone be given the same answer."""

SHARED_FOR_A_SECOND = "public, max-age=0, s-maxage=1"
