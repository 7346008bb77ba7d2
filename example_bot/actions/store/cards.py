"""Cards, and proving that one is yours."""

import hashlib
import hmac
import secrets
import time

from .database import Refused, transaction

ATTEMPTS_ALLOWED = 5
ATTEMPT_SECONDS = 60 * 60
SESSION_SECONDS = 30 * 60


def issue_card(holder: str, fare: str) -> tuple[str, str]:
    """A new card's number and PIN. Both are random, and only a hash of the PIN is kept."""
    pin, salt = f"{secrets.randbelow(10**6):06}", secrets.token_bytes(16)
    pin_hash = _hash_pin(pin, salt)
    with transaction() as database:
        while True:
            number = str(10**7 + secrets.randbelow(9 * 10**7))
            row = (number, holder, fare, salt, pin_hash)
            if database.execute("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?, ?)", row).rowcount:
                return number, pin


def sign_in(card: str, pin: str) -> str:
    """A session's token. A card that does not exist is refused just as a wrong PIN is."""
    now = time.time()
    with transaction() as database:
        database.execute("DELETE FROM attempts WHERE at < ?", (now - ATTEMPT_SECONDS,))
        if database.execute("SELECT count(*) FROM attempts WHERE card = ?", (card,)).fetchone()[0] >= ATTEMPTS_ALLOWED:
            raise Refused("card_locked")
        # Counted by card and before the check, so new or parallel conversations gain no attempts.
        database.execute("INSERT INTO attempts VALUES (?, ?)", (card, now))
        stored = database.execute("SELECT salt, pin_hash FROM cards WHERE number = ?", (card,)).fetchone()
    salt, pin_hash = stored or (b"", b"")
    if not hmac.compare_digest(_hash_pin(pin, salt), pin_hash):
        raise Refused("wrong_pin")
    token = secrets.token_urlsafe()
    with transaction() as database:
        database.execute("DELETE FROM attempts WHERE card = ?", (card,))
        database.execute("DELETE FROM sessions WHERE expires < ?", (now,))
        database.execute("INSERT INTO sessions VALUES (?, ?, ?)", (_hash_token(token), card, now + SESSION_SECONDS))
    return token


def signed_in_card(token: str | None) -> str | None:
    if not token:
        return None
    with transaction() as database:
        query = "SELECT card FROM sessions WHERE token_hash = ? AND expires > ?"
        row = database.execute(query, (_hash_token(token), time.time())).fetchone()
    return row[0] if row else None


def holder_of(card: str) -> str:
    with transaction() as database:
        return database.execute("SELECT holder FROM cards WHERE number = ?", (card,)).fetchone()[0]


def sign_out(token: str | None) -> None:
    if token:
        with transaction() as database:
            database.execute("DELETE FROM sessions WHERE token_hash = ?", (_hash_token(token),))


def _hash_pin(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1)


def _hash_token(token: str) -> bytes:
    return hashlib.sha256(str(token).encode()).digest()
