from tests.harness.fixtures import embedded_site, postgres, production_site, site  # noqa: F401
