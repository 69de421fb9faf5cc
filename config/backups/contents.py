"""What a backup holds."""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config.database.schema import Migration

# Not the sessions, nor Django's lists of types and permissions, which each database makes for itself.
APPS = ("account", "accounts", "games")


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """As they were after those migrations, which may not be as the code has them today."""
    state = MigrationLoader(None).project_state(list(migrations))
    models = (model for model in state.apps.get_models() if model._meta.app_label in APPS)
    return dict(sorted((model._meta.label_lower, model) for model in models))


def columns_of(model: type[Model]) -> list[str]:
    return sorted(field.attname for field in model._meta.concrete_fields)
