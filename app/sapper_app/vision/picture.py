"""Decoding a picture within the size limits."""

import io

from PIL import Image, ImageOps, UnidentifiedImageError

from sapper.errors import NoBoardFoundError, TooLargeError

FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
MAX_BYTES = 20 << 20
MAX_PIXELS = 40_000_000


def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright, with white behind whatever is transparent."""
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"The picture is over the limit of {MAX_BYTES >> 20} MiB.")
    too_large = TooLargeError(f"The picture is over the limit of {MAX_PIXELS // 10**6} megapixels. Crop it.")
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        ImageOps.exif_transpose(picture, in_place=True)
        return flattened(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise NoBoardFoundError("This is not a PNG, JPEG, WebP or BMP picture.") from None
    except (OSError, ValueError, SyntaxError):
        raise NoBoardFoundError("The picture is damaged or incomplete. Save it again.") from None


def flattened(picture: Image.Image) -> Image.Image:
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    sheet, picture = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    sheet.paste(picture, mask=picture)
    return sheet
