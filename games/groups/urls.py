from django.urls import include, path

from games.groups.lessons import seats
from games.groups.lessons import views as lessons
from games.groups.views import group, joining, members, pupils

of_a_group = [
    path("", group.page, name="group"),
    path("here/", group.here, name="member_is_here"),
    path("edit/", group.edit, name="edit_group"),
    path("seasons/new/", group.new_season, name="new_season"),
    path("seasons/<int:number>/", group.season, name="group_season"),
    path("leave/", joining.leave, name="leave_group"),
    path("members/", members.page, name="group_members"),
    path("link/", members.link, name="group_link"),
    path("act/<slug:action>/", members.act, name="group_act"),
    path("lesson/", lessons.page, name="group_lesson"),
    path("lesson/deal/", lessons.deal, name="group_deal"),
    path("lesson/finish/", lessons.finish, name="finish_lesson"),
    path("lesson/all/<slug:action>/", lessons.at_every_table, name="group_all"),
    path("lesson/tables/", lessons.tables, name="group_tables"),
    path("lesson/tables/<slug:table_id>/", seats.table, name="group_table"),
]

urlpatterns = [
    path("groups/", group.groups, name="groups"),
    path("groups/new/", group.new, name="new_group"),
    path("groups/join/<slug:invite>/", joining.invitation, name="group_invitation"),
    path("groups/<int:group_id>/", include(of_a_group)),
    path("", include("games.groups.roll.urls")),
    path("card/", pupils.card, name="card"),
    path("card/<slug:code>/", pupils.card, name="card"),
    path("class/", pupils.classroom, name="classroom"),
    path("class/here/", pupils.here, name="pupil_is_here"),
]
