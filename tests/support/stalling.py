"""Clients that go quiet halfway, as a phone does when it leaves the Wi-Fi."""

import socket


def send(port, text):
    client = socket.create_connection(("127.0.0.1", port))
    client.sendall(text.encode())
    return client


def _head(line, session):
    token = "x" * 32
    cookies = f"Cookie: sessionid={session}; csrftoken={token}\r\nX-CSRFToken: {token}"
    return f"{line} HTTP/1.1\r\nHost: localhost\r\n{cookies}\r\n"


def upload(port, session):
    """A bet's headers, and none of its body."""
    head = _head("POST /api/v1/games/double-joker/hands/", session)
    return send(port, f"{head}Content-Type: application/json\r\nContent-Length: 150\r\n\r\n")


def download(port, session):
    """An export that nobody reads."""
    return send(port, _head("GET /api/v1/hands/export.json", session) + "\r\n")
