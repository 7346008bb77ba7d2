"""These tests also run where Rasa is not installed."""

import pytest

from rasa_nluxfer import NLU

DATA = """\
nlu:
- intent: greet
  metadata: {language: es}
  examples: |
    - hola
    - hola, buenos días
- intent: book
  metadata: {language: es}
  examples: |
    - quiero reservar el [frontón](court) en [Getxo](city)
    - quiero reservar en [San Sebastián](city:Donostia)
- intent: book
  metadata: {language: eu}
  examples: |
    - [Eibar](city)ren igeri egin nahi dut
    - [frontoia](court:frontón) erreserbatu nahi dut
"""


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot") / "data"
    folder.mkdir()
    (folder / "nlu.yml").write_text(DATA, "utf-8")
    return folder


@pytest.fixture(scope="session")
def trained(data, tiny_encoder):
    return NLU.train(data, encoder=tiny_encoder, entities={"epochs": 80})
