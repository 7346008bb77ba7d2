"""A scripted translator, and a scripted chat server on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed


class Stub:
    """Gives the scripted versions of a text, or else the text itself."""

    may_refuse = False

    def __init__(self, script=None, name="stub", fails_on=None, installed=True):
        self.script, self.name, self.fails_on, self.installed = script or {}, name, fails_on, installed
        self.calls = []

    def is_installed(self, source, target):
        return self.installed

    def translate(self, texts, source, target, n):
        if not self.installed:
            raise NotInstalled("Run: install stub")
        for text in texts:
            if text == self.fails_on:
                raise TranslatorFailed(self.name, text, "out of memory")
            self.calls.append(text)
            yield text, self.script.get((text, target), self.script.get(text, [text]))[:n]


def completion(content, finish_reason="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish_reason}]}


@contextmanager
def chat_server(answer):
    """`answer(text)` gives the reply's content, or a status, body and headers. Yields the address and the requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append({**request, "headers": dict(self.headers), "path": self.path})
            reply = answer(request["messages"][-1]["content"])
            status, body, *headers = reply if isinstance(reply, tuple) else completion(reply)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
