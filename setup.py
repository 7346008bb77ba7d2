"""pyproject.toml cannot both search for packages and place the example bot inside ours."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["rasa_nluxfer*"]), "rasa_nluxfer.example_bot"],
    package_dir={"rasa_nluxfer": "rasa_nluxfer", "rasa_nluxfer.example_bot": "example_bot"},
)
