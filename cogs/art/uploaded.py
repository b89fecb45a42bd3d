"""An uploaded picture, kept as a small copy of our own because Discord's links to uploads expire."""

import base64
import io

from games.errors import Refusal

# Decoding a WebP takes four times the memory of the others.
MAX_MEGAPIXELS, MAX_WEBP_MEGAPIXELS = 50, 13
MAX_UPLOAD = 10 * 2**20
SIDE = 256
_ADVICE = (
    f"Upload a PNG, JPEG or GIF within the limit of {MAX_MEGAPIXELS} megapixels, "
    f"or a WebP within {MAX_WEBP_MEGAPIXELS}."
)
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_UNREADABLE = (OSError, ValueError, SyntaxError)


def shrink(data: bytes, side: int = SIDE) -> str:
    from PIL import Image, ImageOps  # Late, as in cogs.common.drawing.

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            limit = MAX_WEBP_MEGAPIXELS if image.format == "WEBP" else MAX_MEGAPIXELS
            if image.width * image.height > limit * 1_000_000:
                raise Refusal(f"That picture is too large. {_ADVICE}")
            # Roughly first, because smoothing a picture with transparency would copy the whole of it.
            image.thumbnail((8 * SIDE, 8 * SIDE), Image.Resampling.NEAREST, reducing_gap=1)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            upright.thumbnail((side, side))
    except (*_UNREADABLE, Image.DecompressionBombError):
        raise Refusal(f"I can't read that picture, or it is too large. {_ADVICE}") from None
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "#1b2030"), upright).convert("RGB")
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=85)
    return base64.b64encode(output.getvalue()).decode()


def is_our_picture(encoded: str, side: int = SIDE) -> bool:
    """Whether `shrink` could have made it."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(base64.b64decode(encoded, validate=True)), formats=("JPEG",)) as image:
            return max(image.size) <= side and len(encoded) < 2.3 * side**2
    except (*_UNREADABLE, Image.DecompressionBombError):
        return False
