"""A link as a QR code, in text."""

from typing import Final

_QUIET_ZONE: Final = 2  # modules
_BLOCKS: Final = "█▀▄ "  # by whether the upper and the lower module are dark


def qr_rows(link: str) -> list[str]:
    """Two modules to a cell. The blocks are the light ones, so it needs a dark background."""
    import segno  # only a host for browsers needs it

    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE)]
    rows.append([1] * len(rows))
    return [
        "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]
