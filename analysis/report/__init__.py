"""Charts and wording shared by the terminal and the dashboard."""
