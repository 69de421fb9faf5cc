from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User
from accounts.statements import Lookup

_USER = Lookup(User.objects.all)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """Read anew for each request, so that a ban holds at once."""
        user = _USER.first(user_id)
        return user if user and self.user_can_authenticate(user) else None
