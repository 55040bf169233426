"""What can be asked of a workspace, with one module for each topic.

Each member is a function of the store, wrapped by `calls.py` to say how it is cached and who may
call it. A topic is loaded at its first use, so a command loads only the libraries that it needs.
"""
