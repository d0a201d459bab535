import socket
from contextlib import ExitStack

from shelter.serving.ports import free_media_port


def test_a_media_port_of_the_systems_choice_is_free_for_tcp_too():
    with ExitStack() as held:
        taken = {held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(200)}
        assert taken.isdisjoint(free_media_port("127.0.0.1", 0) for _ in range(1000))
