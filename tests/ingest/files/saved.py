"""The same hands, as people save and send them."""

import codecs
import html
from email.message import EmailMessage

from tests.samples import BADEUCEY, PHENOM, PHH, SHOWDOWN, TILT_CASH, WALK, zipped

HANDS = [
    text.replace("$", "€").replace("USD", "EUR").replace("Hero", "Zoë")
    for text in (SHOWDOWN, TILT_CASH, BADEUCEY, PHH, PHENOM, WALK)
]


CLEAN = "\n\n".join(HANDS) + "\n"


def mailed(text, attached):
    mail = EmailMessage()
    mail["Subject"] = "my hands"
    mail.set_content(f"Hi coach,\n\n{text}\nThanks", cte="quoted-printable")
    mail.add_attachment(attached, maintype="application", subtype="zip", filename="more.zip")
    return mail.as_bytes()


def plain_mail(text, **options):
    mail = EmailMessage()
    mail["Subject"] = "my hands"
    mail.set_content(text, **options)
    return mail.as_bytes()


def mixed_encodings(separator):
    """Each file but the first has a byte-order mark."""
    encodings = ["cp1252", "utf-16-le", "utf-8", "utf-8", "utf-16-be", "utf-8"]
    texts = [HANDS[0], *(f"\ufeff{text}" for text in HANDS[1:])]
    return b"".join((text + separator).encode(e) for text, e in zip(texts, encodings, strict=True))


SAVED = {
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "spaces and CRLF": CLEAN.replace("\n", " \r\n").encode(),
    "accents apart": CLEAN.replace("ë", "e\u0308").encode(),
    "bare CR": CLEAN.replace("\n", "\r").encode(),
    "doubled lines, indented": CLEAN.replace("\n", "\n\n \t").encode(),
    "no blank lines": CLEAN.replace("\n\n", "\n").encode(),
    "joined with marks": "\n\ufeff".join(HANDS).encode(),
    "joined with no line ends": "".join(HANDS[:3] + HANDS[4:]).encode() + b"\n" + HANDS[3].encode(),
    "joined from several encodings": mixed_encodings("\r\n"),
    "archive banners": "\n*********** # 1 **************\n".join(["", *HANDS]).encode(),
    "numbered": "\nHand #12:\n".join(["", *HANDS]).encode(),
    "mail text": f"Re: PokerStars Hand #9: help\n{CLEAN}\n*** PRIVATE ***\n{'x' * 50_000}".encode(),
    "quoted in a reply": "\n".join(
        [
            HANDS[3],
            "",
            "You wrote:",
            *(f"> {line}" for line in CLEAN.replace(HANDS[3], "").split("\n")),
        ]
    ).encode(),
    "padded by a crash": CLEAN.encode() + bytes(4_096),
    "cp1252, padded by a crash": CLEAN.encode("cp1252") + bytes(4_097),
    "HTML mail with no charset": b"Content-Type: text/html\n\n<pre>"
    + html.escape(CLEAN).encode("cp1252"),
    "zip": zipped({f"a/{at}.txt": text for at, text in enumerate(HANDS)} | {"__MACOSX/._a": "x"}),
    "zip in a zip": zipped({"inner.zip": zipped({"h.txt": CLEAN}), "photo.jpg": bytes(range(256))}),
    "zip of a dotted folder": zipped({".wine/h.txt": CLEAN}),
    "notes after each": "\nHi,\nSeat 1 is the fish\nRake 5 is high [sic]\n".join(
        [*HANDS, ""]
    ).encode(),
    "mail in its own charset": plain_mail(CLEAN, charset="iso-8859-15"),
    "HTML mail": plain_mail(html.escape(CLEAN).replace("\n", "<br>\n"), subtype="html"),
    "two mails joined": b"".join(
        plain_mail("\n".join(h), cte="base64") for h in (HANDS[:2], HANDS[2:])
    ),
    "mailbox": b"".join(
        b"From me Fri\n" + plain_mail(text, cte="base64") + b"\n" for text in HANDS
    ),
    "saved mail": mailed(HANDS[0], zipped({"h.txt": "\n".join(HANDS[1:])})),
}
