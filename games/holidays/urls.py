from django.urls import path

from games.holidays import views

urlpatterns = [
    path("holiday/", views.holiday, name="holiday"),
    path("holiday/end/", views.come_back, name="end_holiday"),
]
