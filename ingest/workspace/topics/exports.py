"""What is taken out of the database: leak reports, hands, tables and the answers to SQL."""

from ingest.export import hands as hand_files
from ingest.export import reports
from ingest.store.queries import sql
from ingest.workspace.calls import Topic, local, uncached


class Exports(Topic):
    report_text = uncached(reports.report_text)
    report_name = staticmethod(reports.file_name)
    write_report = local(reports.write_report)
    write_for_everyone = local(reports.write_for_everyone)
    zipped_reports = uncached(reports.zipped_reports)
    zipped_export = uncached(hand_files.zipped_export)
    export_tables = local(hand_files.export_tables)
    export_text = local(hand_files.export_text)
    export_phh = local(hand_files.export_phh)
    run_query = local(sql.run_query)
