from django.urls import path

from games.invitations import views

at_table = [path("invite/mail/", views.invite, name="invite_by_mail")]

urlpatterns = [path("no-invitations/<slug:key>/", views.refuse, name="refuse_invitations")]
