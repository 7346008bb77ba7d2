import pytest

CITIES = ["Getxo", "Eibar", "Tolosa", "Bilbao", "Zarautz", "Irun"]


@pytest.fixture(scope="session")
def examples(example):
    return [
        *(example(f"quiero nadar en [{city}](city)", "swim") for city in CITIES),
        *(example(f"[{city}](city)ko pista nahi dut", "book") for city in CITIES),
        *(example(f"hola {word}", "greet") for word in ("amigo", "hola", "a todos", "de nuevo", "chica", "tú")),
    ]
