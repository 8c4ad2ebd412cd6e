"""The pattern of a QR code, for the panel and the pages to draw."""


def dark_modules(text: str, *, is_sturdy: bool = False) -> list[list[bool]]:
    """Row by row. As small as can be; a sturdy one survives a smudge, and may be larger."""
    from qrcodegen import QrCode  # many evenings show no code

    code = QrCode.encode_text(text, QrCode.Ecc.MEDIUM if is_sturdy else QrCode.Ecc.LOW)
    side = range(code.get_size())
    return [[code.get_module(x, y) for x in side] for y in side]
