"""Turn an uploaded picture into the site's logo. Nothing here knows Django."""

import io
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps

MOST_PIXELS = 4096  # each way
STORED_PIXELS = 512


def encode_logo(upload: bytes) -> bytes:
    """Give an uploaded picture as a new square PNG, so that nothing but its pixels is kept."""
    try:
        with Image.open(io.BytesIO(upload), formats=["PNG", "JPEG", "WEBP"]) as picture:
            if max(picture.size) > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = _upright(picture)
            if upright.mode == "I;16":  # Pillow would clip 16-bit greys to white, not scale them
                upright = upright.point(lambda grey: grey / 257)
            scale = STORED_PIXELS / max(upright.size)
            size = [max(1, round(side * scale)) for side in upright.size]
            fitted = _in_srgb(upright, size, picture.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise ValueError(f"A logo may be {MOST_PIXELS:,} pixels wide and high at most.") from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("That is not a PNG, JPEG or WebP picture, or it is damaged.") from None
    square = Image.new("RGBA", (STORED_PIXELS, STORED_PIXELS))
    square.paste(fitted, ((square.width - fitted.width) // 2, (square.height - fitted.height) // 2))
    return _as_png(square)


def _upright(picture: Image.Image) -> Image.Image:
    """Turn the picture as its EXIF data says. If that is damaged, the pixels are still good."""
    picture.load()
    with suppress(Exception):  # Pillow lets many kinds of error out of damaged EXIF data
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _in_srgb(picture: Image.Image, size: list[int], profile: bytes | None) -> Image.Image:
    """Resize a picture as RGBA, in the colours that a browser assumes of one with no profile."""
    plain = picture.convert("RGBA").resize(size)
    if profile:
        source = picture.resize(size) if picture.mode == "CMYK" else plain
        with suppress(ImageCms.PyCMSError):  # the profile is damaged, or is for greys
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                source, io.BytesIO(profile), srgb, outputMode="RGBA"
            )
            if converted:
                converted.putalpha(plain.getchannel("A"))
                return converted
    return plain


def resize(logo: bytes, pixels: int) -> bytes:
    return _as_png(Image.open(io.BytesIO(logo)).resize((pixels, pixels)))


def _as_png(picture: Image.Image) -> bytes:
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()
