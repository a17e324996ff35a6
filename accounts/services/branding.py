"""Changing the site's name, welcome and logo."""

import hashlib
import io
from contextlib import suppress
from typing import IO

from django.db import transaction
from PIL import Image, ImageCms, ImageOps

from accounts import starting_money
from accounts.events import Actor
from accounts.models import Action, Branding, StartingMoney

MOST_LOGO_BYTES = 500_000
MOST_LOGO_PIXELS = 4096  # each way
STORED_PIXELS = 512


def encode_logo(file: IO[bytes]) -> bytes:
    """Give an uploaded picture as a new square PNG, so that nothing but its pixels is kept."""
    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP"]) as picture:
            if max(picture.size) > MOST_LOGO_PIXELS:
                raise Image.DecompressionBombError
            upright = _upright(picture)
            if upright.mode == "I;16":  # Pillow would clip 16-bit greys to white, not scale them
                upright = upright.point(lambda grey: grey / 257)
            upright = _in_srgb(upright, picture.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise ValueError(
            f"A logo may be {MOST_LOGO_PIXELS:,} pixels wide and high at most."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("That is not a PNG, JPEG or WebP picture, or it is damaged.") from None
    square = Image.new("RGBA", (STORED_PIXELS, STORED_PIXELS))
    scale = STORED_PIXELS / max(upright.size)
    fitted = upright.resize([max(1, round(side * scale)) for side in upright.size])
    square.paste(fitted, ((square.width - fitted.width) // 2, (square.height - fitted.height) // 2))
    return _as_png(square)


def _upright(picture: Image.Image) -> Image.Image:
    """Turn the picture as its EXIF data says. If that is damaged, the pixels are still good."""
    picture.load()
    with suppress(Exception):  # Pillow lets many kinds of error out of damaged EXIF data
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Give the picture as RGBA, in the colours that a browser assumes of one with no profile."""
    plain = picture.convert("RGBA")
    if profile:
        source = picture if picture.mode == "CMYK" else plain
        with suppress(ImageCms.PyCMSError):  # the profile is damaged, or is for greys
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                source, io.BytesIO(profile), srgb, outputMode="RGBA"
            )
            if converted:
                converted.putalpha(plain.getchannel("A"))
                return converted
    return plain


def logo_of_size(pixels: int) -> bytes | None:
    logo = Branding.objects.exclude(logo_digest="").values_list("logo", flat=True).first()
    return _as_png(Image.open(io.BytesIO(logo)).resize((pixels, pixels))) if logo else None


@transaction.atomic
def change_site(
    actor: Actor, name: str, welcome: str, logo: bytes | None, grant_cents: int, refill_cents: int
) -> tuple[StartingMoney | None, bool]:
    """Save all that a manager sets for the site, or none of it.

    Give the amounts if they are new, and whether anything else has changed.
    """
    amounts = starting_money.change(actor, grant_cents, refill_cents)
    return amounts, _rebrand(actor, name, welcome, logo)


def _rebrand(actor: Actor, name: str, welcome: str, logo: bytes | None) -> bool:
    """Save these, and say whether anything changed. None keeps the logo, and no bytes remove it."""
    site = Branding.objects.select_for_update().get_or_create(pk=1)[0]
    before = _facts(site)
    site.name, site.welcome = name, welcome
    if logo is not None:
        site.logo, site.logo_digest = logo, hashlib.sha256(logo).hexdigest()[:16] if logo else ""
    if _facts(site) == before:
        return False
    site.save()
    actor.log(Action.SITE_CHANGED, before=before, after=_facts(site))
    return True


def _facts(site: Branding) -> dict[str, str | None]:
    return {"name": site.name, "welcome": site.welcome or None, "logo": site.logo_digest or None}


def _as_png(picture: Image.Image) -> bytes:
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()
