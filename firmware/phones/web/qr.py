"""A QR code to set inside a page."""

from functools import lru_cache

from markupsafe import Markup

from firmware.base.qr import dark_modules

_QUIET_ZONE = 4  # modules of white all round, as the standard asks


@lru_cache(maxsize=4)
def qr_svg(text: str) -> Markup:
    """Black on white in either theme. The text itself is not in the markup."""
    rows = dark_modules(text, is_sturdy=True)
    side = len(rows) + 2 * _QUIET_ZONE
    squares = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows, _QUIET_ZONE)
        for x, is_dark in enumerate(row, _QUIET_ZONE)
        if is_dark
    )
    return Markup(
        f'<svg class="qr" viewBox="0 0 {side} {side}">'
        f'<rect width="{side}" height="{side}" fill="#fff"/><path d="{squares}" fill="#000"/></svg>'
    )
