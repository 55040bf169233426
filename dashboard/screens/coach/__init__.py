"""The Coach menu: the roster, audits, reports and invitations.

The pages read the hands that the shared filters select. They assume that the visitor may see every
student, since `app.py` does not offer them to a signed-in student.
"""
