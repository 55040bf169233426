"""The database as a whole: its state, settings and backups."""

from ingest.store import backups, settings
from ingest.store.database import Database
from ingest.workspace.calls import Topic, cached, change, local, on_the_disk, uncached


class Storage(Topic):
    exists = uncached(Database.exists)
    one_connection = uncached(Database.one_connection)
    prepare_to_write = local(Database.prepare_to_write)
    status = cached(settings.status)
    saved_zone = cached(settings.saved_zone)
    save_zone = change(settings.save_zone)
    back_up = local(backups.back_up)
    inspect_backup = on_the_disk(backups.inspect_backup)
    restore = change(backups.restore, only_locally=True)
