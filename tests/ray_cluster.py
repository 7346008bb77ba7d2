"""A Ray cluster of two nodes on loopback. Import the fixture by name."""

import tempfile

import pytest

from rasa_nluxfer.experiments.cluster import kept_private


@pytest.fixture(scope="module")
def ray_address(tmp_path_factory):
    """Each node has one CPU, and starts in an empty folder, so that a worker finds none of the bot's files there."""
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory(prefix="ray") as folder:
        with kept_private():
            from ray.cluster_utils import Cluster

            patch.setenv("RAY_TMPDIR", folder)  # Ray notes the address there, where no other run looks for it.
            cluster = Cluster(shutdown_at_exit=True)
            for number in range(2):
                with pytest.MonkeyPatch.context() as inner:
                    inner.chdir(tmp_path_factory.mktemp(f"node{number}"))
                    cluster.add_node(num_cpus=1, include_dashboard=False)
        yield cluster.address
        cluster.shutdown()
