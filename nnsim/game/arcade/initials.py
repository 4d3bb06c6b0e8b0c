"""Up to three initials for a high-score table."""

import codecs
import re
import unicodedata

from nnsim.messages import _

# Of every language at once, as a table is read in all of them. Latin ones are in ROT13, and
# Ukrainian ones backwards, so that the source is fit for a classroom too.
LATIN = codecs.decode(
    "NFF NEF OHZ PAG PBX PBP PHZ QVP QVX QVR QVK SNT SPX SHP SHX SHD SXH TNL WRJ WNC WVM XXX "
    "XLF ANM AVT ATE CVF CBB CRR FRK FUG FYG GVG GJG INT JBC JGS KKK "
    "NAB PGZ PHY UQC ZEQ CGN CGZ CHG IET OVG PBA SQC AGZ MBO SVX AFH FNH",
    "rot13",
)
UKRAINIAN = "ЙУХ ЇУХ ЯУХ РЕХ ЯЛБ ХОЛ ДИЖ ЙЕГ ОМЧ УБЄ УБЇ ИРС КУС ДЗП"[::-1]
# Digits, letters with a stroke, and Cyrillic and Greek letters that look like Latin ones.
LOOKALIKES = str.maketrans(
    "013457ØĐÐŁŦĦАВСЕНІЈКМОРЅТХУΑΒΕΗΙΚΜΝΟΡΤΧΥΖ", "OIEASTODDLTHABCEHIJKMOPSTXYABEHIKMNOPTXYZ"
)


def _plain(initials: str) -> str:
    parts = unicodedata.normalize("NFKD", initials).upper()
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(LOOKALIKES)


RUDE = frozenset(_plain(f"{LATIN} {UKRAINIAN}").split())


def check_initials(text: str) -> str:
    initials = unicodedata.normalize("NFC", text).upper()
    if not re.fullmatch(r"[^\W_]{1,3}", initials):
        raise ValueError(_("Type one to three letters."))
    if _plain(initials) in RUDE:
        raise ValueError(_("Please choose other letters."))
    return initials
