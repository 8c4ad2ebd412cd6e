"""A QR code, with the same thing in words beside it."""

from functools import lru_cache

from PIL import Image

from firmware.base.qr import dark_modules
from firmware.output.draw.canvas import DARK, GAP, MARKER, Canvas, Rect
from firmware.output.draw.chrome import draw_legend
from firmware.output.draw.lettering import MEDIUM, SMALL, paginate
from firmware.output.draw.wrapping import wrap
from firmware.views import Code, Scene


def draw_code(canvas: Canvas, scene: Scene, view: Code) -> None:
    # Dark on light, which every scanner reads, with as wide a quiet zone as the panel allows.
    side = canvas.height if canvas.wide else canvas.height - 8
    canvas.fill(Rect(0, 0, side, canvas.height))
    code = _modules(view.payload, side - 4)
    canvas.stamp(code, (side - code.width) // 2, (canvas.height - code.height) // 2, DARK)

    box = canvas.area._replace(left=side + (GAP if canvas.wide else 2))
    legend = view.legend if canvas.wide else view.legend._replace(foul="", hold_foul="")
    box = box._replace(bottom=draw_legend(canvas, legend, box))
    texts = [text for text in (scene.note, *view.lines, scene.alert) if text]
    for size in (MEDIUM, SMALL):
        style = canvas.style(size)
        lines = [line for text in texts for line in wrap(text, style, box.width - MARKER)]
        pages = paginate(lines, box.height)
        if len(lines) == len(texts) and len(pages) == 1:
            break
    canvas.say(*texts)
    canvas.paged(pages, box)


@lru_cache(maxsize=2)
def _modules(payload: str, room: int) -> Image.Image:
    rows = dark_modules(payload)
    pixels = bytes(255 * is_dark for row in rows for is_dark in row)
    mask = Image.frombytes("L", (len(rows), len(rows)), pixels)
    side = len(rows) * max(room // len(rows), 1)
    return mask.resize((side, side), Image.Resampling.NEAREST)
