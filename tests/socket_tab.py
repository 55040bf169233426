"""Ask a server for pages as a browser's tab does, and keep what it sends without drawing it."""

import ssl
from contextlib import ExitStack
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from dashboard.launch import UNFORESEEN
from dashboard.widgets.text import BREAK

UNCHECKED = ssl.create_default_context()
UNCHECKED.check_hostname, UNCHECKED.verify_mode = False, ssl.CERT_NONE


def found_in(frames, texts):
    # Without the marks that keep Markdown literal.
    sent = b"".join(frames).replace(b"\\", b"").replace(BREAK.encode(), b"")
    return [text for text in texts if text.encode() in sent]


class SocketTab:
    """It goes to the server's own port, since the client can hang in a handshake over TLS."""

    def __init__(self, server, cookies):
        self._url, self._port, self._frames = server.url, server.port, []
        self._cookies = "; ".join(f"{name}={value}" for name, value in cookies)
        self._token = dict(cookies)["_streamlit_xsrf"]
        self._connection, self._socket = ExitStack(), None

    def close(self):
        self._connection.close()

    def was_sent(self, *secrets):
        return found_in(self._frames, secrets)

    def open(self, path, sign):
        """In a new session, as when an address is typed."""
        self.close()
        self._socket = None
        self.follow(path)
        self.shows(sign)

    def follow(self, path):
        self._socket = self._socket or self._connection.enter_context(
            connect(
                f"ws://127.0.0.1:{self._port}/_stcore/stream",
                origin=self._url,
                proxy=None,
                max_size=None,
                subprotocols=["streamlit", self._token],
                additional_headers={"Cookie": self._cookies},
            )
        )
        request, address = BackMsg(), urlsplit(path)
        request.rerun_script.page_name = address.path
        request.rerun_script.query_string = address.query
        request.rerun_script.context_info.timezone = "UTC"
        self._socket.send(request.SerializeToString())

    def shows(self, sign):
        """Waits for the end of the page that was asked for."""
        frames = []
        while True:
            frames.append(self._socket.recv(timeout=240))
            message = ForwardMsg.FromString(frames[-1])
            if message.HasField("page_not_found"):
                # A browser words this message itself.
                frames.append(b"Page not found")
            ended = message.HasField("script_finished")
            if ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
        self._frames += frames
        assert found_in(frames, [sign, UNFORESEEN[:30]]) == [sign], sign
