"""A program that was written against a release keeps working. Each release's list is beside its backup."""

import inspect
import json
from pkgutil import resolve_name

import pytest
from django.apps import apps
from django.urls import get_resolver

from config.celery import app
from games import models
from tests.releases import FOLDER

PROMISED = [json.loads(file.read_text()) for file in sorted(FOLDER.glob("*.names.json"))]


def all_routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from all_routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


@pytest.fixture(params=PROMISED, ids=lambda promised: promised["version"])
def promised(request):
    return request.param


def test_every_python_name_imports_and_takes_its_arguments_in_their_order(promised):
    for name, parameters in promised["python"].items():
        found = resolve_name(name)
        if parameters:
            assert list(inspect.signature(found).parameters)[: len(parameters)] == parameters, name


def test_every_model_has_its_fields(promised):
    for name, fields in promised["models"].items():
        model = getattr(models, name, None) or apps.get_model("accounts", name)
        assert set(fields) <= {field.name for field in model._meta.get_fields()}, name


def test_every_route_is_there(promised):
    assert set(promised["routes"]) <= set(all_routes(get_resolver().url_patterns))


def test_every_task_has_its_name(promised):
    app.loader.import_default_modules()
    assert set(promised["tasks"]) <= set(app.tasks)
