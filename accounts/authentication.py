from allauth.account.auth_backends import AuthenticationBackend


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """Stored sessions name this class, so moving it would log everybody out."""
