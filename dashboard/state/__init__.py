"""What outlasts a run of a page: the workspace, the filters, the address and outcomes."""
