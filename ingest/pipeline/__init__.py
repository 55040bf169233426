"""The long jobs: import, review, rebuild and the demo, and their workers."""
