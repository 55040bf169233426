"""The one way to the data for commands and pages.

A `Workspace` runs imports and reviews, and has a topic for each other kind of question, as in
`workspace.leaks.report(...)`. This one is for the user of this computer, who may do
everything. `ingest.server` has those of a coach and of a student.
"""

from ingest.pipeline.jobs import Job
from ingest.workspace.workspace import Workspace

__all__ = ["Job", "Workspace"]
