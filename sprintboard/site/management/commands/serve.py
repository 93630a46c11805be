import asyncio
import gc
import ipaddress
import os
import resource
import socket
from argparse import ArgumentParser
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.db import connection

from evaluation.runs.suites import queue_baselines
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import get_game
from sprintboard.offloading import offload_from_now_on
from sprintboard.parsing import MAX_BYTES
from sprintboard.site.management import base
from sprintboard.site.startup import create_first_admin, one_at_a_time, prepare_database, sign_in_notice
from sprintboard.site.supervisor import embedded_worker

OPEN_FILES = 8_192


class Command(base.Command):
    help = "Migrates, seeds, and serves the pages and the APIs. Without REDIS_URL it runs a worker too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="leave the queue to other workers")
        parser.add_argument("--no-baselines", action="store_true", help="queue no scripted baseline runs")

    def handle(self, *args: Any, **options: Any) -> None:
        get_game(settings.ROOT_GAME)
        listener = _listen(options["host"], options["port"])
        host, port = listener.getsockname()[:2]
        _apply_address_defaults(host)
        allow_many_sockets()
        prepare_database()
        with one_at_a_time():
            password = create_first_admin()
            if not options["no_baselines"]:
                queue_baselines()
        connection.close()

        from sprintboard.site.asgi import application

        offload_from_now_on()
        # What is loaded by now is never freed. Freezing it keeps full garbage collections short.
        gc.freeze()
        config = uvicorn.Config(
            application,
            ws="websockets-sansio",
            lifespan="off",
            log_config=None,
            access_log=False,
            # Frames a little over the limit get the protocol's error. Far larger ones close the socket.
            ws_max_size=8 * MAX_BYTES,
            # A client that is busy generating cannot answer pings.
            ws_ping_timeout=None,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        self.stdout.write(f"SprintBoard is running at {address}")
        if password:
            self.stdout.write(sign_in_notice(password))
        self.stdout.flush()
        if not settings.REDIS_URL and not options["no_worker"]:
            embedded_worker.start()
        _Server(config).run([listener])


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.force_exit:
            embedded_worker.hurry()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The worker winds down while the last requests are answered."""
        embedded_worker.ask_to_stop()
        await super().shutdown(sockets)
        await asyncio.to_thread(embedded_worker.stop)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InvalidInput(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Where the host was given by address, a client on this machine may use that very address.
    settings.ALLOWED_HOSTS.append(host)
    return listener


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be reached before the limit on sockets."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _apply_address_defaults(host: str) -> None:
    """Guests may play on loopback only, and a public address accepts any Host, unless the settings say."""
    is_loopback = ipaddress.ip_address(host).is_loopback
    if not os.environ.get("SPRINTBOARD_GUEST_PLAY"):
        settings.GUEST_PLAY = is_loopback
    if not is_loopback and not os.environ.get("SPRINTBOARD_ALLOWED_HOSTS"):
        if settings.HAS_MAIL:
            # A mailed link leads to the request's Host, and whoever runs that host would get its secret.
            raise InvalidInput("To send mail from a public address, set SPRINTBOARD_ALLOWED_HOSTS.")
        settings.ALLOWED_HOSTS = ["*"]
