from django.urls import path

from games.learning import views
from games.learning.tutorials.views import tutorial

at_table = [
    path("dismiss-coach/", views.dismiss_coach, name="dismiss_coach"),
    path("end-practice/", views.end_practice, name="end_practice"),
]

urlpatterns = [
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("learn/<slug:game>/", tutorial, name="tutorial"),
]
