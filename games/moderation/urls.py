from django.urls import path

from games.moderation.views import messages, reports

at_table = [
    path("report/", reports.report, name="report_match"),
    path("report/player/<int:person_id>/", reports.report, name="report_person"),
    path("report/line/<int:line_id>/", reports.report, name="report_line"),
]

urlpatterns = [
    path("messages/", messages.messages, name="messages"),
]
