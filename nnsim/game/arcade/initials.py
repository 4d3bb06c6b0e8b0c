"""Three initials for a high-score table."""

import codecs
import re

# In ROT13, so that the source is fit for a classroom too.
RUDE = frozenset(
    codecs.decode(
        "NFF NEF OHZ PAG PBX PBP PHZ QVP QVX QVR QVK SNT SPX SHP SHX SHD SXH TNL WRJ WNC WVM XXX "
        "XLF ANM AVT ATE CVF CBB CRR FRK FUG FYG GVG GJG INT JBC JGS KKK",
        "rot13",
    ).split()
)
LOOKALIKES = str.maketrans("013457", "OIEAST")


def check_initials(text: str) -> str:
    initials = text.upper()
    if not re.fullmatch(r"[^\W_]{3}", initials):
        raise ValueError("Type three letters.")
    if initials.translate(LOOKALIKES) in RUDE:
        raise ValueError("Please choose other letters.")
    return initials
