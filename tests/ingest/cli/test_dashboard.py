import socket

from tests.running import standpat_process


def test_a_port_in_use_is_reported(database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = standpat_process(
            "dashboard", "--port", port, "--no-browser", "--db", database.path, status=1
        )
    assert "Choose another with --port" in done.stderr
