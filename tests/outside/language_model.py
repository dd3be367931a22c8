"""A mock, on loopback, of OpenAI's routes for chat and embeddings."""

import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

KEY = "not-a-real-key"
# Each is one dimension of an embedding.
MEANINGS = [("father", "dad"), ("blacksmith", "trade"), ("loaves", "bread"), ("savings", "gold")]


def embed(text):
    return [*(0.9 * any(word in text for word in words) for words in MEANINGS), 0.1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = self.path, request["model"]
        if self.headers["Authorization"] != f"Bearer {KEY}":
            self.send_error(HTTPStatus.UNAUTHORIZED)
        elif route == ("/v1/embeddings", "embedder"):
            self.answer({"data": [{"index": 0, "embedding": embed(request["input"])}]})
        elif route == ("/v1/chat/completions", "talker"):
            self.server.chats.append(request["messages"])
            prompt, line = (message["content"] for message in request["messages"])
            knows = "trade" in line and "blacksmith" in prompt
            reply = "A blacksmith, you said." if knows else "Is that so?"
            self.answer({"choices": [{"message": {"role": "assistant", "content": reply}}]})
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def answer(self, body):
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


class LanguageModel(HTTPServer):
    def __init__(self, add_cleanup):
        super().__init__(("127.0.0.1", 0), Handler)
        self.chats = []
        self.environment = {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "OPENAI_API_KEY": KEY,
            "CHAT_MODEL": "talker",
            "EMBEDDING_MODEL": "embedder",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        add_cleanup(self.server_close)
        add_cleanup(self.shutdown)
