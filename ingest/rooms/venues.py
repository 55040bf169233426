"""The rooms whose own texts are read. A new room is one file, and one entry here."""

from ingest.rooms import entered, fulltilt, kingsclub
from ingest.rooms.pokerstars import reader as pokerstars

VENUES = (pokerstars.ROOM, fulltilt.ROOM, kingsclub.ROOM, entered.ROOM)
