"""The pages about the signed-in person: their homework and their account.

They exist only on a coach's server, and assume that the visitor has signed in.
"""
