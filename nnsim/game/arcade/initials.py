"""Up to three initials for a high-score table."""

import codecs
import re
import unicodedata

from nnsim.messages import _

# In ROT13, so that the source is fit for a classroom too.
RUDE = frozenset(
    codecs.decode(
        "NFF NEF OHZ PAG PBX PBP PHZ QVP QVX QVR QVK SNT SPX SHP SHX SHD SXH TNL WRJ WNC WVM XXX "
        "XLF ANM AVT ATE CVF CBB CRR FRK FUG FYG GVG GJG INT JBC JGS KKK",
        "rot13",
    ).split()
)
# Digits, letters with a stroke, and Cyrillic and Greek letters that look like Latin ones.
LOOKALIKES = str.maketrans(
    "013457ØĐÐŁŦĦАВСЕНІЈКМОРЅТХУΑΒΕΗΙΚΜΝΟΡΤΧΥΖ", "OIEASTODDLTHABCEHIJKMOPSTXYABEHIKMNOPTXYZ"
)


def check_initials(text: str) -> str:
    initials = unicodedata.normalize("NFC", text).upper()
    if not re.fullmatch(r"[^\W_]{1,3}", initials):
        raise ValueError(_("Type one to three letters."))
    parts = unicodedata.normalize("NFKD", initials).upper()
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    if plain.translate(LOOKALIKES) in RUDE:
        raise ValueError(_("Please choose other letters."))
    return initials
