"""The files and folders that hands come from, and what was refused in them."""

from ingest.files import finding
from ingest.pipeline import jobs, uploads
from ingest.store.hands import refusals, sources
from ingest.workspace.calls import Topic, cached, change, on_the_disk, uncached


class Files(Topic):
    path_of = on_the_disk(finding.path_of)
    check_exists = on_the_disk(finding.check_exists)
    usual_folders = on_the_disk(finding.usual_folders)
    missing_folders = on_the_disk(finding.missing_folders)
    remembered_folders = cached(sources.remembered_folders)
    forget_folder = change(sources.forget_folder)
    import_in_words = uncached(jobs.import_in_words)
    short_name = uncached(uploads.short_name)
    rejects_with_students = cached(refusals.rejects_with_students)
    undismissed = cached(refusals.undismissed)
    dismiss = change(refusals.dismiss)
    undo_dismissals = change(refusals.undo_dismissals)
