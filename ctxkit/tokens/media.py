"""Estimates for what is not text. A model never reads the base64 that carries it."""

import base64
import io
import math
from typing import Any

IMAGE_BASE, IMAGE_TILE = 85, 170  # OpenAI's rule for tiled images; other models have rules of their own
ASSUMED_SIZE = (1024, 1024)  # of an image that is only linked to, or cannot be read
AUDIO_TOKENS_PER_SECOND = 10
AUDIO_BYTES_PER_SECOND = {"wav": 32_000, "mp3": 16_000}  # 16 kHz mono; 128 kbit/s
PAGE_TOKENS, PAGE_BYTES = 1_500, 50_000  # a rough page of a PDF


def image_tokens(part: dict[str, Any]) -> int:
    """Shrink the image to fit 2,048 pixels, then its short side to 768, and count tiles of 512."""
    image = part.get("image_url") or part.get("source") or {}
    image = image if isinstance(image, dict) else {"url": image}
    if (image.get("detail") or part.get("detail")) == "low":
        return IMAGE_BASE
    width, height = _size(image.get("data") or (image.get("url") or "").partition(";base64,")[2])
    scale = min(1, 2_048 / max(width, height), 768 / min(width, height))
    across, down = (math.ceil(max(1, round(side * scale)) / 512) for side in (width, height))
    return IMAGE_BASE + IMAGE_TILE * across * down


def audio_tokens(part: dict[str, Any]) -> int:
    audio = part.get("input_audio") or {}
    seconds = _bytes(audio.get("data")) / AUDIO_BYTES_PER_SECOND.get(audio.get("format", ""), 16_000)
    return math.ceil(seconds * AUDIO_TOKENS_PER_SECOND)


def file_tokens(part: dict[str, Any]) -> int:
    file = part.get("file") or part.get("source") or part
    return PAGE_TOKENS * max(1, round(_bytes(file.get("file_data") or file.get("data")) / PAGE_BYTES))


def _bytes(encoded: str | None) -> int:
    return len(encoded or "") * 3 // 4


def _size(encoded: str) -> tuple[int, int]:
    from PIL import Image

    try:
        return Image.open(io.BytesIO(base64.b64decode(encoded))).size  # reads the header, not the pixels
    except (OSError, ValueError, Image.DecompressionBombError):
        return ASSUMED_SIZE


MEDIA = {
    **dict.fromkeys(("image_url", "input_image", "image"), image_tokens),
    **dict.fromkeys(("file", "input_file", "document"), file_tokens),
    "input_audio": audio_tokens,
}
