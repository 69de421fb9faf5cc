"""What a backup holds."""

from collections.abc import Collection
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from config.database.schema import Migration

# A backup leaves out the sessions, and Django's lists of types and permissions, which each database remakes.
APPS = ("account", "accounts", "games")


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Gives the models as they were after those migrations, which may not be as the code has them."""
    state = MigrationLoader(None).project_state(list(migrations))
    models = (model for model in state.apps.get_models() if model._meta.app_label in APPS)
    return dict(sorted((model._meta.label_lower, model) for model in models))


def columns_of(model: type[Model]) -> list[str]:
    return sorted(fields_of(model))


def fields_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """Gives the fields that have a column, by the name under which a row holds their value."""
    fields = (field for field in model._meta.get_fields() if isinstance(field, Field))
    return {field.attname: field for field in fields if field.concrete and not field.many_to_many}
